"""Learning the game: lessons, puzzles, when to practise them, and a famous match."""

from outflank.coach.learn.history import match_of_1997
from outflank.coach.learn.lessons import Lesson, Step, all_lessons
from outflank.coach.learn.practice import Standing, next_puzzle, standings
from outflank.coach.learn.puzzles import GRADES, Mistake, Puzzle, find_mistakes, graded_puzzles

__all__ = [
    "GRADES",
    "Lesson",
    "Mistake",
    "Puzzle",
    "Standing",
    "Step",
    "all_lessons",
    "find_mistakes",
    "graded_puzzles",
    "match_of_1997",
    "next_puzzle",
    "standings",
]
