"""Games from elsewhere. The body of each request is a file, or text, in any format."""

import asyncio
from itertools import islice
from typing import Annotated

from fastapi import APIRouter, Query, Request
from pydantic import BaseModel, Field

from outflank.records import Record, RecordError, parse_records
from outflank.rules import InputError
from outflank.store import SavedGame
from outflank.web.routes.common import OWNER_ONLY, TheClub
from outflank.web.views.game import SavedSummary, Summary, saved_summary, summary

PAGE = 50
MAX_PROBLEMS = 10
FILE_BODY = {"requestBody": {"required": True, "content": {"application/octet-stream": {}}}}

router = APIRouter(prefix="/uploads", tags=["uploads"], dependencies=[OWNER_ONLY])

Index = Annotated[int, Query(ge=0, le=10**9, description="Counts readable games, from 0.")]


class Preview(BaseModel):
    games: list[Summary]
    more: bool
    unreadable: int = Field(description="How many bad games there were on the way.")
    problems: list[str] = Field(description="The place and the cause, for the first few.")


@router.post("/preview", openapi_extra=FILE_BODY)
async def preview_games(request: Request, offset: Index = 0) -> Preview:
    """A page of the games in a file. Nothing is saved."""
    found = await asyncio.to_thread(_Reading, await request.body(), offset, PAGE + 1)
    return Preview(
        games=list(map(summary, found.records[:PAGE])),
        more=len(found.records) > PAGE,
        unreadable=found.unreadable,
        problems=found.problems,
    )


@router.post("/games", status_code=201, openapi_extra=FILE_BODY)
async def import_game(request: Request, club: TheClub, index: Index = 0) -> SavedSummary:
    """Save one of the games in a file. Its owner plays on for both sides."""
    found = await asyncio.to_thread(_Reading, await request.body(), index, 1)
    return saved_summary(club.store.save(SavedGame(found.records[0])))


class _Reading:
    """Some of the games in a file, at least one, and what was wrong on the way to them."""

    def __init__(self, content: bytes, first: int, count: int) -> None:
        self.unreadable = 0
        self.problems: list[str] = []
        games = parse_records(content, on_error=self._note)
        self.records: list[Record] = list(islice(games, first, first + count))
        if not self.records:
            if first:
                raise InputError(f"there is no game at index {first}")
            raise InputError(
                self.problems[0] if self.problems else "that holds no game or position"
            )

    def _note(self, error: RecordError) -> None:
        self.unreadable += 1
        if len(self.problems) < MAX_PROBLEMS:
            self.problems.append(str(error))
