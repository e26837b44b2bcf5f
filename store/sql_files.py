"""The SQL that ships with the package."""

import os
import re
from collections.abc import Sequence
from itertools import takewhile

_FOLDER = os.path.dirname(__file__)
QUESTIONS = (
    "leaderboard",
    "head-to-head",
    "rows",
    "hands",
    "betting",
    "sessions",
    "records",
    "open-face",
    "risk",
    "starts",
)


def sql_file(name: str) -> str:
    """The text of a file below this folder, named without its suffix."""
    with open(os.path.join(_FOLDER, f"{name}.sql"), encoding="utf-8") as file:
        return file.read()


def needed_by(query: str, definitions: Sequence[tuple[str, str]]) -> list[str]:
    """Of some definitions, each a text and a name, the texts that a query draws on.

    One may draw on those before it. On a night's deals, DuckDB takes longer to read and plan SQL
    than to run it, so it is given no others.
    """
    needed: list[str] = []
    for text, name in reversed(definitions):
        if re.search(rf"\b{name}\b", " ".join([*needed, query])):
            needed.insert(0, text)
    return needed


def about(question: str) -> str:
    """A question's first line says what it answers."""
    return sql_file(f"questions/{question}").partition("\n")[0].removeprefix("-- ")


def legend(question: str) -> str:
    """The comment lines right after the first say how to read the answer."""
    lines = sql_file(f"questions/{question}").splitlines()[1:]
    return "\n".join(line[3:] for line in takewhile(lambda line: line.startswith("-- "), lines))
