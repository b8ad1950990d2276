"""What each release stored still opens, whole. `make_stored.py` says what is in the archives."""

import hashlib
import json
import sqlite3
import subprocess
import sys
import tarfile
from contextlib import closing
from dataclasses import replace
from importlib.util import find_spec
from pathlib import Path

import numpy as np
import pytest

from outflank import Engine, Game, Move, Position, Record, read_records
from outflank.coach.learn import all_lessons, graded_puzzles, open_learner
from outflank.coach.learn.puzzles import parse_puzzle
from outflank.coach.prepare import open_repertoire
from outflank.engine.weights import Weights
from outflank.store import GameStore
from outflank.store.archive import Archive, GameFilter, ImportCounts
from outflank.store.book import OwnBook
from outflank.store.progress import ProgressStore
from outflank.store.studies import Studies
from outflank.training.shards import Games
from tests.release.make_stored import (
    ALPHAZERO,
    GRADE,
    MATCH,
    RUN,
    SELF_PLAY,
    saved_games,
    study_tree,
)
from tests.support import GAME_WITH_PASSES, WIPE_OUT, run_outflank
from tests.trees import contents

# What each release read from its own files: the small book's best line after f5, the network's
# values of six boards, and the number and the absolute sum of the shard's labels.
RELEASES = {
    "1.0.0": ("-0.97 d6 c4 d3 c3 f4", [-453, -858, 1094, 555, 692, 2122], (979, 20135)),
    "1.1.0": ("+0.44 d6 c3 d3", [920, 486, 292, -438, 357, 46], (984, 18017)),
}


@pytest.fixture(autouse=True, params=RELEASES)
def release(request, tmp_path, monkeypatch):
    with tarfile.open(Path(__file__).with_name(f"stored-{request.param}.tar.xz")) as archive:
        archive.extractall(tmp_path, filter="data")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("OUTFLANK_HOME", str(tmp_path / "home"))
    return request.param


def go_on(command):
    done = run_outflank(*command.split())
    assert done.returncode == 0, done.stderr
    return done.stdout


def test_saved_games():
    with GameStore() as store:
        for expected in saved_games():
            loaded = store.load(expected.id)
            assert replace(loaded, revision=0, updated=0) == expected
            assert store.save(loaded).revision == 2
        assert store.load("timed").game.redo() == Move("c3")


def test_each_saved_game_can_become_a_study():
    with GameStore() as store, Studies() as studies:
        for saved in store.latest(99):
            study = studies.get(studies.add(saved.record).id)
            assert study.record == saved.record
            assert study.tree.end().position == saved.game.position
        assert studies.search("村上")


@pytest.mark.parametrize("is_restored", [False, True])
def test_a_players_preparation_and_its_backup(release, is_restored, monkeypatch):
    if release == "1.0.0":
        pytest.skip("this release had no studies, repertoire, own book or backups")
    if is_restored:
        monkeypatch.setenv("OUTFLANK_HOME", str(Path("empty").absolute()))
        go_on("restore backup.zip")
    with Studies() as studies, open_repertoire("black") as black, OwnBook() as book:
        [study] = studies.search("saturday 斜め")
        assert contents(study.tree) == contents(study_tree())
        assert (study.tree.can_undo, study.tree.redo().move) == (True, Move("f5"))
        assert [part[1:] for part in black.parts()] == [("study", "For Saturday", 3)]
        status = black.status()
        assert (status.positions, status.new, status.due + status.waiting) == (3, 1, 1)
        assert (book.status().positions, book.cancel()) == (4, 1)
        assert book.own_scores(Game("f5d6").position)[Move("c3")].depth == 4


DIES_WHILE_MIGRATING = """
import os, sqlite3, sys
from outflank.store.archive import Archive
from outflank.store.progress import ProgressStore

def connect(*arguments, connect=sqlite3.connect, **options):
    database = connect(*arguments, **options)
    database.execute("PRAGMA cache_size = 1")  # So that unfinished changes reach the disk.
    database.set_trace_callback(lambda sql: "user_version =" in sql and os._exit(9))
    return database

sqlite3.connect = connect
globals()[sys.argv[1]]()
"""


def test_a_process_that_dies_in_a_migration_loses_nothing():
    def dump(name):
        with closing(sqlite3.connect(f"home/{name}.sqlite")) as database:
            return list(database.iterdump())

    before, stores = [dump("archive"), dump("progress")], ("Archive", "ProgressStore")
    runs = [subprocess.run([sys.executable, "-c", DIES_WHILE_MIGRATING, each]) for each in stores]
    if all(run.returncode == 0 for run in runs):
        pytest.skip("this release's files need no migration")
    assert {run.returncode for run in runs} <= {0, 9}
    assert [dump("archive"), dump("progress")] == before
    with Archive() as archive, ProgressStore() as progress:
        assert (len(archive), progress.steps_done()) == (3, {"corners": 2})


def test_the_archive(release):
    finished = saved_games()[0].record
    with Archive() as archive:
        # The other games have a start of their own, or one that was dealt.
        assert archive.explore(Position()).results == (1, 0, 0, 0)
        found = archive.find(
            Game(GAME_WITH_PASSES[:40]), GameFilter(player="村上", years=range(1997, 1998))
        )
        assert [game.record for game in found.games] == [finished]
        more = [finished, Record(Game(WIPE_OUT), "Ada", date="2001"), Record(Game("f5"))]
        assert (archive.add(more), len(archive)) == (ImportCounts(added=1, known=2), 4)
        earlier, later = archive.imports()
        assert (earlier.games, later.games) == (3, 1)
        assert (earlier.time is None) == (release == "1.0.0")
        assert (archive.remove_import(earlier.id), archive.find().total) == (3, 1)


def test_a_read_only_archive_opens_as_it_is():
    from tests.faults.support import run, without_privilege

    before = Path("home/archive.sqlite").read_bytes()
    Path("home").chmod(0o555)
    done = run("archive", "explore", "--json", home="home", command=without_privilege())
    Path("home").chmod(0o755)
    assert (json.loads(done.stdout)["games"], done.stderr) == (1, "")
    assert Path("home/archive.sqlite").read_bytes() == before


def test_a_learners_progress():
    first, second = graded_puzzles()[:2]
    with ProgressStore() as progress:
        assert progress.steps_done() == {"corners": 2}
        assert "corners" in [lesson.id for lesson in all_lessons()]
        assert [(each.puzzle, each.solved) for each in progress.attempts()] == [(first.id, False)]
        [(puzzle, played, game)] = progress.mistakes()
        assert (parse_puzzle(puzzle), played, game) == (second, "a1", "finished")
    with open_learner() as learner:
        assert learner.own_puzzles() == {second: "finished"}
        assert learner.next_puzzle() == first  # It was failed long ago, so it is due.
        assert list(learner.rating_history()) == [first.id]


def test_the_graded_puzzles_keep_their_numbers():
    facts = [(p.id, str(p.answer), p.score, p.runner_up, p.grade) for p in graded_puzzles()]
    assert hashlib.sha256(repr(facts).encode()).hexdigest()[:16] == "68c2c9fbcdb9a92f"


def test_weights_give_the_same_values(release, kernel):
    weights = Weights.load(Path("run/round-001/candidate.weights"))
    network = kernel.Network(weights.network, weights.probcut, *weights.shape)
    boards = [Game(GAME_WITH_PASSES[:size]).position.bitboards for size in range(0, 120, 20)]
    assert [network(*board) for board in boards] == RELEASES[release][1]
    assert network.selective


def test_a_book(release):
    with Engine(book="small.book", hash_mb=1, seed=0) as engine:
        found = engine.play(Game("f5"))
    assert (found.score.source, found.score.depth) == ("book", 4)
    assert str(found.lines[0]) == RELEASES[release][0]


def test_a_shard_is_read_and_its_folder_is_added_to(release):
    games = Games.load(Path("games/shard-00000.npz"))
    assert len(games) == 21
    assert (len(games.labels), round(float(np.abs(games.labels).sum()))) == RELEASES[release][2]
    assert games.boards[0].tolist() == [1170035930300416, 17703955988480]
    go_on(f"{SELF_PLAY} --games 30")
    assert len(Games.load(Path("games/shard-00000.npz"))) == 30


def test_a_match_is_extended():
    before = [record.game.transcript() for record in read_records("match/games.ggf")]
    assert json.loads(go_on(f"{MATCH} --pairs 3"))["pairs"] == 3
    after = [record.game.transcript() for record in read_records("match/games.ggf")]
    assert (len(before), len(after), after[:4]) == (4, 6, before)


def test_a_training_run_goes_on():
    before = json.loads(Path("run/run.json").read_text())["rounds"]
    go_on(f"{RUN} --rounds 2")
    after = json.loads(Path("run/run.json").read_text())["rounds"]
    assert (len(after), after[:1]) == (2, before)


def test_grading_goes_on(release):
    if release == "1.0.0":
        pytest.skip("this release had no assignments")
    before = Path("grades/results.jsonl").read_text("utf-8")
    go_on(GRADE)
    assert Path("grades/results.jsonl").read_text("utf-8").startswith(before)
    # The kit has three opponents, and the number of pairs is remembered.
    assert len(list(read_records("grades/students/ann.ggf"))) == 6


@pytest.mark.skipif(not find_spec("torch"), reason="the train extra is not installed")
def test_an_alphazero_goes_on(release):
    if release == "1.0.0":
        pytest.skip("this release had no AlphaZero")
    assert go_on(f"{ALPHAZERO} --rounds 2").startswith("Round 2: 8 games")
