import random
import struct
from collections import Counter

import pytest
from hypothesis import given

from outflank import Color, Engine, Game, Limit, Position
from outflank.arena import create_player
from outflank.engine.book import (
    GAME_BUDGET,
    MOVE_BUDGET,
    Leaf,
    Node,
    annotate,
    choose,
    key_of,
    position_at,
)
from outflank.engine.book_file import PackedBook, shipped_book
from outflank.engine.book_path import SHIPPED_BOOK
from outflank.engine.stored import FileFormat
from outflank.engine.weights import SHIPPED_WEIGHTS
from outflank.rules import InputError, Move, Symmetry
from outflank.rules.position import symmetries_between
from outflank.strategy import Heuristic
from tests.support import positions, random_game, run_outflank

SHALLOW = Limit(depth=2)


def after(transcript):
    return Game(transcript).position


def book_of(scores_after):
    """A book from transcripts, and the scores of some moves after each. The last is its leaf."""
    nodes = {}
    for transcript, scores in scores_after.items():
        position, (*links, leaf) = after(transcript), scores
        for move in links:
            nodes.setdefault(key_of(position.play(move)), Node(-scores[move], 7, None))
        turned = symmetries_between(position, position.canonical())[0].move(leaf)
        nodes[key_of(position)] = Node(max(scores.values()), 7, Leaf(turned, scores[leaf]))
    return PackedBook.of(nodes)


def scores(book, position):
    return {str(line.move): line.score.discs for line in book.lines(position)}


def test_a_saved_book_gives_its_moves_best_first_with_their_lines(tmp_path):
    book_of({"f5": {"d6": 0.5, "f4": -3.25}, "f5d6": {"c5": -1, "c3": -0.5}}).save(tmp_path / "b")
    book = PackedBook.load(tmp_path / "b")
    best, second = book.lines(after("f5"))
    assert (str(best), str(second)) == ("+0.50 d6 c3", "-3.25 f4")
    assert (best.score.color, best.score.source, best.score.depth) == (Color.WHITE, "book", 7)
    assert book.lines(after("f5f6")) == []


@pytest.mark.parametrize("symmetry", Symmetry)
def test_a_position_is_found_in_every_orientation(symmetry):
    book = book_of({"f5d6": {"c5": -1, "c3": -0.5}})
    expected = {str(symmetry.move("c3")): -0.5, str(symmetry.move("c5")): -1}
    assert scores(book, after("f5d6").transform(symmetry)) == expected


def test_a_move_in_a_symmetric_position_stands_for_its_mirror_images():
    assert set(scores(book_of({"": {"f5": 0}}), Position())) == {"d3", "c4", "f5", "e6"}


def test_variety_keeps_within_the_budgets():
    slip = -MOVE_BUDGET
    book = book_of(
        {
            "f5d6": {"c5": 0, "c3": slip, "c7": slip - 0.25},
            "f5d6c3d3": {"c2": 0, "c4": -GAME_BUDGET - slip},
            "f5d6c3d3c4f4": {"c5": 0, "f6": -0.25},
        }
    )

    def choices(position, game=None):
        return {str(choose(book, position, game, random.Random(seed)).move) for seed in range(20)}

    assert choices(after("f5d6")) == {"c5", "c3"}
    spent = Game("f5d6c3d3c4f4")
    assert choices(spent.position) == {"c5", "f6"}
    assert choices(spent.position, spent) == {"c5"}


def test_play_answers_from_the_book_and_the_other_calls_search():
    engine = Engine(hash_mb=1)
    found = engine.play(after("f5"), SHALLOW)
    assert (found.score.source, found.nodes) == ("book", 0)
    assert engine.play(random_game(0, 30), SHALLOW).score.source == "estimated"
    for search in (engine.analyse, engine.solve):
        assert search(after("f5"), SHALLOW).score.source == "estimated"
    engine.close()
    with pytest.raises(RuntimeError, match="closed"):
        engine.play(Position())


@pytest.mark.parametrize(
    "options", [{"book": False}, {"evaluation": Heuristic()}, {"evaluation": SHIPPED_WEIGHTS}]
)
def test_the_shipped_book_can_be_left_out_and_is_with_another_evaluation(options):
    assert Engine(hash_mb=1, **options).play(Position(), SHALLOW).score.source == "estimated"


def test_a_book_of_ones_own_goes_with_any_evaluation(tmp_path):
    book_of({"f5": {"f4": 9}}).save(tmp_path / "own.book")
    engine = Engine(hash_mb=1, evaluation=Heuristic(), book=tmp_path / "own.book")
    assert str(engine.play(after("f5")).lines[0]) == "+9.00 f4"
    arguments = "engine", "nboard", "--book", tmp_path / "own.book", "--weights", SHIPPED_WEIGHTS
    assert "=== F4/9.00/" in run_outflank(*arguments, input="move F5\ngo\n").stdout


def test_the_book_reaches_players_and_hints_unless_it_is_turned_off():
    for book, source in ((True, "book"), (False, "estimated")):
        engine = create_player("level:10", book=book).engine
        assert engine.play(Position(), SHALLOW).score.source == source
    script = "set depth 2\nmove F5\nhint 3\n"
    assert "\nbook " in run_outflank("engine", "nboard", input=script).stdout
    assert "\nbook " not in run_outflank("engine", "nboard", "--no-book", input=script).stdout


def book_game(seed):
    engine, game = Engine(hash_mb=1, seed=seed), Game()
    while (found := engine.play(game, SHALLOW)).score.source == "book":
        game.play(found.move)
    return game


def test_a_seed_repeats_its_opening_and_other_seeds_vary_it():
    assert book_game(1).moves == book_game(1).moves
    games = [book_game(seed) for seed in range(30)]
    assert len(Counter(game.position.canonical() for game in games)) >= 5
    assert min(len(game.moves) for game in games) >= 4


def test_the_shipped_book_is_negamaxed_and_on_the_scale_of_the_search():
    book, engine, gaps = shipped_book(), Engine(hash_mb=1), []
    for ply in (ply for seed in range(4) for ply in book_game(seed).history):
        lines = book.lines(ply.position)
        for line in lines:
            if replies := book.lines(ply.position.play(line.move)):
                assert line.score.discs == -replies[0].score.discs
        searched = engine.solve(ply.position, Limit(depth=6)).score
        gaps.append(abs(lines[0].score.discs - searched.discs))
    assert sum(gaps) / len(gaps) < 2.5


def test_a_bad_book_is_refused(tmp_path):
    path, good = tmp_path / "bad.book", SHIPPED_BOOK.read_bytes()
    for content, message in (
        (good[:-1], "is damaged"),
        (good[:-1] + bytes([good[-1] ^ 1]), "is damaged"),
        (good[:16] + b"\x09" + good[17:], "version 9"),
        (SHIPPED_WEIGHTS.read_bytes()[:1000], "not an Outflank book"),
    ):
        path.write_bytes(content)
        with pytest.raises(InputError, match=message):
            Engine(book=path)


def test_a_pass_or_a_finished_game_is_not_in_the_book():
    stuck = Position("XO" + "-" * 62 + " O")
    assert Engine(hash_mb=1).play(stuck, SHALLOW).move == Move.PASS
    assert Engine(hash_mb=1).play(random_game(0), SHALLOW).move is None


@pytest.mark.parametrize(("move", "discs"), [(0, 0), (65, 0), (200, 0), (19, 65)])
def test_a_sound_checksum_does_not_excuse_an_impossible_entry(tmp_path, move, discs):
    PackedBook.of({key_of(Position()): Node(0, 1, Leaf(move, discs))}).save(tmp_path / "bad.book")
    save_version_1(tmp_path / "old-bad.book", [(Position(), move, discs)])
    for name in "bad.book", "old-bad.book":
        with pytest.raises(InputError, match=r"bad\.book is damaged"):
            Engine(book=tmp_path / name)


def save_version_1(path, moves):
    rows = (struct.pack(">QQBhB", *at.bitboards, move, 128 * discs, 5) for at, move, discs in moves)
    FileFormat("book", version=1).write(path, b"".join(sorted(rows)))


def test_a_book_of_version_1_has_the_same_moves(tmp_path):
    first = after("f5").canonical()
    link, leaf, _ = first.legal_moves
    second = first.play(link).canonical()
    reply = second.legal_moves[0]
    save_version_1(tmp_path / "b", [(first, link, 2), (first, leaf, -3), (second, reply, -2)])
    book = PackedBook.load(tmp_path / "b")
    assert scores(book, first) == {str(link): 2, str(leaf): -3}
    assert scores(book, second) == {str(reply): -2}


def test_the_shipped_book_passes_the_checks_that_it_is_spared():
    assert PackedBook.load(SHIPPED_BOOK) == shipped_book()


@given(positions())
def test_a_key_is_the_canonical_board(position):
    assert position_at(key_of(position)).bitboards == position.canonical().bitboards


def test_the_books_value_never_hides_an_exact_one():
    game = random_game(1, 4)
    book = book_of({game.transcript(): {game.legal_moves[0]: 63}})
    for depth, source in (1, "book"), (4, "exact"):
        found = Engine(hash_mb=1).analyse(game, Limit(depth=depth))
        assert annotate(book, found).line(game.legal_moves[0]).score.source == source


def test_analyse_can_be_held_to_some_moves():
    engine = Engine(hash_mb=1)
    for position, moves in (Position(), "c4 f5"), (after("f5d6"), "c7 c6"):
        lines = engine.analyse(position, SHALLOW, moves=moves).lines
        assert {str(line.move) for line in lines} == set(moves.split())
    for moves, cause in ([], "at least one"), (["a1"], "a1"):
        with pytest.raises(InputError, match=cause):
            engine.analyse(Position(), SHALLOW, moves=moves)
