"""What can be wrong with a record, and where."""

from typing import NamedTuple

from outflank.rules import InputError


class Origin(NamedTuple):
    """Where a game stands in its source. It prints as `game 3, line 12`."""

    number: int | None = None  # From 1, counting bad games too.
    line: int | None = None  # Where the game begins. Binary files have no lines.
    member: str = ""  # The file within a zip archive.

    def __str__(self) -> str:
        parts = self.member, self.number and f"game {self.number}"
        return ", ".join(part for part in (*parts, self.line and f"line {self.line}") if part)


class RecordError(InputError):
    """A game or a file that cannot be read: `cause` says why, and `origin` where."""

    cause: str
    origin: Origin

    def __init__(self, cause: str, origin: Origin | None = None) -> None:
        super().__init__(cause, origin)
        self.cause = cause
        self.origin = origin or Origin()

    def __str__(self) -> str:
        return f"{self.origin}: {self.cause}" if any(self.origin) else self.cause


class UnsupportedGameError(RecordError):
    """A record of some other game: another board size, anti-reversi, or Go."""
