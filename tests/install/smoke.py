"""Uses an installed Outflank as a new user would: `python smoke.py`, with the Python it is in.

It needs nothing else, so that it shows what a package lacks.
"""

import json
import os
import re
import subprocess
import sys
import sysconfig
import tempfile
import unittest
import urllib.request
from importlib.util import find_spec
from pathlib import Path

COMMAND = Path(sysconfig.get_path("scripts"), "outflank")
SOURCE = Path(__file__).parents[2] / "src" / "outflank"
# Murakami-Logistello 1997, with 10 squares empty. Perfect play ends as the game did, 16-48.
ENDING = (
    "f5d6c3d3c4f4c5b3c2b4e3e6b6c6e7f2e2f3g3g4f1d7d2f6h4"
    "c1g5d1a4a3f7a5b5g6d8c8c7e1b1h6h5h3g2h7g7g8b2b8a8a2"
)


class Installation(unittest.TestCase):
    def setUp(self):
        folder = self.enterContext(tempfile.TemporaryDirectory(ignore_cleanup_errors=True))
        self.options = {"cwd": folder, "env": os.environ | {"OUTFLANK_HOME": folder}, "text": True}

    def run_program(self, *command, status=0, **options):
        done = subprocess.run(command, capture_output=True, timeout=300, **self.options | options)
        assert done.returncode == status, done.stderr
        return done.stderr if status else done.stdout

    def test_it_holds_every_file_of_the_source(self):
        installed = Path(find_spec("outflank").origin).parent
        assert installed != SOURCE
        files = [path for path in SOURCE.rglob("*.*") if "__pycache__" not in path.parts]
        assert len(files) > 200
        assert [path for path in files if not (installed / path.relative_to(SOURCE)).exists()] == []

    def test_it_solves_in_each_build_of_the_kernel(self):
        for kernel in "", "portable":
            env = self.options["env"] | {"OUTFLANK_KERNEL": kernel}
            solved = self.run_program(COMMAND, "solve", ENDING, "--json", "--threads", "2", env=env)
            assert json.loads(solved)["score"] == -32

    def test_it_plays_in_the_terminal(self):
        players = "--black", "level:9", "--white", "agent:random"
        assert "Black wins" in self.run_program(COMMAND, "play", *players, "--seed", "1", input="")

    def test_it_plays_a_match_in_other_processes(self):
        Path(self.options["cwd"], "mine.py").write_text("choose = lambda p: p.legal_moves[0]")
        match = self.run_program(COMMAND, "match", "level:6", "mine.py", "--pairs", "1", "--json")
        assert json.loads(match)["b"]["forfeits"] == {}

    def test_it_serves_the_page_and_a_game(self):
        command = [COMMAND, "serve", "--no-browser", "--port", "0"]
        server = self.enterContext(
            subprocess.Popen(command, stdout=subprocess.PIPE, **self.options)
        )
        self.addCleanup(server.kill)
        address = re.search(r"http://\S+(?=/)", server.stdout.readline())[0]
        opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))

        def fetch(path, form=None):
            body, headers = form and json.dumps(form).encode(), {"Content-Type": "application/json"}
            with opener.open(
                urllib.request.Request(address + path, body, headers), timeout=60
            ) as it:
                return it.read()

        linked = re.findall(r'"/?(static/[^"]+)"', fetch("/").decode())
        assert linked
        assert all(fetch(f"/{path}") for path in linked)
        game = json.loads(fetch("/api/v1/games", {"white": "level:1"}))
        assert (
            json.loads(fetch(f"/api/v1/games/{game['id']}/hint", {"": 0}))["move"] in game["legal"]
        )
        game = json.loads(fetch(f"/api/v1/games/{game['id']}/moves", {"move": "f5", "revision": 1}))
        assert game["transcript"] == "f5"
        assert len(json.loads(fetch("/api/v1/learn"))["lessons"]) >= 12

    @unittest.skipIf(find_spec("gymnasium") or find_spec("distributed"), "an extra is installed")
    def test_a_missing_extra_says_what_to_install(self):
        script = "import outflank.classroom as classroom; classroom.aec_env()"
        assert "pip install gymnasium" in self.run_program(sys.executable, "-c", script, status=1)
        match = "match", "level:1", "level:1", "--scheduler", "127.0.0.1:1"
        assert "pip install dask" in self.run_program(COMMAND, *match, status=2)


if __name__ == "__main__":
    unittest.main()
