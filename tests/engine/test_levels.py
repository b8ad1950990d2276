import itertools
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from outflank import Engine, Game, Limit, Position
from outflank.arena import Entrant, run_match, run_tournament
from outflank.engine import LEVELS, level
from outflank.rules import InputError, Move, TimeControl
from tests.support import WIPE_OUT, random_game

CORNERS = {Move(name) for name in ("a1", "h1", "a8", "h8")}
SHALLOW = Limit(depth=2)


@pytest.fixture(scope="module")
def engine():
    return Engine(hash_mb=4, seed=0, book=False)


@pytest.fixture(scope="module")
def pool():
    with ThreadPoolExecutor(1) as threads:
        yield threads


def games_at(empties, count):
    games = (random_game(seed, empties) for seed in itertools.count())
    return list(itertools.islice((game for game in games if len(game.legal_moves) > 2), count))


def self_play(number, engine, empties=0):
    game = Game()
    while game.position.empties > empties and not game.is_over:
        game.play(level(number).choose(engine, game).move)
    return game


def losses(number, engine, analyses):
    """What each of a level's choices gives away, by the deeper analysis."""
    moves = (level(number).choose(engine, Game(start=found.position)).move for found in analyses)
    return [
        found.score.discs - found.line(move).score.discs
        for found, move in zip(analyses, moves, strict=True)
    ]


def test_levels_are_numbered_named_and_rated_in_order():
    assert [level(number).number for number in range(1, 11)] == list(range(1, 11))
    assert len({each.name for each in LEVELS}) == 10
    assert all(below.rating < above.rating for below, above in itertools.pairwise(LEVELS))


def test_the_manual_gives_the_same_names_and_ratings():
    manual = (Path(__file__).parents[2] / "docs" / "levels.md").read_text(encoding="utf-8")
    for each in LEVELS:
        assert f"| {each.number} | {each.name} | {each.rating} |" in manual


@pytest.mark.parametrize("number", [0, -1, 11])
def test_there_is_no_other_level(number):
    with pytest.raises(InputError, match=f"no level {number}: levels go from 1 to 10"):
        level(number)


@pytest.mark.parametrize("each", LEVELS, ids=lambda each: str(each.number))
class TestEveryLevel:
    def test_gives_a_legal_move_with_its_score(self, each, engine):
        for empties in (60, 30, 6, 1):
            game = random_game(1, empties)
            line = each.choose(engine, game, SHALLOW)
            assert line.move in game.legal_moves
            assert line.score.color is game.turn
            assert line.score.depth <= SHALLOW.depth

    def test_moves_when_stopped_or_out_of_time(self, each, engine):
        stop = threading.Event()
        stop.set()
        hurried = Game(time_control=TimeControl(1e-9))
        for line in each.choose(engine, Game(), stop=stop), each.choose(engine, hurried):
            assert line.move in Game().legal_moves
            assert line.score.depth == 1

    def test_refuses_a_finished_game(self, each, engine):
        with pytest.raises(InputError, match="the game is over"):
            each.choose(engine, Game(WIPE_OUT))


@pytest.mark.parametrize("number", range(1, 10))
def test_below_the_top_no_search_depends_on_time(number):
    class Watched(Engine):
        def _run(self, position, limit, *rest):
            limits.append(limit)
            return super()._run(position, limit, *rest)

    limits = []
    level(number).choose(Watched(hash_mb=1), random_game(0, 40))
    assert [limit.time for limit in limits] == [None]


@pytest.mark.parametrize("number", [1, 4, 6])
def test_a_seed_repeats_a_game_whatever_the_engine_did_before(number, engine):
    self_play(2, engine)
    assert self_play(number, engine).moves == self_play(number, Engine(hash_mb=4, seed=0)).moves


@pytest.mark.parametrize("number", range(1, 8))
def test_games_vary_by_more_than_symmetry(number):
    def openings(seeds):
        games = (self_play(number, Engine(hash_mb=1, seed=seed), empties=46) for seed in seeds)
        return {game.position.canonical() for game in games}

    assert len(openings(range(8))) >= 6
    assert len(openings([None] * 8)) >= 2


def test_a_newcomer_is_greedy_and_a_club_player_is_not(engine):
    def extra_flips(number, game):
        flips = {move: len(game.position.flips(move)) for move in game.legal_moves}
        return flips[level(number).choose(engine, game).move] - sum(flips.values()) / len(flips)

    games = games_at(36, 100)
    newcomer, club = (sum(extra_flips(number, game) for game in games) / 100 for number in (1, 5))
    assert newcomer > 0.5 > club


def test_a_newcomer_likes_corners_but_overlooks_some(engine):
    offers = [game for game in games_at(24, 200) if CORNERS & set(game.legal_moves)]
    taken = sum(level(1).choose(engine, game).move in CORNERS for game in offers)
    by_chance = sum(len(CORNERS & set(game.legal_moves)) / len(game.legal_moves) for game in offers)
    assert 2 * by_chance < taken < len(offers)


def test_mistakes_shrink_as_the_levels_rise(engine):
    analyses = [engine.analyse(game, Limit(depth=6)) for game in games_at(36, 60)]
    weak, casual, club, expert = (sum(losses(n, engine, analyses)) for n in (1, 3, 5, 7))
    assert weak > casual > club > expert


def test_weak_levels_slip_in_endgames_that_a_champion_plays_perfectly(engine):
    solved = [engine.analyse(game, Limit(depth=10)) for game in games_at(10, 40)]
    assert sum(loss > 0 for loss in losses(3, engine, solved)) >= 5
    assert not any(losses(9, engine, solved))


def test_a_level_calls_a_score_exact_only_when_it_sees_the_end(engine):
    near, far = (games_at(empties, 1)[0] for empties in (4, 8))
    line = level(4).choose(engine, near)
    assert line.score == engine.analyse(near, Limit(depth=4)).line(line.move).score
    assert line.score.exact
    assert not level(4).choose(engine, far).score.exact


@pytest.mark.parametrize(
    ("a", "b", "least", "most"),
    [("level:1", "agent:random", 0.35, 0.7), ("level:3", "level:2", 0.65, 0.99)],
)
def test_a_short_match_agrees_with_the_ladder(a, b, least, most, pool):
    assert least < run_match(a, b, pairs=40, executor=pool, jobs=1).score.value < most


def test_levels_anchor_a_tournament_unless_they_play_under_a_limit(pool):
    players = ["level:2", "level:3", Entrant("level:4", depth=1), "agent:greedy"]
    standings = run_tournament(players, pairs=2, executor=pool, jobs=1).standings
    anchors = {row.name: row.rating.value for row in standings if row.is_anchor}
    assert anchors == {"level:2": level(2).rating, "level:3": level(3).rating}


def test_a_level_takes_a_position_and_passes_where_it_must():
    engine, game = Engine(hash_mb=1, seed=1), Game("f5d6")
    assert level(3).choose(engine, game.position) == level(3).choose(engine, game)
    assert level(3).choose(engine, Position("OX" + "-" * 62 + " X")).move.is_pass
