"""Whatever another program says, Outflank answers within the protocol or blames that program."""

import io
import re
from contextlib import chdir
from functools import cache
from unittest.mock import patch

from outflank import Engine, Game, InputError, Limit, Move
from outflank.engine import level
from outflank.protocols import GtpPlayer, NBoardPlayer
from outflank.protocols.gtp_engine import GtpEngine
from outflank.protocols.lines import read_lines
from outflank.protocols.nboard_engine import NBoardEngine
from outflank.records import format_record
from outflank.rules import Action, PlayerError, TimeControl
from tests.protocols.support import BLACK_IS_STUCK
from tests.support import WIPE_OUT

BRIEF = Limit(nodes=20)
STUCK_BOARD = Game(BLACK_IS_STUCK).history[-1].position.board_string()
TIMED_GAME = format_record(Game("f5d6", time_control=TimeControl(9, 1)), "ggf")

GTP_COMMANDS = [
    b"1 boardsize 8\nset_game Othello\nkomi 1.5\nplay b f5\ngenmove w\nundo\nshowboard\nquit\n",
    b"time_settings 9 5 2\ntime_left b 1 1\ngenmove b\ntime_left w 3 0\nreg_genmove w\n",
    f"grhino-setup_board {STUCK_BOARD}\ngenmove b\nundo\nplay b pass\nknown_command x\n".encode(),
    b"loadsgf game.sgf 9\nplay black c5\nfinal_score # over\ngenmove w\nclear_board\n",
]
NBOARD_COMMANDS = [
    f"nboard 2\nset depth 3\nset game {TIMED_GAME}\nmove C3/1/2\ngo\nping 1\nlearn\n".encode(),
    f"set game {format_record(Game(BLACK_IS_STUCK[:-2]), 'ggf')}\nC1\ngo\nPA\nhint 2\n".encode(),
    f"set game {format_record(Game(WIPE_OUT), 'ggf')}\nmove PA\ngo\nhint\nanalyze\n".encode(),
]
GTP_REPLIES = [b"hello\n= A\n\n= version\ntime_left\n\n= 1\n\n=\n\n=\n\n=\n\n=\n\n= d6\n\n"]
NBOARD_REPLIES = [b"set myname A\npong 1\nstatus\npong 2\nsearch D6 0 0 1\n=== D6/0.5/1\n"]

_NBOARD_REPLY = re.compile(
    r"status.*|pong.*|set myname Outflank|learned|nodestats \d+ [\d.]+|analysis \d+ -?[\d.]+"
    r"|=== (?:[A-H][1-8]|PA)/-?[\d.]+/[\d.]+|(?:book|search) (?:[A-H][1-8]|PA)+ -?[\d.]+ 0 \d+%?"
)


def command_gtp(data, folder):
    (folder / "game.sgf").write_text(WIPE_OUT)
    with chdir(folder):  # Without slashes, `loadsgf` can name no file outside it.
        said = _serve(GtpEngine, re.sub(rb"[/\\]", b"_", data))
    for reply in said:
        assert re.fullmatch(r"[=?]\d* [^\r]*\n", reply), reply
        assert "\n\n" not in reply
    return not any(reply.startswith("?") for reply in said)


def command_nboard(data, _folder):
    said = _serve(NBoardEngine, data)
    for reply in said:
        assert _NBOARD_REPLY.fullmatch(reply), reply
        assert len(reply.splitlines()) == 1
    return not any(reply.startswith("status Ignored") for reply in said)


def hear_gtp(data, _folder):
    return _hear(GtpPlayer, data)


def hear_nboard(data, _folder):
    return _hear(NBoardPlayer, data)


@cache
def _engine():
    return Engine(hash_mb=1, seed=0)


def _serve(speaker, data):
    said = []
    speaker(_engine(), level(10), BRIEF, said.append).serve(read_lines(io.BytesIO(data)))
    return said


class _Recording:
    """Stands in for a program, which says these lines whatever it is told, and then dies."""

    def __init__(self, data):
        self._lines = filter(lambda line: line is not None, read_lines(io.BytesIO(data)))

    def replies(self, seconds):
        for line in self._lines:  # noqa: UP028 (`yield from` would close the lines with it.)
            yield line
        raise PlayerError("the program exited")

    def send(self, *lines):
        pass

    def close(self):
        pass


def _hear(kind, data):
    with patch(f"{kind.__module__}.start_command", lambda _: _Recording(data)):
        try:
            player = kind("program")
            choice = player.choose(Game("f5", time_control=TimeControl(9)))
        except (PlayerError, InputError) as error:
            assert not any(character < " " for character in str(error))  # noqa: PT017
            return False
    assert isinstance(choice, Move | Action)
    assert not any(character < " " for character in player.name)
    return True
