"""The archive: importing games in bulk, the explorer, and searches."""

import asyncio
import io
import threading
import zipfile
from itertools import takewhile
from typing import Annotated

from fastapi import APIRouter, Depends, Query, Request
from pydantic import BaseModel, Field

from outflank.coach import opening_name
from outflank.records import RecordError, parse_records
from outflank.rules import Color, Game, InputError
from outflank.store.archive import (
    Archive,
    GameFilter,
    ResultCounts,
)
from outflank.store.archive.archive import WHERE_TO_GET_GAMES, WTHOR_ADDRESS
from outflank.store.archive.filters import parse_years
from outflank.web.routes.common import OWNER_ONLY, while_connected
from outflank.web.routes.on_demand import OnDemand
from outflank.web.routes.records import FILE_BODY, MAX_PROBLEMS
from outflank.web.views.board import BoardView, board_view

PAGE = 20

_archive = OnDemand(Archive)
router = APIRouter(tags=["archive"], dependencies=[OWNER_ONLY], lifespan=_archive.lifespan)

Text = Annotated[str, Query(max_length=200)]
Transcript = Query(max_length=500, description="The moves that lead to a position.")


def _search(
    player: Text = "",
    color: Annotated[Color | None, Query(description="The side that the player had.")] = None,
    opponent: Text = "",
    event: Text = "",
    year: Annotated[str, Query(max_length=200, examples=["1997", "1990-1999"])] = "",
) -> GameFilter:
    years = parse_years(year)
    return GameFilter(player=player, color=color, opponent=opponent, event=event, years=years)


TheArchive = Annotated[Archive, Depends(_archive)]
TheSearch = Annotated[GameFilter, Depends(_search)]


class ArchiveInfo(BaseModel):
    games: int
    advice: str = Field(description="Where to get some.")
    address: str


class ResultsView(BaseModel):
    games: int
    black_wins: int
    draws: int
    white_wins: int


class ContinuationView(ResultsView):
    move: str
    twins: list[str] = Field(description="Equal moves on a symmetric board, counted with it.")


class ExplorationView(BaseModel):
    board: BoardView
    opening: str | None
    results: ResultsView
    moves: list[ContinuationView] = Field(description="The commonest first.")


class ArchivedView(BaseModel):
    black: str
    white: str
    event: str
    date: str
    score: str = Field(description="`34-30`, or `1-0` if only the winner is known, or nothing.")
    winner: Color | None
    transcript: str = Field(description="Turned to match the position searched for.")
    placed: int = Field(description="How many of its moves lead to that position.")


class MatchesView(BaseModel):
    total: int
    games: list[ArchivedView]


class ImportReport(BaseModel):
    added: int = 0
    known: int = Field(default=0, description="How many were in the archive already.")
    moveless: int = Field(default=0, description="Bare positions, which are left out.")
    unreadable: int = 0
    problems: list[str] = Field(
        default=[], description="The place and the cause, for the first few."
    )


@router.get("/archive")
def describe_archive(archive: TheArchive) -> ArchiveInfo:
    """How many games there are. The number rises during an import."""
    return ArchiveInfo(games=len(archive), advice=WHERE_TO_GET_GAMES, address=WTHOR_ADDRESS)


@router.get("/archive/moves")
def explore(
    archive: TheArchive, search: TheSearch, transcript: Annotated[str, Transcript] = ""
) -> ExplorationView:
    """What was played in a position, and how those games ended."""
    game = Game(transcript)
    found = archive.explore(game, search)
    return ExplorationView(
        board=board_view(game.position),
        opening=opening_name(game),
        results=_results(found.results),
        moves=[
            ContinuationView(
                move=str(each.move),
                twins=list(map(str, each.twins)),
                **dict(_results(each.results)),
            )
            for each in found.moves
        ],
    )


@router.get("/archive/games")
def find_games(
    archive: TheArchive,
    search: TheSearch,
    transcript: Annotated[str | None, Transcript] = None,
    offset: Annotated[int, Query(ge=0, le=10**9)] = 0,
) -> MatchesView:
    """A page of the games that fit a search and, if one is given, reached a position."""
    position = None if transcript is None else Game(transcript)
    found = archive.find(position, search, limit=PAGE, offset=offset)
    games = [
        ArchivedView(
            **{name: getattr(game.record, name) for name in ("black", "white", "event", "date")},
            score=game.score,
            winner=game.record.result.winner if game.record.result else None,
            transcript=game.record.game.transcript(),
            placed=game.placed,
        )
        for game in found.games
    ]
    return MatchesView(total=found.total, games=games)


@router.post("/uploads/archive", openapi_extra=FILE_BODY)
async def import_games(
    request: Request,
    archive: TheArchive,
    name: Annotated[list[str] | None, Query(description="Of each file, if several.")] = None,
    size: Annotated[list[int] | None, Query(description="Of each file, in bytes.")] = None,
) -> ImportReport:
    """Add the games in a file, or in several laid end to end. Leaving stops the import."""
    content, stop = await request.body(), threading.Event()
    if name or size:
        content = _zipped(content, name or [], size or [])
    try:
        return await while_connected(request, asyncio.to_thread(_import, archive, content, stop))
    finally:
        stop.set()


def _import(archive: Archive, content: bytes, stop: threading.Event) -> ImportReport:
    report = ImportReport()

    def note(error: RecordError) -> None:
        report.unreadable += 1
        if len(report.problems) < MAX_PROBLEMS:
            report.problems.append(str(error))

    records = parse_records(content, on_error=note)
    tally = archive.add(takewhile(lambda _: not stop.is_set(), records))
    if not sum(tally):
        raise InputError(report.problems[0] if report.problems else "that holds no game")
    return report.model_copy(update=tally._asdict())


def _zipped(content: bytes, names: list[str], sizes: list[int]) -> bytes:
    """Files as one zip, within which WTHOR's games find their name files."""
    if not len(names) == len(set(names)) == len(sizes) or not all(map(str.isprintable, names)):
        raise InputError("each file needs a size, and a name of its own")
    if min(sizes) < 0 or sum(sizes) != len(content):
        raise InputError("the sizes of the files must add up to that of the upload")
    files, packed = io.BytesIO(content), io.BytesIO()
    with zipfile.ZipFile(packed, "w") as bundle:
        for name, size in zip(names, sizes, strict=True):
            bundle.writestr(zipfile.ZipInfo(name), files.read(size))
    return packed.getvalue()


def _results(results: ResultCounts) -> ResultsView:
    return ResultsView.model_validate(results, from_attributes=True)
