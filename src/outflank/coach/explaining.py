"""Why one move is worse than another."""

from outflank.coach.reason import Idea, Reason
from outflank.engine import Line
from outflank.rules import Position, Squares


def explain(position: Position, played: Line, best: Line) -> tuple[Reason, ...]:
    """What separates two lines from one position."""
    text = f"No simple idea separates {played.move} from {best.move}: follow the line."
    return (Reason(Idea.NONE, text, Squares((played.move,)), played.pv, best.pv),)
