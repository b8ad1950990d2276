import os
import re
import shlex
import subprocess

import pytest

from outflank import Engine, Game, InputError, Limit, Move, Position
from outflank.engine.book_file import shipped_book
from outflank.engine.book_path import SHIPPED_BOOK
from outflank.rules import Symmetry
from outflank.store.book import OwnBook, edax, egaroucid, exporting, importing
from tests.store.book.support import (
    AFTER_PASS,
    BEFORE_PASS,
    FORCING_MOVE,
    SMALL,
    STUCK,
    Entry,
    after,
    discs,
    edax_book,
    egaroucid_book,
    read_edax,
)
from tests.support import GAME_WITH_PASSES, WIPE_OUT, random_game

both_formats = pytest.mark.parametrize("write", [edax_book, egaroucid_book])


@both_formats
def test_an_imported_book_answers_in_every_orientation(book, take, write):
    assert take(write(SMALL)) == (4, 0)
    assert book.status().positions == 4
    for symmetry in Symmetry:
        expected = {str(symmetry.move(m)): v for m, v in {"d6": -1, "f6": -3, "f4": -9}.items()}
        assert discs(book.scores(after("f5").transform(symmetry))) == expected
    best = book.lines(Game("f5"))[0]
    assert (best.pv[:2], best.score.depth) == ((Move("d6"), Move("c3")), 21)


@pytest.mark.parametrize("symmetry", Symmetry)
def test_records_may_come_in_any_orientation(book, take, symmetry):
    take(edax_book(SMALL, symmetry))
    assert discs(book.own_scores(after("f5d6"))) == {"c3": 1}


def test_the_shipped_book_shows_where_the_own_has_nothing(book, take):
    take(edax_book([Entry(after("f5"), 30, ("f4", 30))]))
    assert discs(book.scores(after("f5"))) == discs(shipped_book().scores(after("f5"))) | {"f4": 30}
    assert book.lines(after("f5d6")) == shipped_book().lines(after("f5d6"))
    assert Engine(book=book, hash_mb=1).play(after("f5")).move == Move("f4")


def test_of_two_values_the_deeper_stays_or_else_the_later(book, take):
    position = after("f5d6")
    take(egaroucid_book([Entry(position, 4, level=30), Entry(position, 2, level=9)]))
    assert take(edax_book([Entry(position, 6, level=29)])) == (0, 1)
    assert book.value(position) == 4
    assert take(edax_book([Entry(position, 8, level=30)])) == (1, 0)
    assert (book.value(position), book.status().positions) == (8, 1)


def test_a_position_without_a_value_is_left_out(book, take):
    assert take(egaroucid_book([SMALL[0], Entry(after("f5"), -126, level=-1)])) == (1, 1)
    assert book.own_scores(Position()) == {}


def test_the_engine_searches_where_a_book_knows_only_bad_moves(book, take):
    position = random_game(3, 30).position
    take(egaroucid_book([Entry(position, 0), Entry(position.play(position.legal_moves[0]), 20)]))
    assert len(book.lines(position)) == 1
    assert Engine(book=book, hash_mb=1).play(position, Limit(depth=1)).score.source == "estimated"


LAST = Entry(AFTER_PASS, 10, (AFTER_PASS.legal_moves[0], 10))
FORCING = Entry(BEFORE_PASS, 10, links=((FORCING_MOVE, 10),))


@pytest.mark.parametrize(
    "content",
    [
        edax_book([FORCING, Entry(STUCK, -10, links=(("pass", -10),)), LAST]),
        edax_book([FORCING, Entry(STUCK, 10, links=(("pass", 10),)), LAST]),  # As Egaroucid does.
        edax_book([FORCING, Entry(STUCK, -10, ("pass", -10))]),
        egaroucid_book([FORCING, LAST]),
    ],
    ids=["link", "unnegated", "leaf", "egaroucid"],
)
def test_a_value_comes_through_a_pass_both_ways(book, take, exported, content):
    take(content)
    assert discs(book.scores(BEFORE_PASS)) == {str(FORCING_MOVE): 10}
    assert read_edax(exported())[BEFORE_PASS.canonical().bitboards][0] == 10


def test_a_pass_gets_a_record_of_its_own(book, take, exported):
    take(egaroucid_book([FORCING, LAST]))
    assert book.lines(BEFORE_PASS)[0].pv == (FORCING_MOVE, Move.PASS, LAST.leaf[0])
    assert read_edax(exported())[STUCK.canonical().bitboards] == (-10, 21, {64: -10}, (-127, 65))


@both_formats
def test_an_export_has_the_own_book_and_nothing_else(take, exported, write):
    take(write(SMALL))
    assert read_edax(exported()) == read_edax(edax_book(SMALL))


def test_a_position_without_moves_is_exported_as_its_parents_leaf(book, take, tmp_path):
    take(egaroucid_book([Entry(after("f5"), 5), Entry(after("f5d6"), 1), Entry(after("f5f6"), 3)]))
    assert book.export_edax(tmp_path / "out.dat") == (1, 2)
    expected = edax_book([Entry(after("f5"), -1, ("d6", -1))])
    assert read_edax((tmp_path / "out.dat").read_bytes()) == read_edax(expected)


def test_added_games_go_out_and_in_again_in_small_batches(book, exported, tmp_path, monkeypatch):
    for module in edax, egaroucid, importing, exporting:
        monkeypatch.setattr(module, "BATCH", 2)
    games = [Game(GAME_WITH_PASSES), Game(WIPE_OUT), random_game(1, 50), random_game(2, 50)]
    book.add(games, moves=60)
    book.deepen(2)
    assert len(read_edax(exported())) == book.status().positions + 2  # There are two passes.
    with OwnBook(tmp_path / "other.sqlite") as other:
        assert other.import_file(tmp_path / "book.dat") == (book.status().positions, 0)
        for ply in (ply for game in games for ply in game.history):
            rounded = {move: round(v) for move, v in discs(book.own_scores(ply.position)).items()}
            if ply.position.play(ply.move).is_over:  # That move takes the place of the leaf.
                rounded = {str(ply.move): rounded[str(ply.move)]}
            assert discs(other.own_scores(ply.position)) == rounded


def test_an_export_that_cannot_be_made_leaves_the_file_alone(book, take, tmp_path):
    (tmp_path / "old.dat").write_bytes(b"precious")
    with pytest.raises(InputError, match="no moves to export"):
        book.export_edax(tmp_path / "old.dat")
    assert (tmp_path / "old.dat").read_bytes() == b"precious"
    take(edax_book(SMALL))
    with pytest.raises(InputError, match="is the book itself"):
        book.export_edax(book.path)


def _overlapping(content, at):
    return content[:at] + b"\xff" * 16 + content[at + 16 :]


BAD_FILES = {
    "is neither": [b"", b"f5d6c3", SHIPPED_BOOK.read_bytes()[:99]],
    "within its header": [edax_book(SMALL)[:30], egaroucid_book(SMALL)[:12]],
    "cut short, after 3 whole": [edax_book(SMALL)[:-1], edax_book(SMALL[:3], count=4)],
    "would take": [egaroucid_book(SMALL)[:-1], *(egaroucid_book(SMALL, n) for n in (3, 5, -1))],
    "version 2": [edax_book(SMALL, version=2), egaroucid_book(SMALL, version=2)],
    "too large": [write(SMALL, count=50_000_001) for write in (edax_book, egaroucid_book)],
    "record 1 has two discs": [
        _overlapping(edax_book(SMALL), 42),
        _overlapping(egaroucid_book(SMALL), 14),
    ],
    "record 5 has a move": [
        edax_book([*SMALL, Entry(after("f5f4"), 0, ("a1", 0))]),
        edax_book([*SMALL, Entry(after("f5f4"), 0, links=(("a1", 0),))]),
        egaroucid_book([*SMALL, Entry(after("f5f4"), 0, ("a1", 0))]),
    ],
    "record 5 has a score": [
        edax_book([*SMALL, Entry(after("f5f4"), -300)]),
        egaroucid_book([*SMALL, Entry(after("f5f4"), 0, ("e3", 65))]),
    ],
}


@pytest.mark.parametrize("cause", BAD_FILES)
def test_a_bad_file_is_refused_and_changes_nothing(book, take, cause):
    take(edax_book([Entry(after("f5"), 7, ("f4", 7), level=1)]))
    for content in BAD_FILES[cause]:
        with pytest.raises(InputError, match=rf"their\.book .*{cause}"):
            take(content)
    assert (book.status().positions, book.value(after("f5"))) == (1, 7)


def test_edaxs_count_may_be_too_low_as_it_may_for_edax(take):
    assert take(edax_book(SMALL, count=1)) == (4, 0)


@pytest.fixture
def real_edax(tmp_path):
    """Runs commands in Edax, and returns what it prints."""
    command = os.environ.get("OUTFLANK_EDAX")
    if not command:
        pytest.skip("OUTFLANK_EDAX does not give a command that runs Edax")

    def run(*commands):
        arguments = *shlex.split(command), "-book-file", "scratch.dat", "-n", "1", "-h", "14"
        script = "".join(f"{line}\n" for line in commands)
        done = subprocess.run(arguments, input=script, capture_output=True, text=True, cwd=tmp_path)
        assert done.returncode == 0, done.stderr[-500:]
        return done.stdout

    return run


def _shown_by(edax, file, lines):
    """The links and the leaf that Edax shows after each line."""
    asks = [ask for line in lines for ask in ("init", f"play {line}", "book show")]
    shown = re.findall(r"Moves: (.*)", edax(f"book load {file}", *asks))
    moves = (re.findall(r"([a-h][1-8]):([-+]\d+)", text.lower()) for text in shown)
    return [{move: int(score) for move, score in found} for found in moves]


def test_a_book_that_edax_grew_comes_in_and_goes_back_the_same(book, exported, real_edax, tmp_path):
    game = Game(GAME_WITH_PASSES)
    store = f"play {GAME_WITH_PASSES}", "book store"
    real_edax(
        "book new 2 10",
        "book deviate 1 2",
        "book depth 60",
        *store,
        "book fix",
        "book save grown.dat",
    )
    book.import_file(tmp_path / "grown.dat")
    lines = [GAME_WITH_PASSES[: 2 * moves] for moves in range(2, 59)]
    theirs = _shown_by(real_edax, "grown.dat", lines)
    assert len(theirs) >= len(lines) - game.moves.count(Move.PASS)
    ours = [discs(book.own_scores(after(line))) for line in lines]
    assert [moves for moves in theirs if moves and moves not in ours] == []
    exported()
    assert _shown_by(real_edax, "book.dat", lines) == theirs


def test_edax_plays_from_an_export_and_finds_nothing_to_fix(book, exported, real_edax, tmp_path):
    book.add([Game(GAME_WITH_PASSES), Game(WIPE_OUT)], moves=60)
    book.grow(10, Game("f5d6"))
    book.deepen(3)
    written = read_edax(exported())
    (shown,) = _shown_by(real_edax, "book.dat", ["f5d6c3"])
    assert shown == {move: round(v) for move, v in discs(book.own_scores(after("f5d6c3"))).items()}
    said = real_edax("book load book.dat", "book fix", "book save fixed.dat", "play f5d6c3", "go")
    assert shown[re.search(r"Edax plays (\w\d)", said)[1].lower()] == max(shown.values())
    assert re.search(r"^book +[-+]\d", said, re.MULTILINE)
    assert read_edax((tmp_path / "fixed.dat").read_bytes()) == written
