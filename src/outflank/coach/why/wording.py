"""The phrases that the coach's sentences share."""

from outflank.rules import Move

_NUMBERS = ("two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")


def spelt(number: int) -> str:
    """From two to ten in words, so that a count of moves ahead stands apart from the evidence."""
    return _NUMBERS[number - 2] if 2 <= number <= 10 else str(number)


def later(step: int) -> str:
    """How long after a move something happens. Both sides' moves count."""
    return "on the next move" if step == 1 else f"{spelt(step)} moves later"


def counted(number: int, noun: str) -> str:
    """A noun whose plural ending is written `(s)`, with its number."""
    return f"{number or 'no'} {noun.replace('(s)', '' if number == 1 else 's')}"


def passing(times: int) -> str:
    often = {1: "once", 2: "twice"}.get(times, f"{spelt(times)} times")
    return f"must pass {often}" if times else "does not have to pass"


def risky_kind(square: Move) -> str:
    is_on_edge = square.row in (0, 7) or square.column in (0, 7)
    return "C-square" if is_on_edge else "X-square"
