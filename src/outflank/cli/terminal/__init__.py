"""The game in the terminal."""

from outflank.cli.terminal.saving import Autosave
from outflank.cli.terminal.session import play

__all__ = ["Autosave", "play"]
