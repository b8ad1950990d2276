"""Player specs: the text that names a player wherever one is needed."""

from pathlib import Path
from typing import NamedTuple, Self

from outflank.arena.players.agents import DEFAULT_MEMORY_MB, BuiltInAgent, FileAgent
from outflank.arena.players.engine import EnginePlayer
from outflank.engine import LEVELS, Engine, Limit, level
from outflank.engine.limit import UNLIMITED
from outflank.protocols import GtpPlayer, NBoardPlayer
from outflank.protocols.process import DEFAULT_TIMEOUT
from outflank.rules import InputError, Player
from outflank.strategy import Heuristic

FORMS = "level:N, weights:FILE, agent:NAME, agent:FILE.py, gtp:COMMAND or nboard:COMMAND"
_KINDS = "level", "weights", "agent", "gtp", "nboard"


class Spec(NamedTuple):
    """A spec in its two parts, as in `level:3`. A bare `mine.py` is `agent:mine.py`."""

    kind: str
    argument: str

    @classmethod
    def parse(cls, text: str) -> Self:
        kind, _, argument = text.partition(":")
        if text.strip().lower().endswith(".py") and kind.strip().lower() not in _KINDS:
            kind, argument = "agent", text
        return cls(kind.strip().lower(), argument.strip())

    @property
    def file(self) -> Path | None:
        """The file that the player is made from, if there is one."""
        is_weights = self.kind == "weights" and self.argument.lower() != "heuristic"
        is_agent = self.kind == "agent" and self.argument.lower().endswith(".py")
        return Path(self.argument).expanduser() if is_weights or is_agent else None

    @property
    def takes_depth(self) -> bool:
        return self.kind not in ("gtp", "agent")

    @property
    def takes_move_time(self) -> bool:
        return self.kind != "agent" or self.file is not None


def create_player(
    spec: str,
    *,
    seed: int | None = None,
    limit: Limit = UNLIMITED,
    book: bool = True,
    timeout: float = DEFAULT_TIMEOUT,
    memory_mb: int = DEFAULT_MEMORY_MB,
) -> Player:
    """The player that `spec` names.

    `limit` holds for each move, as far as the player can be told it. A program that takes
    `timeout` seconds to answer fails, and so does an agent's file that needs over `memory_mb`.
    """
    parsed = Spec.parse(spec)
    match parsed:
        case "level", number if number.isdecimal() and len(number) < 10:
            return EnginePlayer(level(int(number)), Engine(seed=seed, book=book), limit)
        case "weights", name if name:
            engine = Engine(seed=seed, evaluation=parsed.file or Heuristic())
            return EnginePlayer(LEVELS[-1], engine, limit)
        case "agent", _ if parsed.file:
            return FileAgent(
                parsed.file, seed=seed, move_time=limit.time, timeout=timeout, memory_mb=memory_mb
            )
        case "agent", name:
            return _built_in_agent(name.lower(), seed)
        case "gtp", command:
            return GtpPlayer(command, move_time=limit.time, timeout=timeout)
        case "nboard", command:
            return NBoardPlayer(command, depth=limit.depth, move_time=limit.time, timeout=timeout)
    raise InputError(f"{spec!r} is not a player: give {FORMS}, with N from 1 to 10")


def _built_in_agent(name: str, seed: int | None) -> Player:
    from outflank.classroom import AGENTS

    if name not in AGENTS:
        raise InputError(f"there is no agent {name!r}: give a .py file, or {', '.join(AGENTS)}")
    return BuiltInAgent(name, AGENTS[name], seed)
