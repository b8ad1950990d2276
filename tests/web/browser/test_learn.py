"""Lessons, puzzles, history and the archive in a real Chromium."""

import pytest
from playwright.sync_api import expect

from outflank import Game
from outflank.coach.learn import all_lessons, graded_puzzles, match_of_1997
from outflank.records import Record, format_record
from tests.support import GAME_WITH_PASSES, WIPE_OUT
from tests.web.browser.support import (
    MARKUP,
    PHONE,
    expect_accessible,
    expect_to_fit,
    press,
    shown_cells,
    square,
)


def click(page, *squares):
    for name in squares:
        square(page, str(name)).click(force=True)


def expect_outcome(page, text):
    expect(page.locator(".outcome")).to_contain_text(text)


def cells(position):
    return position.board_string()[:64]


def test_a_lesson_with_slips_and_a_reload(api, visit):
    page = visit(f"{api.url}/#/learn")
    page.get_by_role("link", name="Start the first lesson").click()
    click(page, "a1")
    expect_outcome(page, "a1 brackets nothing")
    click(page, "c4")
    expect_outcome(page, "Right.")
    assert shown_cells(page) == cells(Game("c4").position)
    press(page, "Continue")
    click(page, "f5")
    expect_outcome(page, "Not quite. Follow the row")
    press(page, "Try again")
    with page.expect_response("**/progress"):
        click(page, "f4")

    page.reload()
    expect(page.locator(".task")).to_contain_text("Mark all three")
    click(page, "f4", "d6", "c3")
    press(page, "Check")
    expect_outcome(page, "1 missing, and 1 mark wrong")
    click(page, "c3", "f6")
    press(page, "Check")
    press(page, "Continue")
    press(page, "Yes")
    expect_outcome(page, "Not quite.")
    press(page, "No")
    press(page, "Next lesson")
    expect(page.get_by_role("heading", name=all_lessons()[1].title)).to_be_visible()
    page.get_by_role("link", name="Back to Learn").click()
    expect(page.locator(".tiles a:has(.tick)")).to_contain_text(all_lessons()[0].title)


def test_a_puzzle_missed_and_a_puzzle_solved(api, visit):
    first, second = graded_puzzles()[:2]
    page = visit(f"{api.url}/#/learn/puzzles/1")
    expect(page.locator(".task")).to_have_text(f"{first.position.turn.title()} to play and win.")
    wrong = (first.position.legal_moves - [first.answer])[0]
    click(page, wrong)
    expect_outcome(page, f"Not {wrong}.")
    assert shown_cells(page) == cells(first.position.play(wrong))
    press(page, "Show the answer")
    expect_outcome(page, f"{first.answer} wins by {first.score}.")
    expect(square(page, str(first.answer))).to_have_text(f"+{first.score}")

    page.get_by_role("link", name="Next puzzle").click()
    expect(page.locator(".puzzle-grid [aria-current]")).to_have_text("2")
    click(page, second.answer)
    expect_outcome(page, "Right.")
    page.reload()
    for name in "Puzzle 1, failed", "Puzzle 2, solved", "Puzzle 3, new":
        expect(page.get_by_role("link", name=name, exact=True)).to_be_visible()


def test_the_history_page_replays_a_game(api, visit):
    page = visit(f"{api.url}/#/learn/history")
    page.locator(".match button").nth(4).click()
    press(page, "To the end")
    assert shown_cells(page) == cells(match_of_1997()[4].game.position)


def test_import_then_explore_and_search(api, visit):
    page = visit(f"{api.url}/#/archive")
    expect(page.get_by_role("link", name="Get WTHOR")).to_be_visible()
    records = [
        Record(Game(GAME_WITH_PASSES), "Ada", MARKUP, event="Open", date="1997"),
        Record(Game(WIPE_OUT), "Bo", "Ada", event="League", date="2001"),
        Record(Game("d3c3c4"), "Cy", "Bo", event="League", date="2002"),
    ]
    files = [
        {"name": f"{n}.pgn", "mimeType": "text/plain", "buffer": format_record(r, "pgn").encode()}
        for n, r in enumerate(records)
    ]
    page.locator("input[type=file]").set_input_files([files[0] | {"name": "WTH_1997.wtb"}])
    expect(page.get_by_role("dialog")).to_contain_text("WTHOR.JOU")
    press(page, "Cancel")
    page.locator("input[type=file]").set_input_files(files)
    expect(page.locator(".importing")).to_have_text("3 games added.")
    moves, games = page.locator(".explorer tbody th"), page.locator(".explorer li")
    expect(games).to_have_count(3)

    click(page, "c4")
    expect(moves).to_have_text(["e3", "c3"])
    expect(page.locator(".explorer tbody tr").first).to_contain_text("267%50%50%")
    press(page, "e3")
    expect(games).to_have_count(2)
    page.reload()
    expect(games).to_have_count(2)
    assert shown_cells(page) == cells(Game("c4e3").position)

    page.get_by_text("Search by player").click()
    page.get_by_label("Player", exact=True).fill("ADA")
    page.get_by_label("Year").fill("1990-1999")
    expect(games).to_have_count(1)
    games.get_by_text(MARKUP).click()
    expect(page.locator(".following")).to_contain_text("1997")
    expect(page.locator(".following")).to_contain_text("Open")
    press(page, "To the end")
    expect(page.locator(".stage .disc[data-color=white]")).to_have_count(48)


@pytest.mark.parametrize("look", [{"color_scheme": "light"}, {"color_scheme": "dark", **PHONE}])
def test_the_pages_are_accessible_and_fit_the_screen(api, visit, look):
    api.call("POST", "/uploads/archive", content=GAME_WITH_PASSES)
    page = visit(f"{api.url}/#/learn", **look)
    pages = {
        "learn": ".tiles",
        "learn/lesson/corners": ".dots",
        "learn/puzzles/1": ".puzzle-grid",
        "archive": ".explorer li",
    }
    for address, ready in pages.items():
        page.goto(f"{api.url}/#/{address}")
        page.locator(ready).first.wait_for()
        expect_accessible(page)
        expect_to_fit(page)
        assert page.locator("#nav").evaluate("tabs => tabs.scrollWidth <= tabs.clientWidth")


def test_every_board_takes_the_same_keys(api, visit):
    puzzle = graded_puzzles()[0]
    page = visit(f"{api.url}/#/learn/puzzles/1")
    page.locator(".task").wait_for()
    page.keyboard.type(f"{puzzle.answer}\n")
    expect_outcome(page, "Right.")
    page.keyboard.press("Escape")
    page.keyboard.press("Home")
    assert shown_cells(page) == cells(puzzle.position)
