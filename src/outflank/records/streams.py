"""Bytes as they arrive, and the files inside gzip and zip."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache, partial
from pathlib import Path, PurePosixPath
from typing import TypeAlias

from outflank.records.errors import RecordError

CHUNK = 1 << 16
# Game files shrink to a tenth or so. Whatever swells far more was made to exhaust its reader.
FREELY_UNPACKED = 32 << 20
MAX_EXPANSION = 100
MAX_MEMBERS = 100_000  # A zip's index is held in memory.
_ZIP_INDEX_ENTRY = b"PK\x01\x02"

# WTHOR keeps the names of its players and tournaments in files beside the games.
NAME_FILE_SUFFIXES = (".jou", ".trn")
_MAX_NAME_FILE = 2 << 20
NameFiles: TypeAlias = Callable[[str], bytes]  # From a suffix to the content, or to nothing.


class Stream:
    """Bytes that are read once, with a look at the first of them."""

    def __init__(self, read: Callable[[int], bytes]) -> None:
        self._read = read
        self.size = 0  # So far.
        self.head = b""
        while len(self.head) < 512 and (more := self._read_on(CHUNK)):
            self.head += more
        self._unread = self.head

    def read(self, size: int) -> bytes:
        """`size` bytes, or fewer only at the end."""
        data, self._unread = self._unread[:size], self._unread[size:]
        while len(data) < size and (more := self._read_on(size - len(data))):
            data += more
        return data

    def __iter__(self) -> Iterator[bytes]:
        yield self._unread
        yield from iter(partial(self._read_on, CHUNK), b"")

    def _read_on(self, size: int) -> bytes:
        data = self._read(size)
        self.size += len(data)
        return data


class Unpacker:
    """Opens the archives within one source, and limits what they expand to in all."""

    def __init__(self, source: Stream) -> None:
        self._source = source
        self._unpacked = 0

    @property
    def is_exhausted(self) -> bool:
        return self._unpacked > max(FREELY_UNPACKED, MAX_EXPANSION * self._source.size)

    def gunzip(self, stream: Stream) -> Stream:
        import gzip

        file = gzip.GzipFile(fileobj=stream, mode="rb")  # type: ignore[call-overload]
        return self._metered(file.read1)

    def unzip(self, stream: Stream) -> Iterator[tuple[str, Callable[[], Stream], NameFiles]]:
        """Each file of games: its name, a call that opens it, and its WTHOR name files."""
        import tempfile
        import zipfile

        # A zip's index is at its end, and a pipe cannot seek.
        with tempfile.SpooledTemporaryFile(16 * CHUNK) as copy:
            members, carried = 0, b""
            for chunk in stream:
                copy.write(chunk)
                searched = carried + chunk
                members += searched.count(_ZIP_INDEX_ENTRY)
                carried = searched[1 - len(_ZIP_INDEX_ENTRY) :]  # One may span two chunks.
                if members > MAX_MEMBERS:
                    raise RecordError(f"the archive has more than the limit of {MAX_MEMBERS} files")
            with _reporting_damage():
                archive = zipfile.ZipFile(copy)
            files = [info for info in archive.infolist() if not is_clutter(info.filename)]
            by_suffix = {_suffix(info.filename): info for info in files}

            def open_member(info: zipfile.ZipInfo) -> Stream:
                with _reporting_damage():
                    # The zipfile module puts no bound on what other methods expand to at once.
                    if info.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                        raise RecordError("this kind of zip compression is not read: unpack it")
                    if info.flag_bits & 1:
                        raise RecordError("the archive has a password: unpack it first")
                    return self._metered(archive.open(info).read)

            @cache
            def read_names(suffix: str) -> bytes:
                member = by_suffix.get(suffix)
                return open_member(member).read(_MAX_NAME_FILE) if member else b""

            for info in files:
                if _suffix(info.filename) not in NAME_FILE_SUFFIXES:
                    yield info.filename, partial(open_member, info), read_names

    def _metered(self, read: Callable[[int], bytes]) -> Stream:
        def read_within_limit(size: int) -> bytes:
            with _reporting_damage():
                data = read(size)
            self._unpacked += len(data)
            if self.is_exhausted:
                raise RecordError(
                    f"the archive expands past the limit of {MAX_EXPANSION} times its size: "
                    "unpack it first"
                )
            return data

        return Stream(read_within_limit)


def name_file_beside(path: Path | None, suffix: str) -> bytes:
    """The content of the WTHOR name file in the same folder, in whatever letter case."""
    if path is not None:
        any_case = "".join(f"[{letter}{letter.upper()}]" for letter in suffix[1:])
        for candidate in sorted(path.parent.glob(f"[Ww][Tt][Hh]*.{any_case}")):
            if candidate.is_file():
                with candidate.open("rb") as file:
                    return file.read(_MAX_NAME_FILE)
    return b""


def _suffix(name: str) -> str:
    return PurePosixPath(name).suffix.lower()


def is_clutter(name: str) -> bool:
    """Whether a zip member is a folder, or one of the files that desktops leave in folders."""
    base = name.rpartition("/")[2].lower()
    return not base or base.startswith(".") or base in ("thumbs.db", "desktop.ini")


@contextmanager
def _reporting_damage() -> Iterator[None]:
    import struct
    import zipfile
    import zlib

    damage = (zipfile.BadZipFile, zlib.error, struct.error, EOFError, NotImplementedError)
    try:
        yield
    except RecordError:
        raise
    except (*damage, OSError, OverflowError, ValueError) as error:
        raise RecordError("the archive is damaged or cut short") from error
