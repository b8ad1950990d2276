"""Real servers on loopback, in this process or their own."""

import os
import re
import socket
import subprocess
import sys
import threading
from contextlib import contextmanager

import uvicorn

from outflank import Game
from outflank.web.network import LOOPBACK_NAMES, Network
from tests.support import GAME_WITH_PASSES, wait_until

PATIENCE = 60  # Seconds. Nothing should take a tenth of it.
SHARED = Network(LOOPBACK_NAMES | {"study.test"}, "study.test", "the-owners-token")


def before_first_pass():
    """A game, and the move in it that leaves the opponent without one."""
    moves = Game(GAME_WITH_PASSES).moves
    index = next(index for index, move in enumerate(moves) if move.is_pass)
    return Game(moves[: index - 1]), str(moves[index - 1])


@contextmanager
def serving(app):
    """The address of an application, served from a thread."""
    server = uvicorn.Server(uvicorn.Config(app, log_config=None, timeout_graceful_shutdown=2))
    with socket.create_server(("127.0.0.1", 0)) as listener:
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        thread = threading.Thread(target=server.run, args=([listener],))
        thread.start()
        try:
            wait_until(lambda: server.started)
            yield f"http://127.0.0.1:{listener.getsockname()[1]}"
        finally:
            server.should_exit = True
            thread.join()


@contextmanager
def server_process(home, *arguments):
    """`outflank serve`, and the first address that it prints."""
    command = [sys.executable, "-m", "outflank", "serve", "--no-browser", "--port", "0"]
    with subprocess.Popen(
        [*command, *map(str, arguments)],
        env=os.environ | {"OUTFLANK_HOME": str(home)},
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
    ) as process:
        try:
            address = re.search(r"http://\S+", process.stdout.readline())
            assert address, process.stderr.read()
            yield process, address[0]
        finally:
            process.kill()
