import copy
import math
import pickle

import pytest
from hypothesis import given
from hypothesis import strategies as st

from outflank import Color, Game, IllegalMoveError, InputError, MalformedMoveError, Move, Position
from outflank.rules import Symmetry, Termination, TimeControl
from tests.support import GAME_WITH_PASSES, WIPE_OUT, positions, random_game


def test_a_game_passes_by_itself_and_records_it():
    game = Game()
    for index in range(0, 120, 2):
        game.play(GAME_WITH_PASSES[index : index + 2])
    assert [ply.color for ply in game.history if ply.move.is_pass] == [Color.BLACK, Color.BLACK]
    assert str(game.outcome()) == "White wins 16-48"
    assert game.transcript() == GAME_WITH_PASSES
    assert game.moves == Game(GAME_WITH_PASSES).moves == Game(game.moves).moves


def test_a_wipe_out_ends_the_game_early():
    game = Game(WIPE_OUT)
    assert game.is_over
    assert (str(game.outcome()), game.outcome().margin()) == ("Black wins 13-0", 64)


def test_a_start_in_which_the_first_side_must_pass():
    game = Game(start=Position("OX" + "-" * 62 + " X"))
    assert (game.moves, game.turn, game.can_undo) == ((Move.PASS,), Color.WHITE, False)
    game.play("c1")
    assert Game(game.transcript()).moves == (Move.PASS, Move("c1"))
    assert game.undo() == Move("c1")
    assert game.turn is Color.WHITE


@pytest.mark.parametrize(
    ("transcript", "error", "words"),
    [
        ("f5d6a1", IllegalMoveError, "move 3: Black cannot play a1"),
        ("f5 pass", IllegalMoveError, "move 2: White cannot pass"),
        (WIPE_OUT + "a1", IllegalMoveError, "move 10: .* the game is over"),
        ("f5d6z9", MalformedMoveError, "'z9'"),
        ("f5d66", MalformedMoveError, "'d66'"),
    ],
)
def test_a_bad_transcript_names_the_move(transcript, error, words):
    with pytest.raises(error, match=words):
        Game(transcript)


def test_a_refused_move_changes_nothing():
    game = Game("F5 d6, C3")
    with pytest.raises(IllegalMoveError):
        game.play("a1", seconds=1)
    with pytest.raises(InputError, match="seconds"):
        game.play("d3", seconds=math.nan)
    assert game.history == Game("f5d6c3").history


@given(st.integers(0, 10**6))
def test_undo_and_redo_retrace_the_game(seed):
    game = random_game(seed)
    history = game.history
    for ply in reversed([ply for ply in history if not ply.move.is_pass]):
        assert (game.undo(), game.position) == (ply.move, ply.position)
    with pytest.raises(IndexError):
        game.undo()
    while game.can_redo:
        game.redo()
    assert game.history == history


def test_only_a_different_move_forgets_the_redo_line():
    game = Game("f5d6c3")
    game.undo(), game.undo(), game.undo()
    game.play("f5")
    assert game.can_redo
    game.play("f6")
    with pytest.raises(IndexError):
        game.redo()


def test_conceding():
    game = Game("f5")
    game.concede(Color.BLACK, Termination.FORFEIT, "it crashed")
    assert str(game.outcome()) == "White wins by forfeit at 4-1 (it crashed)"
    assert (game.outcome().margin(), game.legal_moves) == (-64, ())
    with pytest.raises(IllegalMoveError, match="over"):
        game.play("d6")
    with pytest.raises(IllegalMoveError, match="over"):
        game.concede(Color.WHITE)
    game.undo()
    assert not game.is_over


def test_clocks_follow_the_moves():
    game = Game(time_control=TimeControl(60, increment=2))
    for move, seconds in (("f5", 10), ("d6", 1), ("c3", 5)):
        game.play(move, seconds=seconds)
    assert (game.time_left(Color.BLACK), game.time_left(Color.WHITE)) == (49, 61)
    game.undo()
    assert game.time_left(Color.BLACK) == 52
    game.redo()
    assert game.history[-1].seconds == 5
    assert Game().time_left(Color.BLACK) == math.inf
    with pytest.raises(InputError):
        TimeControl(0)


def test_a_pass_earns_no_increment():
    game = Game(GAME_WITH_PASSES, time_control=TimeControl(1, increment=1))
    assert (game.time_left(Color.BLACK), game.time_left(Color.WHITE)) == (30, 32)


@pytest.mark.parametrize("clone", [Game.copy, copy.copy, lambda g: pickle.loads(pickle.dumps(g))])
def test_copies_are_independent(clone):
    game = Game("f5d6")
    twin = clone(game)
    twin.undo()
    twin.play("f4", seconds=3)
    assert (game.history, twin.transcript()) == (Game("f5d6").history, "f5f4")
    assert not game.can_redo


def test_a_mirrored_game():
    assert Game("f5d6").transform(Symmetry.ROTATE_180).transcript() == "c4e3"


@given(positions())
def test_a_custom_start_survives_its_transcript(start):
    game = Game(start=start)
    if not game.is_over:
        game.play(game.legal_moves[0])
    assert Game(game.transcript()).history == game.history


def test_games_are_equal_if_all_that_happened_in_them_is():
    game, undone, resigned, timed = Game("f5d6"), Game("f5d6c3"), Game("f5d6"), Game("f5")
    undone.undo()
    resigned.concede(Color.BLACK)
    timed.play("d6", seconds=1)
    assert game == undone == pickle.loads(pickle.dumps(game))
    others = Game("f5f6"), resigned, timed, Game("f5d6", time_control=TimeControl(9)), "f5d6"
    assert not any(game == other for other in others)
    assert Game("f5d6c3d3c4f4") != Game("f5d6c4d3c3f4")  # Though their positions are the same.


def test_a_game_reads_its_own_transcript_and_repr():
    game = Game("d6", start=Position().play("f5"))
    assert Game(game.transcript()) == eval(repr(game)) == game
    with pytest.raises(InputError, match="another board"):
        Game(game.transcript(), start=Position().play("d3"))


@pytest.mark.parametrize(
    ("arguments", "advice"),
    [({"moves": Position()}, "start=position"), ({"time_control": 60}, "TimeControl")],
)
def test_a_likely_slip_is_put_right(arguments, advice):
    with pytest.raises(TypeError, match=advice):
        Game(**arguments)
