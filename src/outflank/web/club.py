"""All that the routes share: the store, the engines, the open tables, and who may use them."""

import secrets
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from outflank.store import GameStore, NoSuchGameError
from outflank.web.engines import Engines
from outflank.web.errors import UnauthorizedError
from outflank.web.network import Network
from outflank.web.table import Role, Table


class Visit(NamedTuple):
    table: Table
    role: Role


class Club:
    """A table is in memory only while a request or a socket is using it."""

    def __init__(self, store: GameStore, engines: Engines, network: Network, pace: float) -> None:
        self.store = store
        self.engines = engines
        self.network = network
        self._pace = pace
        self._tables: dict[str, Table] = {}
        self._visits: Counter[str] = Counter()

    def is_owner(self, token: str | None) -> bool:
        expected = self.network.owner_token
        return token is None if expected is None else _matches(token, expected)

    @contextmanager
    def visit(self, game_id: str, token: str | None) -> Iterator[Visit]:
        """The game's table, and the role that the token gives there."""
        table, role = self._admit(game_id, token)
        self._tables[game_id] = table
        self._visits[game_id] += 1
        try:
            yield Visit(table, role)
        finally:
            self._visits[game_id] -= 1
            if not self._visits[game_id]:
                del self._tables[game_id], self._visits[game_id]

    def delete(self, game_id: str) -> None:
        self.store.delete(game_id)
        if table := self._tables.get(game_id):
            table.reload()

    def _admit(self, game_id: str, token: str | None) -> Visit:
        # A stranger is told the same whether or not the game exists.
        refusal = UnauthorizedError("this link opens no game: ask for a new one")
        try:
            table = self._tables.get(game_id) or Table(
                self.store.load(game_id), self.store, self.engines, self._pace
            )
            if table.deleted:
                raise NoSuchGameError(game_id)
        except NoSuchGameError:
            if self.is_owner(token):
                raise
            raise refusal from None
        invitation = table.saved.invitation
        if self.is_owner(token):
            return Visit(table, Role.OWNER)
        if invitation and _matches(token, invitation.seat_token):
            return Visit(table, Role.GUEST)
        if invitation and _matches(token, invitation.watch_token):
            return Visit(table, Role.WATCHER)
        raise refusal


def _matches(token: str | None, expected: str) -> bool:
    return token is not None and secrets.compare_digest(token.encode(), expected.encode())
