"""Importing games, and finding them again."""

import sqlite3
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from itertools import islice

import numpy as np
from numpy.typing import NDArray

from outflank.records import Record
from outflank.rules import Game, InputError, Move, Position, Squares
from outflank.rules.game import position_of
from outflank.rules.position import symmetries_between
from outflank.store.archive.answers import (
    ArchivedGame,
    Continuation,
    Exploration,
    FoundGames,
    ImportCounts,
    ResultCounts,
)
from outflank.store.archive.catalogue import Catalogue, add_cards
from outflank.store.archive.filters import EVERYTHING, GameFilter
from outflank.store.archive.rows import from_row, to_row
from outflank.store.archive.visits import NO_MOVE, shelve, visits_to
from outflank.store.base import Store
from outflank.store.database import Migration, StoreError

WTHOR_ADDRESS = "https://www.ffothello.org/informatique/la-base-wthor/"
WHERE_TO_GET_GAMES = (
    "The French Othello Federation offers WTHOR, its database of tournament games since 1977, "
    "free of charge. Download the .wtb files, with WTHOR.JOU and WTHOR.TRN for the names."
)

# Games go in a batch to a transaction, so an import that is cut short leaves whole batches.
BATCH = 2048

MIGRATIONS: tuple[Migration, ...] = (
    (
        """CREATE TABLE games (
            id INTEGER PRIMARY KEY,  -- From 0 without gaps: a game's place among the cards.
            fingerprint BLOB NOT NULL UNIQUE,
            start TEXT,              -- A board string, or NULL for the standard start.
            moves BLOB NOT NULL,     -- A byte each, with passes.
            details TEXT NOT NULL    -- JSON.
        )""",
        "CREATE TABLE names (id INTEGER PRIMARY KEY, name TEXT NOT NULL UNIQUE)",
        # These two hold packed arrays, of `CARD` and of `VISIT`, with a row for each batch.
        "CREATE TABLE cards (first_game INTEGER PRIMARY KEY, items BLOB NOT NULL)",
        "CREATE TABLE visits (empties INTEGER NOT NULL, items BLOB NOT NULL)",
        "CREATE INDEX visits_by_empties ON visits (empties)",
    ),
)


class Archive(Store):
    """Games in bulk, in one SQLite file. A position is found in any orientation, by any route."""

    _FILE, _MIGRATIONS = "archive.sqlite", MIGRATIONS
    _MAY_BE_READ_ONLY = True  # As one that a teacher shares with a class is.
    _catalogue: Catalogue | None = None

    def __len__(self) -> int:
        with self._transaction() as database:
            return _count(database)

    def add(
        self,
        records: Iterable[Record],
        *,
        on_update: Callable[[ImportCounts], object] | None = None,
    ) -> ImportCounts:
        """Import the games that are new. `on_update` hears each time that some are safely in.

        A game is known if its moves, players, event, date and round are all those of another.
        """
        tally, remaining = ImportCounts(), iter(records)
        while batch := list(islice(remaining, BATCH)):
            games = [record for record in batch if record.game.last_move is not None]
            added = self._add_batch(games)
            tally = ImportCounts(
                tally.added + added,
                tally.known + len(games) - added,
                tally.moveless + len(batch) - len(games),
            )
            if on_update:
                on_update(tally)
        return tally

    def explore(self, position: Position | Game, where: GameFilter = EVERYTHING) -> Exploration:
        """What was played in a position, and how those games ended. A forced pass is made first."""
        position = _playable(position)
        with self._reading() as (database, catalogue):
            ids, moves = visits_to(database, position, catalogue.matching(where))
            counts = _cross_count(moves, catalogue.results.take(ids))

        alike = symmetries_between(position, position)
        groups = {frozenset(s.move(move) for s in alike) for move in position.legal_moves}
        continuations = []
        for group in map(sorted, groups):
            if (results := ResultCounts(*counts[group].sum(axis=0).tolist())).games:
                usual = max(group, key=lambda move: counts[move].sum())
                continuations.append(Continuation(usual, Squares(group) - [usual], results))
        continuations.sort(key=lambda each: (-each.results.games, each.move))
        return Exploration(
            position, ResultCounts(*counts.sum(axis=0).tolist()), tuple(continuations)
        )

    def find(
        self,
        position: Position | Game | None = None,
        where: GameFilter = EVERYTHING,
        *,
        limit: int = 20,
        offset: int = 0,
    ) -> FoundGames:
        """The games that reached a position, if one is given, and pass a filter."""
        if limit < 0 or offset < 0:
            raise InputError("a limit or an offset cannot be negative")
        with self._reading() as (database, catalogue):
            chosen = catalogue.matching(where)
            if position is None:
                ids = np.flatnonzero(chosen)
            else:
                position = _playable(position)
                ids, _ = visits_to(database, position, chosen)
            by_year = ids[np.argsort(catalogue.years.take(ids), kind="stable")]
            sql = "SELECT * FROM games WHERE id = ?"
            records = [
                from_row(database.execute(sql, (number,)).fetchone())
                for number in by_year[::-1][offset : offset + limit].tolist()
            ]
            return FoundGames(len(ids), tuple(_facing(record, position) for record in records))

    def _add_batch(self, records: list[Record]) -> int:
        rows = list(map(to_row, records))
        with self._transaction(write=True) as database:
            first, new = _count(database), list[Record]()
            for record, row in zip(records, rows, strict=True):
                sql = "INSERT OR IGNORE INTO games VALUES (?, ?, ?, ?, ?)"
                if database.execute(sql, (first + len(new), *row)).rowcount:
                    new.append(record)
            if new:
                add_cards(database, new, first)
                shelves = ((empties, visits.tobytes()) for empties, visits in shelve(new, first))
                database.executemany("INSERT INTO visits VALUES (?, ?)", shelves)
        return len(new)

    @contextmanager
    def _reading(self) -> Iterator[tuple[sqlite3.Connection, Catalogue]]:
        """SQLite does not see damage within a value, which shows when the value is unpacked."""
        with self._transaction() as database:
            try:
                if self._catalogue is None or len(self._catalogue) != _count(database):
                    self._catalogue = Catalogue(database)
                yield database, self._catalogue
            except (ValueError, LookupError, TypeError) as error:
                raise StoreError(
                    f"{self.path} is damaged ({error}): move it away, and import the games again"
                ) from error


def _count(database: sqlite3.Connection) -> int:
    count: int = database.execute("SELECT coalesce(max(id) + 1, 0) FROM games").fetchone()[0]
    return count


def _cross_count(moves: NDArray[np.uint8], results: NDArray[np.uint8]) -> NDArray[np.intp]:
    """How many games there are for each move and each result."""
    shape = NO_MOVE + 1, len(ResultCounts._fields)
    cells = moves.astype(np.intp) * shape[1] + results
    return np.bincount(cells, minlength=shape[0] * shape[1]).reshape(shape)


def _playable(subject: Position | Game) -> Position:
    position = position_of(subject)
    return position.play(Move.PASS) if position.must_pass else position


def _facing(record: Record, position: Position | None) -> ArchivedGame:
    """A game that reaches a position in some orientation, turned to reach it in this one."""
    if position is None:
        return ArchivedGame(record)
    game = record.game
    placed = game.start.empties - position.empties
    reached = Game([move for move in game.moves if not move.is_pass][:placed], start=game.start)
    if reached.position == position:
        return ArchivedGame(record, placed)
    fitting = symmetries_between(reached.position, position)
    symmetry = min(fitting, key=lambda each: game.start.transform(each) != game.start)
    return ArchivedGame(replace(record, game=game.transform(symmetry)), placed)
