import pytest
from hypothesis import given, settings

from outflank import Color, Game, Position
from outflank.strategy import facts, regions, risky_squares
from tests import reference
from tests.support import GAME_WITH_PASSES, positions


def as_set(squares):
    return {(square.column, square.row) for square in squares}


def board(*rows):
    return Position("".join(rows).ljust(64, "-") + " X")


@given(positions())
@settings(max_examples=40)
def test_each_fact_is_for_the_side_asked_whoever_is_to_move(position):
    for color in Color:
        own, other = (reference.to_set(position.bitboard(c)) for c in (color, color.opponent))
        found = {
            idea: as_set(squares) for idea, squares in facts(position, color)._asdict().items()
        }
        assert found == reference.facts(own, other)


@given(positions())
@settings(max_examples=40)
def test_regions_and_risky_squares(position):
    empty = as_set(position.empty_squares)
    found = sorted(sorted(as_set(region)) for region in regions(position))
    assert found == sorted(map(sorted, reference.regions(empty)))
    assert as_set(risky_squares(position)) == reference.risky(empty)


@pytest.mark.parametrize(
    ("rows", "stable"),
    [
        ([], ""),
        (["XXX-X---"], "a1 b1 c1"),
        (["-XXXXXX-"], ""),
        (["OXOXXOXO"], "b1 d1 e1 g1"),
        (["XXX-----", "XX------", "X-------"], "a1 b1 c1 a2 b2 a3"),
        (["XX------", "XX------"], "a1 b1 a2"),  # b2 can flip between c1 and a3.
    ],
)
def test_stable_discs_in_textbook_shapes(rows, stable):
    assert str(facts(board(*rows), "black").stable) == stable


def test_a_full_board_is_all_stable():
    position = Game(GAME_WITH_PASSES).position
    assert all(facts(position, color).stable == position.discs(color) for color in Color)


def test_x_and_c_squares_count_only_beside_an_empty_corner():
    black = facts(board("-X----XO", "-X----X-"), Color.BLACK)
    assert (str(black.x_squares), str(black.c_squares)) == ("b2", "b1")
