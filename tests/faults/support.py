"""Running the command on a machine that is short of something."""

import os
import shutil
import subprocess
import sys

import pytest

resource = pytest.importorskip("resource", reason="sets POSIX limits")

OUTFLANK = sys.executable, "-B", "-m", "outflank"


def run(*arguments, home, file_bytes=None, capped=False, command=OUTFLANK, **options):
    """No file may grow past `file_bytes`, as on a full disk. `capped` allows 700 MB and 60 s."""
    limits = {} if file_bytes is None else {resource.RLIMIT_FSIZE: file_bytes}
    if capped:
        limits |= {resource.RLIMIT_DATA: 700 << 20, resource.RLIMIT_CPU: 60}
    environment = os.environ | {"OUTFLANK_HOME": str(home), "OPENBLAS_NUM_THREADS": "1"}
    environment.pop("PYTHONUNBUFFERED", None)
    return subprocess.run(
        [*command, *map(str, arguments)],
        **{"input": "", "stdout": subprocess.PIPE, "stderr": subprocess.PIPE} | options,
        encoding="utf-8",
        env=environment,
        timeout=240,
        preexec_fn=lambda: [resource.setrlimit(kind, (n, n)) for kind, n in limits.items()],
    )


def without_privilege():
    """The command, run so that permissions hold for it even as root."""
    if os.geteuid():
        return OUTFLANK
    if not shutil.which("setpriv"):
        pytest.skip("root may write anywhere, and there is no setpriv to stop it")
    return "setpriv", "--bounding-set", "-dac_override", *OUTFLANK


def assert_refused(done, *causes):
    """With one line, that names each cause."""
    assert (done.returncode, len(done.stderr.splitlines())) == (2, 1), done.stderr
    assert [cause for cause in causes if str(cause) not in done.stderr] == [], done.stderr
