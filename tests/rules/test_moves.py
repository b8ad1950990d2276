import json
import pickle

import pytest

from outflank import MalformedMoveError, Move
from outflank.rules import Squares, Symmetry


@pytest.mark.parametrize(
    ("text", "number"),
    [
        ("a1", 0),
        ("b1", 1),
        ("h8", 63),
        (" F5\n", 37),
        ("\uff26\uff15", 37),
        ("pass", 64),
        ("PA", 64),
    ],
)
def test_a_move_is_its_number(text, number):
    assert Move(text) == Move(number) == number


def test_a_move_prints_as_its_name():
    assert f"{Move(37)} {Move(0):>3} {Move.PASS} {Move(9)!r}" == "f5  a1 pass Move('b2')"
    assert (Move("f5").column, Move("f5").row) == (5, 4)
    assert json.dumps(Move("f5")) == "37"


def test_a1_is_not_mistaken_for_no_move():
    assert Move("a1")


@pytest.mark.parametrize("bad", ["", "i1", "a9", "a0", "f55", "5f", -1, 65, 3.0, None])
def test_malformed_moves(bad):
    with pytest.raises(MalformedMoveError, match="is not a move"):
        Move(bad)


def test_squares_work_as_a_set_and_a_sequence():
    squares = Squares.from_bitboard(0b111)
    assert "B1" in squares
    assert "d1" not in squares
    assert "nonsense" not in squares
    assert (str(squares & "b1 d1"), str(squares - [0]), str(squares | ["h8"])) == (
        "b1",
        "b1 c1",
        "a1 b1 c1 h8",
    )
    assert (squares[2], squares.bitboard) == (Move("c1"), 0b111)
    assert repr(pickle.loads(pickle.dumps(squares))) == "<Squares a1 b1 c1>"


def test_where_each_symmetry_takes_b1():
    assert {symmetry.name: str(symmetry.move("b1")) for symmetry in Symmetry} == {
        "IDENTITY": "b1",
        "FLIP_HORIZONTAL": "g1",
        "FLIP_VERTICAL": "b8",
        "ROTATE_90": "h2",
        "ROTATE_180": "g8",
        "ROTATE_270": "a7",
        "FLIP_DIAGONAL": "a2",
        "FLIP_ANTIDIAGONAL": "h7",
    }


@pytest.mark.parametrize("symmetry", Symmetry)
def test_the_inverse_undoes_a_symmetry(symmetry):
    assert [symmetry.inverse.move(symmetry.move(move)) for move in range(65)] == list(range(65))
