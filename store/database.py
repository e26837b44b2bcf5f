"""Opening the database, with one clear sentence for each way in which that can fail."""

import os
import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress

import duckdb
from duckdb import DuckDBPyConnection as Connection

from scorepad.schemas.errors import ScorepadError
from scorepad.schemas.margins import FEWEST_DEALS, MARGIN_ERRORS
from scorepad.store import in_progress, migrations
from scorepad.store.sql_files import sql_file

_STORAGE_VERSION = "v1.4.0"
"""DuckDB's own format for a new file: one that every version which we allow can open."""
_CONFIG: dict[str, str | bool | int | float | list[str]] = {
    "autoinstall_known_extensions": False,
    "autoload_known_extensions": False,
    "python_enable_replacements": False,
    "temp_directory": "",
}
_DAMAGE = (
    duckdb.IOException,
    duckdb.SerializationException,
    duckdb.InternalException,
    duckdb.FatalException,
    duckdb.TransactionException,
)


def _connect() -> Connection:
    return _prepared(duckdb.connect(config=_CONFIG))


def _prepared(connection: Connection, may_configure: bool = True) -> Connection:
    if may_configure:
        connection.execute("set enable_progress_bar = false")
    macros = sql_file("macros").format(FEWEST_DEALS=FEWEST_DEALS, MARGIN_ERRORS=MARGIN_ERRORS)
    return connection.execute(macros)


def in_memory() -> Connection:
    """An empty database, for questions over files."""
    connection = _connect()
    migrations.create(connection)
    return connection


@contextmanager
def reopened(connection: Connection) -> Iterator[Connection]:
    """A new connection to the same database, which has none of the other's temporary tables."""
    with connection.cursor() as fresh:
        yield _prepared(fresh, may_configure=not is_sealed(fresh))


def is_sealed(connection: Connection) -> bool:
    """Whether a user's own SQL has run, after which no setting can be changed."""
    return connection.execute("select current_setting('lock_configuration')").fetchall()[0][0]


@contextmanager
def opened(path: str, write: bool = False, dry_run: bool = False) -> Iterator[Connection]:
    """An existing database. One from an older version is upgraded first.

    A copy in memory is upgraded instead for a dry run, and where the file is only to be read and
    may not be written.
    """
    _check_file(path)
    with _attached(path, path, write) as connection:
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
    with opened(path, write=True):
        pass
    with opened(path) as connection:
        yield connection


@contextmanager
def opened_or_made(path: str, dry_run: bool = False) -> Iterator[Connection]:
    """For writing. A new database is built aside, and takes its name only when it is whole."""
    if os.path.exists(path) and (not os.path.isfile(path) or os.path.getsize(path)):
        with opened(path, write=True, dry_run=dry_run) as connection:
            yield connection
        return
    target = os.path.realpath(path)
    if not os.path.isdir(os.path.dirname(target)):
        raise ScorepadError(f"{path}: there is no such folder for the database; make it first")
    if dry_run:
        with in_memory() as connection:
            yield connection
        return
    with in_progress.draft_for(target) as draft:
        with _attached(draft, path, write=True) as connection:
            migrations.create(connection)
            yield connection
            connection.execute("checkpoint")
        if os.path.exists(target) and os.path.getsize(target):
            raise ScorepadError(f"{path}: another program made this database meanwhile; try again")
        with suppress(FileNotFoundError):
            os.remove(f"{target}.wal")
        in_progress.publish(draft, target)


def _may_be_written(path: str) -> bool:
    folder = os.path.dirname(os.path.realpath(path))
    return os.access(path, os.W_OK) and os.access(folder, os.W_OK) and "?" not in folder


def _check_file(path: str) -> None:
    if not os.path.exists(path):
        fix = "run 'scorepad import FILE' to start one, or name another with --db"
        raise ScorepadError(f"{path}: there is no database here; {fix}")
    try:
        with open(path, "rb") as file:
            start = file.read(12)
    except OSError as error:
        raise ScorepadError(f"{path}: the database cannot be opened ({error.strerror})") from None
    if start[8:] != b"DUCK":
        raise _not_ours(path)


@contextmanager
def _attached(file: str, shown: str, write: bool) -> Iterator[Connection]:
    # DuckDB takes a "?" for the start of a web address's query, and misplaces its write-ahead log.
    if write and "?" in (folder := os.path.dirname(os.path.realpath(file))):
        cause = f"DuckDB cannot write in a folder with a '?' in its name ({folder})"
        raise ScorepadError(f"{shown}: {cause}; rename it, or name another place with --db")
    # Attached under a name of ours, as the file's own could clash with that of a schema.
    literal = os.path.abspath(file).replace("'", "''")
    mode = "read_write" if write else "read_only"
    if not os.path.exists(file):
        mode += f", storage_version '{_STORAGE_VERSION}'"
    try:
        with _connect() as connection:
            connection.execute(f"attach '{literal}' as book (type duckdb, {mode}); use book")
            yield connection
    except duckdb.Error as error:
        if "is already attached" in str(error):
            cause = "this program has the database open through DuckDB; close that connection"
            raise ScorepadError(f"{shown}: {cause}") from None
        if not is_about_the_file(error):
            raise
        raise _failure(shown, str(error)) from None


def is_about_the_file(error: Exception) -> bool:
    """Rather than about a query. A failed checksum has no class of its own."""
    return isinstance(error, _DAMAGE) or type(error) is duckdb.Error


def _failure(path: str, message: str) -> ScorepadError:
    # DuckDB puts paths in double quotes, and their words say nothing of the cause.
    text = re.sub('"[^"]*"', "", message).lower()
    if any(words in text for words in ("no space left", "quota", "too large", "not enough space")):
        cause = "the disk is full; free some space, and see in 'scorepad log' what was stored"
    elif "could not set lock" in text or "used by another process" in text:
        cause = "the database is locked, in use by another program; try again when that has ended"
    elif "newer version" in text or "version number" in text:
        cause = "the database comes from a newer version of DuckDB; upgrade scorepad to open it"
    elif any(words in text for words in ("permission denied", "read-only file", "not permitted")):
        cause = "the database cannot be written; check its permissions and those of its folder"
    elif "cannot open file" in text:
        cause = f"the database cannot be opened ({message.rpartition(': ')[2]}); check its path"
    else:
        cause = "the database is damaged; restore a copy, or import your files into a new one"
    return ScorepadError(f"{path}: {cause}")


def _version(connection: Connection, path: str) -> int:
    try:
        found = connection.execute("select application, version from stored.format").fetchall()
    except (duckdb.CatalogException, duckdb.BinderException):
        raise _not_ours(path) from None
    application, version = found[0] if found else (None, None)
    if application != migrations.APPLICATION or not isinstance(version, int):
        raise _not_ours(path)
    if version > migrations.VERSION:
        cause = f"the database has format {version}, from a newer version of scorepad"
        raise ScorepadError(f"{path}: {cause}; upgrade to open it")
    return version


def _not_ours(path: str) -> ScorepadError:
    return ScorepadError(f"{path}: this is not a scorepad database; name another with --db")
