"""Keeps an answer from taking the place of somebody's record.

A file is taken for a record unless it is shown to be none, since one with faults may look like
anything. Each check is made as early as what it needs is known.
"""

import filecmp
import os
from collections.abc import Collection, Mapping, Sequence
from contextlib import suppress
from pathlib import Path

from scorepad.output import answers
from scorepad.output.contents import Contents
from scorepad.parsers.formats.sources import Source
from scorepad.parsers.tables.columns import our_name
from scorepad.schemas.errors import ScorepadError

_ZIP, _GZIP, _OLD_WORKBOOK = b"PK\x03\x04", b"\x1f\x8b", b"\xd0\xcf\x11\xe0"


class Guard:
    """`name` stands for `path` in messages, and `kind` is the format that is to be written.

    `of_deals` says that deals are to be written, and `texts` are answers that are known by heart.
    """

    def __init__(
        self, name: str, path: str, kind: str, of_deals: bool, texts: Collection[str] = ()
    ) -> None:
        self._name, self._path, self._kind = name, path, kind
        self._of_deals, self._texts = of_deals, [text.encode() for text in texts]
        self._columns: Sequence[str] | None = None

    def before_the_work(self) -> None:
        """Refuse a file that no answer in this format could replace."""
        if self._is_free():
            return
        with open(self._path, "rb") as file:
            is_packed = file.read(4).startswith((_ZIP, _GZIP, _OLD_WORKBOOK))
        may_be_ours = answers.may_be_a_table(self._path, self._kind)
        if self._kind == "toml" or self._path.lower().endswith(".toml"):
            raise self._refusal("that file may hold your rules")
        if is_packed and not (may_be_ours and self._kind == "xlsx"):
            raise self._refusal("that is a workbook or an archive, which may hold deals")
        if not (may_be_ours or self._of_deals):
            raise self._no_answer()

    def before_the_table(self, columns: Sequence[str]) -> None:
        """Refuse a file that is no earlier table of these columns."""
        self._columns = columns
        if not (self._of_deals or self._is_free() or self._is_same_table()):
            raise self._no_answer()

    def before_replacing(self, draft: str, merges: Mapping[str, str]) -> None:
        """The last word, on the file as it is by now. `draft` holds what is to take its place."""
        self.before_the_work()
        if self._is_free():
            return
        if not (self._of_deals or self._is_same_table()):
            raise self._no_answer()
        # A query can ask for just the columns of a deal file, which then prove nothing.
        if self._of_deals or all(map(our_name, self._columns or ())):
            self._compare(draft, merges)

    def _compare(self, draft: str, merges: Mapping[str, str]) -> None:
        if filecmp.cmp(draft, self._path, shallow=False):
            return
        old = Contents(Source(self._path), merges)
        # Text in which nothing was found may hold anything. Only a table can have no rows.
        is_unknown = old.is_empty() and self._kind not in ("parquet", "xlsx")
        if self._of_deals and (old.is_faulty or is_unknown):
            raise self._refusal("that file may hold deals or payments that cannot be read")
        # A file's name can be that of its session, so the draft is read under the name to come.
        with open(draft, "rb") as file:
            if gone := old.missing_from(Contents(Source(self._path, file), merges)):
                raise self._refusal(f"that file holds {gone} that would be gone")

    def _is_free(self) -> bool:
        if not os.path.isfile(self._path):
            return True
        with suppress(OSError):
            if os.path.getsize(self._path) in map(len, self._texts):
                return Path(self._path).read_bytes() in self._texts
            return answers.holds_no_record(self._path)
        raise self._refusal("that file cannot be read, and may hold deals or payments")

    def _is_same_table(self) -> bool:
        return bool(self._columns and answers.is_table_of(self._path, self._kind, self._columns))

    def _no_answer(self) -> ScorepadError:
        return self._refusal(
            "that file may hold deals or payments, and is no earlier answer of this kind"
        )

    def _refusal(self, cause: str) -> ScorepadError:
        fix = "use another name, or pass --force to write over it"
        return ScorepadError(f"{self._name}: {cause}; {fix}")
