"""Player specs: the text that names a player wherever one is needed."""

from collections.abc import Callable

from outflank.arena.engine_player import EnginePlayer
from outflank.engine import Engine, level
from outflank.rules import InputError, Player


def create_player(
    spec: str, *, seed: int | None = None, human: Callable[[], Player] | None = None
) -> Player:
    """The player for `level:N`, or for `human` where the caller has a way to ask one."""
    kind, _, argument = spec.strip().partition(":")
    match kind.lower():
        case "human" if human and not argument:
            return human()
        case "level" if argument.strip().isdecimal():
            return EnginePlayer(level(int(argument)), Engine(seed=seed))
    forms = "human or level:N" if human else "level:N"
    raise InputError(f"{spec!r} is not a player: give {forms}, with N from 1 to 10")
