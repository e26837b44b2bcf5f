"""From what the user named (files, folders, standard input) to things that can be read twice."""

import os
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import IO, Any, NamedTuple

from scorepad.schemas.errors import ScorepadError, UnreadableFile, listed, listed_briefly, suggest
from scorepad.schemas.names import clean
from scorepad.schemas.problems import Problem

DEAL_SUFFIXES = (
    ".txt", ".csv", ".tsv", ".jsonl", ".ndjson", ".json", ".parquet", ".arrow", ".feather",
    ".xlsx", ".xlsm", ".xls", ".ods",
)  # fmt: skip
_NEVER_DEALS = (".md", ".py", ".pyc", ".toml", ".html", ".duckdb", ".wal", ".png", ".jpg", ".pdf")


class Source(NamedTuple):
    name: str
    """As the user gave it."""
    spool: IO[bytes] | None = None
    """A copy of what came through a pipe."""
    table: Any = None
    """An Arrow table in memory."""

    @property
    def base_name(self) -> str:
        return clean(os.path.basename(self.name))

    @property
    def stem(self) -> str:
        return os.path.splitext(self.base_name)[0].strip("<>")

    @contextmanager
    def open(self) -> Iterator[IO[bytes]]:
        try:
            if self.spool:
                self.spool.seek(0)
                yield self.spool
            else:
                with open(self.name, "rb") as file:
                    yield file
        except OSError as error:
            cause = f"cannot be read ({error.strerror or error})"
            raise UnreadableFile(self.name, cause, "check the file and its permissions") from None


class Sources(NamedTuple):
    files: list[Source]
    problems: list[Problem]


def find(inputs: Iterable[Any]) -> Sources:
    """Each file once, however often it is named. A folder gives its files in name order."""
    found = Sources([], [])
    seen: set[str] = set()
    for given in inputs:
        if not isinstance(given, str | os.PathLike):
            found.files.append(Source("<table>", table=given))
            continue
        name = os.fsdecode(given)
        for path in _in_folder(name, found.problems) if os.path.isdir(name) else [name]:
            if (real := os.path.realpath(path)) not in seen:
                seen.add(real)
                found.files.append(_source(path))
    return found


def _source(path: str) -> Source:
    if path == "-":
        if sys.stdin is None:
            raise ScorepadError("standard input is closed; name a file")
        return Source("<stdin>", _spool(sys.stdin.buffer))
    if not os.path.exists(path):
        folder = os.path.dirname(path) or "."
        near = os.listdir(folder) if os.path.isdir(folder) and os.access(folder, os.R_OK) else []
        fix = suggest(os.path.basename(path), near, "check its name")
        raise UnreadableFile(path, "there is no such file", fix)
    if os.path.isfile(path):
        return Source(path)
    with Source(path).open() as pipe:
        return Source(path, _spool(pipe))


def _spool(stream: IO[bytes]) -> IO[bytes]:
    import shutil
    import tempfile

    copy = tempfile.SpooledTemporaryFile(1 << 24)  # noqa: SIM115 - it lives as long as the run
    shutil.copyfileobj(stream, copy)
    return copy


def _in_folder(folder: str, problems: list[Problem]) -> list[str]:
    def refuse(error: OSError) -> None:
        cause = f"cannot be listed ({error.strerror})"
        raise UnreadableFile(error.filename, cause, "check its permissions")

    paths, skipped = [], []
    for parent, folders, names in os.walk(folder, onerror=refuse):
        folders[:] = sorted(name for name in folders if not name.startswith((".", "__")))
        skipped += [name for name in folders if os.path.islink(os.path.join(parent, name))]
        for name in sorted(names):
            lower = name.lower()
            if lower.startswith((".", "~$", "readme")) or lower.endswith(_NEVER_DEALS):
                continue
            if lower.endswith(DEAL_SUFFIXES):
                paths.append(os.path.join(parent, name))
            else:
                skipped.append(name)
    if not paths:
        fix = f"a folder is read for files that end in {listed(DEAL_SUFFIXES, 'or')}"
        raise UnreadableFile(folder, "holds no deal files", fix)
    if skipped:
        fix = "if one holds deals, name it on the command line"
        problems.append(
            Problem("warning", folder, None, f"passed over {listed_briefly(skipped, 5)}", fix)
        )
    return paths
