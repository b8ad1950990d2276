"""How long a search may go on."""

from dataclasses import dataclass

from outflank.rules import InputError


@dataclass(frozen=True, slots=True, kw_only=True)
class Limit:
    """A search ends at the first of these that it reaches, or when it has solved the position.

    `depth` counts discs placed, so a depth as great as the number of empty squares is an exact
    solve. `time` is in seconds. However small the limit, a search looks one move ahead.
    """

    depth: int | None = None
    time: float | None = None
    nodes: int | None = None

    def __post_init__(self) -> None:
        for name, count in (("depth", self.depth), ("number of nodes", self.nodes)):
            if count is not None and not (isinstance(count, int) and count >= 1):
                raise InputError(f"the {name} must be a whole number of at least 1, not {count!r}")
        if self.time is not None and not self.time >= 0:
            raise InputError(f"the time must be zero or more seconds, not {self.time!r}")

    def __and__(self, other: "Limit") -> "Limit":
        """Both limits at once."""
        return Limit(
            depth=min(filter(None, (self.depth, other.depth)), default=None),
            time=min((time for time in (self.time, other.time) if time is not None), default=None),
            nodes=min(filter(None, (self.nodes, other.nodes)), default=None),
        )


UNLIMITED = Limit()
