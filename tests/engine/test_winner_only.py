import json

from hypothesis import given

from outflank import Engine
from tests.support import positions, random_game, run_outflank

ENGINE = Engine(hash_mb=1)


@given(positions(max_empties=13))
def test_a_bound_holds_for_the_position_and_for_its_move(position):
    found, truth = ENGINE.solve(position, winner_only=True), ENGINE.solve(position).score
    if found.score.exact:
        assert found.score.discs == truth.discs
    else:
        assert found.score.bound
        reached = ENGINE.solve(position.play(found.move)).score.discs_for(position.turn)
        assert truth.discs / found.score.discs >= 1
        assert reached / found.score.discs >= 1


def test_the_command_checks_a_bound_against_the_answers():
    position = random_game(3, empties=12).position
    best = ENGINE.solve(position)
    for sign, status in ((1, 0), (-1, 1)):
        answers = f" {best.move}:{sign * best.score.discs:+};"
        problem = f"{position.board_string()};{answers}"
        run = run_outflank("solve", "-", "--winner-only", "--json", input=problem)
        assert run.returncode == status
        assert json.loads(run.stdout)["exact"] is False
