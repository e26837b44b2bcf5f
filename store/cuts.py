"""The ways in which `--by` cuts an answer into parts.

Each row of `played` has a `cut`, which holds one value for each of the ways that were asked for. A
question groups and sorts by it first, and gives it as a column. Here it is built and taken apart.
"""

from collections.abc import Iterable, Sequence

from scorepad.schemas.errors import ScorepadError, quoted, suggest

_WEEKDAYS = "['Monday', 'Tuesday', 'Wednesday', 'Thursday', 'Friday', 'Saturday', 'Sunday']"
CUTS = {
    "month": "date_trunc('month', day)",
    "year": "year(day)",
    "weekday": "isodow(day)",
    "stake": "stake",
    "seat": "seat::bigint",
    # Two imports may spell one table's name in two ways.
    "table": 'select min(d."table") from stored.deals as d where d.table_key = chosen.table_key',
    "game": "game",
}
"""For each, SQL over a row of `played`. The parts are sorted by it, with null last."""
_SHOWN = {"month": "strftime(cut.month, '%Y-%m')", "weekday": f"{_WEEKDAYS}[cut.weekday]"}
"""The answer's column, where it is not the value itself."""


def read_cuts(by: str | Iterable[str] | None) -> tuple[str, ...]:
    """The names that a user gave, each once."""
    names = list(by) if isinstance(by, Iterable) and not isinstance(by, str) else [by]
    for name in () if by is None else names:
        if not isinstance(name, str) or name not in CUTS:
            fix = suggest(str(name), CUTS)
            raise ScorepadError(f"--by: an answer cannot be cut by {quoted(str(name))}; {fix}")
    return tuple(dict.fromkeys(name for name in names if name))


def cut_value(by: Sequence[str]) -> str:
    """SQL for `cut`. Where nothing is cut, it is the same for every row."""
    fields = ", ".join(f'"{name}": ({CUTS[name]})' for name in by)
    return f"{{{fields}}}" if by else "0"


def with_cut_columns(question: str, by: Sequence[str]) -> str:
    """The question's SQL, with a column for each of the ways in place of `cut`."""
    columns = [_SHOWN.get(name, f'cut."{name}"') + f' as "{name}"' for name in by]
    return f"select {', '.join([*columns, '* exclude (cut)'])} from ({question}\n)"
