"""NBoard and GTP, from both ends: outside engines as players, and Outflank as an engine. Private."""

from outflank.protocols.gtp_player import GtpPlayer
from outflank.protocols.nboard_player import NBoardPlayer

__all__ = ["GtpPlayer", "NBoardPlayer"]
