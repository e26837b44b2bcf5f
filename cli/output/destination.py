"""Where a command's data goes. Nothing is published until it is whole, and no record is lost."""

import os
import sys
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from typing import IO, Any

import click
import pyarrow as pa

from scorepad import writing
from scorepad.cli.output import fitting, terminal
from scorepad.output import formats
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
_ROWS_AT_ONCE = 65_536


class Output:
    """The choice of `--format`, `-o` and `--force`, checked before any work is done.

    `of_deals` and `texts` are for the `Guard`.
    """

    def __init__(
        self,
        options: Mapping[str, Any],
        inputs: Iterable[str] = (),
        suffixes: Mapping[str, str] = SUFFIXES,
        flag: str = "-o",
        of_deals: bool = False,
        texts: Collection[str] = (),
    ) -> None:
        self._flag = flag
        self._guard: Guard | None = None
        self.merges: Mapping[str, str] = {}
        """The names that an earlier file's spellings now stand for, by their keys."""
        self.path: str | None = None if options["output"] == "-" else options["output"]
        self.format: str = options.get("format") or next(iter(suffixes.values()))
        if self.path is not None:
            self._check_path(self.path, inputs)
            suffix = os.path.splitext(self.path)[1].lower()
            if not options.get("format") and suffix:
                if suffix not in suffixes:
                    fix = f"use {listed(suffixes, 'or')}"
                    if "format" in options:
                        fix += ", or pass --format"
                    raise ScorepadError(
                        f"{self._flag} {self.path}: we do not write {suffix} files; {fix}"
                    )
                self.format = suffixes[suffix]
            if not options.get("force"):
                self._guard = Guard(flag, self.path, self.format, of_deals, texts)
                self._guard.before_the_work()
        elif self.format == "parquet" and sys.stdout.isatty():
            raise ScorepadError("Parquet is not for the terminal; pass -o FILE.parquet")
        elif self.format == "xlsx" and sys.stdout.isatty():
            raise ScorepadError("a workbook is not for the terminal; pass -o FILE.xlsx")

    def _check_path(self, path: str, inputs: Iterable[str]) -> None:
        if os.path.isdir(path) or not os.path.basename(path):
            raise ScorepadError(f"{self._flag} {path}: that is a folder; name a file")
        if not os.path.isdir(os.path.dirname(path) or "."):
            raise ScorepadError(f"{self._flag} {path}: there is no such folder; make it first")
        for name in inputs if os.path.isfile(path) else ():
            with suppress(OSError, ValueError):
                held = os.fstat(sys.stdin.fileno()) if name == "<stdin>" else os.stat(name)
                if os.path.samestat(held, os.stat(path)):
                    raise ScorepadError(
                        f"{self._flag} {path}: that would overwrite an input; use another name"
                    )
        if os.path.isfile(path) and not (
            os.stat(path).st_mode & 0o222 and os.access(path, os.W_OK)
        ):
            raise ScorepadError(f"{self._flag} {path}: that file is read-only; use another name")
        real = os.path.realpath(path)
        if _is_database(real) or _is_database(real.removesuffix(".wal")):
            raise ScorepadError(
                f"{self._flag} {path}: that would overwrite a database; use another name"
            )

    @property
    def for_reading(self) -> bool:
        """It is the terminal form, to which remarks may be added."""
        return self.format == "table"

    def expect(self, schema: pa.Schema) -> None:
        """Say which table is to come, so that a file that it may not replace is refused now."""
        if self._guard:
            self._guard.before_the_table(schema.names)

    @contextmanager
    def stream(self) -> Iterator[IO[bytes]]:
        """A file to write to, which takes the destination's place only if all goes well."""
        if self.path is None or (os.path.exists(self.path) and not os.path.isfile(self.path)):
            import shutil
            import tempfile

            with tempfile.SpooledTemporaryFile(1 << 24) as spool:
                yield spool
                spool.seek(0)
                if self.path is None:
                    with terminal.until_closed(sys.stdout):
                        shutil.copyfileobj(spool, sys.stdout.buffer)
                else:
                    with open(self.path, "wb") as device:
                        shutil.copyfileobj(spool, device)
            return
        try:
            with writing.whole_file(self.path, self._check_again) as file:
                yield file
        except OSError as error:
            cause = f"it cannot be written ({error.strerror or error})"
            raise ScorepadError(
                f"{self._flag} {self.path}: {cause}; check the folder and the disk"
            ) from None

    def _check_again(self, draft: str) -> None:
        self._check_path(str(self.path), ())
        if self._guard:
            self._guard.before_replacing(draft, self.merges)

    def lines(self, lines: Sequence[str]) -> None:
        """Text, which may be styled."""
        if self.path is None:
            terminal.say("\n".join(lines))
        else:
            with self.stream() as stream:
                stream.write(click.unstyle("\n".join(lines) + "\n").encode(errors="replace"))

    def table(self, table: pa.Table, remarks: Sequence[str] = (), cuts: Sequence[str] = ()) -> None:
        self.tables(table.schema, [table], remarks, cuts)

    def tables(
        self,
        schema: pa.Schema,
        parts: Iterable[pa.Table],
        remarks: Sequence[str] = (),
        cuts: Sequence[str] = (),
    ) -> None:
        """A table that comes in parts. `remarks` follow the terminal form, and are read last.

        `cuts` are columns that group the rows, and become headings where the table is too wide.
        """
        self.expect(schema)
        if self.for_reading:
            whole = pa.concat_tables([*parts, pa.Table.from_batches([], schema)])
            lines = fitting.terminal_lines(whole, cuts)
            below = [line for remark in remarks for line in terminal.paragraph(remark)]
            self.lines([*lines, "", *below] if below else lines)
            return
        pieces = (
            p.slice(at, _ROWS_AT_ONCE) for p in parts for at in range(0, len(p), _ROWS_AT_ONCE)
        )
        with self.stream() as stream:
            write_tables(stream, self.format, schema, pieces)


def _is_database(path: str) -> bool:
    """Whether it is any DuckDB file, which its first bytes say."""
    if not os.path.isfile(path):
        return False
    with open(path, "rb") as file:
        return file.read(12)[8:] == b"DUCK"


def write_tables(
    stream: IO[bytes], kind: str, schema: pa.Schema, parts: Iterable[pa.Table]
) -> None:
    if kind == "parquet":
        import pyarrow.parquet as parquet

        with parquet.ParquetWriter(stream, schema, store_decimal_as_integer=True) as writer:
            for part in parts:
                writer.write_table(part)
    elif kind == "xlsx":
        from scorepad.output.workbook import write_workbook

        write_workbook(stream, schema, parts)
    elif kind == "csv":
        stream.write(formats.csv_header(schema))
        for part in parts:
            formats.write_csv(stream, part)
    else:
        from scorepad.output import json_text

        write = json_text.write_json_lines if kind == "jsonl" else json_text.write_json
        write(stream, parts)
