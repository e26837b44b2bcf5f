from pathlib import Path

import pytest

from tests.store import season

_FIRST_IMPORTS = {}


@pytest.fixture(scope="session")
def chosen():
    """The seeded season, seen through some filters."""
    with season.holding(season.SEASON) as selection:
        yield selection


@pytest.fixture
def start(write, run):
    """Write some files, or one text as night.txt, and start the database with them.

    Many tests start alike, so each such import is run once and its database is copied.
    """

    def start(files, *options):
        files = {"night.txt": files} if isinstance(files, str) else files
        names = [write(text, name) for name, text in files.items()]
        key, database = (*files.items(), *options), Path("scorepad.duckdb")
        if key not in _FIRST_IMPORTS:
            run("import", *names, *options, status=int("--skip-bad" in options))
            _FIRST_IMPORTS[key] = database.read_bytes()
        database.write_bytes(_FIRST_IMPORTS[key])

    return start
