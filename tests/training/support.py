"""What the tests of training share."""

import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor

from outflank.arena.workers import Workers

# The cheapest self-play that there is.
QUICK = "--depth", "1", "--exact", "4"


def in_process():
    """Workers that cost nothing to start."""
    return Workers(ThreadPoolExecutor(2), 2)


def start_outflank(*arguments):
    command = [sys.executable, "-m", "outflank", *map(str, arguments)]
    return subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True)


def wait_until(condition, seconds=240):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.01)


def contents(folder, pattern="*"):
    return {file.name: file.read_bytes() for file in folder.glob(pattern)}
