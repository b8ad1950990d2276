"""What is particular to the static site. The other tests here run on it too: see conftest.py."""

import json
import re
import shutil
import subprocess
import sys

import pytest
from playwright.sync_api import expect

from outflank import Game
from outflank.records import Record, format_record
from outflank.store import GameStore, SavedGame
from outflank.store.backup import back_up, restore
from tests.support import random_game
from tests.web.browser.on_site import SITE
from tests.web.browser.support import (
    PHONE,
    choose,
    expect_accessible,
    expect_status,
    expect_to_fit,
    go_to,
    play,
    press,
)
from tools.site.bundles import EARLY_BUNDLES
from tools.site.trial import release_in, run_python

NO_INSTALLING = b"throw new Error('not now');"
REQUEST = """async ([method, path, form]) => {
    const main = document.querySelector("script[src$='main.js']").src;
    const { Api } = await import(new URL("api.js", main));
    return new Api(null).request(method, path, form ?? undefined);
}"""
# Run natively and in the browser. With a limit of depth, a search repeats to the node.
KERNEL_CALLS = """
import json, random
import numpy as np
from outflank import Engine, Game, Limit, Position
from outflank.kernel import native
from outflank.strategy import Heuristic, facts

found, chance = [], random.Random(5)
engines = Engine(hash_mb=8, book=False), Engine(hash_mb=8, evaluation=Heuristic())
for size in 8, 8, 8, 8, 6, 4:
    game, boards = Game(start=Position.start(size)), []
    while not game.is_over:
        game.play(chance.choice(game.legal_moves))
        position = game.position
        boards += [(*position.bitboards, move) for move in position.legal_moves]
        seen = repr(facts(position, game.turn))
        found.append([position.board_string(), position.legal_moves, seen])
        if position.empties % 10 == 4 and not position.is_over:
            for engine in engines:
                limit = Limit(depth=14 if position.empties < 15 else 5)
                analysis = engine.analyse(position, limit, top=2)
                found.append([analysis.nodes, [(e.score.discs, e.pv) for e in analysis.lines]])
    found.append(Game(game.transcript()).moves)
    if size == 8:
        rows = np.array(boards, np.uint64)
        boards, count = rows[:, :2].copy(), len(rows)
        after, legal = np.empty_like(boards), np.empty((count, 65), bool)
        done, margins = np.empty(count, bool), np.empty(count, np.int8)
        native.masks(boards, legal, 8)
        native.step(boards, rows[:, 2].astype(np.int64), after, done, margins, 8)
        found.append([each.tolist() for each in (legal, after[~done], done, margins)])
answer = json.dumps(found)
"""


def request(page, method, path, form=None):
    return page.evaluate(REQUEST, [method, path, form])


def play_first_move(page):
    page.locator(".legal[data-square=f5]").click(force=True)
    expect(page.get_by_role("log")).to_contain_text("White played")


def start_and_play(visit, host, **options):
    page = visit(host.url, **options)
    play_first_move(page)
    return page


def wait_until_installed(page):
    page.wait_for_function("() => navigator.serviceWorker.controller")


def with_worker_changed(host, change):
    """Runs some JavaScript in the worker, before all else."""
    source = (SITE / release_in(SITE) / "static/js/site/storage.js").read_text("utf-8")
    host.replaced["site/storage.js"] = f"{change}\n{source}".encode()


def test_the_first_move_needs_under_15_mb_and_no_other_host(static_host, visit):
    static_host.replaced["service-worker.js"] = NO_INSTALLING
    page = start_and_play(visit, static_host, **PHONE)
    fetched = dict(static_host.sent)
    assert sum(fetched.values()) < 15e6
    late = set(re.findall(r"runtime/(\w+)\.bin", " ".join(fetched))) - set(EARLY_BUNDLES)
    assert not late, "run `python -m tools.site.early_modules`"
    expect_to_fit(page)
    policy = page.locator("meta[http-equiv]").get_attribute("content")
    assert set(re.findall(r"(?<= )\S*[':][^\s;]*", policy)) == {"'none'", "'self'", "blob:"}


@pytest.mark.parametrize("screen", [PHONE, {}], ids=["phone", "desktop"])
def test_the_board_stays_where_it_was_while_starting(static_host, visit, screen):
    page = visit(static_host.url, **screen)
    before = page.locator(".starting .board").bounding_box()
    expect_status(page, "Your turn")
    assert page.locator("#page .board").bounding_box() == pytest.approx(before, abs=1)


def test_games_outlive_their_tab_and_two_tabs_share_them(static_host, visit):
    first = start_and_play(visit, static_host)
    second = visit(first.url, beside=first)
    expect_status(second, "Your turn")
    press(second, "Undo")
    expect(first.locator(".moves li")).to_have_count(0)
    play(first, "d3")
    expect_status(second, "White played")
    request(second, "POST", "/games", {"start": "c4"})
    keeper = visit(f"{static_host.url}licences.txt", beside=first)
    first.close()
    second.close()
    # Another worker reads the storage afresh, even if the browser has not yet ended the last one.
    keeper.add_init_script(
        "SharedWorker = class extends SharedWorker {"
        " constructor(url, options) { super(url, { ...options, name: 'again' }); } }"
    )
    keeper.goto(f"{static_host.url}#/games")
    expect(keeper.locator(".summary")).to_have_count(2)
    assert [game["moves"] for game in request(keeper, "GET", "/games")["games"]] == [1, 2]


def test_a_search_holds_up_nothing_and_can_be_stopped(static_host, visit):
    page = start_and_play(visit, static_host)
    start = random_game(1, empties=40).transcript()
    form = {"black": "level:10", "white": "level:10", "start": start, "clock": {"seconds": 86400}}
    page.goto(f"{static_host.url}#/game/{request(page, 'POST', '/games', form)['id']}")
    expect_status(page, "is thinking")
    other = visit(f"{static_host.url}#/analysis/{start}", beside=page)
    expect(other.locator(".legal .value").first).to_be_visible()
    other.close()
    press(page, "Move now")
    expect(page.locator(".stage .disc")).to_have_count(25)


def test_it_installs_and_then_all_of_it_works_offline(static_host, visit, errors):
    page = start_and_play(visit, static_host, **PHONE)
    wait_until_installed(page)
    faults = page.context.new_cdp_session(page).send("Page.getInstallabilityErrors")
    assert {each["errorId"] for each in faults["installabilityErrors"]} <= {"in-incognito"}
    static_host.replaced["manual.html"] = b'<link rel="icon" href="data:,"><h1>The manual</h1>'
    page.goto(f"{static_host.url}docs/manual.html")  # What lies beside the site is let through.
    expect(page.get_by_role("heading")).to_have_text("The manual")
    static_host.is_down = True
    page.goto("about:blank")
    page.goto(f"{static_host.url}index.html#/archive")
    record = Record(Game("f5d6c3"), "村上 健", "為則 英司", event="全日本選手権")
    text = format_record(record, "ggf")
    file = {"name": "a.ggf", "mimeType": "text/plain", "buffer": text.encode("shift_jis")}
    page.locator("input[type=file]").first.set_input_files(file)
    page.get_by_label("Read the names as").select_option("Japanese")
    expect(page.locator(".explorer li")).to_contain_text("村上 健")
    page.goto(static_host.url)
    expect_status(page, "White played")


def test_an_update_is_taken_whole_or_not_at_all(static_host, visit, tmp_path):
    old = start_and_play(visit, static_host)
    wait_until_installed(old)
    release, newer = release_in(SITE), tmp_path / "newer"
    shutil.copytree(SITE, newer)
    (newer / release).rename(newer / "next")
    for name in "index.html", "manifest.json", "service-worker.js":
        (newer / name).write_text(
            (SITE / name).read_text("utf-8").replace(release, "next"), "utf-8"
        )
    update = """async () => {
        const { installing } = await (await navigator.serviceWorker.ready).update();
        while (!["activated", "redundant"].includes(installing.state)) {
            await new Promise((resolve) => (installing.onstatechange = resolve));
        }
        return installing.state;
    }"""
    static_host.folder = newer
    static_host.replaced["numpy.bin"] = b"half of it"
    assert old.evaluate(update) == "redundant"
    del static_host.replaced["numpy.bin"]
    assert old.evaluate(update) == "activated"
    assert request(old, "GET", "/archive")["games"] == 0  # From its own files, which are gone.
    new = visit(static_host.url, beside=old)
    for page in new, old:
        expect(page.locator("script[src^='next/'][src$='main.js']")).to_be_attached()
        expect_status(page, "White played")


def test_full_storage_is_told_and_is_made_good(static_host, visit):
    static_host.replaced["service-worker.js"] = NO_INSTALLING
    # A real quota is noticed only after a while, so the worker's writes are refused here.
    with_worker_changed(
        static_host,
        """const put = IDBObjectStore.prototype.put;
        let isFull = true;
        new BroadcastChannel("room").onmessage = () => (isFull = false);
        IDBObjectStore.prototype.put = function (...given) {
            if (isFull) throw new DOMException("", "QuotaExceededError");
            return put.apply(this, given);
        };""",
    )
    page = start_and_play(visit, static_host, **PHONE)
    expect(page.locator(".unsaved")).to_contain_text("storage is full")
    expect_accessible(page)
    page.evaluate("new BroadcastChannel('room').postMessage('')")
    expect(page.locator(".unsaved")).to_be_hidden()


def test_with_storage_refused_a_backup_still_takes_the_games_out_and_in(
    static_host, visit, tmp_path
):
    with_worker_changed(
        static_host,
        "IDBFactory.prototype.open = () => { throw new DOMException('', 'SecurityError'); };",
    )
    page = visit(static_host.url)
    # The warning moves the board down, so a click that came with it would miss.
    expect(page.locator(".unsaved")).to_contain_text("refuses storage")
    play_first_move(page)
    page.get_by_role("link", name="Download a backup").click()
    with page.expect_download() as download:
        press(page, "Download a backup")
    with download.value.path().open("rb") as file:
        assert restore(file, tmp_path)["games"] == 1
    with GameStore(tmp_path / "games.sqlite") as store:
        assert store.latest(1)[0].game.transcript().startswith("f5")
        store.save(SavedGame(Record(Game("c4"), "At home")))
    with (tmp_path / "backup.zip").open("wb") as file:
        back_up(tmp_path, file)
    page.locator("input[type=file]").set_input_files(tmp_path / "backup.zip")
    expect(page.locator(".backup dl")).to_contain_text("Games1")
    go_to(page, "My games")
    expect(page.locator(".summary")).to_have_count(2)
    press(page, "New game")
    choose(page, "Friend")
    expect(page.get_by_role("dialog")).to_contain_text("needs a server")


@pytest.mark.parametrize("file", ["contents.json", "engine.bin"], ids=["first", "last"])
def test_a_download_that_fails_can_be_tried_again(static_host, visit, errors, file):
    static_host.replaced[file] = None
    page = visit(static_host.url)
    expect(page.locator(".message")).to_contain_text(f"{file}: 404")
    static_host.replaced.clear()
    press(page, "Try again")
    expect_status(page, "Your turn")
    errors[:] = [error for error in errors if "404" not in error]


def test_an_old_browser_is_told_what_it_needs(static_host, visit):
    page = visit("about:blank")
    page.add_init_script("delete WebAssembly.Suspending")
    page.goto(static_host.url)
    expect(page.locator(".message")).to_contain_text("This browser is too old")


def test_the_kernel_answers_as_the_native_one_and_every_route_loads(static_host, browser):
    command = [sys.executable, "-c", f"{KERNEL_CALLS}print(answer)"]
    every_route = (
        "from outflank.web.routes import ROUTERS, router_named\n[*map(router_named, ROUTERS)]\n"
    )
    with browser.new_page() as page:
        found = run_python(page, static_host, f"{every_route}{KERNEL_CALLS}answer")
    assert found == json.loads(subprocess.check_output(command))
