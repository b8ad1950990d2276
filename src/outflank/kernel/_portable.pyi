"""What every build of the kernel offers.

A position is two bitboards, the mover's and the opponent's, with a1 in bit 0 and h8 in bit 63.
A move is a square or 64, the pass. A board whose `size` is 4 or 6 is the top left corner of that
one, and a call that takes no size is for 8x8. A bad argument raises ValueError or TypeError.
"""

from collections.abc import Callable, Sequence
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

_T = TypeVar("_T")

DISC: int
"""Score units in one disc."""
SIGMA: int
"""Confidence units in one standard deviation."""
FULL_WIDTH: int
"""The confidence of a search that prunes nothing on a guess."""
MAX_MEGABYTES: int
MAX_THREADS: int

def supports_avx2() -> bool: ...
def pick(squares: int, by_square: tuple[_T, ...], /) -> list[_T]:
    """The items of a 65-tuple that a bitboard selects."""

def moves(mover: int, opponent: int, /) -> int:
    """The squares where the mover may place a disc."""

def legal_moves(mover: int, opponent: int, by_square: tuple[_T, ...], /) -> list[_T]:
    """The items for the mover's legal moves, a forced pass included."""

def play(mover: int, opponent: int, move: int, /) -> tuple[int, int] | None:
    """The next mover and opponent, or None if the move is illegal."""

def position_base(
    moves: tuple[int, ...], squares: type[tuple[int, ...]], black: object, white: object, /
) -> type:
    """The base class of `Position`, which answers with these moves, tuples and colours."""

def replay(mover: int, opponent: int, moves: bytes, size: int, /) -> tuple[int, int, bytes, int]:
    """Play up to the first illegal move, passing where forced, whether or not `moves` says so.

    Returns the last mover and opponent, the plies with every pass, and how many of `moves`
    were accepted.
    """

def random_games(
    seed: int, first: int, mover: int, opponent: int, games: NDArray[np.int8], size: int, /
) -> None:
    """Fill the rows with a seed's games from number `first` on: no passes, padded with -1.

    These calls number moves as actions: `size * row + column`, and the pass after the squares.
    """

def random_moves(
    seed: int, boards: NDArray[np.uint64], actions: NDArray[np.int64], size: int, /
) -> None:
    """Fill `actions` with a legal one for each of the (n, 2) boards."""

def planes(boards: NDArray[np.uint64], discs: NDArray[np.int8], size: int, /) -> None:
    """Fill (n, 2, size, size) with the mover's discs and the opponent's."""

def masks(boards: NDArray[np.uint64], legal: NDArray[np.bool], size: int, /) -> None:
    """Fill a row for each board with its legal actions, a forced pass included."""

def step(
    boards: NDArray[np.uint64],
    actions: NDArray[np.int64],
    next: NDArray[np.uint64],
    done: NDArray[np.bool],
    margins: NDArray[np.int8],
    size: int,
    restarts: NDArray[np.uint64] | None = None,
    /,
) -> int:
    """Move in each game, and return the row of the first illegal action, or n.

    A game that ends has a margin for the side that moved last, and goes to its row of `restarts`
    if there are any. One that was over already ignores its action.
    """

def replay_games(
    mover: int,
    opponent: int,
    games: NDArray[np.int8],
    boards: NDArray[np.uint64],
    turns: NDArray[np.int8],
    size: int,
    /,
) -> int:
    """Fill in the board and the side (0 is the start's mover) before each move of the games.

    Returns the flat index of the first illegal move, or the number of items in `games`.
    """

def features(mover: int, opponent: int, size: int, /) -> list[list[int]]:
    """For the mover and then the opponent, a bitboard for each field of `Facts`."""

def risky_squares(empty: int, size: int, /) -> int:
    """The X- and C-squares whose corner is empty."""

def first_region(squares: int, /) -> int:
    """The connected group that holds the lowest square."""

class Evaluation:
    @property
    def selective(self) -> bool:
        """Whether it has a ProbCut table. If not, every search is at full width."""

    def __call__(self, mover: int, opponent: int, /) -> int:
        """The mover's score, without a search."""

class Heuristic(Evaluation):
    def __init__(self, weights: Sequence[Sequence[int]], /) -> None:
        """`weights[empties][idea]` is the score for each square of a feature."""

class _Searching:
    def forget(self) -> None:
        """Empty the tables, in no time."""

    def age(self) -> None:
        """Keep the tables, but let whatever comes next take the place of what they hold."""

    def search(
        self,
        mover: int,
        opponent: int,
        depth: int,
        alpha: int,
        beta: int,
        confidence: int,
        reduce: bool,
        seconds: float,
        nodes: int,
        should_stop: Callable[[], bool],
        /,
    ) -> tuple[int, bytes, int, bool]:
        """One fail-soft search, without the GIL: its score, line, nodes, and whether it finished.

        With `reduce`, a selective search short of the end gives unpromising moves less depth,
        and forcing ones more.
        It stops after `seconds` or `nodes`, or when `should_stop`, asked about every 20 ms,
        says so or raises. The score and line are then those of the finished moves.
        The line is empty if no move beat alpha.
        """

class Searcher(_Searching):
    def __init__(self, evaluation: Evaluation, megabytes: int, threads: int, /) -> None: ...

class SmallSearcher(_Searching):
    def __init__(self, weights: Sequence[Sequence[int]], size: int, megabytes: int, /) -> None:
        """For 4x4 or 6x6, with the weights of a `Heuristic`. Every search is at full width."""

# The network's constants, which kernel/network.hpp and kernel/patterns.hpp describe.
ROWS_PER_TURN: int
TURNS: int
HEADS: int
BLOCK: int
BANK: int
MAX_CHANNELS: int
MAX_UNITS: int
UNIT_LIMIT: int
OUTPUT_DISCS: int
ERROR_LIMIT: float
HEAD_ONE: int

class Network(Evaluation):
    def __init__(self, parameters: bytes, probcut: bytes, channels: int, units: int, /) -> None:
        """The packed embedding and then the heads as int16, and ProbCut's table. Little-endian."""

def table_layout(channels: int, /) -> tuple[int, int, int, float]:
    """The embedding's rows, a weight's bits, the weight that is a 1, and where channels start."""

def select_rows(channels: int, boards: NDArray[np.uint64], rows: NDArray[np.int64], /) -> None:
    """Fill (n, TURNS, ROWS_PER_TURN) with the embedding's rows that each board selects."""

def fit(
    embedding: NDArray[np.float32],
    heads: NDArray[np.float32],
    boards: NDArray[np.uint64],
    targets: NDArray[np.float32],
    embedding_rate: float,
    head_rate: float,
    rounded: bool,
    predictions: NDArray[np.float32],
    /,
) -> None:
    """A step of gradient descent, in place, for each (mover, opponent) and its margin in discs.

    `embedding` is (rows, channels). `heads` is (HEADS, units, channels + 2): a weight for each
    channel, the bias, and the output's weight.

    `predictions` receives what the network said of each just before its step.
    """
