"""NBoard and GTP, from both ends: other engines as players, and Outflank as one. Private."""

from outflank.protocols.gtp_player import GtpPlayer
from outflank.protocols.nboard_player import NBoardPlayer

__all__ = ["GtpPlayer", "NBoardPlayer"]
