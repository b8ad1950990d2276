"""What the engine finds: against the reference, against itself, and against published answers."""

import math
import pickle
from itertools import islice

import pytest
from hypothesis import given, settings

from outflank import Color, Engine, Game, Limit, Move, Position, Score
from outflank.records import read_records
from outflank.rules import Symmetry
from outflank.strategy import Heuristic
from tests import reference
from tests.support import WIPE_OUT, data_path, positions, random_game, scattered_position

HEURISTIC = Heuristic()


@pytest.fixture(scope="module")
def engine():
    with Engine(hash_mb=16) as engine:
        yield engine


@pytest.fixture(scope="module")
def full_width():
    with Engine(hash_mb=16, evaluation=HEURISTIC) as engine:
        yield engine


def values(analysis):
    return {line.move: line.score.discs for line in analysis.lines}


def check_lines(analysis):
    """Each line is exact and, with every pass written in, plays out to its score."""
    for line in analysis.lines:
        game = Game(line.pv, start=analysis.position)
        assert game.moves == line.pv
        assert line.score.exact
        assert game.outcome().margin(line.score.color) == line.score.discs


@given(positions(1, 6))
@settings(max_examples=40)
def test_every_move_of_a_small_ending_matches_the_reference(engine, position):
    true = {
        move: -reference.solve(*map(reference.to_set, position.play(move).bitboards))
        for move in position.legal_moves
    }
    for symmetry in Symmetry:
        analysis = engine.analyse(position.transform(symmetry), Limit())
        assert values(analysis) == {symmetry.move(move): value for move, value in true.items()}
        assert list(values(analysis).values()) == sorted(true.values(), reverse=True)
        check_lines(analysis)


@pytest.mark.parametrize("seed", range(6))
def test_solve_play_and_analyse_agree_in_every_orientation(engine, seed):
    for position in random_game(seed, 14).position, scattered_position(seed, 14):
        every = engine.analyse(position, Limit())
        check_lines(every)
        for symmetry in Symmetry:
            search = engine.solve if symmetry.value % 2 else engine.play
            found = search(position.transform(symmetry), Limit())
            check_lines(found)
            assert found.score == every.score
            assert (
                not found.move or every.line(symmetry.inverse.move(found.move)).score == found.score
            )


@pytest.mark.parametrize(("threads", "hash_mb"), [(1, 1), (2, 8), (16, 1)])
def test_threads_and_hash_size_change_no_score(engine, full_width, threads, hash_mb):
    with Engine(threads=threads, hash_mb=hash_mb) as other:
        for position in random_game(0, 18).position, scattered_position(5, 17):
            found = other.solve(position)
            assert found.score == engine.solve(position).score
            check_lines(found)
    with Engine(threads=threads, hash_mb=hash_mb, evaluation=HEURISTIC) as other:
        game, limit = random_game(0, 44), Limit(depth=7)
        assert values(other.analyse(game, limit)) == values(full_width.analyse(game, limit))


def negamax(position, depth, alpha=-math.inf, beta=math.inf):
    if depth == 0 or position.is_over:
        return HEURISTIC(position)
    for move in position.legal_moves:
        alpha = max(alpha, -negamax(position.play(move), depth - (not move.is_pass), -beta, -alpha))
        if alpha >= beta:
            break
    return alpha


@pytest.mark.parametrize(("empties", "depth"), [(50, 4), (30, 1), (30, 3), (12, 5), (9, 7)])
def test_deepening_and_narrow_windows_equal_one_plain_search(full_width, empties, depth):
    for position in random_game(depth, empties).position, scattered_position(depth, empties):
        true = {
            move: -negamax(position.play(move), depth - (not move.is_pass))
            for move in position.legal_moves
        }
        every = full_width.analyse(position, Limit(depth=depth))
        assert values(every) == true
        for line in every.lines:  # Each line leads to the position that gave its score.
            end = Game(line.pv, start=position).position
            assert HEURISTIC(end) == line.score.discs_for(end.turn)
        top = full_width.analyse(position, Limit(depth=depth), top=3)
        assert list(values(top).values()) == sorted(true.values(), reverse=True)[:3]
        assert values(top).items() <= true.items()
        assert full_width.play(position, Limit(depth=depth)).score == every.score


def test_a_forced_pass_and_an_ended_game(engine):
    stuck = engine.solve(Position("OX" + "-" * 62 + " X"))
    assert (stuck.move, str(stuck.lines[0])) == (Move.PASS, "-64 pass c1")
    for search in engine.play, engine.analyse, engine.solve:
        over = search(Game(WIPE_OUT))
        assert (over.move, over.pv, over.score.discs_for(Color.BLACK)) == (None, (), 64)
        assert over.score.exact


@pytest.mark.parametrize(
    ("name", "count"),
    [("fforum-1-19", 19), ("fforum-20-39", 6), ("fforum-40-59", 1), ("hard-20", 2)],
)
def test_published_scores_and_best_moves(engine, name, count):
    records = list(islice(read_records(data_path(f"problems/{name}.obf")), count))
    assert len(records) == count
    for record in records:
        found = engine.solve(record.position)
        assert found.score.discs == max(record.answers.values()) == record.answers[found.move]
        check_lines(found)


def test_published_scores_of_every_move(engine):
    for record in islice(read_records(data_path("problems/fforum-1-19.obf")), 8):
        assert record.answers.items() <= values(engine.analyse(record.position, Limit())).items()


@pytest.mark.parametrize("top", [None, 3])
def test_equal_moves_on_a_symmetric_board_have_equal_scores(engine, top):
    found = engine.analyse(Position(), Limit(depth=7), top=top)
    assert (len({line.move for line in found.lines}), len(found.lines)) == (top or 4,) * 2
    assert len({(line.score, Game(line.pv).position.canonical()) for line in found.lines}) == 1


def test_scores_for_one_side_compare_and_format_as_numbers():
    low, high = (Score(discs, Color.WHITE, "estimated", 3) for discs in (-1.25, 2))
    assert low < high >= high > low <= low
    assert (float(low), f"{low:+.1f}", f"{high:>6}") == (-1.25, "-1.2", " +2.00")
    with pytest.raises(TypeError, match="same side"):
        max(low, Score(0, Color.BLACK, "exact", 3))


def test_an_engine_can_be_sent_to_another_process():
    engine = Engine(hash_mb=1, seed=3, evaluation=Heuristic(), book=False)
    copy, position = pickle.loads(pickle.dumps(engine)), random_game(1, 40).position
    assert copy.play(position, Limit(depth=4)).lines == engine.play(position, Limit(depth=4)).lines
