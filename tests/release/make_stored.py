"""`python -m tests.release.make_stored` keeps a small file of each kind that this release stores.

Run it, with the extra `train`, for a release that changes a format.
The archives of earlier releases are never made again.
"""

import os
import tarfile
import tempfile
from contextlib import chdir
from importlib.metadata import version
from pathlib import Path

import numpy as np

from outflank import Color, Game, GameTree, Position, Record
from outflank.coach.learn import graded_puzzles
from outflank.coach.prepare import open_repertoire
from outflank.engine.weights import Weights
from outflank.kernel import native
from outflank.records import Result
from outflank.rules import Termination, TimeControl
from outflank.store import GameStore, Invitation, SavedGame
from outflank.store.archive import Archive
from outflank.store.progress import ProgressStore, SavedReview
from outflank.store.studies import Studies
from outflank.training.model import Model, Table
from outflank.training.saving import write_arrays
from tests.support import GAME_WITH_PASSES, WIPE_OUT, run_outflank

MATCH = "match agent:squares agent:random --clock 999 --jobs 1 --json --out match"
SELF_PLAY = "train games games --depth 1 --exact 4 --jobs 1"
RUN = "train run run --games 100 --depth 1 --exact 4 --passes 1 --pairs 2 --jobs 1"
ALPHAZERO = "train alphazero zero --size 4 --channels 8 --blocks 1 --games 4 --simulations 2"
GRADE = "assignment grade kit class --jobs 1"
LONG_AGO = 1_700_000_000  # In seconds since 1970.


def saved_games():
    finished = Record(
        Game(GAME_WITH_PASSES),
        *("村上 健", "Logistello"),
        event="Match",
        date="1997-08-04",
        site="Princeton",
        round="1",
        black_rating=2500.5,
        white_rating=2900,
        komi=1.5,
        random_plies=2,
        result=Result(Color.WHITE, -33.5),
    )
    timed = Game(time_control=TimeControl(300, 2))
    for move in "f5", "d6", "c3":
        timed.play(move, seconds=4.5)
    timed.undo()
    conceded = Game("f4", start=Position().play("f5"))
    conceded.concede(Color.BLACK, Termination.FORFEIT, "it hung")
    invitation = Invitation(Color.WHITE, "seat", "watch", accepted=True, hints=True, rematch="next")
    return [
        SavedGame(finished, id="finished"),
        SavedGame(Record(timed, "Zoë"), invitation=invitation, turn_seconds=1.5, id="timed"),
        SavedGame(Record(conceded), "level:3", id="conceded"),
    ]


def study_tree():
    """With something to undo, and something to redo."""
    tree = GameTree("f5d6c3")
    tree.add_line("f5f6e6").comment = "斜め取り {Zoë}"
    tree["f5f6"].mark("a1", "triangle")
    tree["f5d6"].delete()
    tree.undo()
    return tree


def patterned_model():
    """Every parameter counts, as in a trained network, but this packs into a few kilobytes."""

    def pattern(shape, period, size):
        values = np.resize(np.arange(period) * 37 % period / period - 0.45, shape)
        return (size * values).astype(np.float32)

    embedding, heads = (Table.of(128).rows, 128), (native.HEADS, 8, 130)
    return Model(pattern(embedding, 101, 0.2), pattern(heads, 103, 0.3))


def make():
    with GameStore() as games, Archive() as archive, ProgressStore() as progress:
        kept = [games.save(saved) for saved in saved_games()]
        archive.add([kept[0].record, kept[2].record, Record(Game(WIPE_OUT), "Ada", date="2001")])
        progress.reach("corners", 2)
        progress.attempt(graded_puzzles()[0].id, LONG_AGO, solved=False)
        progress.add_review("finished", SavedReview("", "{}"), [(str(graded_puzzles()[1]), "a1")])
    with Studies() as studies, open_repertoire("black") as black:
        black.add_study(studies.add(study_tree(), "For Saturday"))
        black.drill(Game("f5d6")).play("c3")
        black.drill(Game("f5f6")).play(None)
    Path("class").mkdir()
    Path("class/ann.py").write_text("def choose(position):\n    return position.legal_moves[0]\n")
    for command in (
        f"{MATCH} --pairs 2",
        f"{SELF_PLAY} --games 21",
        f"{RUN} --rounds 1",
        f"{ALPHAZERO} --rounds 1",
        "assignment new kit --size 4 --part choose",
        f"{GRADE} --pairs 1",
        "book add f5d6c3 --depth 4",
        "book add f5f6 --later",
        "backup backup.zip",
        "train book --out small.book --positions 8 --depth 4 --jobs 1",
    ):
        run_outflank(*command.split()).check_returncode()
    model, candidate = patterned_model(), Path("run/round-001/candidate.weights")
    write_arrays(candidate.with_name("model.npz"), embedding=model.embedding, heads=model.heads)
    Weights(model.weights().network, Weights.load(candidate).probcut).save(candidate)
    Path("run/best.weights").unlink(missing_ok=True)  # A copy, which the run makes again.


def anonymous(member):
    member.uid, member.gid, member.uname, member.gname = 0, 0, "", ""
    return member


if __name__ == "__main__":
    target = Path(__file__).absolute().with_name(f"stored-{version('outflank')}.tar.xz")
    with (
        tempfile.TemporaryDirectory() as folder,
        chdir(folder),
        tarfile.open(target, "x:xz") as tar,
    ):
        os.environ["OUTFLANK_HOME"] = "home"
        make()
        for path in sorted(Path().rglob("[!.]*.*")):
            tar.add(path, filter=anonymous)
