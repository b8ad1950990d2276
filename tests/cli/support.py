"""Running commands in this process, which is quicker, and as processes that can be interrupted."""

import io
import subprocess
import sys
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from typing import NamedTuple

import pytest

from outflank.cli import main

needs_signals = pytest.mark.skipif(sys.platform == "win32", reason="sends SIGINT")


class Ran(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def lines(self):
        return self.out.splitlines()


def outflank(*arguments, input=""):
    out, err = io.StringIO(), io.StringIO()
    with pytest.MonkeyPatch.context() as patch, redirect_stdout(out), redirect_stderr(err):
        patch.setattr(sys, "argv", ["outflank", *map(str, arguments)])
        patch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(input.encode()), "utf-8"))
        with pytest.raises(SystemExit) as exit:
            main()
    return Ran(exit.value.code or 0, out.getvalue(), err.getvalue())


@contextmanager
def running(*arguments):
    with subprocess.Popen(
        [sys.executable, "-m", "outflank", *map(str, arguments)],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        encoding="utf-8",
    ) as process:
        try:
            yield process
        finally:
            process.kill()


def read_until(stream, text):
    for line in stream:
        if text in line:
            return line
    raise AssertionError(f"{text!r} never came")
