"""Where a command's answer goes: to standard output, or to the file that `-o` names."""

import shutil
import sys
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import IO, Any

import click
import pyarrow as pa

from scorepad.cli.output import fitting, terminal
from scorepad.output.files import SUFFIXES, OutputFile
from scorepad.output.formats import write_tables
from scorepad.schemas.errors import ScorepadError
from scorepad.schemas.remarks import remarks_of
from scorepad.writing import spool

_BINARY = {"parquet": "Parquet", "xlsx": "a workbook"}


class Output:
    """The choice of `--format`, `-o` and `--force`. The other arguments are `OutputFile`'s."""

    def __init__(
        self,
        chosen: Mapping[str, Any],
        inputs: Iterable[str] = (),
        suffixes: Mapping[str, str] = SUFFIXES,
        flag: str = "-o",
        texts: Collection[str] = (),
    ) -> None:
        self.path: str | None = None if chosen["output"] == "-" else chosen["output"]
        self.format: str = chosen.get("format") or next(iter(suffixes.values()))
        self._file: OutputFile | None = None
        if self.path is not None:
            self._file = OutputFile(
                self.path,
                chosen.get("format"),
                force=chosen["force"],
                inputs=inputs,
                suffixes=suffixes,
                texts=texts,
                flag=flag,
                takes_format="format" in chosen,
            )
            self.format = self._file.format
        elif self.format in _BINARY and sys.stdout.isatty():
            cause = f"{_BINARY[self.format]} is not for the terminal"
            raise ScorepadError(f"{cause}; pass -o FILE.{self.format}")

    @property
    def for_reading(self) -> bool:
        """It is the terminal form, to which remarks may be added."""
        return self.format == "table"

    def expect(self, schema: pa.Schema) -> None:
        """Say which table is to come, so that a file that it may not replace is refused now."""
        if self._file:
            self._file.expect(schema)

    @contextmanager
    def stream(self, merges: Mapping[str, str] = {}) -> Iterator[IO[bytes]]:
        """Where to write. Nothing comes out unless all goes well."""
        if self._file:
            with self._file.stream(merges) as file:
                yield file
            return
        with spool() as whole:
            yield whole
            whole.seek(0)
            with terminal.until_closed(sys.stdout):
                shutil.copyfileobj(whole, sys.stdout.buffer)

    def text(self, text: str) -> None:
        """Plain text, such as a page."""
        with self.stream() as stream:
            stream.write(text.encode(errors="replace"))

    def lines(self, lines: Sequence[str]) -> None:
        """Lines that may be styled."""
        if self._file:
            self.text(click.unstyle("\n".join(lines) + "\n"))
        else:
            terminal.say("\n".join(lines))

    def table(self, table: pa.Table, remarks: Iterable[str] = (), cuts: Sequence[str] = ()) -> None:
        self.tables(table.schema, [table], remarks, cuts)

    def data(self, table: pa.Table) -> None:
        """A table for a program to read. Its remarks go to standard error."""
        self.table(table)
        tell_remarks(table)

    def tables(
        self,
        schema: pa.Schema,
        parts: Iterable[pa.Table],
        remarks: Iterable[str] = (),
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
        else:
            with self.stream() as stream:
                write_tables(stream, self.format, schema, parts)


def tell_remarks(table: pa.Table) -> None:
    for remark in remarks_of(table):
        terminal.complain(remark)
