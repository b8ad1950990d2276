"""Games on the page."""

import re

import pytest
from playwright.sync_api import expect

from outflank import Game
from outflank.records import Record, format_record
from tests.support import GAME_WITH_PASSES
from tests.web.browser.support import (
    MARKUP,
    PHONE,
    PHONE_ON_ITS_SIDE,
    SMALL_PHONE,
    UNREACHABLE,
    address,
    choose,
    expect_accessible,
    expect_status,
    expect_to_fit,
    go_to,
    overflowing,
    play,
    press,
    shown_cells,
    square,
)
from tests.web.support import SHARED, before_first_pass, server_process


def test_a_whole_game_with_a_pass_an_undo_and_a_reload(api, visit):
    page, game = visit(address(api)), Game()
    for number, move in enumerate(re.findall("..", GAME_WITH_PASSES), 1):
        play(page, move)
        game.play(move)
        if number == 20:
            press(page, "Undo")
            expect(square(page, move)).to_have_class(re.compile("legal"))
            page.reload()
            press(page, "Redo")
            expect(square(page, move)).to_have_class(re.compile("last"))
            assert shown_cells(page) == game.position.board_string()[:64]
        if game.moves[-1].is_pass:
            expect_status(page, "Black must pass, so White plays again")
            expect(page.get_by_role("log")).to_contain_text("Black must pass")
    expect(page.locator(".result")).to_contain_text(re.compile("White wins16.48"))
    assert shown_cells(page) == game.position.board_string()[:64]
    page.get_by_role("button", name="3 c3, black").click()
    page.keyboard.press("ArrowLeft")
    assert shown_cells(page) == Game("f5d6").position.board_string()[:64]


def test_the_first_screen_is_playable_by_keyboard_alone(api, visit):
    page = visit(api.url)
    expect_status(page, "Your turn")
    for _ in range(page.locator(".masthead :is(a, button)").count() + 1):
        page.keyboard.press("Tab")
    expect(square(page, "d3")).to_be_focused()
    for key in ("ArrowUp", "Enter"):
        page.keyboard.press(key)
    expect(page.get_by_role("log")).to_contain_text("d2 flips nothing")
    page.keyboard.type("f5")
    expect(page.locator(".would-flip")).to_have_attribute("data-square", "e5")
    page.keyboard.press("Enter")
    expect_status(page, "White played")
    page.keyboard.press("t")
    expect(page.locator(".legal .hint")).to_be_visible()
    expect_status(page, re.compile("about even|If both play well, you (win|lose) by"))
    page.keyboard.press("u")
    expect(page.locator(".moves li")).to_have_count(0)
    first = page.url
    page.keyboard.press("n")
    page.keyboard.press("Enter")
    expect(page).not_to_have_url(first)


def test_a_loss_on_time_on_a_phone(api, visit):
    page = visit(api.url, **PHONE)
    press(page, "New game")
    choose(page, "2 players", "Other")
    page.get_by_label("Minutes each").fill("0.01")
    press(page, "Start the game")
    expect_status(page, "Black to move")
    assert square(page, "a1").bounding_box()["width"] >= 40
    expect_to_fit(page)
    expect(page.get_by_role("button", name="New game")).to_be_in_viewport(ratio=1)
    square(page, "f5").tap()
    expect_status(page, "Black wins on time")
    expect(page.locator(".player.white .clock")).to_have_text("0:00.0")


@pytest.mark.parametrize("phone", [SMALL_PHONE, PHONE_ON_ITS_SIDE], ids=["small", "on its side"])
@pytest.mark.server_only
def test_nothing_is_cut_off_or_pushed_away_on_a_phone(api, visit, phone):
    page = visit(address(api, start=GAME_WITH_PASSES[:96], clock={"seconds": 300}), **phone)
    hint = page.get_by_role("button", name="Hint")
    place = hint.bounding_box()
    hint.tap()
    page.locator(".why").wait_for()
    assert hint.bounding_box() == place
    assert overflowing(page, ".player, .controls, .card") == []
    press(page, "New game")
    assert overflowing(page, ".choice") == []
    for part in page.get_by_role("radio", name="Computer"), page.get_by_text("Start the game"):
        expect(part).to_be_in_viewport(ratio=1)
    choose(page, "Set up")
    press(page, "Set up the board")
    for part in page.locator(".set-up .board"), page.get_by_role("group", name="To move"):
        expect(part).to_be_in_viewport(ratio=0.99)


@pytest.mark.server_only
def test_the_board_keeps_its_place_from_tab_to_tab(api, visit):
    page, places = visit(api.url, viewport={"width": 1280, "height": 800}), []
    for path, kind in ("", "play"), ("analysis", "spread"), ("learn/history", "spread"):
        page.goto("about:blank")
        page.goto(f"{api.url}/#/{path}")
        places.append(page.locator(f".{kind} .board").bounding_box())
    assert places == [places[0]] * 3


def test_a_set_up_position_and_move_now(api, visit, endless_search):
    page = visit(api.url)
    press(page, "New game")
    choose(page, "White", "Set up")
    press(page, "Set up the board")
    page.locator("dialog [data-square=a1]").click()
    press(page, "Start")
    expect_status(page, "Black is thinking")
    square(page, "h8").click()
    expect(page.get_by_role("log")).to_contain_text(re.compile("It is Black.s turn"))
    press(page, "Move now")
    expect_status(page, "Your turn")
    assert shown_cells(page).startswith("X-")


def test_two_browsers_by_invite(start, visit):
    api = start(network=SHARED)
    owner = visit(f"{api.url}/#/owner/{api.token}")
    press(owner, "New game")
    choose(owner, "Friend")
    press(owner, "Create the link")
    links = [owner.get_by_label(f"Link to {use}").input_value() for use in ("play", "watch")]
    assert all(link.startswith("http://study.test:") and api.token not in link for link in links)
    guest, watcher = (visit(link.replace("study.test", "127.0.0.1")) for link in links)
    guest.get_by_label("Your name").fill(MARKUP)
    press(guest, "Play")
    expect(owner.locator(".player.white .name")).to_have_text(MARKUP)
    expect(guest.get_by_role("link", name="My games")).to_have_count(0)
    play(owner, "f5")
    play(guest, "d6")
    expect_status(watcher, "White played d6")
    press(guest, "Undo")
    press(owner, "Accept")
    expect_status(guest, "Your turn")
    press(guest, "Resign")
    press(guest, "Resign")
    expect_status(owner, "You win by resignation")
    press(owner, "Rematch")
    press(guest, "Accept")
    play(guest, "d3")
    expect_status(watcher, "Black played d3")


def test_the_page_carries_on_after_the_server_is_killed(tmp_path, visit, errors):
    with server_process(tmp_path) as (process, url):
        page = visit(url)
        play(page, "f5")
        reader, latecomer = visit(f"{url}#/games"), visit(f"{url}#/games")
        for each in reader, latecomer:
            each.locator(".summary").wait_for()
        process.kill()
    expect_status(page, "Reconnecting")
    go_to(reader, "Learn")
    latecomer.locator(".summary").click()
    for each in reader, latecomer:
        expect(each.locator(".message")).to_contain_text(UNREACHABLE)
    with server_process(tmp_path, "--port", url.split(":")[2].strip("/")):
        expect_status(page, "White played")
        expect(page.get_by_role("button", name="1 f5, black")).to_be_visible()
        expect_status(latecomer, "White played")
        press(reader, "Try again")
        expect(reader.get_by_role("heading", name="The rules")).to_be_visible()
        for each in page, reader, latecomer:
            each.close()
    errors[:] = [
        error for error in errors if not re.search("WebSocket connection|net::ERR_", error)
    ]


def paste(page, text):
    page.evaluate(
        """text => {
            const clipboardData = new DataTransfer();
            clipboardData.setData("text/plain", text);
            dispatchEvent(new ClipboardEvent("paste", { clipboardData }));
        }""",
        text,
    )


def test_a_pasted_game_that_is_refused_can_be_mended(api, visit, errors):
    page = visit(f"{api.url}/#/games")
    expect(page.get_by_text("No games yet")).to_be_visible()
    paste(page, "f5d6a1")
    expect(page.get_by_role("dialog")).to_contain_text("cannot play a1")
    box = page.get_by_role("dialog").get_by_role("textbox")
    expect(box).to_have_value("f5d6a1")
    box.fill("f5d6c3")
    press(page, "Open")
    expect_status(page, "Black played c3")
    errors[:] = [error for error in errors if "422" not in error]


def test_paste_drop_export_and_delete(api, visit):
    page = visit(f"{api.url}/#/games")
    expect(page.get_by_text("No games yet")).to_be_visible()
    page.evaluate(
        """text => {
            const dataTransfer = new DataTransfer();
            dataTransfer.items.add(new File([text], "games.txt"));
            dispatchEvent(new DragEvent("drop", { dataTransfer }));
        }""",
        "f5d6c3\nf5a1\nd3c5\n",
    )
    expect(page.get_by_role("dialog")).to_contain_text("1 game could not be read")
    page.locator("dialog .summary").last.click()
    expect_status(page, "White played c5")
    paste(page, format_record(Record(Game("f5f6e6"), MARKUP), "ggf"))
    expect_status(page, "Black played e6")
    page.context.grant_permissions(["clipboard-read"])
    press(page, "Copy transcript")
    expect(page.get_by_text("Transcript copied")).to_be_visible()
    assert page.evaluate("navigator.clipboard.readText()") == "f5f6e6"
    go_to(page, "My games")
    expect(page.locator(".summary").first).to_contain_text(MARKUP)
    press(page, "Export")
    expect(page.get_by_label("The game as text")).to_have_value("d3c5\n")
    with page.expect_download() as download:
        press(page, "Download")
    assert download.value.path().read_text() == "d3c5\n"
    press(page, "Close")
    press(page, "Delete")
    press(page, "Delete")
    expect(page.locator(".summary")).to_have_count(1)
    assert [game["moves"] for game in api.call("GET", "/games")["games"]] == [3]


@pytest.mark.parametrize("look", [{"color_scheme": "light"}, {"color_scheme": "dark", **PHONE}])
@pytest.mark.server_only
def test_axe_finds_nothing_serious(api, visit, look):
    game, move = before_first_pass()
    page = visit(address(api, start=game.transcript(), clock={"seconds": 900}), **look)

    def check(ready):
        page.locator(ready).first.wait_for()
        expect_accessible(page)

    play(page, move)
    check(".moves .pass")
    press(page, "Resign")
    press(page, "Resign")
    check(".result")
    press(page, "New game")
    choose(page, "Friend", "Other")
    check(".new-game")
    press(page, "Create the link")
    expect(page.locator(".invitation")).to_contain_text("only on this computer")
    check(".invitation")
    page.goto(f"{api.url}/#/games")
    check(".summary")
    press(page, "How to play")
    check(".help")


def test_a_newcomer_is_led_to_the_rules_and_the_lessons(api, visit):
    page = visit(api.url, **PHONE)
    press(page, "Read the rules")
    expect(page.get_by_role("dialog")).to_contain_text("Coach warns you")
    expect(page.get_by_role("heading", name="Keys")).to_be_hidden()
    page.get_by_role("link", name="Take the lessons").tap()
    expect(page.get_by_role("link", name="Start the first lesson")).to_be_visible()
    tab = page.get_by_role("link", name="Analysis")
    tab.press("Enter")
    expect(page.get_by_text("Each number is the final margin")).to_be_visible()
    expect(tab).to_be_focused()
    play(page, "f5")
    expect(page.get_by_text("Each number is the final margin")).to_be_hidden()


def test_a_bad_link_has_a_way_out(api, visit, errors):
    page = visit(f"{api.url}/#/learn/lesson/castling")
    expect(page.locator(".message")).to_contain_text("There is no such lesson")
    page.get_by_role("link", name="Go to Learn").click()
    expect(page.get_by_role("heading", name="The rules")).to_be_visible()
    errors[:] = [error for error in errors if "404" not in error]


def test_the_same_file_can_be_chosen_twice(api, visit, tmp_path):
    (tmp_path / "games.txt").write_text("f5d6c3\nf5f6e6\n")
    page = visit(f"{api.url}/#/games")
    for _ in range(2):
        press(page, "Import")
        page.locator("input[type=file]").set_input_files(tmp_path / "games.txt")
        expect(page.locator("dialog .summary")).to_have_count(2)
        press(page, "Close")
        expect(page.locator("dialog .summary")).to_have_count(0)
