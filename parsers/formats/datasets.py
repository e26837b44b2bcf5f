"""Dataset folders, as pyarrow, DuckDB and Spark write them: many files that are one table."""

import os
import re
from collections.abc import Iterable
from urllib.parse import unquote

_TABLE = r"\.(csv|tsv|jsonl?|ndjson|parquet|arrow|feather)(\.gz)?"
_PART = re.compile(rf"(part-|data_|[0-9a-f]{{32}}-)(?P<number>\d+)([-.].*)?{_TABLE}", re.I)
_PARTITION = re.compile(r"(\w[\w %-]*)=(.*)")
_NO_VALUE = ("__HIVE_DEFAULT_PARTITION__", "NULL")


def names_in(path: str) -> list[str]:
    """A path's folders and its file. Windows takes both kinds of slash, even in one path."""
    return path.replace(os.path.altsep or os.path.sep, os.path.sep).split(os.path.sep)


def partition_values(path: str) -> dict[str, str]:
    """The columns that the folders above a file give, as `date=2026-03-01` does."""
    values = {}
    for found in filter(None, map(_PARTITION.fullmatch, names_in(os.path.dirname(path)))):
        values[unquote(found[1])] = "" if found[2] in _NO_VALUE else unquote(found[2])
    if values.keys() >= {"year", "month", "day"}:
        values["date"] = "-".join(values.pop(name) for name in ("year", "month", "day"))
    if values.get("date") == "":
        values["date"] = "none"  # A blank would mean the date of the part before.
    return values


def partitioned_root(path: str) -> str | None:
    """The dataset that a table belongs to by lying in `key=value` folders."""
    folders = names_in(os.path.dirname(path))
    first = next((n for n, name in enumerate(folders) if _PARTITION.fullmatch(name)), None)
    if first is None or not re.search(f"{_TABLE}$", path, re.I):
        return None
    return os.path.sep.join(folders[:first]) or os.curdir


def roots_of(paths: list[str]) -> dict[str, str]:
    """For each of the files found in a folder that is part of a dataset, that dataset's folder."""
    parts = {path: found for path in paths if (found := _PART.fullmatch(os.path.basename(path)))}
    # Programs count from 0, and people from 1.
    folders = {os.path.dirname(path) for path, found in parts.items() if not int(found["number"])}
    numbered = {path: folder for path in parts if (folder := os.path.dirname(path)) in folders}
    return numbered | {path: root for path in paths if (root := partitioned_root(path))}


def is_scratch(path: str, roots: Iterable[str]) -> bool:
    """Whether it lies in a dataset under a name that starts with _, as unfinished parts do."""
    names = names_in(path)
    starts = (names_in(os.path.join(root, ""))[:-1] for root in roots)
    inside = (names[len(start) :] for start in starts if names[: len(start)] == start)
    return any(name.startswith("_") for rest in inside for name in rest)
