"""What every build of the kernel offers.

A position is two bitboards, the mover's and the opponent's, with a1 in bit 0 and h8 in bit 63.
A move is a square or 64, the pass. A bad argument raises ValueError or TypeError.
"""

from typing import TypeVar

_T = TypeVar("_T")

def supports_avx2() -> bool: ...
def pick(squares: int, by_square: tuple[_T, ...], /) -> list[_T]:
    """The items of a 65-tuple that a bitboard selects."""

def moves(mover: int, opponent: int, /) -> int:
    """The squares where the mover may place a disc."""

def legal_moves(mover: int, opponent: int, by_square: tuple[_T, ...], /) -> list[_T]:
    """The items for the mover's legal moves, a forced pass included."""

def play(mover: int, opponent: int, move: int, /) -> tuple[int, int] | None:
    """The next mover and opponent, or None if the move is illegal."""

def replay(mover: int, opponent: int, moves: bytes, /) -> tuple[int, int, bytes, int]:
    """Play up to the first illegal move, passing where forced, whether or not `moves` says so.

    Returns the last mover and opponent, the plies with every pass, and how many of `moves`
    were accepted.
    """
