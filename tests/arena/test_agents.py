import sys
from contextlib import closing

import pytest

from outflank import Game, InputError, Limit
from outflank.arena import create_player, play_game
from outflank.rules import Termination
from tests.support import wait_until


def play_as_black(tmp_path, source, **options):
    (tmp_path / "mine.py").write_bytes(source if isinstance(source, bytes) else source.encode())
    game = Game()
    with closing(create_player(f"agent:{tmp_path / 'mine.py'}", seed=1, **options)) as player:
        assert player.name == "mine"
        play_game(game, player, create_player("agent:random", seed=1))
    return game


def test_an_agent_may_print_import_its_neighbours_and_come_from_windows(tmp_path):
    (tmp_path / "_helper.py").write_text("from random import choice")
    (tmp_path / "random.py").write_text("raise SystemExit('a classmate')")
    source = """\ufeffimport os, _helper
print("ok a1")
def choose(position):
    print("error é" * 20_000)
    os.write(1, b"ok a1\\n")
    return str(_helper.choice(position.legal_moves)).upper()
if __name__ == "__main__":
    input()
""".replace("\n", "\r\n")
    game = play_as_black(tmp_path, source)
    assert game.outcome().termination is Termination.NORMAL, game.outcome()
    assert play_as_black(tmp_path, source).moves == game.moves


@pytest.mark.parametrize(
    ("body", "reason"),
    [
        ("return 1 / 0", "line 2: ZeroDivisionError: division by zero"),
        ("return choose(position)", "line 2: RecursionError"),
        ("return input()", "line 2: EOFError"),
        ("raise SystemExit", "line 2: SystemExit"),
        ("import os; os._exit(3)", "the program exited with status 3"),
        ("print('棋'); import os; os._exit(3)", "the program exited with status 3: 棋"),
        ("pass", "choose returned None, which is not a move"),
        ("return 'a1'", "Black cannot play a1: it brackets no white disc"),
    ],
)
def test_a_faulty_agent_forfeits_with_the_reason(tmp_path, body, reason):
    outcome = play_as_black(tmp_path, f"def choose(position):\n    {body}").outcome()
    assert (outcome.winner, outcome.termination) == ("white", Termination.FORFEIT)
    assert outcome.detail.startswith(reason)


def test_an_agent_that_loops_is_stopped(tmp_path):
    source = "def choose(position):\n    while True: pass"
    game = play_as_black(tmp_path, source, limit=Limit(time=0.1))
    assert game.outcome().detail == "no answer within 0.1 s"


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces the limit")
def test_an_agent_that_takes_too_much_memory_is_stopped(tmp_path):
    source = "def choose(position):\n    bytes(300 << 20)\n    return position.legal_moves[0]"
    game = play_as_black(tmp_path, source, memory_mb=200)
    assert game.outcome().detail == "it ran out of memory (the limit is 200 MB)"
    assert play_as_black(tmp_path, source).outcome().termination is Termination.NORMAL


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("def choose(position)", r"SyntaxError: .*mine.py, line 1"),
        ("def pick(position): pass", r"does not define choose\(position\)"),
        ("\nimport no_such_module", "line 2: ModuleNotFoundError"),
    ],
)
def test_a_file_that_does_not_load(tmp_path, source, message):
    with pytest.raises(InputError, match=f"mine did not start: .*{message}"):
        play_as_black(tmp_path, source)


def test_a_trace_shows_what_was_said_and_printed_and_raised(tmp_path, monkeypatch, capsys):
    monkeypatch.setenv("OUTFLANK_TRACE", "1")
    play_as_black(tmp_path, "def choose(position):\n    print('hm')\n    return 1 / 0")
    said = []

    def has_all():
        said.extend(line.split(maxsplit=1)[-1] for line in capsys.readouterr().err.splitlines())
        return {"< load 1", "> ok", "! hm", "! return 1 / 0"} <= set(said)

    wait_until(has_all)
