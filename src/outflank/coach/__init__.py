"""The coach: review a game, say why a move is worse than another, and name the opening."""

from outflank.coach.openings import opening_name
from outflank.coach.results import Grade, Phase, Review, ReviewedMove
from outflank.coach.reviewing import review, review_move
from outflank.coach.why.explaining import advise, explain
from outflank.coach.why.reason import Idea, Reason

__all__ = [
    "Grade",
    "Idea",
    "Phase",
    "Reason",
    "Review",
    "ReviewedMove",
    "advise",
    "explain",
    "opening_name",
    "review",
    "review_move",
]
