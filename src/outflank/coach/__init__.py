"""The coach: review a game, say why a move is worse than another, and name the opening."""

from outflank.coach.explaining import advise, explain
from outflank.coach.openings import opening_name
from outflank.coach.reason import Idea, Reason
from outflank.coach.results import Grade, Phase, Review, ReviewedMove
from outflank.coach.reviewing import review, review_move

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
