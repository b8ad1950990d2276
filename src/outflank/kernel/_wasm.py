"""The kernel in a browser: the calls of `_portable.pyi`, over kernel/wasm/exports.cpp.

It has those that the application makes, and none of the classroom's or of training.
"""

import struct
from collections.abc import Callable, Sequence
from functools import cached_property, lru_cache
from itertools import chain
from typing import TYPE_CHECKING, Any, Self, TypeVar

from outflank_host import instantiate_kernel
from pyodide.ffi import run_sync

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

T = TypeVar("T")

MAX_MEGABYTES = 1024
MAX_THREADS = 1

_PASS = 64
_ALL_MOVES = tuple(range(_PASS + 1))
_LONGEST_SECONDS = 1e9
_REPLAY = struct.Struct("<QQQ")  # The mover, the opponent and the moves accepted; then the plies.
_ANSWER = struct.Struct("<Qi?")  # The nodes, the score and whether it finished; then the line.

_rules = instantiate_kernel()
_call = _rules.calls


def _read(instance: Any, size: int) -> bytes:
    answer: bytes = instance.read(size).to_bytes()
    return answer


def _read_signed(instance: Any, size: int) -> int:
    return int.from_bytes(_read(instance, size), "little", signed=True)


DISC, SIGMA, FULL_WIDTH, BLOCK, BANK, MAX_CHANNELS, MAX_UNITS = struct.unpack(
    "<7i", _read(_rules, _call.constants())
)
_flips, _moves = _call.flips, _call.moves


def pick(squares: int, by_square: tuple[T, ...], /) -> list[T]:
    picked = []
    while squares:
        picked.append(by_square[(squares & -squares).bit_length() - 1])
        squares &= squares - 1
    return picked


@lru_cache(maxsize=1 << 12)  # A call goes through JavaScript, which takes some microseconds.
def _moves_on(mover: int, opponent: int, size: int) -> int:
    return int(_moves(mover, opponent, size))


def _must_pass(mover: int, opponent: int, size: int) -> bool:
    return not _moves_on(mover, opponent, size) and bool(_moves_on(opponent, mover, size))


def _is_over(mover: int, opponent: int, size: int) -> bool:
    return not (_moves_on(mover, opponent, size) or _moves_on(opponent, mover, size))


def _after(mover: int, opponent: int, move: int, size: int) -> tuple[int, int] | None:
    if move == _PASS:
        return (opponent, mover) if _must_pass(mover, opponent, size) else None
    if not 0 <= move < _PASS or not _moves_on(mover, opponent, size) >> move & 1:
        return None
    flipped = int(_flips(mover, opponent, int(move)))
    return opponent ^ flipped, mover ^ flipped ^ 1 << move


def moves(mover: int, opponent: int, /) -> int:
    return _moves_on(mover, opponent, 8)


def play(mover: int, opponent: int, move: int, /) -> tuple[int, int] | None:
    return _after(mover, opponent, move, 8)


def position_base(
    moves: tuple[int, ...], squares: type[tuple[int, ...]], black: object, white: object, /
) -> type:
    move_type = type(moves[0])

    class PositionBase:
        __slots__ = "_is_white", "_mover", "_opponent", "_size"
        _play_or_refuse: Callable[[object], Self]

        @property
        def turn(self) -> object:
            return white if self._is_white else black

        @property
        def size(self) -> int:
            return self._size

        @property
        def empties(self) -> int:
            return self._size**2 - (self._mover | self._opponent).bit_count()

        @property
        def must_pass(self) -> bool:
            return _must_pass(self._mover, self._opponent, self._size)

        @property
        def is_over(self) -> bool:
            return _is_over(self._mover, self._opponent, self._size)

        @property
        def legal_moves(self) -> tuple[int, ...]:
            legal = _moves_on(self._mover, self._opponent, self._size) or self.must_pass << _PASS
            return tuple.__new__(squares, pick(legal, moves))

        def play(self, move: Any, /) -> Self:
            if type(move) is move_type and (
                board := _after(self._mover, self._opponent, move, self._size)
            ):
                return object.__new__(type(self))._place(*board, not self._is_white, self._size)
            return self._play_or_refuse(move)

        def _place(self, mover: int, opponent: int, white: bool, size: int, /) -> Self:
            if mover & opponent:
                raise ValueError("the bitboards overlap")
            self._mover, self._opponent, self._is_white, self._size = mover, opponent, white, size
            return self

    return PositionBase


def replay(mover: int, opponent: int, moves: bytes, size: int, /) -> tuple[int, int, bytes, int]:
    _rules.write(moves)
    answer = _read(_rules, _call.replay(mover, opponent, size))
    mover, opponent, accepted = _REPLAY.unpack_from(answer)
    return mover, opponent, answer[_REPLAY.size :], accepted


def masks(boards: "NDArray[np.uint64]", legal: "NDArray[np.bool]", size: int, /) -> None:
    """For 8x8 alone, as `step` is: books are all that they serve here."""
    legal[:] = False
    for row, (mover, opponent) in enumerate(boards.tolist()):
        found = moves(mover, opponent) or _must_pass(mover, opponent, 8) << _PASS
        legal[row, pick(found, _ALL_MOVES)] = True


def step(
    boards: "NDArray[np.uint64]",
    actions: "NDArray[np.int64]",
    next: "NDArray[np.uint64]",
    done: "NDArray[np.bool]",
    margins: "NDArray[np.int8]",
    size: int,
    /,
) -> int:
    for row, (board, move) in enumerate(zip(boards.tolist(), actions.tolist(), strict=True)):
        if not (after := play(board[0], board[1], move)):
            return row
        next[row], done[row] = after, _is_over(*after, 8)
        margins[row] = -_read_signed(_rules, _call.final_margin(*after, 8)) if done[row] else 0
    return len(boards)


def features(mover: int, opponent: int, size: int, /) -> list[list[int]]:
    words = memoryview(_read(_rules, _call.features(mover, opponent, size))).cast("Q").tolist()
    return [words[: len(words) // 2], words[len(words) // 2 :]]


def risky_squares(empty: int, size: int, /) -> int:
    return int(_call.risky_squares(empty, size))


def first_region(squares: int, /) -> int:
    return int(_call.first_region(squares))


def _packed(weights: Sequence[Sequence[int]]) -> bytes:
    flat = list(chain.from_iterable(weights))
    return struct.pack(f"<{len(flat)}h", *flat)


class Evaluation:
    """What each searcher's instance is loaded from."""

    def __init__(self, content: bytes, loader: str, *arguments: int) -> None:
        self._content, self._loader, self._arguments = content, loader, arguments

    def instantiate(self) -> Any:
        instance = instantiate_kernel()
        instance.write(self._content)
        if not getattr(instance.calls, self._loader)(*self._arguments):
            raise ValueError("the parameters have the wrong size")
        return instance

    @cached_property
    def selective(self) -> bool:
        return bool(self.instantiate().calls.selective())

    def __call__(self, mover: int, opponent: int, /) -> int:
        return _read_signed(self._own, self._own.calls.evaluate(mover, opponent))

    @cached_property
    def _own(self) -> Any:
        return self.instantiate()


class Heuristic(Evaluation):
    def __init__(self, weights: Sequence[Sequence[int]], /) -> None:
        super().__init__(_packed(weights), "load_heuristic")


class Network(Evaluation):
    def __init__(self, parameters: bytes, probcut: bytes, channels: int, units: int, /) -> None:
        super().__init__(probcut + parameters, "load_network", channels, units)


class _Searching:
    _instance: Any

    def forget(self) -> None:
        self._instance.calls.forget()

    def age(self) -> None:
        self._instance.calls.age()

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
        instance, microseconds = self._instance, int(min(seconds, _LONGEST_SECONDS) * 1e6)
        query = mover, opponent, depth, alpha, beta, confidence, reduce, microseconds, nodes
        is_suspended = instance.search(*query)
        while is_suspended:
            is_suspended = run_sync(instance.resume(should_stop()))
        answer = _read(instance, instance.calls.answer_size())
        nodes, score, finished = _ANSWER.unpack_from(answer)
        return score, answer[_ANSWER.size :], nodes, finished


class Searcher(_Searching):
    def __init__(self, evaluation: Evaluation, megabytes: int, threads: int, /) -> None:
        self._instance = evaluation.instantiate()
        self._instance.calls.create_searcher(megabytes)


class SmallSearcher(_Searching):
    def __init__(self, weights: Sequence[Sequence[int]], size: int, megabytes: int, /) -> None:
        self._instance = instantiate_kernel()
        self._instance.write(_packed(weights))
        self._instance.calls.create_small_searcher(size, megabytes)
