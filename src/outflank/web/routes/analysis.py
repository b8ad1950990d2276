"""The analysis board and reviews. Each request brings its own game, and nothing is saved."""

import asyncio
import threading
from collections.abc import AsyncIterator, Callable
from contextlib import suppress
from typing import Any, TypeVar

from fastapi import APIRouter, HTTPException, Request
from fastapi.responses import StreamingResponse
from pydantic import BaseModel, Field

from outflank.coach import review, review_move
from outflank.engine import Engine, Limit
from outflank.engine.book import shipped_book
from outflank.rules import Game, InputError, Position
from outflank.web.club import Club
from outflank.web.routes.common import OWNER_ONLY, TheClub, while_connected
from outflank.web.setup import Form
from outflank.web.views import coach as views

# A board that is left open must not keep an engine from the games.
LIVE_VALUES = Limit(time=20)
SECONDS_BETWEEN_UPDATES = 0.15

T = TypeVar("T")

router = APIRouter(prefix="/analysis", tags=["analysis"], dependencies=[OWNER_ONLY])


class JsonLines(StreamingResponse):
    media_type = "application/x-ndjson"


class GameForm(Form):
    transcript: str = Field(max_length=1000, description="It may open with `<cells> X;`.")

    @property
    def game(self) -> Game:
        return Game(self.transcript)


class ReviewForm(GameForm):
    random_plies: int = Field(0, ge=0, description="How many of the first moves were dealt.")


class TryForm(GameForm):
    move: str = Field(max_length=16, examples=["f5"])


def _lines_of(model: type[BaseModel]) -> dict[str, Any]:
    answer = {"model": model, "description": "A JSON line for each update."}
    return {"responses": {200: answer}, "response_model": None, "response_class": JsonLines}


@router.post("/positions")
async def read_positions(form: GameForm) -> views.Study:
    """Every position of a game, with the squares that each strategic idea is about."""
    return views.study(form.game)


@router.post("/values", **_lines_of(views.Values))
async def value_moves(form: GameForm, request: Request, club: TheClub) -> StreamingResponse:
    """Every move's value in the last position, ever deeper. Closing the connection stops it."""
    game = form.game
    if game.is_over:
        raise InputError("there is no move to value: the game is over")
    return await _stream(
        request,
        club,
        lambda engine, stop, tell: engine.analyse(game, LIVE_VALUES, stop=stop, on_update=tell),
        lambda analysis: views.values(shipped_book().annotate(analysis)),
    )


@router.post("/review", **_lines_of(views.ReviewView))
async def review_game(form: ReviewForm, request: Request, club: TheClub) -> StreamingResponse:
    """A rough review at once, and then better ones. Closing the connection stops it."""
    game, dealt = form.game, form.random_plies
    return await _stream(
        request,
        club,
        lambda engine, stop, tell: review(
            game, engine, random_plies=dealt, stop=stop, on_update=tell
        ),
        views.review_view,
    )


@router.post("/verdict")
async def try_move(form: TryForm, request: Request, club: TheClub) -> views.Verdict:
    """What a move in the last position would lose, and why."""
    return await judge(request, club, form.game.position, form.move)


async def judge(request: Request, club: Club, position: Position, move: str) -> views.Verdict:
    search = club.engines.analyse(lambda engine, _: review_move(position, move, engine))
    return views.verdict(await while_connected(request, search))


async def _stream(
    request: Request,
    club: Club,
    work: Callable[[Engine, threading.Event, Callable[[T], object]], T],
    view: Callable[[T], BaseModel],
) -> StreamingResponse:
    """What `work` tells on its way, skipping what is out of date, and then its result."""
    loop, news = asyncio.get_running_loop(), asyncio.Event()
    latest: T

    def tell(update: T) -> None:
        nonlocal latest
        latest = update
        loop.call_soon_threadsafe(news.set)

    async def lines() -> AsyncIterator[str]:
        while not job.done():
            news.clear()
            yield view(latest).model_dump_json() + "\n"
            await asyncio.wait([job], timeout=SECONDS_BETWEEN_UPDATES)
            if not job.done():
                await news.wait()
        with suppress(HTTPException):  # The client has gone.
            yield view(job.result()).model_dump_json() + "\n"

    def wake(_: object) -> None:
        if not job.cancelled():
            job.exception()  # Seen, in case nobody is left to read the lines.
        news.set()

    search = club.engines.analyse(lambda engine, stop: work(engine, stop, tell))
    job = asyncio.create_task(while_connected(request, search))
    job.add_done_callback(wake)
    await news.wait()
    if job.done():
        job.result()  # A refusal has its own status only if it comes before the first line.
    return JsonLines(lines())
