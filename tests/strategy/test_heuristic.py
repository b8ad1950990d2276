import math
import pickle

import pytest
from hypothesis import assume, given

from outflank import Game, InputError, Position
from outflank.rules import Symmetry
from outflank.strategy import Facts, Heuristic, Weight
from tests.support import WIPE_OUT, positions

HEURISTIC = Heuristic()


@given(positions(1))
def test_the_value_is_the_sum_of_its_terms_in_every_orientation(position):
    assume(not (position.is_over or position.must_pass))
    total = sum(HEURISTIC.terms(position).values())
    (value,) = {HEURISTIC(position.transform(symmetry)) for symmetry in Symmetry}
    assert value == total if abs(total) < 64 else 63.9 < value * math.copysign(1, total) < 64


def test_a_pass_is_looked_past_and_an_ended_game_has_its_margin():
    stuck = Position("OX" + "-" * 62 + " X")
    assert HEURISTIC(stuck) == -HEURISTIC(stuck.play("pass")) < 0
    assert HEURISTIC(Game(WIPE_OUT).position) == -64


def test_a_weight_runs_straight_between_its_three_points():
    assert [Weight(8, 2, -4).at(n) for n in (64, 60, 45, 30, 15, 0)] == [8, 8, 5, 2, -1, -4]


def test_own_weights_are_used_and_survive_pickling():
    greedy = Heuristic(**dict.fromkeys(Facts._fields, (0, 0, 0)) | {"discs": (1, 1, 1)})
    position = Position().play("f5")
    assert greedy(position) == pickle.loads(pickle.dumps(greedy))(position) == 1 - 4


@pytest.mark.parametrize("worth", [65, -65, math.nan])
def test_weights_out_of_range_are_refused(worth):
    with pytest.raises(InputError, match="corners"):
        Heuristic(corners=Weight(0, worth, 0))
