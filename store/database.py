"""Opening the database, with one clear sentence for each way in which that can fail.

Only DuckDB may open the file. On POSIX, closing any other handle to it would drop the lock that
DuckDB holds for this whole process.
"""

import os
import re
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import Any, TypeVar

import duckdb
import pyarrow as pa
from duckdb import DuckDBPyConnection as Connection

from scorepad import writing
from scorepad.games.open_face.rules import ROYALTY_KEYS, OpenFaceRules
from scorepad.schemas import results
from scorepad.schemas.errors import ScorepadError
from scorepad.schemas.margins import FEWEST_DEALS, MARGIN_ERRORS
from scorepad.store import locks, migrations
from scorepad.store.sql_files import needed_by, sql_file

_T = TypeVar("_T")
Tell = Callable[[str], None]
"""Is given a sentence for the user when a call has to wait."""
SECONDS_TO_WAIT = 10.0
"""For another program to close the database. They start again whenever it is written to."""
_LOCKED = "the database is locked, in use by another program; try again when that has ended"
_SECONDS_BETWEEN_TRIES = 0.05
_MOST_BYTES_OF_A_MARK = 128
"""A checkpoint marks its start in a log of about 100 bytes. A log with a change in it is longer."""
_NOT_OURS = "this is not a scorepad database; name another with --db"
_STORAGE_VERSION = "v1.4.0"
"""DuckDB's own format for a new file: one that every version which we allow can open."""
_CONFIG: dict[str, str | bool | int | float | list[str]] = {
    "autoinstall_known_extensions": False,
    "autoload_known_extensions": False,
    "python_enable_replacements": False,
    "temp_directory": "",
}
_MACROS = re.findall(r"^(create .*? macro (\w+).*?;)", sql_file("macros"), re.MULTILINE | re.DOTALL)
_ROYALTIES = " ".join(f"{key}={OpenFaceRules().text(key)}" for key in ROYALTY_KEYS)
_IN_MACROS = {"FEWEST_DEALS": FEWEST_DEALS, "MARGIN_ERRORS": MARGIN_ERRORS, "ROYALTIES": _ROYALTIES}
_DAMAGE = (
    duckdb.IOException,
    duckdb.SerializationException,
    duckdb.InternalException,
    duckdb.FatalException,
    duckdb.TransactionException,
)


def rows(connection: Connection, query: str, *parameters: object) -> list[Any]:
    return connection.execute(query, parameters).fetchall()


def value(connection: Connection, query: str, *parameters: object) -> Any:
    """The answer to a query that gives one cell."""
    return rows(connection, query, *parameters)[0][0]


def has_rows(connection: Connection, *tables: str) -> bool:
    """Whether any of these has a row. Each is what may follow `from` in a query."""
    return any(rows(connection, f"select 1 from {table} limit 1") for table in tables)


def insert(connection: Connection, table: str, new: Sequence[Sequence[object]]) -> None:
    """Add Python rows to a table at once. They go as text, which DuckDB reads exactly."""
    if new:
        schema = pa.schema({f"column{place}": pa.string() for place in range(len(new[0]))})
        records = (dict(zip(schema.names, row, strict=True)) for row in new)
        connection.register("new_rows", results.from_rows(schema, records))
        connection.execute(f"insert into {table} from new_rows")


def is_sealed(connection: Connection) -> bool:
    """Whether a user's own SQL has run, after which no setting can be changed."""
    return bool(value(connection, "select current_setting('lock_configuration')"))


def define_macros(connection: Connection, query: str) -> None:
    """Define those of macros.sql that a query needs."""
    for macro in needed_by(query, _MACROS):
        connection.execute(macro.format(**_IN_MACROS))


def _quiet(connection: Connection) -> Connection:
    if not is_sealed(connection):
        connection.execute("set enable_progress_bar = false")
    return connection


def in_memory() -> Connection:
    """An empty database, for questions over files. It is asked through `reopened`."""
    connection = duckdb.connect(config=_CONFIG)
    migrations.create(connection)
    return connection


@contextmanager
def reopened(connection: Connection) -> Iterator[Connection]:
    """A new connection to the same database, which has none of the other's temporary tables."""
    with connection.cursor() as fresh:
        yield _quiet(fresh)


def change_or_create(path: str, work: Callable[[Connection], _T], dry_run: bool, tell: Tell) -> _T:
    """Do some work in a database. A new one is built aside, and takes its name when it is whole.

    If another program makes it meanwhile, the work is done again in that one.
    """
    if not _is_taken(path):
        target = os.path.realpath(path)
        if not os.path.isdir(os.path.dirname(target)):
            raise ScorepadError(f"{path}: there is no such folder for the database; make it first")
        if dry_run:
            with in_memory() as connection:
                return work(_quiet(connection))
        with writing.draft_for(target) as draft:
            with _attached(draft, path, write=True, tell=tell) as connection:
                migrations.create(connection)
                done = work(connection)
                connection.execute("checkpoint")
            with locks.held(target, SECONDS_TO_WAIT, f"{path}: {_LOCKED}"):
                if not _is_taken(target):
                    with suppress(FileNotFoundError):
                        os.remove(_log_of(target))
                    writing.publish(draft, target)
                    return done
    with opened(path, write=True, dry_run=dry_run, tell=tell) as connection:
        return work(connection)


def _is_taken(path: str) -> bool:
    """An empty file, as a program makes for a temporary name, counts as none."""
    return os.path.exists(path) and (not os.path.isfile(path) or os.path.getsize(path) > 0)


@contextmanager
def opened(
    path: str, write: bool = False, dry_run: bool = False, tell: Tell = lambda text: None
) -> Iterator[Connection]:
    """An existing database. One from an older version is upgraded first.

    A copy in memory is upgraded instead for a dry run, and where the file is only to be read and
    may not be written.
    """
    if not os.path.exists(path):
        fix = "run 'scorepad import FILE' to start one, or name another with --db"
        raise ScorepadError(f"{path}: there is no database here; {fix}")
    if not os.path.isfile(path):
        raise ScorepadError(f"{path}: {_NOT_OURS}")
    if os.path.exists(_log_of(path)):
        _take_in_the_log(path, tell)
    with _attached(path, path, write, tell) as connection:
        version = _version(connection, path)
        is_old = version < migrations.VERSION
        is_copied = is_old and (dry_run or not (write or _may_be_written(path)))
        if is_copied:
            connection.execute("copy from database book to memory; use memory; detach book")
        if is_old and (write or is_copied):
            migrations.upgrade(connection, version)
        if write or is_copied or not is_old:
            yield connection
            return
    with opened(path, write=True, tell=tell):
        pass
    with opened(path, tell=tell) as connection:
        yield connection


def _may_be_written(path: str) -> bool:
    folder = os.path.dirname(os.path.realpath(path))
    return os.access(path, os.W_OK) and os.access(folder, os.W_OK) and "?" not in folder


def _log_of(path: str) -> str:
    return f"{os.path.realpath(path)}.wal"


def _take_in_the_log(path: str, tell: Tell) -> None:
    """Move a write-ahead log into the file, so that a copy of the file alone is whole.

    We put no change in one, but an older release or another program may have, and crashed. DuckDB
    would also apply it to a copy that was restored since, which only the files' times give away.
    """
    log = _log_of(path)
    # While the file is open here, nobody is writing either of the two.
    with _attached(path, path, write=False, tell=tell) as connection:
        _version(connection, path)
        if not os.path.exists(log):
            return
        has_changes = os.path.getsize(log) > _MOST_BYTES_OF_A_MARK
        if has_changes and _last_changed(path) > _last_changed(log):
            cause = f"the database is newer than {os.path.basename(log)}, which a crash left"
            fix = "if you restored a copy, delete that file; if not, 'touch' it to keep its changes"
            raise ScorepadError(f"{path}: {cause}; {fix}")
    if _may_be_written(path):
        with _attached(path, path, write=True, tell=tell, with_log=True) as connection:
            connection.execute("checkpoint")
            # With nothing to move, DuckDB leaves the mark, and every reader would come here.
            with suppress(OSError):
                if os.path.getsize(log) <= _MOST_BYTES_OF_A_MARK:
                    os.remove(log)


def _last_changed(path: str) -> int:
    """A copy may keep the time of its contents, but not the time at which it took its place."""
    status = os.stat(path)
    return max(status.st_mtime_ns, status.st_ctime_ns)


@contextmanager
def _attached(
    file: str, shown: str, write: bool, tell: Tell, with_log: bool = False
) -> Iterator[Connection]:
    """Any DuckDB file, which errors call `shown`.

    Without a write-ahead log, a change reaches the file at a checkpoint, whole or not at all. So
    the file alone is always the whole database.
    """
    file = os.path.realpath(file)
    # DuckDB takes a "?" for the start of a web address's query, and misplaces its write-ahead log.
    if write and "?" in (folder := os.path.dirname(file)):
        cause = f"DuckDB cannot write in a folder with a '?' in its name ({folder})"
        raise ScorepadError(f"{shown}: {cause}; rename it, or name another place with --db")
    mode = "read_write" if write else "read_only"
    if write and not with_log:
        mode += ", recovery_mode 'no_wal_writes'"
    if not os.path.exists(file):
        mode += f", storage_version '{_STORAGE_VERSION}'"
    waiting = f"{shown}: another program is using the database; waiting for it..."
    try:
        with _quiet(duckdb.connect(config=_CONFIG)) as connection:
            _attach_in_turn(connection, file, mode, lambda: tell(waiting))
            yield connection
    except duckdb.Error as error:
        if "is already attached" in str(error):
            cause = "this program has the database open through DuckDB; close that connection"
            raise ScorepadError(f"{shown}: {cause}") from None
        if not is_about_the_file(error):
            raise
        raise ScorepadError(f"{shown}: {_cause(error, file)}") from None


def _attach_in_turn(
    connection: Connection, file: str, mode: str, on_wait: Callable[[], None]
) -> None:
    """DuckDB lets in one writer or many readers, but does not wait for its lock."""
    literal = file.replace("'", "''")
    last_written, deadline = None, 0.0
    while True:
        try:
            # Attached under a name of ours, as the file's own could clash with that of a schema.
            connection.execute(f"attach '{literal}' as book (type duckdb, {mode}); use book")
            return
        except duckdb.IOException as error:
            if _cause(error, file) != _LOCKED:
                raise
            if last_written is None:
                on_wait()
            if (written := os.path.getmtime(file)) != last_written:
                last_written, deadline = written, time.monotonic() + SECONDS_TO_WAIT
            elif time.monotonic() > deadline:
                raise
        time.sleep(_SECONDS_BETWEEN_TRIES)


def is_about_the_file(error: Exception) -> bool:
    """Rather than about a query. A failed checksum has no class of its own."""
    return isinstance(error, _DAMAGE) or type(error) is duckdb.Error


def _cause(error: Exception, file: str) -> str:
    """What is wrong with the file, and the fix."""
    message, log = str(error), os.path.basename(_log_of(file))
    # DuckDB puts paths in double quotes, and their words say nothing of the cause.
    text = re.sub('"[^"]*"', "", message).lower()
    if any(words in text for words in ("no space left", "quota", "too large", "not enough space")):
        cause = "the disk is full; free some space, and see in 'scorepad log' what was stored"
    elif "could not set lock" in text or "used by another process" in text:
        cause = _LOCKED
    elif "not a valid duckdb database" in text:
        cause = _NOT_OURS
    elif "replaying wal" in text or "wal was created" in text:
        cause = f"{log}, which a crash left, does not fit the database; move that file away"
    elif "newer version" in text or "version number" in text:
        cause = "the database comes from a newer version of DuckDB; upgrade scorepad to open it"
    elif any(words in text for words in ("permission denied", "read-only file", "not permitted")):
        cause = "the database cannot be written or read; check its and its folder's permissions"
    elif "cannot open file" in text:
        cause = f"the database cannot be opened ({message.rpartition(': ')[2]}); check its path"
    else:
        cause = "the database is damaged; restore a copy, or import your files into a new one"
    return cause


def _version(connection: Connection, path: str) -> int:
    try:
        found = rows(connection, "select application, version from stored.format")
    except (duckdb.CatalogException, duckdb.BinderException):
        raise ScorepadError(f"{path}: {_NOT_OURS}") from None
    application, version = found[0] if found else (None, None)
    if application != migrations.APPLICATION or not isinstance(version, int):
        raise ScorepadError(f"{path}: {_NOT_OURS}")
    if version > migrations.VERSION:
        cause = f"the database has format {version}, from a newer version of scorepad"
        raise ScorepadError(f"{path}: {cause}; upgrade to open it")
    return version
