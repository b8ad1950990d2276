"""All the thinking that the server does, on a fixed number of threads."""

import asyncio
import os
import threading
import time
from collections.abc import Callable, Mapping
from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple, TypeAlias, TypeVar

from outflank.engine import LEVELS, Engine
from outflank.rules import Action, Game, Move, Player, PlayerError
from outflank.web.errors import BusyError

HASH_MB = 32
MAX_THREADS = 4
MAX_ANALYSES = 16

T = TypeVar("T")
PlayerFactories: TypeAlias = Mapping[str, Callable[[], Player]]


class Choice(NamedTuple):
    move: Move | Action
    seconds: float  # Of thought, without the wait in the queue.


class Engines:
    """A few engines that play every game, and a thread for each extra opponent.

    Work waits its turn. Cancelling a call takes it off the queue, or stops its search.
    """

    def __init__(self, extras: PlayerFactories) -> None:
        threads = max(2, min(MAX_THREADS, os.cpu_count() or 1))
        self._pool = ThreadPoolExecutor(threads, "engine")
        self._local = threading.local()
        self._analyses = 0
        self._levels = {f"level:{level.number}": level for level in LEVELS}
        self._extras = {f"agent:{name}": _Extra(factory) for name, factory in extras.items()}
        self.agents = {f"agent:{name}": name for name in extras}

    def name(self, spec: str) -> str | None:
        """What a player spec is called, or None if this server has no such player."""
        level = self._levels.get(spec)
        return f"Outflank level {level.number}" if level else self.agents.get(spec)

    async def choose(self, spec: str, game: Game, stop: threading.Event) -> Choice:
        """A player's move. A game asks for one at a time, which bounds this part of the queue."""
        if spec in self._extras:
            return await self._extras[spec].choose(game)
        level = self._levels[spec]
        return await self._run(
            lambda engine: _timed(lambda: level.choose(engine, game, stop=stop).move), stop
        )

    async def analyse(self, work: Callable[[Engine, threading.Event], T]) -> T:
        """The result of `work`, which is lent an engine and must heed the stop event."""
        if self._analyses >= MAX_ANALYSES:
            raise BusyError("the engine is busy: try again in a moment")
        stop = threading.Event()
        self._analyses += 1
        try:
            return await self._run(lambda engine: work(engine, stop), stop)
        finally:
            self._analyses -= 1

    def close(self) -> None:
        self._pool.shutdown(cancel_futures=True)
        for extra in self._extras.values():
            extra.close()

    async def _run(self, work: Callable[[Engine], T], stop: threading.Event) -> T:
        try:
            return await asyncio.wrap_future(self._pool.submit(lambda: work(self._engine())))
        except asyncio.CancelledError:
            stop.set()
            raise

    def _engine(self) -> Engine:
        if not hasattr(self._local, "engine"):
            self._local.engine = Engine(hash_mb=HASH_MB)
        engine: Engine = self._local.engine
        return engine


class _Extra:
    """One player for all its games, on its own thread so that it cannot hold up the engine."""

    def __init__(self, factory: Callable[[], Player]) -> None:
        self._factory = factory
        self._player: Player | None = None
        self._thread = ThreadPoolExecutor(1, "opponent")

    async def choose(self, game: Game) -> Choice:
        return await asyncio.wrap_future(self._thread.submit(self._choose, game))

    def close(self) -> None:
        self._thread.shutdown(wait=False, cancel_futures=True)
        self._dismiss()

    def _choose(self, game: Game) -> Choice:
        try:
            player = self._player = self._player or self._factory()
            return _timed(lambda: player.choose(game))
        except Exception as error:
            self._dismiss()  # The next game gets a new one.
            raise PlayerError(str(error) or type(error).__name__) from error

    def _dismiss(self) -> None:
        player, self._player = self._player, None
        if player:
            player.close()


def _timed(choose: Callable[[], Move | Action]) -> Choice:
    started = time.perf_counter()
    return Choice(choose(), time.perf_counter() - started)
