"""A write that fails is named, costs nothing that was there, and can be tried again."""

import sys
from pathlib import Path

import httpx
import pytest

from outflank import Position, Record, read_records, write_records
from outflank.store import GameStore
from outflank.store.archive import Archive
from tests.faults.support import assert_refused, resource, run
from tests.support import WIPE_OUT, random_game
from tests.training.support import QUICK
from tests.web.support import server_process


def visible(folder):
    return sorted(path.name for path in folder.iterdir() if path.name != ".outflank-lock")


def test_an_import_keeps_the_archive_and_goes_on_later(tmp_path):
    games = tmp_path / "games.txt"
    write_records([Record(random_game(seed)) for seed in range(400)], games, "transcript")
    assert run("archive", "import", WIPE_OUT, home=tmp_path).returncode == 0
    assert_refused(
        run("archive", "import", games, home=tmp_path, file_bytes=99_000), "archive.sqlite"
    )
    with Archive(tmp_path / "archive.sqlite") as archive:
        assert len(archive) == archive.explore(Position()).results.games == 1
    assert "holds 401 games" in run("archive", "import", games, home=tmp_path).stdout


@pytest.mark.parametrize("file_bytes", [100, 2000], ids=["in its settings", "in a game"])
def test_a_match_goes_on_later(tmp_path, file_bytes):
    out = tmp_path / "out"
    match = "match", "agent:random", "agent:greedy", "--pairs", 4, "--jobs", 1, "--out", out
    assert_refused(run(*match, home=tmp_path, file_bytes=file_bytes), out)
    assert "8 in 4 pairs" in run(*match, home=tmp_path).stdout
    assert len(list(read_records(out / "games.ggf"))) == 8


def test_self_play_leaves_no_part_of_a_shard(tmp_path):
    games = "train", "games", tmp_path / "games", "--games", 50, "--jobs", 1, *QUICK
    assert_refused(run(*games, home=tmp_path, file_bytes=2000), "shard-00000.npz: File too large")
    assert visible(tmp_path / "games") == ["settings.json"]
    assert run(*games, home=tmp_path).returncode == 0


@pytest.mark.parametrize(
    "program",
    [
        "import outflank, sys; outflank.write_records([outflank.Game()], sys.argv[1], 'pgn')",
        "import outflank.cli, sys; sys.argv[1:1] = 'review', 'f5d6', '--html'; outflank.cli.main()",
    ],
    ids=["write_records", "review --html"],
)
def test_a_file_is_kept_if_it_cannot_be_replaced(tmp_path, program):
    path = tmp_path / "precious"
    path.write_text(WIPE_OUT)
    done = run(path, home=tmp_path, file_bytes=50, command=(sys.executable, "-B", "-c", program))
    assert done.returncode
    assert "precious" in done.stderr.splitlines()[-1]
    assert (path.read_text(), visible(tmp_path)) == (WIPE_OUT, ["precious"])


@pytest.mark.skipif(sys.platform != "linux", reason="needs /dev/full")
@pytest.mark.parametrize("command", [("convert", "--to", "pgn"), ("solve",), ("review", "--json")])
def test_standard_output_is_named(tmp_path, command):
    with Path("/dev/full").open("w") as full:
        assert_refused(
            run(*command, WIPE_OUT, home=tmp_path, stdout=full), "standard output: No space"
        )


def test_the_terminal_game_goes_on_unsaved(tmp_path):
    moves = "\n".join(WIPE_OUT[at : at + 2] for at in range(0, len(WIPE_OUT), 2))
    done = run(
        "play", "--black", "human", "--white", "human", home=tmp_path, file_bytes=9, input=moves
    )
    assert (done.returncode, done.stdout.splitlines()[-1]) == (0, "Black wins 13-0")
    assert done.stderr.count("is not being saved") == 1


@pytest.mark.skipif(sys.platform != "linux", reason="changes the limits of a running process")
def test_the_server_refuses_a_move_that_it_cannot_save_and_takes_it_later(tmp_path):
    with server_process(tmp_path) as (server, url), httpx.Client(trust_env=False) as http:
        game = http.post(f"{url}api/v1/games", json={}).json()
        address, form = f"{url}api/v1/games/{game['id']}", {"move": "f5", "revision": 1}
        resource.prlimit(server.pid, resource.RLIMIT_FSIZE, (1, resource.RLIM_INFINITY))
        refusal = http.post(f"{address}/moves", json=form)
        assert (refusal.status_code, http.get(address).json()["transcript"]) == (503, "")
        assert "games.sqlite cannot be written: the disk is full" in refusal.json()["detail"]
        resource.prlimit(server.pid, resource.RLIMIT_FSIZE, (resource.RLIM_INFINITY,) * 2)
        assert http.post(f"{address}/moves", json=form).json()["transcript"] == "f5"
    with GameStore(tmp_path / "games.sqlite") as store:
        assert store.load(game["id"]).game.transcript() == "f5"
