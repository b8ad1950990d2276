"""The analysis board, a review, a hint's reason and coach mode, in a real Chromium."""

import re

import pytest
from playwright.sync_api import expect

from outflank import Engine, Game, Limit
from outflank.coach import review
from outflank.coach.html_report import html_report
from outflank.records import Record
from tests.support import GAME_WITH_PASSES, WIPE_OUT
from tests.web.browser.support import (
    PHONE,
    SMALL_PHONE,
    address,
    expect_accessible,
    expect_to_fit,
    play,
    press,
    shown_cells,
    square,
)

ENDGAME = GAME_WITH_PASSES[:96]


def cells(transcript):
    return Game(transcript).position.board_string()[:64]


def card(page):
    return page.get_by_role("region", name="Coach")


def test_one_click_after_a_game_reviews_it_and_a_blunder_can_be_retried(api, visit):
    page = visit(address(api, start=WIPE_OUT[:16]))
    play(page, "c5")
    press(page, "Review this game")
    expect(page.get_by_role("log")).to_contain_text("The review is ready")
    expect(page.locator(".turning").last).to_contain_text("8. f5")

    graph = page.get_by_role("slider")
    graph.click(position={"x": graph.bounding_box()["width"] * 8 / 9, "y": 40})
    expect(card(page)).to_contain_text("8. f5 is a blunder")
    expect(card(page)).to_contain_text("flip every white disc")
    card(page).get_by_role("button", name="c5, black").first.click()
    assert shown_cells(page) == cells(WIPE_OUT)
    page.keyboard.press("Escape")
    assert shown_cells(page) == cells(WIPE_OUT[:16])
    best = re.search(r"The best is (..)", card(page).inner_text())[1]

    press(page, "Retry this move")
    assert shown_cells(page) == cells(WIPE_OUT[:14])
    expect(page.locator(".value")).to_have_count(0)
    play(page, "f5")
    press(page, "Try again")
    play(page, best)
    expect(card(page)).to_contain_text(f"{best} is the best move")
    press(page, "Back to the game")
    page.get_by_label("The first 8 moves were dealt at random").check()
    expect(card(page)).to_contain_text("f5 was dealt at random")
    page.keyboard.press("ArrowLeft")  # The box still has the focus.
    assert shown_cells(page) == cells(WIPE_OUT[:14])


def test_the_board_shows_exact_values_overlays_and_variations(api, visit):
    with Engine(hash_mb=8) as engine:
        lines = engine.analyse(Game(ENDGAME), Limit()).lines
    page = visit(f"{api.url}/#/analysis/{ENDGAME}")
    expect(page.locator(".value.exact")).to_have_count(len(lines))
    for line in lines:
        mark = square(page, line.move).locator(".value")
        assert int(mark.inner_text().replace("\N{MINUS SIGN}", "-")) == line.score.discs
        assert ("best" in mark.get_attribute("class")) == (line.score == lines[0].score)
    expect(page.locator(".desk header")).to_contain_text("Central Rose-Bill")
    press(page, "Why?")
    expect(card(page)).to_contain_text(f"Why {lines[0].move}?")
    page.get_by_label("Parity").check()
    expect(page.locator(".region")).to_have_count(12)

    page.keyboard.press("Home")
    play(page, "c4")
    page.reload()
    press(page, "1. c4")
    assert shown_cells(page) == cells("c4")
    press(page, "Delete variation 1. c4")
    assert page.url.endswith(ENDGAME)


def test_the_coach_offers_a_blunder_back_and_a_hint_says_why(api, visit):
    page = visit(address(api, start=WIPE_OUT[:14]), **SMALL_PHONE)
    press(page, "Coach")
    play(page, "f5")
    expect(card(page)).to_contain_text("f5 is a blunder")
    expect(card(page).locator(".choices")).to_be_in_viewport(ratio=1)
    press(page, "Take it back")
    assert shown_cells(page) == cells(WIPE_OUT[:14])
    press(page, "Hint")
    card(page).locator(".line .button").first.click()
    expect(page.locator(".supposed")).to_be_visible()
    page.keyboard.press("Escape")
    assert shown_cells(page) == cells(WIPE_OUT[:14])
    play(page, "f5")
    press(page, "Play it anyway")
    expect(page.locator(".moves li")).to_have_count(8)
    play(page, "c5")  # A good move goes through without a word.
    expect(page.locator(".result")).to_contain_text("Black wins")


@pytest.mark.parametrize("look", [{"color_scheme": "light"}, {"color_scheme": "dark", **PHONE}])
def test_a_review_fits_the_screen_and_passes_axe(api, visit, look):
    start = f"{Game(GAME_WITH_PASSES[:88]).position.board_string()};"
    page = visit(address(api, start=start + "b2"), **look)
    press(page, "Review")
    expect(page.get_by_role("log")).to_contain_text("The review is ready")
    expect(page.locator(".value.exact").first).to_be_visible()
    expect_to_fit(page)
    expect_accessible(page)
    page.locator(".totals").scroll_into_view_if_needed()
    expect(page.locator(".board")).to_be_in_viewport(ratio=1)


def test_a_retry_that_loses_for_no_stated_reason_is_not_taken_for_the_answer(api, visit):
    page = visit(f"{api.url}/#/review/{api.create(start=WIPE_OUT[:16])['id']}")
    expect(page.get_by_role("log")).to_contain_text("The review is ready")
    verdict = api.call(
        "POST", "/analysis/verdict", json={"transcript": WIPE_OUT[:14], "move": "f5"}
    )
    slip = verdict | {"loss": 4, "grade": "inaccuracy", "reasons": []}
    page.route("**/analysis/verdict", lambda route: route.fulfill(json=slip))
    press(page, "Retry this move")
    play(page, "f5")
    expect(card(page)).to_contain_text("f5 is an inaccuracy")
    assert "The best is" not in card(page).inner_text()
    press(page, "Show the answer")
    expect(card(page)).to_contain_text(f"The best is {slip['best']}")


def test_the_report_reads_on_a_phone(tmp_path, visit):
    found = review(Game(WIPE_OUT), depth=2)
    with html_report(tmp_path / "report.html") as add:
        add(Record(found.game), found)
    page = visit((tmp_path / "report.html").as_uri(), **PHONE)
    assert page.get_by_role("cell", name="flip every white disc").bounding_box()["width"] > 300
    expect(page.locator("#game1-why7 figure")).to_have_count(3)
    expect_to_fit(page)


def test_a_review_of_ones_own_game_leads_to_ones_own_mistakes(api, visit):
    game = api.create(start=WIPE_OUT[:16], white="level:1")
    api.move(game, "c5")
    page = visit(f"{api.url}/#/review/{game['id']}")
    expect(page.get_by_role("log")).to_contain_text("The review is ready")
    expect(page.locator(".totals")).to_contain_text("You")
    press(page, "Your first mistake")
    expect(page.locator(".moves [aria-current=true]")).to_have_accessible_name(re.compile("black"))


def test_a_forced_move_is_not_praised_and_the_archive_opens_in_sight(api, visit):
    start = f"{Game(GAME_WITH_PASSES[:-2]).position.board_string()};"
    page = visit(f"{api.url}/#/analysis/{start}a1", **PHONE)
    press(page, "Review")
    expect(card(page)).to_contain_text("1. a1 was the only move")
    press(page, "To the start")
    expect(page.locator(".best-line")).to_contain_text("+32for White, exact")
    page.get_by_text("Games in the archive").evaluate("summary => summary.click()")
    expect(page.get_by_text("The archive is empty")).to_be_in_viewport()


def test_the_move_on_show_is_in_sight_when_a_game_opens(api, visit):
    page = visit(f"{api.url}/#/analysis/{GAME_WITH_PASSES}", **PHONE)
    expect(page.locator(".moves [aria-current=true]")).to_be_in_viewport(timeout=10_000)
