"""What the command line must do for itself on Windows. Elsewhere, none of it has any effect."""

import errno
import io
import os
import stat
import sys


def use_utf_8() -> None:
    """A console takes any letter, but pipes and files would get a code page that lacks most."""
    if sys.platform == "win32" and not os.environ.get("PYTHONIOENCODING"):
        for stream in (sys.stdin, sys.stdout, sys.stderr):
            if isinstance(stream, io.TextIOWrapper):
                stream.reconfigure(encoding="utf-8", errors=stream.errors)


def expand_wildcards(words: list[str]) -> list[str]:
    """Neither cmd nor PowerShell does it. A word that matches no file stays as it is."""
    return [name for word in words for name in _matches(word) or [word]]


def _matches(word: str) -> list[str]:
    if sys.platform == "win32" and ("*" in word or "?" in word):
        import glob

        return sorted(glob.glob(word.replace("[", "[[]")))  # noqa: PTH207 (Path needs a folder)
    return []


def leave_if_reader_has_gone(error: OSError) -> None:
    """Exit quietly, as Typer does for a broken pipe. Windows calls that an invalid argument."""
    if sys.platform == "win32" and error.errno == errno.EINVAL and not error.filename:
        output = sys.stdout.fileno()
        if stat.S_ISFIFO(os.fstat(output).st_mode):
            os.dup2(os.open(os.devnull, os.O_WRONLY), output)  # Python flushes it once more.
            sys.exit(1)
