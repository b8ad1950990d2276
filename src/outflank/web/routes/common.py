"""What routes ask for in their parameters."""

import asyncio
from collections.abc import AsyncIterator, Coroutine
from typing import Annotated, TypeVar

from fastapi import Depends, HTTPException, Request
from fastapi.requests import HTTPConnection
from fastapi.security import HTTPAuthorizationCredentials, HTTPBearer

from outflank.web.club import Club, Visit
from outflank.web.errors import UnauthorizedError

T = TypeVar("T")

_bearer = HTTPBearer(auto_error=False, description="The owner's token, or an invitation's.")


# These are async so that FastAPI runs them on the event loop, where the tables live.
async def _club(connection: HTTPConnection) -> Club:
    club: Club = connection.app.state.club
    return club


async def _token(
    header: Annotated[HTTPAuthorizationCredentials | None, Depends(_bearer)],
) -> str | None:
    return header.credentials if header else None


TheClub = Annotated[Club, Depends(_club)]
Token = Annotated[str | None, Depends(_token)]


async def _require_owner(club: TheClub, token: Token) -> None:
    if not club.is_owner(token):
        raise UnauthorizedError("this needs the owner's link, which `outflank serve` prints")


async def _visit(game_id: str, club: TheClub, token: Token) -> AsyncIterator[Visit]:
    with club.visit(game_id, token) as visit:
        yield visit


OWNER_ONLY = Depends(_require_owner)
TheVisit = Annotated[Visit, Depends(_visit)]


async def while_connected(request: Request, work: Coroutine[object, object, T]) -> T:
    """The result of `work`, which is cancelled if the client leaves first."""

    async def departure() -> None:
        while (await request.receive())["type"] != "http.disconnect":
            pass

    result, left = asyncio.create_task(work), asyncio.create_task(departure())
    try:
        await asyncio.wait((result, left), return_when=asyncio.FIRST_COMPLETED)
        if result.done():
            return result.result()
        left.result()
        raise HTTPException(408, "the client has gone")
    finally:
        result.cancel()
        left.cancel()
