"""The owner's collection of games."""

from typing import Annotated

from fastapi import APIRouter, Query
from pydantic import BaseModel, Field

from outflank.store import StoreError
from outflank.web.routes.common import OWNER_ONLY, TheClub, Token
from outflank.web.setup import NewGame, new_game
from outflank.web.views.game import GameView, SavedSummary, game_view, saved_summary

router = APIRouter(prefix="/games", tags=["games"], dependencies=[OWNER_ONLY])


class GameList(BaseModel):
    games: list[SavedSummary]
    problems: list[str] = Field(description="One for each game that could not be read.")


@router.get("")
def list_games(
    club: TheClub,
    limit: Annotated[int, Query(ge=1, le=200)] = 50,
    offset: Annotated[int, Query(ge=0, le=10**9)] = 0,
    blank: Annotated[bool, Query(description="Include games that were never begun.")] = False,
) -> GameList:
    """Saved games, from the one last played backwards."""
    errors: list[StoreError] = []
    games = club.store.latest(limit, offset, blank=blank, on_error=errors.append)
    return GameList(games=list(map(saved_summary, games)), problems=list(map(str, errors)))


@router.post("", status_code=201)
async def create_game(form: NewGame, club: TheClub, token: Token) -> GameView:
    """Start a game."""
    saved = club.store.save(new_game(form, club.engines))
    with club.visit(saved.id, token) as visit:
        return game_view(*visit)


@router.delete("/{game_id}", status_code=204)
async def delete_game(game_id: str, club: TheClub) -> None:
    """Delete a game for good, and with it its links."""
    club.delete(game_id)
