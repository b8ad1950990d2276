"""The engine: choose a move, value every move, or solve a position."""

import os
import random
import threading
import time
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any, Self

from outflank.claims import Claim
from outflank.engine.analysis import Analysis, Line
from outflank.engine.book import Book, choose
from outflank.engine.book_file import PackedBook, shipped_book
from outflank.engine.limit import UNLIMITED, Limit
from outflank.engine.pondering import Pondering
from outflank.engine.search import Search, Searcher, Updates
from outflank.engine.stages import Stage, stages
from outflank.engine.weights import Weights, shipped_evaluation
from outflank.kernel import native
from outflank.rules import Game, InputError, Move, MoveLike, Position, Symmetry
from outflank.rules.game import position_of
from outflank.rules.moves import as_moves
from outflank.rules.sizes import FULL_SIZE, require_full_board
from outflank.strategy.heuristic import Heuristic, kernel_evaluation, kernel_weights

DEFAULT_HASH_MB = 128
ONE_SECOND = Limit(time=1)
# A forced move is searched only to give it a score.
FORCED_MOVE_NODES = 20_000


class Engine:
    """Searches positions, one at a time: a call from a second thread waits for its turn.

    `evaluation` is the hand-written `Heuristic` or a weights file, in place of the shipped one.
    `book` is a book file, an `OwnBook`, or whether to use the shipped book, which goes with the
    shipped weights.

    A 4x4 or 6x6 board is searched on one thread and without a book, over a `Heuristic`.

    By default no search depends on an earlier one. With one thread and a limit of depth or nodes,
    `analyse` and `solve` then repeat exactly, and so does `play` if there is a `seed`.

    With `keep_table`, a search starts from what the earlier ones found, which makes play stronger
    in the same time. With `ponder` the table is kept too, and after `play` the engine goes on
    thinking in the background until its next call, for five minutes at most.

    Every search releases the GIL. Setting the `stop` event, from any thread, ends it with the
    best result so far. `on_update` is called with that result each time it gets deeper.
    """

    def __init__(
        self,
        *,
        threads: int = 1,
        hash_mb: int = DEFAULT_HASH_MB,
        seed: int | None = None,
        evaluation: Heuristic | str | os.PathLike[str] | None = None,
        book: bool | Book | str | os.PathLike[str] = True,
        keep_table: bool = False,
        ponder: bool = False,
    ) -> None:
        if not 1 <= threads <= native.MAX_THREADS:
            raise InputError(Claim("engine.threads", most=native.MAX_THREADS, given=threads))
        if not 1 <= hash_mb <= native.MAX_MEGABYTES:
            raise InputError(Claim("engine.hash-size", most=native.MAX_MEGABYTES, given=hash_mb))
        self._options: dict[str, Any] = dict(  # noqa: C408
            threads=threads, hash_mb=hash_mb, seed=seed, evaluation=evaluation, book=book
        )
        self._options |= {"keep_table": keep_table, "ponder": ponder}
        self._seed = seed
        self._keeps_table, self._ponders = keep_table or ponder, ponder
        self._pondering: Pondering | None = None
        self._kept_symmetry = random.Random(seed).choice(list(Symmetry))
        self._own_book = _load_book(book)
        self._uses_shipped_book = book is True and evaluation is None
        self._lock = threading.RLock()
        self._searching = False
        self._searcher: native.Searcher | None
        self._small_searchers: dict[int, Searcher] = {}  # By size, each made at its first use.
        self._evaluation = _load(evaluation)
        try:
            self._searcher = native.Searcher(self._evaluation, hash_mb, threads)
        except MemoryError:
            raise InputError(Claim("engine.hash-memory", megabytes=hash_mb)) from None

    @property
    def seed(self) -> int | None:
        """What decides all chance in the engine's play. With None, every game is new."""
        return self._seed

    def book_lines(self, position: Position | Game) -> list[Line]:
        """The moves that the engine's book has here, best first: none on a small board."""
        position = position_of(position)
        book = self._book_for(position)
        return book.lines(position) if book is not None else []

    def play(
        self,
        position: Position | Game,
        limit: Limit = ONE_SECOND,
        *,
        stop: threading.Event | None = None,
    ) -> Analysis:
        """Choose a move. The seed decides between equal ones, and between near ones in the book.

        A move from the book comes at once, and so does a forced one.
        """
        started, game = time.perf_counter(), position if isinstance(position, Game) else None
        position = position_of(position)
        book, chance = self._book_for(position), seeded_chance(self._seed, position)
        if book is not None and (line := choose(book, position, game, chance)):
            return Analysis(position, (line,), 0, time.perf_counter() - started)
        if len(position.legal_moves) == 1 and (limit.time, limit.pace) != (None, None):
            limit &= Limit(nodes=FORCED_MOVE_NODES)
        # Ties go to the lowest square, so turning the board breaks them at random. A kept table
        # is of use only while the board stays turned the same way.
        symmetry = seeded_chance(self._seed, position).choice(list(Symmetry))
        if self._keeps_table:
            symmetry = self._kept_symmetry
        with self._lock:
            found = self._run(position.transform(symmetry), limit, Search.best_move, stop, None)
            if self._ponders and found.move is not None:
                self._ponder(found.position.play(found.move))
        lines = tuple(line.transform(symmetry.inverse, position.size) for line in found.lines)
        return replace(found, position=position, lines=lines)

    def analyse(
        self,
        position: Position | Game,
        limit: Limit = ONE_SECOND,
        *,
        top: int | None = None,
        moves: Iterable[MoveLike] | None = None,
        stop: threading.Event | None = None,
        on_update: Callable[[Analysis], object] | None = None,
    ) -> Analysis:
        """Value every move, or some `moves`, or only the `top` best, all to the same depth."""
        if top is not None and top < 1:
            raise InputError(Claim("engine.top", given=top))
        position = position_of(position)
        among = position.legal_moves if moves is None else _legal(position, moves)
        task = partial(Search.all_moves, top=top or 64, among=among)
        return self._run(position, limit, task, stop, on_update)

    def solve(
        self,
        position: Position | Game,
        limit: Limit = UNLIMITED,
        *,
        winner_only: bool = False,
        stop: threading.Event | None = None,
        on_update: Callable[[Analysis], object] | None = None,
    ) -> Analysis:
        """Find the exact score and a perfect line. If it is cut short, the score is an estimate.

        `winner_only` proves just a win, draw or loss, which is faster. Unless it is a draw, the
        score is then a bound, and the line is one move long.
        """
        task = Search.winner if winner_only else Search.best_move
        position, unlimited = position_of(position), limit == UNLIMITED
        return self._run(position, limit, task, stop, on_update, only_the_end=unlimited)

    def forget(self) -> None:
        """Stop pondering and empty the table, as for a new game. It takes no time."""
        with self._lock:
            for searcher in self._idle_searcher(FULL_SIZE), *self._small_searchers.values():
                searcher.forget()

    def close(self) -> None:
        """Give back the hash table's memory. Leaving a `with` block does the same."""
        with self._lock:
            self._stop_pondering()
            self._searcher = None
            self._small_searchers.clear()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def __reduce__(self) -> tuple[object, ...]:
        """A copy starts with an empty table."""
        return partial(Engine, **self._options), ()

    def __repr__(self) -> str:
        return f"Engine({', '.join(f'{name}={value!r}' for name, value in self._options.items())})"

    def _book_for(self, position: Position) -> Book | None:
        """The shipped one is not read until it is needed. A closed engine has none."""
        if self._searcher is None or position.size != FULL_SIZE:
            return None
        return shipped_book() if self._uses_shipped_book else self._own_book

    def _idle_searcher(self, size: int) -> Searcher:
        if self._searcher is None:
            raise RuntimeError("this engine is closed")
        if self._searching:
            raise RuntimeError("on_update cannot start a search on the engine that called it")
        self._stop_pondering()
        return self._searcher if size == FULL_SIZE else self._small_searcher(size)

    def _small_searcher(self, size: int) -> Searcher:
        if size not in self._small_searchers:
            evaluation = self._options["evaluation"] or Heuristic()
            if not isinstance(evaluation, Heuristic):
                require_full_board(size, "small.weights")
            weights, megabytes = kernel_weights(evaluation, size), self._options["hash_mb"]
            self._small_searchers[size] = native.SmallSearcher(weights, size, megabytes)
        return self._small_searchers[size]

    def _ponder(self, position: Position) -> None:
        if not position.is_over:
            searcher = self._idle_searcher(position.size)
            self._pondering = Pondering(searcher, position, self._stages(position))

    def _stop_pondering(self) -> None:
        if self._pondering:
            self._pondering.stop()
            self._pondering = None

    def _stages(
        self, position: Position, depth: int | None = None, *, only_the_end: bool = False
    ) -> list[Stage]:
        selective = position.size == FULL_SIZE and self._evaluation.selective
        return stages(position.empties, depth, selective=selective, only_the_end=only_the_end)

    def _run(
        self,
        position: Position,
        limit: Limit,
        task: Callable[[Search, Sequence[Stage]], Updates],
        stop: threading.Event | None,
        on_update: Callable[[Analysis], object] | None,
        *,
        only_the_end: bool = False,
    ) -> Analysis:
        with self._lock:
            searcher = self._idle_searcher(position.size)
            if self._keeps_table:
                searcher.age()
            else:
                searcher.forget()
            search = Search(searcher, position, limit, stop)
            plan = self._stages(position, limit.depth, only_the_end=only_the_end)
            lines: tuple[Line, ...] = ()
            self._searching = True
            try:
                for lines in () if position.is_over else search.paced(task(search, plan)):
                    if on_update:
                        on_update(search.report(lines))
            finally:
                self._searching = False
            return search.report(lines)


def seeded_chance(seed: int | None, position: Position) -> random.Random:
    """Chance that depends only on the seed and the position."""
    return random.Random(None if seed is None else f"{seed} {position.bitboards}")


def _legal(position: Position, moves: Iterable[MoveLike]) -> list[Move]:
    chosen = list(as_moves(moves))
    if not chosen:
        raise InputError(Claim("engine.no-moves"))
    for move in chosen:
        position.play(move)
    return chosen


def _load_book(book: bool | Book | str | os.PathLike[str]) -> Book | None:
    if isinstance(book, bool):
        return None
    return book if isinstance(book, Book) else PackedBook.load(Path(book))


def _load(evaluation: Heuristic | str | os.PathLike[str] | None) -> native.Evaluation:
    if evaluation is None:
        return shipped_evaluation()
    if isinstance(evaluation, Heuristic):
        return kernel_evaluation(evaluation)
    if callable(evaluation):
        raise InputError(Claim("engine.python-evaluation"))
    return Weights.load(Path(evaluation)).evaluation
