"""Lessons, puzzles and the owner's progress through them."""

import asyncio
import threading
import time
from functools import partial
from typing import Annotated, Literal

from fastapi import APIRouter, Depends, HTTPException
from pydantic import Field

from outflank.coach import Idea, explain
from outflank.coach.learn import (
    Lesson,
    Puzzle,
    all_lessons,
    find_mistakes,
    graded_puzzles,
    match_of_1997,
)
from outflank.coach.learn.practice import next_puzzle, schedules
from outflank.coach.learn.puzzles import GRADES, solve_every_move
from outflank.engine import Engine
from outflank.rules import Color, Move
from outflank.rules.player import HUMAN
from outflank.store import GameStore, SavedGame
from outflank.store.progress import ProgressStore, SavedMistake
from outflank.web.routes.common import OWNER_ONLY, TheClub
from outflank.web.routes.on_demand import OnDemand
from outflank.web.setup import Form
from outflank.web.views import learn as views
from outflank.web.views.board import board_view, cells, line_view

RECENT_GAMES = 50  # How far back to look for mistakes.

_progress = OnDemand(ProgressStore)
router = APIRouter(
    prefix="/learn", tags=["learn"], dependencies=[OWNER_ONLY], lifespan=_progress.lifespan
)
Progress = Annotated[ProgressStore, Depends(_progress)]


class StepsDone(Form):
    steps: int = Field(ge=0)


class Try(Form):
    move: str | None = Field(description="Null gives up, and asks for the answer.")


@router.get("")
def show_course(progress: Progress) -> views.Course:
    """The lessons and the sets of puzzles, and how far each has got."""
    done, tried, now = progress.steps_done(), schedules(progress.attempts()), time.time()
    own = list(_own_puzzles(progress))

    def state(puzzle: Puzzle) -> Literal["new", "solved", "failed"]:
        if puzzle.id not in tried:
            return "new"
        schedule = tried[puzzle.id]
        return "solved" if schedule.solved and not schedule.is_due(now) else "failed"

    def puzzle_set(name: str, title: str, puzzles: list[Puzzle]) -> views.PuzzleSet:
        following = next_puzzle(puzzles, tried, now)
        summaries = [views.PuzzleSummary(id=each.id, state=state(each)) for each in puzzles]
        return views.PuzzleSet(
            id=name, title=title, puzzles=summaries, next=following.id if following else None
        )

    due = [p for p in (*own, *graded_puzzles()) if p.id in tried and tried[p.id].is_due(now)]
    return views.Course(
        lessons=[_summary(lesson, done) for lesson in all_lessons()],
        sets=[
            *(
                puzzle_set(str(grade), title, [p for p in graded_puzzles() if p.grade == grade])
                for grade, title in GRADES.items()
            ),
            puzzle_set("mine", "Your own mistakes", own),
            puzzle_set("due", "Due again", due),
        ],
    )


@router.get("/lessons/{lesson_id}")
def show_lesson(lesson_id: str, progress: Progress) -> views.LessonView:
    """A lesson's steps, with their answers."""
    lesson = _lesson(lesson_id)
    later = all_lessons()[all_lessons().index(lesson) + 1 :]
    return views.LessonView(
        **dict(_summary(lesson, progress.steps_done())),
        steps=list(map(views.step_view, lesson.steps)),
        next=later[0].id if later else None,
    )


@router.put("/lessons/{lesson_id}/progress", status_code=204)
def note_progress(lesson_id: str, form: StepsDone, progress: Progress) -> None:
    """Note that a lesson's first steps are done."""
    progress.reach(lesson_id, min(form.steps, len(_lesson(lesson_id).steps)))


@router.get("/puzzles/{puzzle_id}")
def show_puzzle(puzzle_id: str, progress: Progress) -> views.PuzzleView:
    """A puzzle, without its answer."""
    puzzle, mistake = _puzzle(puzzle_id, progress)
    return views.PuzzleView(
        id=puzzle.id,
        board=board_view(puzzle.position),
        goal=puzzle.goal,
        game=mistake.game if mistake else None,
        played=mistake.played if mistake else None,
    )


@router.post("/puzzles/{puzzle_id}/attempts")
async def attempt_puzzle(
    puzzle_id: str, form: Try, club: TheClub, progress: Progress
) -> views.PuzzleVerdict:
    """Try a move, or give up. A puzzle that is failed comes back later."""
    puzzle, mistake = _puzzle(puzzle_id, progress)
    move = puzzle.answer if form.move is None else Move(form.move)
    puzzle.position.play(move)  # An illegal move is refused, and is no attempt.
    right = form.move is not None and move == puzzle.answer

    def judge(engine: Engine, _: threading.Event) -> views.PuzzleVerdict:
        analysis = solve_every_move(engine, puzzle.position)
        line, scores, why = analysis.line(move), {}, ""
        if move == puzzle.answer:
            scores = {str(each.move): int(each.score.discs) for each in analysis.lines}
            rival = analysis.line(mistake.played) if mistake else analysis.lines[1]
            reasons = explain(puzzle.position, rival, line)
            why = next((reason.text for reason in reasons if reason.idea is not Idea.NONE), "")
        plies = line_view(puzzle.position, line.pv)
        score = int(line.score.discs)
        return views.PuzzleVerdict(right=right, score=score, line=plies, scores=scores, why=why)

    verdict = await club.engines.analyse(judge)
    progress.attempt(puzzle.id, solved=right)
    return verdict


@router.post("/mistakes", status_code=204)
async def collect_mistakes(club: TheClub, progress: Progress) -> None:
    """Make puzzles of the owner's endgame mistakes, in finished games not yet searched."""

    def search(saved: SavedGame, color: Color, engine: Engine, stop: threading.Event) -> None:
        found = find_mistakes(engine, saved.game, color, stop=stop)
        if not stop.is_set():
            texts = [(str(puzzle), str(played)) for puzzle, played in found]
            progress.add_mistakes(saved.id, saved.revision, texts)

    for saved, color in await asyncio.to_thread(_unsearched, club.store, progress):
        await club.engines.analyse(partial(search, saved, color))


@router.get("/history")
def show_history() -> list[views.FamousGame]:
    """The six games of Murakami against Logistello, 1997."""
    return [
        views.FamousGame(
            black=record.black,
            white=record.white,
            start=cells(record.game.start),
            plies=line_view(record.game.start, record.game.moves),
        )
        for record in match_of_1997()
    ]


def _lesson(lesson_id: str) -> Lesson:
    for lesson in all_lessons():
        if lesson.id == lesson_id:
            return lesson
    raise HTTPException(404, "there is no such lesson")


def _summary(lesson: Lesson, done: dict[str, int]) -> views.LessonSummary:
    return views.LessonSummary(
        **{name: getattr(lesson, name) for name in ("id", "part", "title", "summary")},
        cells=cells(lesson.steps[-1].position),
        length=len(lesson.steps),
        done=min(done.get(lesson.id, 0), len(lesson.steps)),
    )


def _own_puzzles(progress: ProgressStore) -> dict[Puzzle, SavedMistake]:
    return {Puzzle._parse(mistake.puzzle): mistake for mistake in progress.mistakes()}


def _puzzle(puzzle_id: str, progress: ProgressStore) -> tuple[Puzzle, SavedMistake | None]:
    own = _own_puzzles(progress)
    for puzzle in *own, *graded_puzzles():
        if puzzle.id == puzzle_id:
            return puzzle, own.get(puzzle)
    raise HTTPException(404, "there is no such puzzle")


def _unsearched(store: GameStore, progress: ProgressStore) -> list[tuple[SavedGame, Color]]:
    """From the oldest on, each with the one side that the owner played.

    A game with two people at the keyboard, or an imported one, does not say which side is theirs.
    """
    searched, games = progress.searched_games(), []
    for saved in reversed(store.latest(RECENT_GAMES, on_error=lambda _: None)):
        guest = saved.invitation.color if saved.invitation else None
        own = [color for color in Color if saved.player(color) == HUMAN and color is not guest]
        if len(own) == 1 and saved.game.is_over and searched.get(saved.id) != saved.revision:
            games.append((saved, own[0]))
    return games
