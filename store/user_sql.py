"""Runs a user's own query over the views."""

import duckdb
import pyarrow as pa
from duckdb import DuckDBPyConnection as Connection

from scorepad.schemas.errors import ScorepadError, listed
from scorepad.store.database import define_macros, is_about_the_file, is_sealed
from scorepad.store.sql_files import sql_file

VIEWS = ("deals", "seats", "pairs", "pots", "actions", "flows", "payments", "notices")


def run_sql(connection: Connection, query: str) -> pa.Table:
    """A user's query, which can neither write nor reach any file. The connection stays locked."""
    define_macros(connection, sql_file("views") + query)
    connection.execute(sql_file("views"))
    # Without external access DuckDB still lets a statement write to the attached file and its log.
    # With no file system, it reads the database through the handle that it has, and opens nothing.
    if not is_sealed(connection):
        connection.execute("""
            set enable_external_access = false;
            set disabled_filesystems = 'LocalFileSystem';
            set lock_configuration = true
        """)
    views = f"The views are {listed(VIEWS)}; 'describe seats' lists a view's columns."
    try:
        kinds = [statement.type.name for statement in connection.extract_statements(query)]
        # DuckDB makes a pivot into temporary types and then a select.
        is_pivot = "pivot" in query.lower() and (
            kinds == ["MULTI"] or (set(kinds[:-1]) == {"CREATE"} and kinds[-1] == "SELECT")
        )
        if not is_pivot and kinds not in (["SELECT"], ["EXPLAIN"]):
            raise ScorepadError(f"sql runs one query, and only one that reads.\n{views}")
        # A statement's kind does not show all: `explain analyze` runs whatever it explains.
        connection.execute("begin transaction read only")
        answer = connection.sql(query)
        if answer is None:
            raise ScorepadError(f"sql runs only a query that reads.\n{views}")
        return answer.to_arrow_table()
    except duckdb.TransactionException:
        raise ScorepadError(f"sql runs only a query that reads.\n{views}") from None
    except (duckdb.Error, UnicodeError, TypeError) as error:
        if is_about_the_file(error) and "database file" in str(error):
            raise
        raise ScorepadError(f"{error}\n{views}") from None
