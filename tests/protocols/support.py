"""Real and fake engines, and a watch on the processes that they start."""

import os
import shlex
import shutil
import sys
from pathlib import Path

import pytest

from tests.support import wait_until

OUTFLANK = shlex.join([sys.executable, "-m", "outflank"])
# After these eight moves Black must pass.
BLACK_IS_STUCK = "d3c3b3b2f5a3a1c1"


def fake_engine(fault, id_file=None):
    script = Path(__file__).with_name("fake_engine.py")
    return shlex.join(map(str, [sys.executable, "-S", script, fault, *filter(None, [id_file])]))


def gtp_rhino():
    """The command. CI installs it, so there its absence is a failure."""
    program = shutil.which("gtp-rhino") or shutil.which("/usr/games/gtp-rhino")
    if program is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("gtp-rhino is not installed")
    return f"{program} -l 1 -b 0"


def assert_all_gone(id_file):
    ids = [int(word) for word in id_file.read_text().split()]
    assert ids
    wait_until(lambda: not any(map(_is_running, ids)), 20)


def _is_running(process_id):
    """A zombie is not: where no init process reaps orphans, it stays listed for good."""
    if sys.platform == "win32":  # There, signal 0 is Ctrl-C.
        return _is_running_on_windows(process_id)
    try:
        os.kill(process_id, 0)
        return sys.platform != "linux" or ") Z " not in Path(f"/proc/{process_id}/stat").read_text()
    except (ProcessLookupError, FileNotFoundError):
        return False


def _is_running_on_windows(process_id):
    import _winapi

    try:
        process = _winapi.OpenProcess(_winapi.SYNCHRONIZE, False, process_id)
    except OSError:
        return False
    try:
        return _winapi.WaitForSingleObject(process, 0) == _winapi.WAIT_TIMEOUT
    finally:
        _winapi.CloseHandle(process)
