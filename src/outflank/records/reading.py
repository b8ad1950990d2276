"""The one way in for games, whatever their format."""

import io
import os
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import IO, TypeAlias

from outflank.records.errors import RecordError
from outflank.records.record import Record

ErrorHandler: TypeAlias = Callable[[RecordError], object]


def read_records(
    source: str | os.PathLike[str] | IO[bytes], *, on_error: ErrorHandler | None = None
) -> Iterator[Record]:
    """The games in a file, given by its path or open in binary mode, in any known format.

    A bad game raises `RecordError`. With `on_error`, the error is passed to that instead and the
    rest are read. A file that cannot be opened raises `OSError` when the first game is asked for.
    """
    from outflank.records.detection import scan

    if isinstance(source, io.TextIOBase):
        raise TypeError("open the file in binary mode, or give its text to parse_records")
    if isinstance(source, str | os.PathLike):
        with Path(source).open("rb") as file:
            yield from _handle(scan(file, Path(source)), on_error)
    else:
        yield from _handle(scan(source), on_error)


def parse_records(
    content: str | bytes, *, on_error: ErrorHandler | None = None
) -> Iterator[Record]:
    """The games in some text, or in the bytes of a file. Otherwise like `read_records`."""
    data = content.encode(errors="replace") if isinstance(content, str) else content
    return read_records(io.BytesIO(data), on_error=on_error)


def _handle(
    items: Iterator[Record | RecordError], on_error: ErrorHandler | None
) -> Iterator[Record]:
    for item in items:
        if isinstance(item, Record):
            yield item
        elif on_error is None:
            raise item
        else:
            on_error(item)
