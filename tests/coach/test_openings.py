import pytest

from outflank import Game
from outflank.coach import opening_name
from outflank.coach.openings import OPENINGS, opening_moves
from outflank.rules import Symmetry
from tests.support import GAME_WITH_PASSES, data_path


@pytest.mark.parametrize("symmetry", Symmetry)
def test_every_opening_is_known_in_every_orientation(symmetry):
    for name in OPENINGS:
        assert opening_name(Game(opening_moves(name)).transform(symmetry)) == name


def test_a_game_keeps_the_last_name_it_had():
    assert opening_name(Game("c4e3f6e6f5")) == "Tiger"
    assert opening_name(Game(GAME_WITH_PASSES)) == "Central Rose-Bill"


def test_the_first_move_has_no_name():
    assert opening_name(Game()) is opening_name(Game("f5")) is None


def test_the_order_of_the_moves_does_not_matter():
    assert opening_name(Game("f5d6c4d3c3")) == "Tiger"


def test_the_names_agree_with_zebras():
    lines = data_path("openings/names.txt").read_text().splitlines()[1:]
    theirs = {Game(line.split()[0]).position.canonical(): line.lower() for line in lines}
    for name in OPENINGS:
        listed = theirs[Game(opening_moves(name)).position.canonical()]
        assert all(word in listed for word in name.lower().split())
