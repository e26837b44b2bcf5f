"""Which file is the database. Knowing that does not need DuckDB to be loaded."""

import os

DEFAULT_PATH = "scorepad.duckdb"


def database_path(chosen: str | None) -> str:
    return chosen or os.environ.get("SCOREPAD_DB") or DEFAULT_PATH
