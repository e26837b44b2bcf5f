"""Doubts about how the files were read that only the whole run can settle."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress

import numpy as np

from scorepad.parsers.formats.sources import Sources
from scorepad.parsers.formats.text import CODE_PAGES
from scorepad.parsers.options import ReadOptions
from scorepad.parsers.sheets import SkippedSheet
from scorepad.pipeline.checks import skipped_sheets
from scorepad.pipeline.checks.skipped_files import skipped_files
from scorepad.pipeline.spool import ParsedBatch
from scorepad.schemas.errors import quoted
from scorepad.schemas.names import player_key
from scorepad.schemas.problems import Problem
from scorepad.scoring.outcome import ScoredDeals
from scorepad.scoring.tables import Totals

_OTHER_ENCODINGS = (
    *CODE_PAGES, "cp1250", "cp1253", "cp1254", "cp1255", "cp1256", "cp1257", "mac-roman", "cp850",
    "cp866", "koi8-r", "gbk", "big5", "shift-jis", "euc-kr", "utf-8",
)  # fmt: skip
"""Those that a file may really be in, when it was taken for one of the code pages."""


class FileCheck:
    def __init__(self, sources: Sources, options: ReadOptions) -> None:
        self._sources, self._options = sources, options
        self._totals: dict[int, Totals] = defaultdict(Totals)
        self._skipped: list[tuple[int, SkippedSheet]] = []
        """These two go by the source's place in the run."""
        self._guessed: dict[str, str] = {}
        self._names: dict[str, set[str]] = defaultdict(set)
        """By file: the code page that was guessed, and the names that are not plain ASCII."""

    def add(self, parsed: ParsedBatch, scored: ScoredDeals) -> None:
        for account in parsed.accounts:
            if isinstance(account, SkippedSheet):
                self._skipped.append((parsed.source, account))
            if account.encoding in CODE_PAGES and not self._options.encoding:
                self._guessed[account.file] = account.encoding
        names = {name for paid in parsed.payments for name in (paid.payer, paid.payee)}
        for outcome in scored.outcomes:
            if parsed.file.endswith("]"):  # as a sheet's name does
                self._totals[parsed.source].add(outcome)
            codes, words = outcome.deals.seats.words("player")
            if not all(map(str.isascii, words)):
                names.update(words[code] for code in np.flatnonzero(np.bincount(codes)).tolist())
        self._names[parsed.file].update(name for name in names if not name.isascii())

    def problems(self) -> Iterator[Problem]:
        yield from skipped_files(self._sources, self._options)
        for source, sheet in self._skipped:
            yield skipped_sheets.judged(sheet, self._totals[source], self._options)
        players = {player_key(name): name for names in self._names.values() for name in names}
        for file, encoding in self._guessed.items():
            yield from list(self._misread_names(file, encoding, players))[:1]

    def _misread_names(self, file: str, guess: str, players: dict[str, str]) -> Iterator[Problem]:
        """A wrong guess makes two players of one who is in another file too."""
        own = {player_key(name) for name in self._names[file]}
        for name in sorted(self._names[file]):
            for encoding in _OTHER_ENCODINGS:
                with suppress(UnicodeError):
                    key = player_key(name.encode(guess).decode(encoding))
                    if key in players and key not in own:
                        cause = (
                            f"{quoted(name)} would be the player {quoted(players[key])} if this "
                            f"file were read as {encoding}, and not as {guess}"
                        )
                        fix = f"pass --encoding {encoding} or {guess}, or save the file as UTF-8"
                        yield Problem("warning", file, None, cause, fix, "wrong-encoding")
