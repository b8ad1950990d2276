"""The archive: other people's games in bulk, searched by position, player, event and year."""

from outflank.store.archive.answers import (
    ArchivedGame,
    Continuation,
    Exploration,
    Matches,
    Results,
    Tally,
)
from outflank.store.archive.archive import WHERE_TO_GET_GAMES, WTHOR_ADDRESS, Archive
from outflank.store.archive.search import Search, parse_years

__all__ = [
    "WHERE_TO_GET_GAMES",
    "WTHOR_ADDRESS",
    "Archive",
    "ArchivedGame",
    "Continuation",
    "Exploration",
    "Matches",
    "Results",
    "Search",
    "Tally",
    "parse_years",
]
