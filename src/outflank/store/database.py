"""Opening an SQLite file safely, and bringing its schema up to date."""

import os
import sqlite3
import time
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import TypeAlias
from urllib.parse import quote

from outflank.rules import InputError

APPLICATION_ID = int.from_bytes(b"Oflk")
PATIENCE = 10  # Seconds to wait for another process's write, which takes well under one.
_CAUSES = {
    sqlite3.SQLITE_BUSY: "another program has it locked",
    sqlite3.SQLITE_FULL: "the disk is full",
    sqlite3.SQLITE_IOERR: "the disk is full, or has failed",  # With no room even for the log.
    sqlite3.SQLITE_READONLY: "it or its folder is read-only",
}

# The statements that take a schema from one version to the next. A file's version is the number
# of migrations that it has had, so a released one is never edited: another is appended.
Migration: TypeAlias = Sequence[str]


class StoreError(InputError):
    """A database that cannot be read or written. The message names the file and the cause."""


def data_folder() -> Path:
    """Where Outflank keeps its files: `OUTFLANK_HOME`, or the platform's usual place."""
    if home := os.environ.get("OUTFLANK_HOME"):
        return Path(home).expanduser()
    from platformdirs import user_data_path

    return user_data_path("outflank", appauthor=False)


def open_database(
    path: Path, migrations: Sequence[Migration], *, or_read_only: bool = False
) -> sqlite3.Connection:
    """A connection on which each statement commits by itself.

    A file that is damaged, newer or another program's raises `StoreError` and is not touched.
    So does one that cannot be written, unless `or_read_only` is set.
    """
    with reporting(path):
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        if not path.exists():
            path.touch(mode=0o600)  # It will hold the tokens of invitations.
        with closing(_connect(path, read_only=True)) as reader:
            version = _inspect(reader, path, len(migrations))
        if not _is_writable(path):
            if or_read_only and version == len(migrations):
                return _connect(path, read_only=True)
            raise _unwritable(path, _CAUSES[sqlite3.SQLITE_READONLY])
        connection = _connect(path, read_only=False)
        try:
            _keep_a_log(connection)
            if version < len(migrations):
                _migrate(connection, migrations)
            # A commit then outlives the process at once, without waiting for the disk.
            connection.execute("PRAGMA synchronous = NORMAL")
        except BaseException:
            connection.close()
            raise
    return connection


@contextmanager
def reporting(path: Path) -> Iterator[None]:
    """Turns the errors of SQLite and of the system into `StoreError`."""
    try:
        yield
    except OSError as error:
        cause = f"{error.filename} is a file" if isinstance(error, FileExistsError) else None
        raise _unwritable(path, cause or error.strerror or str(error)) from error
    except sqlite3.OperationalError as error:
        cause = _CAUSES.get(error.sqlite_errorcode & 0xFF)
        raise _unwritable(path, cause) if cause else StoreError(f"{path}: {error}") from error
    except sqlite3.DatabaseError as error:
        raise _refusal(path, f"is damaged ({error})") from error


def _unwritable(path: Path, cause: str) -> StoreError:
    return StoreError(
        f"{path} cannot be written: {cause}. To keep Outflank's data elsewhere, set OUTFLANK_HOME"
    )


def _refusal(path: Path, fault: str) -> StoreError:
    return StoreError(
        f"{path} {fault}. It has been left as it is: move it away, or set OUTFLANK_HOME to "
        "another folder, to start afresh"
    )


def read_only_stamp(path: Path) -> tuple[int, int, bool] | None:
    """What changes when the owner of a read-only file writes to it. None for any other file.

    SQLite cannot tell: without the right to write, a reader cannot join in its log.
    """
    with suppress(OSError):
        if not _is_writable(path):
            status = path.stat()
            return status.st_mtime_ns, status.st_size, Path(f"{path}-wal").exists()
    return None


def _is_writable(path: Path) -> bool:
    return os.access(path, os.W_OK) and os.access(path.parent, os.W_OK)


def _connect(path: Path, *, read_only: bool) -> sqlite3.Connection:
    # Unlike `Path.as_uri`, this names no host, which SQLite would refuse in a Windows share.
    uri = "file:///" + quote(os.fsencode(path.absolute().as_posix().removeprefix("/")))
    if read_only:
        # Even a reader makes a log beside the file. Where there is none, nobody is writing now.
        is_sealed = not (_is_writable(path) or Path(f"{path}-wal").exists())
        uri += "?immutable=1" if is_sealed else "?mode=ro"
    connection = sqlite3.connect(
        uri, timeout=PATIENCE, uri=True, isolation_level=None, check_same_thread=False
    )
    connection.row_factory = sqlite3.Row
    # Otherwise each page costs a system call, and the archive is read hundreds at a time.
    connection.execute(f"PRAGMA mmap_size = {1 << 30}")
    return connection


def _inspect(reader: sqlite3.Connection, path: Path, latest: int) -> int:
    """The schema's version, if the file is sound and ours."""
    application, version, tables = reader.execute(
        "SELECT *, (SELECT count(*) FROM sqlite_master) "
        "FROM pragma_application_id, pragma_user_version"
    ).fetchone()
    if application != APPLICATION_ID and (application or version or tables):
        raise _refusal(path, "is another program's database")
    if version > latest:
        raise _refusal(
            path, f"is from a newer Outflank (schema {version}; this one reads up to {latest})"
        )
    (verdict,) = reader.execute("PRAGMA quick_check(1)").fetchone()
    if verdict != "ok":
        raise _refusal(path, f"is damaged ({verdict.splitlines()[-1]})")
    return int(version)


def _keep_a_log(connection: sqlite3.Connection) -> None:
    """Of two processes that switch a new file to WAL mode at once, SQLite fails one outright."""
    deadline = time.monotonic() + PATIENCE
    while True:
        try:
            connection.execute("PRAGMA journal_mode = WAL")
            return
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode & 0xFF != sqlite3.SQLITE_BUSY or time.monotonic() > deadline:
                raise
        time.sleep(0.01)


def _migrate(connection: sqlite3.Connection, migrations: Sequence[Migration]) -> None:
    with connection:  # All or nothing, and one process at a time.
        connection.execute("BEGIN IMMEDIATE")
        (version,) = connection.execute("PRAGMA user_version").fetchone()
        for number, migration in enumerate(migrations[version:], version + 1):
            for statement in migration:
                connection.execute(statement)
            connection.execute(f"PRAGMA user_version = {number}")
            connection.execute(f"PRAGMA application_id = {APPLICATION_ID}")
