"""An archive's deals in a form that reads back whole: as a table, or as a notebook.

What is stored is settled, but as a file it could raise a doubt again, as two like names do. So it
is read back once, and is given the answer to each doubt that it raises.
"""

from collections.abc import Iterator
from io import BytesIO

import pyarrow as pa

from scorepad.library.archive import Archive
from scorepad.parsers.formats.sources import Source, Sources
from scorepad.parsers.options import ReadOptions
from scorepad.pipeline.batches import read_and_score
from scorepad.store import export
from scorepad.store.filters import Filters

_NAME = "the backup"


class Backup:
    """`answers` are the codes that the table or the notebook allows, once it has been made."""

    def __init__(self, archive: Archive) -> None:
        with archive.selected(Filters()) as selection:
            self._table, self.deals = export.as_table(selection), selection.count()
        self.answers: list[str] = []

    def table(self) -> pa.Table:
        self.answers = sorted(set(_doubts(Source(_NAME, table=self._table))))
        if not self.answers:
            return self._table
        cells = export.first_cells([", ".join(self.answers)], len(self._table))
        return self._table.append_column("allow", cells)

    def notebook(self) -> bytes:
        text = b"".join(f"{line}\n".encode() for line in export.as_notebook(self._table))
        self.answers = sorted(set(_doubts(Source(_NAME, BytesIO(text)))))
        return f"allow: {', '.join(self.answers)}\n".encode() + text if self.answers else text


def _doubts(source: Source) -> Iterator[str]:
    for batch in read_and_score(Sources([source], []), ReadOptions()):
        yield from batch.scored.problems.of_level("doubt").codes()
