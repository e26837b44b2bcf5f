"""The SQL that ships with the package."""

import os
from itertools import takewhile

from scorepad.schemas.errors import ScorepadError, quoted, suggest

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


def check_question(question: str) -> None:
    if question not in QUESTIONS:
        name = str(question)
        raise ScorepadError(f"there is no question {quoted(name)}; {suggest(name, QUESTIONS)}")


def about(question: str) -> str:
    """A question's first line says what it answers."""
    return sql_file(f"questions/{question}").partition("\n")[0].removeprefix("-- ")


def legend(question: str) -> str:
    """The comment lines right after the first say how to read the answer."""
    lines = sql_file(f"questions/{question}").splitlines()[1:]
    return "\n".join(line[3:] for line in takewhile(lambda line: line.startswith("-- "), lines))
