"""The database that `pay`, `merge`, `remove` or `undo` changes."""

from contextlib import AbstractContextManager

from duckdb import DuckDBPyConnection as Connection

from scorepad.cli.output import terminal
from scorepad.store import database
from scorepad.store.location import database_path


def to_change(db: str | None, dry_run: bool) -> AbstractContextManager[Connection]:
    """`db` is the choice of `--db`. If the command has to wait its turn, it says so."""
    return database.opened(database_path(db), write=True, dry_run=dry_run, tell=terminal.complain)
