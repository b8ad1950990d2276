"""A round robin, with ratings."""

import os
from collections.abc import Callable, Sequence
from concurrent.futures import Executor
from dataclasses import dataclass, field
from pathlib import Path

from outflank.arena.entrant import Entrant, as_entrant
from outflank.arena.players.specs import Spec
from outflank.arena.results import Showing, Tally
from outflank.arena.series import Series
from outflank.arena.statistics import Estimate
from outflank.engine import level
from outflank.records import Record
from outflank.rules import Color, InputError

DEFAULT_PAIRS = 5


@dataclass(kw_only=True)
class Standing(Tally):
    """An entrant's row of the cross-table."""

    rating: Estimate
    is_anchor: bool  # Whether the rating was known beforehand.
    points_against: dict[str, float]  # By the opponent's name.


@dataclass
class Tournament:
    """The standings, with the most points first, and the games."""

    standings: list[Standing]
    games: list[Record] = field(repr=False)


def run_tournament(
    players: Sequence[Entrant | str],
    *,
    pairs: int = DEFAULT_PAIRS,
    openings: Sequence[str] | None = None,
    seed: int = 0,
    folder: str | os.PathLike[str] | None = None,
    executor: Executor | None = None,
    jobs: int | None = None,
    on_update: Callable[[int], object] | None = None,
) -> Tournament:
    """Play a match of `pairs` between every two players. The options are those of `run_match`.

    `on_update` is called with the number of games finished. An agent's file that does not load
    forfeits its games.
    """
    from outflank.arena.ratings import fit_ratings

    entrants = list(map(as_entrant, players))
    if len(entrants) < 2:
        raise InputError("a tournament needs at least two players")
    series = Series(entrants, pairs, openings, seed)
    specs = [Spec.parse(entrant.spec) for entrant in entrants]
    series.play(
        folder=None if folder is None else Path(folder),
        executor=executor,
        jobs=jobs,
        must_start=[index for index, spec in enumerate(specs) if spec.kind != "agent"],
        on_game=lambda _: on_update and on_update(len(series.games)),
    )
    names, games = series.names, []
    points = [[0.0] * len(names) for _ in names]
    showings: list[list[Showing]] = [[] for _ in names]
    for fixture in series.fixtures:
        game, (_, black, white) = series.games[fixture], fixture
        games.append(Record(game, names[black], names[white]))
        for player, opponent, color in ((black, white, Color.BLACK), (white, black, Color.WHITE)):
            showing = Showing.of(game, color)
            if {player, opponent} <= series.failures.keys() and not showing.seconds:
                showing = Showing(-64, 0, series.failures[player])  # Neither came, so both lose.
            showings[player].append(showing)
            points[player][opponent] += showing.points
    known = enumerate(map(_known_rating, entrants))
    anchors = {player: rating for player, rating in known if rating is not None}
    standings = [
        Standing(
            name,
            entrants[player],
            showings[player],
            rating=rating,
            is_anchor=player in anchors,
            points_against={
                other: won
                for other, won in zip(names, points[player], strict=True)
                if other != name
            },
        )
        for player, (name, rating) in enumerate(
            zip(names, fit_ratings(points, anchors), strict=True)
        )
    ]
    standings.sort(key=lambda row: (-row.points, -sum(each.margin for each in row._showings)))
    return Tournament(standings, games)


def _known_rating(entrant: Entrant) -> float | None:
    """On the levels' scale, whose zero is random play. A level under a limit is another player."""
    kind, argument = Spec.parse(entrant.spec)
    if (kind, argument.lower()) == ("agent", "random"):
        return 0
    if kind == "level" and not entrant.terms:
        return level(int(argument)).rating
    return None
