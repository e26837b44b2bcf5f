"""Finds a player whom a wrongly guessed encoding has split in two."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import islice

from scorepad.parsers.account import Account
from scorepad.parsers.deals.build import ParsedBatch
from scorepad.parsers.formats.text import CODE_PAGES
from scorepad.parsers.options import ReadOptions
from scorepad.schemas.errors import quoted
from scorepad.schemas.names import player_key
from scorepad.schemas.problems import Problem
from scorepad.scoring.outcome import ScoredDeals

_OTHER_ENCODINGS = (
    *CODE_PAGES, "cp1250", "cp1253", "cp1254", "cp1255", "cp1256", "cp1257", "mac-roman", "cp850",
    "cp866", "koi8-r", "gbk", "big5", "shift-jis", "euc-kr", "utf-8",
)  # fmt: skip
"""Those that a file may really be in, when it was taken for one of the code pages."""


class EncodingCheck:
    """`accounts` has those of each file of the run."""

    def __init__(self, options: ReadOptions, accounts: Sequence[Sequence[Account]]) -> None:
        self._guessed = {
            account.file: account.encoding
            for own in accounts
            for account in own
            if account.encoding in CODE_PAGES and not options.encoding
        }
        self._names: dict[str, set[str]] = defaultdict(set)
        """By file, the names that are not plain ASCII."""

    def add(self, parsed: ParsedBatch, scored: ScoredDeals) -> None:
        if self._guessed:
            names = [name for paid in parsed.payments for name in (paid.payer, paid.payee)]
            names += [n for batch in parsed.batches for n in batch.seats.words("player").in_use()]
            self._names[parsed.file].update(name for name in names if not name.isascii())

    def problems(self) -> Iterator[Problem]:
        """One for each file at most."""
        players = {player_key(name): name for names in self._names.values() for name in names}
        for file, encoding in self._guessed.items():
            yield from islice(self._misread_names(file, encoding, players), 1)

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
