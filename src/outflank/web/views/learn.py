"""Lessons, puzzles and famous games as the page sees them."""

from typing import Literal

from pydantic import BaseModel, Field

from outflank.coach.learn import Step
from outflank.web.views.board import BoardView, PlyView, board_view, line_view, names


class StepView(BaseModel):
    kind: Literal["read", "play", "pick", "choose"]
    board: BoardView
    after: dict[str, BoardView] = Field(description="By move, in a step that asks for one.")
    text: str
    task: str
    marks: list[str] = Field(description="The squares that the text is about.")
    dots: bool = Field(description="Whether to show the legal moves.")
    squares: list[str] = Field(description="The answer: any of them to play, or all to pick.")
    choices: list[str]
    choice: str = Field(description="The right one.")
    hint: str
    praise: str
    line: list[PlyView] = Field(description="To watch once the step is done.")


class LessonSummary(BaseModel):
    id: str
    part: Literal["rules", "strategy"]
    title: str
    summary: str
    cells: str = Field(description="A picture for it.")
    length: int
    done: int = Field(description="How many of its steps are.")


class LessonView(LessonSummary):
    steps: list[StepView]
    next: str | None = Field(description="The id of the lesson that follows.")


class PuzzleSummary(BaseModel):
    id: str
    state: Literal["new", "solved", "failed"]


class PuzzleSet(BaseModel):
    id: str
    title: str
    puzzles: list[PuzzleSummary]
    next: str | None = Field(description="The one longest overdue, or else the first new one.")


class Course(BaseModel):
    lessons: list[LessonSummary]
    sets: list[PuzzleSet]


class PuzzleView(BaseModel):
    id: str
    board: BoardView
    goal: Literal["win", "draw", "best"] = Field(description="What only the answer achieves.")
    game: str | None = Field(description="The saved game that it is from, if it is.")
    played: str | None = Field(description="The mistake that was made there.")


class PuzzleVerdict(BaseModel):
    """Scores are exact final margins for the side to move. A wrong try gives nothing away."""

    right: bool
    score: int
    line: list[PlyView] = Field(description="Perfect play after the try, or after the answer.")
    scores: dict[str, int] = Field(description="Of every move, with the answer.")
    why: str = Field(description="What is wrong with another move, if an idea explains it.")


class FamousGame(BaseModel):
    black: str
    white: str
    start: str
    plies: list[PlyView]


def step_view(step: Step) -> StepView:
    position = step.position
    moves = position.legal_moves if step.kind == "play" else ()
    as_they_are = "kind", "text", "task", "dots", "choices", "choice", "hint", "praise"
    return StepView(
        **{name: getattr(step, name) for name in as_they_are},
        board=board_view(position),
        after={str(move): board_view(position.play(move)) for move in moves},
        marks=names(step.marks),
        squares=names(step.squares),
        line=line_view(position, step.line),
    )
