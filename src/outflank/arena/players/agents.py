"""Python agents as players: the built-in ones here, and anybody else's in a process apart."""

import os
import sys
import zlib
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from outflank.protocols.process import DEFAULT_TIMEOUT, LineProcess, patience, quote, starting
from outflank.rules import Game, InputError, Move, MoveLike, PlayerError, Position

DEFAULT_MEMORY_MB = 1024
# Each thread of a numerical library would count against the memory, and take a rival's core.
_ONE_THREAD = dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"), "1")
_PYTHON_SETTINGS = {"PYTHONHASHSEED": "0", "PYTHONIOENCODING": "utf-8"}


@dataclass
class BuiltInAgent:
    """One of the classroom's agents."""

    name: str
    factory: Callable[[int | None], Callable[[Position], MoveLike]]
    seed: int | None = None

    def choose(self, game: Game) -> Move:
        return Move(self.factory(_move_seed(self.seed, game))(game.position))

    def close(self) -> None:
        pass


class FileAgent:
    """The function `choose(position)` in a Python file, which runs in a process of its own.

    That keeps an agent's mistakes from harming others. It is no defence against malice.
    """

    def __init__(
        self,
        path: Path,
        *,
        seed: int | None = None,
        move_time: float | None = None,
        timeout: float = DEFAULT_TIMEOUT,
        memory_mb: int = DEFAULT_MEMORY_MB,
    ) -> None:
        if not path.is_file():
            raise InputError(f"{path}: no such file")
        self.name = quote(path.stem)
        self._seed = seed
        self._seconds = timeout if move_time is None else move_time
        host = Path(__file__).with_name("agent_host.py")
        self._process = LineProcess(
            [sys.executable, "-P", str(host), str(path.absolute()), str(memory_mb)],
            environment={**_ONE_THREAD, **os.environ, **_PYTHON_SETTINGS},
        )
        with starting(self):
            self._ask(f"load {seed}", timeout)

    def choose(self, game: Game) -> Move:
        request = f"choose {_move_seed(self._seed, game)} {game.position.board_string()}"
        return Move(self._ask(request, patience(game, self._seconds)))

    def close(self) -> None:
        self._process.close()

    def _ask(self, request: str, seconds: float) -> str:
        self._process.send(request)
        status, _, text = next(self._process.replies(seconds)).partition(" ")
        if status != "ok":
            raise PlayerError(quote(text))
        return text


def _move_seed(seed: int | None, game: Game) -> int | None:
    """A seed for this turn alone, so that no game depends on those played before it."""
    return None if seed is None else zlib.crc32(f"{seed} {game.transcript()}".encode())
