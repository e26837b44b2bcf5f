"""An archive's deals in a form that reads back whole: as a table, or as a notebook.

What is stored is settled, but as a file it could raise a doubt again, as two like names do. So it
is read back once, and is given the answer to each doubt that it raises.
"""

from collections.abc import Mapping
from io import BytesIO
from typing import IO

from scorepad.output.formats import write_tables
from scorepad.parsers.formats.sources import Source, Sources
from scorepad.parsers.options import ReadOptions
from scorepad.pipeline.batches import read_and_score
from scorepad.store import export
from scorepad.store.selection import Selection

_NAME = "the backup"


class Backup:
    """`known` are the stored spellings, by which a file that it would replace is to be read."""

    def __init__(self, selection: Selection, known: Mapping[str, tuple[int, str]]) -> None:
        self._table, self.deals = export.as_table(selection), selection.count()
        self.merges = {key: name for key, (_, name) in known.items()}

    def write(self, stream: IO[bytes], kind: str) -> list[str]:
        """Write it in the format `kind`, and give the codes of the doubts that it answers."""
        table = self._table
        if kind == "notebook":
            text = b"".join(f"{line}\n".encode() for line in export.as_notebook(table))
            if answers := _doubts(Source(_NAME, BytesIO(text))):
                stream.write(f"allow: {', '.join(answers)}\n".encode())
            stream.write(text)
        else:
            if answers := _doubts(Source(_NAME, table=table)):
                cells = export.first_cells([", ".join(answers)], len(table))
                table = table.append_column("allow", cells)
            write_tables(stream, kind, table.schema, [table])
        return answers


def _doubts(source: Source) -> list[str]:
    batches = read_and_score(Sources([source], []), ReadOptions())
    return sorted({code for b in batches for code in b.scored.problems.of_level("doubt").codes()})
