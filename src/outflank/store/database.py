"""Opening an SQLite file safely, and bringing its schema up to date."""

import os
import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path
from typing import TypeAlias

from outflank.rules import InputError

APPLICATION_ID = int.from_bytes(b"Oflk")
# Otherwise each page costs a system call, and the archive is read hundreds of pages at a time.
_MAP_THE_FILE = f"PRAGMA mmap_size = {1 << 30}"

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


def open_database(path: Path, migrations: Sequence[Migration]) -> sqlite3.Connection:
    """A connection on which each statement commits by itself.

    A file that is damaged, newer or another program's raises `StoreError` and is not touched.
    """
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    with reporting(path):
        if path.exists():
            _inspect(path, len(migrations))
        else:
            path.touch(mode=0o600)  # It will hold the tokens of invitations.
        connection = sqlite3.connect(path, isolation_level=None, check_same_thread=False)
        try:
            connection.row_factory = sqlite3.Row
            connection.execute("PRAGMA journal_mode = WAL")
            # A commit then outlives the process at once, without waiting for the disk.
            connection.execute("PRAGMA synchronous = NORMAL")
            connection.execute(_MAP_THE_FILE)
            _migrate(connection, migrations)
        except BaseException:
            connection.close()
            raise
    return connection


@contextmanager
def reporting(path: Path) -> Iterator[None]:
    """Turns SQLite's errors into `StoreError`."""
    try:
        yield
    except sqlite3.OperationalError as error:
        raise StoreError(f"{path}: {error}") from error
    except sqlite3.DatabaseError as error:
        raise _refusal(path, f"is damaged ({error})") from error


def _refusal(path: Path, fault: str) -> StoreError:
    return StoreError(
        f"{path} {fault}. It has been left as it is: move it away, or set OUTFLANK_HOME to "
        "another folder, to start afresh"
    )


def _inspect(path: Path, latest: int) -> None:
    with closing(sqlite3.connect(f"{path.absolute().as_uri()}?mode=ro", uri=True)) as reader:
        reader.execute(_MAP_THE_FILE)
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


def _migrate(connection: sqlite3.Connection, migrations: Sequence[Migration]) -> None:
    if connection.execute("PRAGMA user_version").fetchone()[0] == len(migrations):
        return  # Without waiting for a long import in another process.
    with connection:  # All or nothing, and one process at a time.
        connection.execute("BEGIN IMMEDIATE")
        (version,) = connection.execute("PRAGMA user_version").fetchone()
        for number, migration in enumerate(migrations[version:], version + 1):
            for statement in migration:
                connection.execute(statement)
            connection.execute(f"PRAGMA user_version = {number}")
            connection.execute(f"PRAGMA application_id = {APPLICATION_ID}")
