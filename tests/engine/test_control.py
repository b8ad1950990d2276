"""Limits, stopping, repeating, threads and misuse."""

import _thread
import math
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from itertools import pairwise

import pytest

from outflank import Engine, InputError, Limit, Position
from outflank.strategy import Heuristic
from tests.support import random_game

MIDGAME = random_game(0, 44).position
# Only a search that fails to stop ever meets this.
SAFETY_NET = Limit(time=60)


@pytest.fixture
def engine():
    with Engine(hash_mb=4) as engine:
        yield engine


def essence(analysis):
    return analysis.lines, analysis.nodes


@pytest.mark.parametrize("limit", [Limit(depth=6), Limit(nodes=30_000)])
@pytest.mark.parametrize("search", [Engine.play, Engine.analyse, Engine.solve])
def test_a_seeded_search_repeats_whatever_came_before(search, limit):
    with Engine(seed=7, hash_mb=1) as fresh, Engine(seed=7, hash_mb=1) as used:
        used.analyse(MIDGAME, Limit(depth=7))
        assert essence(search(fresh, MIDGAME, limit)) == essence(search(used, MIDGAME, limit))


def test_seeds_choose_among_equal_moves():
    engines = (Engine(seed=seed, hash_mb=1, evaluation=Heuristic()) for seed in range(30))
    chosen = {engine.play(Position(), Limit(depth=2)).move for engine in engines}
    assert chosen == set(Position().legal_moves)


def test_updates_deepen_to_the_limit_and_each_values_every_move(engine):
    updates = []
    found = engine.analyse(MIDGAME, Limit(depth=5), on_update=updates.append)
    assert [update.score.depth for update in updates] == [1, 2, 3, 4, 5]
    assert {len(update.lines) for update in updates} == {len(MIDGAME.legal_moves)}
    assert found.lines == updates[-1].lines
    assert not found.score.exact


def test_a_limited_solve_deepens_by_small_steps_to_the_exact_score(engine):
    position, updates = random_game(0, 22).position, []
    found = engine.solve(position, SAFETY_NET, on_update=updates.append)
    depths = [update.score.depth for update in updates]
    assert {deeper - depth for depth, deeper in pairwise(depths)} <= {0, 1, 2}
    assert found.score.exact
    assert found.score == engine.solve(position).score


def test_a_node_limit_is_kept_closely(engine):
    assert 50_000 <= engine.solve(MIDGAME, Limit(nodes=50_000)).nodes < 55_000


def test_a_time_limit_ends_a_solve_with_an_estimate(engine):
    found = engine.solve(MIDGAME, Limit(time=0.05))
    assert 0.05 <= found.seconds < SAFETY_NET.time
    assert not found.score.exact


@pytest.mark.parametrize("search", [Engine.play, Engine.analyse, Engine.solve])
def test_the_least_budget_still_looks_one_move_ahead(engine, search):
    stopped = threading.Event()
    stopped.set()
    for limit, stop in (Limit(time=0), None), (Limit(nodes=1), None), (SAFETY_NET, stopped):
        found = search(engine, MIDGAME, limit, stop=stop)
        assert found.move in MIDGAME.legal_moves
        assert found.score.depth == 1


def test_only_a_finished_solve_is_called_exact(engine):
    position = random_game(0, 17).position
    whole = engine.solve(position)
    for share in 0.01, 0.3, 0.6, 0.9:
        found = engine.solve(position, Limit(nodes=int(share * whole.nodes)))
        assert found.move in position.legal_moves
        assert not found.score.exact


@pytest.mark.parametrize("threads", [1, 4])
def test_stop_from_another_thread(threads):
    stop = threading.Event()
    threading.Timer(0.1, stop.set).start()
    with Engine(threads=threads, hash_mb=4) as engine:
        found = engine.solve(MIDGAME, SAFETY_NET, stop=stop)
    assert found.seconds < SAFETY_NET.time
    assert found.move in MIDGAME.legal_moves


@pytest.mark.parametrize("threads", [1, 4])
def test_ctrl_c_raises_and_leaves_the_engine_usable(threads):
    def press_ctrl_c_soon(found):
        if found.score.depth == 1:
            threading.Timer(0.1, _thread.interrupt_main).start()

    with Engine(threads=threads, hash_mb=4) as engine:
        with pytest.raises(KeyboardInterrupt):
            engine.solve(MIDGAME, SAFETY_NET, on_update=press_ctrl_c_soon)
        assert engine.play(MIDGAME, Limit(depth=2)).move in MIDGAME.legal_moves


def test_a_search_releases_the_gil(engine):
    # With Python's own switching off, the other thread can run only if the kernel lets it.
    started, stop, interval = threading.Event(), threading.Event(), sys.getswitchinterval()
    sys.setswitchinterval(1000)
    try:
        threading.Thread(target=lambda: started.wait() and stop.set()).start()
        found = engine.solve(MIDGAME, SAFETY_NET, stop=stop, on_update=lambda _: started.set())
    finally:
        started.set()
        sys.setswitchinterval(interval)
    assert found.seconds < SAFETY_NET.time


def test_python_can_exit_while_a_daemon_thread_searches():
    script = """
import threading, time
from outflank import Engine, Position

class SlowToLeave:  # Keeps the interpreter shutting down for longer than a search waits to ask.
    def __del__(self, sleep=time.sleep):
        sleep(0.2)

time.keepsake = SlowToLeave()
deep = threading.Event()
options = {"on_update": lambda found: found.score.depth >= 10 and deep.set()}
solve = Engine(threads=2, hash_mb=4).solve
threading.Thread(target=solve, args=[Position()], kwargs=options, daemon=True).start()
deep.wait()
time.sleep(0.3)
"""
    process = subprocess.run([sys.executable, "-c", script], capture_output=True, timeout=120)
    assert (process.returncode, process.stderr) == (0, b"")


def test_threads_that_share_an_engine_take_turns(engine):
    def search(seed):
        return essence(engine.analyse(random_game(seed, 40), Limit(depth=4)))

    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(search, range(8))) == list(map(search, range(8)))


def test_on_update_cannot_search_and_its_error_does_no_harm(engine):
    with pytest.raises(RuntimeError, match="on_update cannot"):
        engine.analyse(MIDGAME, on_update=lambda _: engine.play(MIDGAME))
    assert engine.play(MIDGAME, Limit(depth=1)).move


def test_a_closed_engine_says_so(engine):
    engine.close()
    engine.close()
    for search in engine.play, engine.analyse, engine.solve:
        with pytest.raises(RuntimeError, match="closed"):
            search(MIDGAME)


@pytest.mark.parametrize(
    ("make", "options"),
    [
        *((Engine, {"threads": threads}) for threads in (0, -1, 10**6)),
        *((Engine, {"hash_mb": size}) for size in (0, 10**30)),
        *((Limit, {"depth": depth}) for depth in (0, 1.5, "3")),
        *((Limit, {"time": time}) for time in (-1, math.nan)),
        (Limit, {"nodes": 0}),
    ],
)
def test_bad_options(make, options):
    with pytest.raises(InputError, match="must be"):
        make(**options)


def test_bad_top_and_huge_limits(engine):
    with pytest.raises(InputError, match="top"):
        engine.analyse(MIDGAME, top=0)
    huge = Limit(depth=10**30, time=math.inf, nodes=10**30)
    assert engine.analyse(random_game(0, 6), huge, top=10**30).score.exact


def test_limits_combine_to_the_tighter():
    both = Limit(depth=3, time=0) & Limit(depth=5, time=2, nodes=9)
    assert both == Limit(depth=3, time=0, nodes=9)
