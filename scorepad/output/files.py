"""A file that an answer goes to. It appears only when it is whole, and replaces no record."""

import os
import shutil
import sys
from collections.abc import Collection, Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from typing import IO

import pyarrow as pa

from scorepad import writing
from scorepad.output.guard import Guard
from scorepad.schemas.errors import ScorepadError, listed

SUFFIXES = {
    ".txt": "table",
    ".csv": "csv",
    ".json": "json",
    ".jsonl": "jsonl",
    ".ndjson": "jsonl",
    ".parquet": "parquet",
    ".xlsx": "xlsx",
}
"""The format for each extension. The first is also that of a file with none."""
SUFFIXES_FOR_DEALS = SUFFIXES | {".txt": "notebook"}
SUFFIXES_FOR_PAGES = {".html": "html", ".htm": "html"}


class OutputFile:
    """A file that is checked now, before any work is done, and again just before it is replaced.

    It may never be one of the `inputs`, or a database. `force` lets it be a record, and `texts`
    are answers that are known by heart. `flag` is the option that named it, and `takes_format` is
    whether the user could have given a `format`.
    """

    def __init__(
        self,
        path: str,
        format: str | None = None,
        *,
        force: bool = False,
        inputs: Iterable[str] = (),
        suffixes: Mapping[str, str] = SUFFIXES,
        texts: Collection[str] = (),
        flag: str = "",
        takes_format: bool = True,
    ) -> None:
        self._path, self._name, self._force = path, f"{flag} {path}".lstrip(), force
        self._check_place(inputs)
        self.format = format or self._format_by_suffix(suffixes, takes_format)
        of_deals = suffixes == SUFFIXES_FOR_DEALS
        self._guard = Guard(path, self.format, of_deals, texts)
        self._check_contents()

    def expect(self, schema: pa.Schema) -> None:
        """Say which table is to come, so that a file that it may not replace is refused now."""
        self._guard.columns = schema.names
        self._check_contents()

    @contextmanager
    def stream(self, merges: Mapping[str, str] = {}) -> Iterator[IO[bytes]]:
        """Where to write. `merges` are the names that the old file's spellings now stand for."""

        def check_again(draft: str) -> None:
            self._check_place(())
            self._check_contents(draft, merges)

        if os.path.exists(self._path) and not os.path.isfile(self._path):
            # A device or a named pipe cannot be replaced, so it gets a copy.
            with writing.spool() as whole:
                yield whole
                whole.seek(0)
                with open(self._path, "wb") as device:
                    shutil.copyfileobj(whole, device)
            return
        try:
            with writing.whole_file(self._path, check_again) as file:
                yield file
        except OSError as error:
            cause = f"it cannot be written ({error.strerror or error})"
            raise self._error(cause, "check the folder and the disk") from None

    def _check_contents(self, draft: str = "", merges: Mapping[str, str] = {}) -> None:
        if not self._force and (cause := self._guard.objection(draft, merges)):
            raise self._error(cause, "use another name, or pass --force to write over it")

    def _format_by_suffix(self, suffixes: Mapping[str, str], takes_format: bool) -> str:
        suffix = os.path.splitext(self._path)[1].lower() or next(iter(suffixes))
        if suffix not in suffixes:
            fix = f"use {listed(suffixes, 'or')}" + (", or pass --format" if takes_format else "")
            raise self._error(f"we do not write {suffix} files", fix)
        return suffixes[suffix]

    def _check_place(self, inputs: Iterable[str]) -> None:
        path, real = self._path, os.path.realpath(self._path)
        if os.path.isdir(path) or not os.path.basename(path):
            raise self._error("that is a folder", "name a file")
        if not os.path.isdir(os.path.dirname(path) or "."):
            raise self._error("there is no such folder", "make it first")
        if os.path.isfile(path):
            if any(_is_same_file(name, path) for name in inputs):
                raise self._error("that would overwrite an input")
            if not (os.stat(path).st_mode & 0o222 and os.access(path, os.W_OK)):
                raise self._error("that file is read-only")
        if _is_database(real) or _is_database(real.removesuffix(".wal")):
            raise self._error("that would overwrite a database")

    def _error(self, cause: str, fix: str = "use another name") -> ScorepadError:
        return ScorepadError(f"{self._name}: {cause}; {fix}")


def _is_same_file(name: str, path: str) -> bool:
    with suppress(OSError, ValueError):
        given = os.fstat(sys.stdin.fileno()) if name == "<stdin>" else os.stat(name)
        return os.path.samestat(given, os.stat(path))
    return False


def _is_database(path: str) -> bool:
    """Whether it is any DuckDB file, which its first bytes say."""
    if not os.path.isfile(path):
        return False
    with open(path, "rb") as file:
        return file.read(12)[8:] == b"DUCK"
