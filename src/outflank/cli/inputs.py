"""The INPUT argument that the commands share: a file, `-`, or the text itself."""

import os
import re
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from outflank.cli.output import warn
from outflank.rules import InputError

if TYPE_CHECKING:
    from outflank.records import Record, RecordError

InputArgument = Annotated[
    str,
    typer.Argument(
        metavar="INPUT",
        help="A file of games or positions in any format, - for standard input, or the text.",
        show_default=False,
    ),
]

_FILE_NAME = re.compile(
    r"""(?! .* (?: [;{"] | \b[a-h][1-8]\s | [-xo*.]{16} | /\w+[ ][bw]\b ))  # Unlike any record,
    (?: .* \.[a-z]{2,}\d?                                    # it has an extension,
      | .* [/\\] .*                                          # or a folder,
      | (?! .*[a-h][1-8][a-z]\d ) [\W\d]* [^\W\d]{2} .*      # or opens with a word.
    )""",
    re.IGNORECASE | re.VERBOSE,
)
_MAX_FILE_NAME = 1024


def files_of_games(argument: str) -> list[str]:
    """The INPUTs that an argument stands for. WTHOR's name files are found by its games."""
    from outflank.records.streams import NAME_FILE_SUFFIXES, is_clutter

    names = [argument]
    if os.path.isdir(argument):  # noqa: PTH112 (Unlike `Path`'s, these take text of any length.)
        found = (path.relative_to(argument) for path in Path(argument).rglob("*") if path.is_file())
        games = (path for path in found if path.suffix.lower() != ".md")
        names = sorted(str(argument / p) for p in games if not any(map(is_clutter, p.parts)))
    elif not os.path.exists(argument):  # noqa: PTH110
        return names
    return [name for name in names if not name.lower().endswith(NAME_FILE_SUFFIXES)]


class Input:
    """The games that an INPUT argument holds.

    A bad game is named on standard error, counted in `failures`, and passed over. If there is
    nothing else, iterating raises `InputError`.
    """

    def __init__(self, argument: str) -> None:
        self.failures = 0
        self._argument = argument
        # Unlike `Path.exists`, this takes any text, however long.
        self._is_file = argument != "-" and os.path.exists(argument)  # noqa: PTH110
        self._prefix = f"{argument}: " if self._is_file else ""
        # The first complaint waits: if it is all there is to say, it becomes the error.
        self._held: str | None = None
        self._has_records = False

    def __iter__(self) -> Iterator["Record"]:
        for record in self._read():
            self._has_records = True
            self._release()
            yield record
        if not self._has_records:
            raise InputError(self._why_nothing())

    def _read(self) -> Iterator["Record"]:
        from outflank.records import parse_records, read_records

        if self._argument == "-":
            return read_records(sys.stdin.buffer, on_error=self._report)
        if self._is_file and Path(self._argument).is_dir():
            raise InputError(f"{self._argument} is a folder: give a file in it")
        read = read_records if self._is_file else parse_records
        return read(self._argument, on_error=self._report)

    def _report(self, error: "RecordError") -> None:
        self._release()
        self.failures += 1
        self._held = f"{self._prefix}{error}"
        if self._has_records or self.failures > 1:
            self._release()

    def _release(self) -> None:
        if self._held:
            warn(self._held)
        self._held = None

    def _why_nothing(self) -> str:
        name = self._argument
        if not self._is_file and len(name) <= _MAX_FILE_NAME and _FILE_NAME.fullmatch(name):
            return f"{name}: no such file"
        if self.failures > 1:
            return f"{self._prefix}none of the {self.failures} games could be read"
        return self._held or f"{self._prefix}the input holds no game or position"
