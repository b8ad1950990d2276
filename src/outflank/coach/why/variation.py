"""An engine's line played out, with the strategic facts at each step."""

from collections.abc import Callable
from functools import cached_property

from outflank.engine import Line
from outflank.rules import Color, Move, Position, Squares
from outflank.strategy import Facts, facts

CORNERS = Squares(map(Move, ("a1", "h1", "a8", "h8")))


class Variation:
    """A line, by discs placed: step 0 is just after its first move, and step 1 after the reply."""

    def __init__(self, start: Position, line: Line) -> None:
        self.start = start
        self.move = line.move
        self.mover = start.turn
        self.positions: list[Position] = []  # Each is after any forced pass.
        self.placed: list[tuple[Color, Move]] = []
        self.passes: list[tuple[Color, int]] = []  # Who, and after which step.
        self._lines: list[tuple[Move, ...]] = []
        position, moves = start, list[Move]()
        for move in line.pv:
            if move.is_pass:
                continue
            self.placed.append((position.turn, move))
            position = position.play(move)
            moves.append(move)
            if position.must_pass:
                self.passes.append((position.turn, len(self.positions)))
                position = position.play(Move.PASS)
                moves.append(Move.PASS)
            self.positions.append(position)
            self._lines.append(tuple(moves))

    @property
    def last_step(self) -> int:
        return len(self.positions) - 1

    @property
    def end(self) -> Position:
        return self.positions[-1]

    @cached_property
    def facts(self) -> list[dict[Color, Facts]]:
        return [{side: facts(position, side) for side in Color} for position in self.positions]

    def line(self, step: int) -> tuple[Move, ...]:
        return self._lines[min(step, self.last_step)]

    def step_of(self, side: Color, square: Move) -> int | None:
        """When a side plays on a square, if it does."""
        return self.placed.index((side, square)) if (side, square) in self.placed else None

    def lead(self, step: int, count: Callable[[Facts, Facts], float]) -> float:
        """How far the mover is ahead by a count, which takes one side's facts and the other's."""
        own, theirs = self.facts[step][self.mover], self.facts[step][self.mover.opponent]
        return count(own, theirs) - count(theirs, own)


def corner_beside(square: Move) -> Move:
    return Move(56 * (square.row // 4) + 7 * (square.column // 4))
