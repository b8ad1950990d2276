"""Players against each other."""

from outflank.arena.loop import play_game
from outflank.arena.specs import create_player

__all__ = ["create_player", "play_game"]
