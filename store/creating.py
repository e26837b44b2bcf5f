"""The first import: a new database is built aside, and takes its name only when it is whole."""

import os
from collections.abc import Callable
from contextlib import suppress
from typing import TypeVar

from duckdb import DuckDBPyConnection as Connection

from scorepad import writing
from scorepad.schemas.errors import ScorepadError
from scorepad.store import database, locks, migrations

_T = TypeVar("_T")


def change_or_create(
    path: str, work: Callable[[Connection], _T], dry_run: bool, tell: database.Tell
) -> _T:
    """Do some work in a database, which is made if there is none.

    If another program makes it meanwhile, the work is done again in that one.
    """
    if not _is_taken(path):
        target = os.path.realpath(path)
        if not os.path.isdir(os.path.dirname(target)):
            raise ScorepadError(f"{path}: there is no such folder for the database; make it first")
        if dry_run:
            with database.in_memory() as connection:
                return work(connection)
        with writing.draft_for(target) as draft:
            with database.attached(draft, path, write=True, tell=tell) as connection:
                migrations.create(connection)
                done = work(connection)
                connection.execute("checkpoint")
            with locks.held(target, database.SECONDS_TO_WAIT, f"{path}: {database.LOCKED}"):
                if not _is_taken(target):
                    with suppress(FileNotFoundError):
                        os.remove(f"{target}.wal")
                    writing.publish(draft, target)
                    return done
    with database.opened(path, write=True, dry_run=dry_run, tell=tell) as connection:
        return work(connection)


def _is_taken(path: str) -> bool:
    """An empty file, as a program makes for a temporary name, counts as none."""
    return os.path.exists(path) and (not os.path.isfile(path) or os.path.getsize(path) > 0)
