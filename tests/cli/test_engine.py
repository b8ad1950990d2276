import subprocess
import sys

from outflank import Game
from tests.support import run_outflank


def test_nboard_survives_any_bytes():
    junk = b"\xef\xbb\xbfping 1\r\n\xff\xfe\x00\n" + b"x" * 3_000_000 + b"\nmove F5\r\ngo"
    command = [sys.executable, "-m", "outflank", "engine", "nboard", "--move-time", "0.01"]
    options = ["--threads", "2", "--no-book", "--hash", "1"]
    done = subprocess.run([*command, *options], input=junk, capture_output=True, timeout=120)
    assert (done.returncode, done.stderr) == (0, b"")
    said = done.stdout.decode().splitlines()
    assert said[:2] == ["pong 1", "status Ignored: a line is longer than the limit of 1 MB"]
    assert said[-2][4:6] in Game("f5").legal_moves


def test_quit_exits_while_the_input_is_still_open():
    command = [sys.executable, "-m", "outflank", "engine", "nboard", "--hash", "1"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.DEVNULL) as engine:
        engine.stdin.write(b"set depth 60\nhint 4\nquit\n")
        engine.stdin.flush()
        assert engine.wait(120) == 0


def test_gtp():
    done = run_outflank("engine", "gtp", "--level", 1, input="1 name\r\nplay b f5\nquit\n")
    assert (done.returncode, done.stdout) == (0, "=1 Outflank\n\n= \n\n= \n\n")


def test_a_bad_level():
    done = run_outflank("engine", "gtp", "--level", 11)
    assert (done.returncode, done.stdout) == (2, "")
    assert "there is no level 11" in done.stderr
