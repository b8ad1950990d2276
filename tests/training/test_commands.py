import json
from xml.etree import ElementTree

import pytest

from outflank import Engine, Position
from outflank.engine.weights import NO_PROBCUT, SHIPPED_WEIGHTS, Weights
from outflank.rules import InputError
from outflank.training.rounds import Recipe, open_run
from tests.cli.support import running
from tests.support import GAME_WITH_PASSES, run_outflank, wait_until
from tests.training.support import PATIENCE, QUICK, in_process

TINY = Recipe(games=200, depth=1, exact=4, passes=1, window=3, pairs=2)
TINY_OPTIONS = *QUICK, "--games", 200, "--passes", 1, "--pairs", 2, "--rounds", 2, "--jobs", 1


def train(*arguments):
    return run_outflank("train", *arguments, timeout=300)


def curves(path):
    lines = ElementTree.parse(path).iterfind(".//{*}polyline")
    return [len(line.get("points").split()) for line in lines]


def test_a_run_that_is_killed_ends_as_one_that_is_not(tmp_path):
    whole, cut = tmp_path / "whole", tmp_path / "cut"
    with open_run(whole) as run:
        for _ in range(2):
            run.play_round(TINY, in_process())

    with running("train", "run", cut, *TINY_OPTIONS) as process:
        wait_until(
            lambda: any(cut.glob("round-002/games/*.npz")) or process.poll() is not None, PATIENCE
        )
        process.kill()
    assert len(json.loads((cut / "run.json").read_text())["rounds"]) == 1
    done = train("run", cut, *TINY_OPTIONS)

    assert done.returncode == 0, done.stderr
    assert [line.split()[:2] for line in done.stdout.splitlines()[1:]] == [
        ["1", "200"],
        ["2", "200"],
    ]
    names = sorted(path.relative_to(whole) for path in whole.rglob("*.*"))
    assert names == sorted(path.relative_to(cut) for path in cut.rglob("*.*"))
    assert all((whole / name).read_bytes() == (cut / name).read_bytes() for name in names)
    assert [path.parent.name for path in cut.rglob("model.npz")] == ["round-002"]
    assert curves(cut / "curve.svg") == [2, 2, 2]


def test_only_a_winner_becomes_the_best(tmp_path):
    shipped = Weights.load(SHIPPED_WEIGHTS)
    blind = tmp_path / "blind.weights"
    Weights(bytes(len(shipped.network))).save(blind)
    with open_run(tmp_path / "run", blind) as run:
        run.play_round(TINY, in_process())
    with pytest.raises(InputError, match="did not start from"):
        open_run(tmp_path / "run", SHIPPED_WEIGHTS).__enter__()

    record = tmp_path / "run" / "run.json"
    candidate = tmp_path / "run" / "round-001" / "candidate.weights"
    assert candidate.read_bytes() != blind.read_bytes()
    for score, best in (0.5, blind), (0.75, candidate):
        saved = json.loads(record.read_text())
        saved["rounds"][0]["score"] = score
        record.write_text(json.dumps(saved))
        with open_run(tmp_path / "run") as run:
            assert run.best_file.read_bytes() == best.read_bytes()


@pytest.mark.parametrize(
    "text", ["", "[]", '{"version": 1}', '{"version": 1, "start": null, "rounds": [{}]}']
)
def test_a_damaged_record_is_refused(tmp_path, text):
    (tmp_path / "run.json").write_text(text)
    with pytest.raises(InputError, match=r"run\.json is damaged"):
        open_run(tmp_path).__enter__()


def test_the_steps_one_by_one(tmp_path):
    games, weights, book = tmp_path / "games", tmp_path / "my.weights", tmp_path / "my.book"
    one = "--jobs", 1
    (tmp_path / "real").mkdir()
    (tmp_path / "real" / "games.txt").write_text(f"{GAME_WITH_PASSES}\n" * 2)
    real = "--openings", tmp_path / "real"
    assert train("games", games, "--games", 100, *QUICK, *real, *one).returncode == 0

    fitted = train("fit", games, "--out", weights, "--start", SHIPPED_WEIGHTS, "--passes", 2)
    assert len(fitted.stdout.splitlines()) == 3, fitted.stderr
    assert curves(tmp_path / "my.weights.svg") == [2, 2]
    before = Weights.load(weights)
    assert before.probcut == NO_PROBCUT

    train("probcut", weights, games, "--positions", 200, "--depth", 4, "--exact", 8, *one)
    after = Weights.load(weights)
    assert (after.network, after.probcut == NO_PROBCUT) == (before.network, False)

    short = "--depth", 2, *one
    won = train("gate", weights, "--pairs", 4, *short)
    assert (won.returncode, won.stdout[:7]) == (0, "Passed:")
    Weights(bytes(len(after.network))).save(tmp_path / "blind")
    lost = train("gate", tmp_path / "blind", weights, "--pairs", 2, *short)
    assert (lost.returncode, lost.stdout[:9]) == (1, "Rejected:")

    train("book", tmp_path / "real", "--out", book, "--weights", weights, "--positions", 8, *short)
    assert Engine(book=book, hash_mb=1).play(Position()).score.depth == 2
    assert not (tmp_path / "my.book.searches").exists()


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("run {folder}", "already holds other files"),
        ("run {folder}/new --openings absent.wtb", "absent.wtb: no such file"),
        ("fit {folder} --out {folder}/w", "holds no shards"),
        ("fit {folder}/notes.txt --out {folder}/w", "is not a shard of games"),
        ("book --out {folder}", "is a folder"),
    ],
)
def test_bad_input_gets_one_message(tmp_path, arguments, message):
    (tmp_path / "notes.txt").write_text("mine")
    done = train(*(word.format(folder=tmp_path) for word in arguments.split()))
    assert (done.returncode, len(done.stderr.splitlines())) == (2, 1)
    assert message in done.stderr
    assert [path.name for path in tmp_path.iterdir()] == ["notes.txt"]
