"""Unpacks a source, tells its format from its content, and numbers its games."""

import re
from collections.abc import Callable, Iterator
from functools import partial
from importlib import import_module
from pathlib import Path
from typing import IO

from outflank.records import wthor
from outflank.records.errors import Origin, RecordError
from outflank.records.fields import plain
from outflank.records.record import Entry, Record
from outflank.records.streams import NameFiles, Stream, Unpacker, name_file_beside
from outflank.records.text import Text, decode, detect_encoding
from outflank.rules import InputError

_MAX_ARCHIVE_DEPTH = 3
_GZIP, _ZIP = b"\x1f\x8b", (b"PK\x03\x04", b"PK\x05\x06")
# The first of these in the text decides, so a title may stand above the data. Each group is
# named after the module that reads it.
_SIGNATURE = re.compile(
    r"""(?P<ggf>\(\s{0,64};\s{0,64}(?:[a-z]{1,2}\[[^]]{0,200}+\]\s{0,64}){0,20}?
            (?:gm\[\s{0,9}[a-z]|bo\[|ty\[))
    | (?P<sgf>\(\s{0,64};\s{0,64}(?:;|[a-z]{1,2}\s{0,9}\[))
    | (?P<pgn>\[[ ]{0,9}[a-z]\w{0,40}[ \t]{1,9}["“])
    | (?P<quest>\{\s{0,64}"\w{1,40}"\s{0,9}:)""",
    re.IGNORECASE | re.VERBOSE,
)
_HEAD = 1 << 16
_CONTROL_CHARACTER = re.compile("[\x00-\x08\x0e-\x19]")


def scan(file: IO[bytes], path: Path | None = None) -> Iterator[Record | RecordError]:
    """Each game in turn, or what is wrong with it."""
    # While `read` waits for a pipe to fill its buffer, it can miss a Ctrl-C.
    source = Stream(getattr(file, "read1", file.read))
    return _scan(lambda: source, Unpacker(source), partial(name_file_beside, path), "", 0)


def _first_found(inside: NameFiles, beside: NameFiles, suffix: str) -> bytes:
    """A zip's own name file, or else the one beside the zip."""
    return inside(suffix) or beside(suffix)


def _scan(
    open_stream: Callable[[], Stream], unpacker: Unpacker, names: NameFiles, member: str, depth: int
) -> Iterator[Record | RecordError]:
    try:
        stream = open_stream()
        if not stream.head.startswith((_GZIP, *_ZIP)):
            yield from _parse(_entries(stream, names), member)
        elif depth == _MAX_ARCHIVE_DEPTH:
            raise RecordError(f"archives are nested past the limit of {_MAX_ARCHIVE_DEPTH}")
        elif stream.head.startswith(_GZIP):
            yield from _scan(partial(unpacker.gunzip, stream), unpacker, names, member, depth + 1)
        else:
            for name, open_member, its_names in unpacker.unzip(stream):
                inner = f"{member}/{plain(name)}" if member else plain(name)
                nearest = partial(_first_found, its_names, names)
                yield from _scan(open_member, unpacker, nearest, inner, depth + 1)
                if unpacker.is_exhausted:
                    return
    except RecordError as error:
        yield _placed(error, error.origin._replace(member=member))


def _entries(stream: Stream, names: NameFiles) -> Iterator[Entry]:
    if wthor.has_header(stream.head):
        return wthor.read(stream, names)
    text = Text(decode(stream, detect_encoding(stream.head)))
    head = text.peek(_HEAD)
    if signature := _SIGNATURE.search(head):
        module = signature.lastgroup
    elif len(_CONTROL_CHARACTER.findall(head)) > 2 + len(head) // 100:
        raise RecordError("this is a binary file of an unknown kind, not a game record")
    else:
        from outflank.records import table

        if layout := table.find_layout(head):
            return table.read(text, layout)
        module = "transcript"
    entries: Iterator[Entry] = import_module(f"outflank.records.{module}").read(text)
    return entries


def _parse(entries: Iterator[Entry], member: str) -> Iterator[Record | RecordError]:
    for number, (line, parse) in enumerate(entries, 1):
        origin = Origin(number, line, member)
        try:
            record = parse()
        except InputError as error:
            yield _placed(error, origin)
        else:
            record.origin = origin
            yield record


def _placed(error: InputError, origin: Origin) -> RecordError:
    if isinstance(error, RecordError):
        placed = type(error)(error.cause, origin)
        placed.__cause__ = error.__cause__
    else:
        placed = RecordError(str(error), origin)
        placed.__cause__ = error
    return placed
