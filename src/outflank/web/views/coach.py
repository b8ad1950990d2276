"""Positions to study, their values and the coach's verdicts, as the page sees them."""

from typing import Literal

from pydantic import BaseModel, Field

from outflank.coach import Grade, Idea, Phase, Reason, Review, ReviewedMove, advise
from outflank.coach.openings import position_name
from outflank.engine import Analysis, Line
from outflank.rules import Color, Game, Position
from outflank.rules.game import placements
from outflank.strategy import facts, regions, risky_squares
from outflank.web.views.board import (
    BoardView,
    Ending,
    PlyView,
    board_view,
    ending,
    line_view,
    names,
)


class SideFacts(BaseModel):
    stable: list[str]
    frontier: list[str]
    mobility: list[str] = Field(description="Where it could play if it were its turn.")


class Frame(BoardView):
    """A position in which a disc is to be placed, or the game is over."""

    opening: str | None = Field(description="The last name that the game has had.")
    ending: Ending | None
    sides: dict[Color, SideFacts]
    risky: list[str] = Field(description="The X- and C-squares of the empty corners.")
    regions: list[list[str]] = Field(description="The empty squares, in groups that touch.")


class Study(BaseModel):
    start: str = Field(description="What goes before the moves in a transcript, if anything.")
    moves: list[str] = Field(description="Without passes.")
    frames: list[Frame] = Field(description="Before each move, and after the last.")


class LineView(BaseModel):
    discs: float = Field(description="The final margin that the mover can expect.")
    source: Literal["book", "estimated", "exact"]
    depth: int
    moves: list[str] = Field(description="With passes.")


class ReasonView(BaseModel):
    """A claim about the first move of `line`, beside the first move of `other_line`."""

    idea: Idea
    text: str
    line: list[PlyView]
    squares: list[str] = Field(description="To look at, at the end of the line.")
    other_line: list[PlyView]
    other_squares: list[str]


class Values(BaseModel):
    lines: list[LineView] = Field(description="Best first.")
    reason: ReasonView = Field(description="For the best move.")


class Verdict(BaseModel):
    move: str
    side: Color
    best: str
    loss: float
    exact: bool
    grade: Grade
    dealt: bool
    reasons: list[ReasonView]


class ReviewView(BaseModel):
    progress: float = Field(description="1 when every move has had its full search.")
    moves: list[Verdict]
    graph: list[float] = Field(description="Black's margin before each move, and after the last.")
    turning_points: list[int] = Field(description="Indexes into `moves`.")
    totals: dict[Color, dict[Phase, float]] = Field(description="Discs lost.")


def study(game: Game) -> Study:
    placed = placements(game)
    frames: list[Frame] = []
    for position in (*(ply.position for ply in placed), game.position):
        earlier = frames[-1].opening if frames else None
        frames.append(_frame(position, position_name(position) or earlier))
    start = Game(start=game.start).transcript()
    return Study(start=start, moves=names(ply.move for ply in placed), frames=frames)


def values(analysis: Analysis) -> Values:
    reason = reason_view(analysis.position, advise(analysis))
    return Values(lines=list(map(_line, analysis.lines)), reason=reason)


def reason_view(position: Position, reason: Reason) -> ReasonView:
    return ReasonView(
        idea=reason.idea,
        text=reason.text,
        line=line_view(position, reason.line),
        squares=names(reason.squares),
        other_line=line_view(position, reason.other_line),
        other_squares=names(reason.other_squares),
    )


def verdict(move: ReviewedMove) -> Verdict:
    return Verdict(
        move=str(move.move),
        side=move.side,
        best=str(move.best.move),
        loss=move.loss,
        exact=move.exact,
        grade=move.grade,
        dealt=move.dealt,
        reasons=[reason_view(move.position, reason) for reason in move.reasons],
    )


def review_view(review: Review) -> ReviewView:
    return ReviewView(
        progress=review.progress,
        moves=list(map(verdict, review.moves)),
        graph=list(review.graph),
        turning_points=list(review.turning_points),
        totals={side: {phase: review.loss(side, phase) for phase in Phase} for side in Color},
    )


def _frame(position: Position, opening: str | None) -> Frame:
    known = {side: facts(position, side) for side in Color}
    return Frame(
        **dict(board_view(position)),
        opening=opening,
        ending=ending(position.outcome()),
        sides={
            side: SideFacts(
                stable=names(its.stable),
                frontier=names(its.frontier),
                mobility=names(its.mobility),
            )
            for side, its in known.items()
        },
        risky=names(risky_squares(position)),
        regions=list(map(names, regions(position))),
    )


def _line(line: Line) -> LineView:
    score = line.score
    return LineView(discs=score.discs, source=score.source, depth=score.depth, moves=names(line.pv))
