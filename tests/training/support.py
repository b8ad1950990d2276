"""What the tests of training share."""

from concurrent.futures import ThreadPoolExecutor

from outflank.arena.workers import Workers

# The cheapest self-play that there is.
QUICK = "--depth", "1", "--exact", "4"
PATIENCE = 240  # Seconds to wait for a step of training.


def in_process():
    """Workers that cost nothing to start."""
    return Workers(ThreadPoolExecutor(2), 2)


def contents(folder, pattern="*"):
    return {file.name: file.read_bytes() for file in folder.glob(pattern)}
