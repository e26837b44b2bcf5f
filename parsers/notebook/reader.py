"""The notebook: plain text, as typed at the table."""

import re
from collections.abc import Iterable, Iterator

from scorepad.games import registry
from scorepad.parsers.account import Role
from scorepad.parsers.cells.entries import unquote
from scorepad.parsers.deals import vocabulary
from scorepad.parsers.deals.payments import PaidLine
from scorepad.parsers.deals.raw import RawDeals
from scorepad.parsers.deals.vocabulary import DEAL_KEYS, PLACE_KEYS, RESERVED, is_hand
from scorepad.parsers.notebook.deals import Line, Seat, TypedDeal, as_raw_deals
from scorepad.parsers.notebook.lines import REMARKS, deal_label, is_notebook_line
from scorepad.parsers.notebook.settings import NotebookSettings, Standing
from scorepad.parsers.options import Reading
from scorepad.schemas.errors import InvalidValue, UnreadableFile, closest, quoted
from scorepad.schemas.names import clean, keyword, player_key
from scorepad.schemas.problems import Problem

_PLAYER = "player"
_ROWS_TO_A_DEAL = 8
"""A batch of a notebook holds as many deals as so many rows of a table would make."""


def read_notebook(reading: Reading, file: int, lines: Iterable[str]) -> Iterator[RawDeals]:
    """`file` is the notebook's place among the accounts."""
    return _Notebook(reading, file).read(lines)


class _Notebook:
    def __init__(self, reading: Reading, file: int) -> None:
        self.reading, self.file, self.name = reading, file, reading.accounts[file].file
        self.settings = NotebookSettings(reading.options.game)
        self.heads: dict[str, tuple[str, str]] = {}
        """What each text before a colon has turned out to be: a key, or a player and the name."""
        self.later_keys: set[str] = set()
        """The texts before a colon that are keys on some lines and may be players on others."""
        self.players: set[str] = set()
        self.last_number: dict[tuple[str, ...], int] = {}
        self.deal: TypedDeal | None = None
        self.after_blank = True
        self.understood = False
        self.deals: list[TypedDeal] = []
        self.paid: list[tuple[PaidLine, Standing]] = []
        self.last_marked = 0
        """The last line that was given a role of its own, and so is no line of a deal."""

    def read(self, lines: Iterable[str]) -> Iterator[RawDeals]:
        enough = max(self.reading.options.batch_rows // _ROWS_TO_A_DEAL, 1)
        keep_roles, has_text = self.reading.options.keep_roles, False
        for number, raw in enumerate(lines, 1):
            line = raw.strip()
            if not line.isascii():
                line = line.replace("：", ":").strip("\ufeff\u200b\u200e\u200f \u00a0")
            if not line:
                self.after_blank = True
            elif line[0] == "#":
                self._comment(line, number)
            else:
                has_text = True
                try:
                    self._line(line, number)
                except InvalidValue as bad:
                    self._spoil(number, bad)
                if keep_roles and self.deal and self.last_marked != number:
                    self.deal.line_numbers.append(number)
                if len(self.deals) >= enough:
                    yield self._raw_deals()
        self._close()
        if has_text and not self.understood:
            cause = "this is neither a notebook nor a table of deals"
            fix = (
                "a notebook has lines such as 'deal 1' and 'Ann: QQ4 / 99952 / AAAKK', and a "
                "table has the columns deal and player"
            )
            raise UnreadableFile(self.name, cause, fix)
        self.reading.problems += self.settings.unused(self.name)
        yield self._raw_deals()

    def _mark(self, number: int, role: Role, detail: str) -> None:
        self.last_marked = number
        self.reading.mark(self.file, [number], role, detail)

    def _comment(self, line: str, number: int) -> None:
        self._mark(number, "note", "it is a comment")
        if ":" in line and is_notebook_line(line.lstrip("# ")):
            cause = f"{quoted(line)} was not counted, as it is a comment"
            self.reading.warn(self.file, number, cause, "if it should count, take out the #")

    def _error(self, number: int, cause: str, fix: str) -> None:
        """An error that belongs to no deal."""
        self._mark(number, "error", cause)
        self.reading.problems.append(Problem("error", self.name, number, cause, fix))

    def _line(self, line: str, number: int) -> None:
        if line[0] in "dDhH" and (label := deal_label(line)) is not None:
            self._open(clean(unquote(label)), number)
            return
        head, colon, text = line.partition(":")
        if not colon:
            self._without_colon(line, number)
            return
        if head not in self.heads or ":" in text or head in self.later_keys:
            head, text = self._new_head(line, head, text, number)
        kind, name = self.heads.get(head, ("", ""))
        if kind == _PLAYER:
            self._player(name, text.strip(), number)
        elif kind:
            self._key(kind, head, text.strip(), number)

    def _new_head(self, line: str, head: str, text: str, number: int) -> tuple[str, str]:
        """Work out whether a line is a key's or a player's. A name may hold a colon."""
        key = vocabulary.key_of(head)
        if key and key not in RESERVED:
            self.later_keys.add(head)
            key = None if is_hand(text) else key
        if key:
            self.heads[head] = key, ""
            return head, text
        longer, _, rest = line.rpartition(":")
        if ":" in longer and is_hand(rest) and not is_hand(text):
            head, text = longer, rest
        name = unquote(head)
        known = name != head.strip() or name in self.reading.players or self._seated(name)
        if not known and not is_hand(text, or_empty=not self.after_blank):
            meant = vocabulary.misspelt_key(head)
            if keyword(head) in REMARKS:
                self._warn(number, f"{quoted(head)} is no setting and was passed over")
                return "\n", text
            if meant in DEAL_KEYS:
                fix = f"did you mean '{re.sub('_|(?=[1-5])', ' ', meant)}'?"
                raise InvalidValue(f"there is no key {quoted(head)}", fix)
            if meant == "paid":
                cause, fix = f"there is no key {quoted(head)}", "did you mean 'paid'?"
                self._error(number, cause, fix)
                return "\n", text
            if meant or self.after_blank or not self.deal:
                self.settings.unknown(head, meant, number)
                self._mark(number, "error", f"there is no setting {quoted(head)}")
                return "\n", text
        self.heads[head] = _PLAYER, name
        self.players.add(player_key(name))
        return head, text

    def _seated(self, name: str) -> bool:
        return player_key(name) in self.players

    def _without_colon(self, line: str, number: int) -> None:
        if not re.search(r"\w", line):
            self.after_blank = True
            self._mark(number, "note", "it only parts the deals")
            return
        first, _, rest = re.sub(r"\s*=\s*|\s+", " ", line).partition(" ")
        key = vocabulary.key_of(first)
        bad = InvalidValue(
            f"{quoted(line)} has no colon", "write NAME: CARDS, or start a note with #"
        )
        is_rule = key in RESERVED and key not in (*DEAL_KEYS, *PLACE_KEYS, "paid")
        if key and (vocabulary.is_setting_value(key, rest) or (is_rule and " " not in rest)):
            self.settings.refuse(key, InvalidValue(bad.cause, f"write '{key}: {rest}'"), number)
            self._mark(number, "error", bad.cause)
        elif key == "paid":
            fix = f"write 'paid: {rest}'"
            self._error(number, bad.cause, fix)
        elif rest.lstrip("#").isdigit() and closest(first, ["deal"]) and not self._seated(first):
            self._open(clean(rest), number)
            raise InvalidValue(f"{quoted(first)} is unknown", "did you mean 'deal'?")
        elif self.deal and (not self.after_blank or is_hand(rest, False) or key in DEAL_KEYS):
            raise bad
        else:
            self._warn(number, f"{quoted(line)} is not understood and was passed over")

    def _warn(self, number: int, cause: str) -> None:
        self._mark(number, "note", cause)
        self.reading.warn(self.file, number, cause, "start a note with #")

    def _key(self, key: str, head: str, text: str, number: int) -> None:
        is_setting = key not in (*DEAL_KEYS, "paid", "equal_rows")
        if is_setting and not self.after_blank and is_hand(text, False):
            fix = f'put a name that is also a key in quotes: "{head.strip()}"'
            raise InvalidValue(f"{quoted(head)} is a key, but is followed by a hand", fix)
        self.understood = True
        if key == "paid":
            standing = self.settings.standing()
            self.paid.append((PaidLine(text, self.file, number, standing.game), standing))
            self.last_marked = number
        elif key in DEAL_KEYS:
            deal = self._started(number)
            if key in deal.lines:
                fix = "keep one, or begin a new deal with a 'deal' line"
                raise InvalidValue(f"{quoted(head)} is given twice", fix)
            deal.lines[key] = Line(text, number)
        else:
            self.settings.set(key, text, number)
            self._mark(number, "setting", f"{key}: {text}")

    def _player(self, name: str, text: str, number: int) -> None:
        deal = self._started(number)
        deal.seats.append(Seat(name, number, dict(registry.split_player_line(text))))

    def _open(self, label: str, number: int) -> TypedDeal:
        self._close()
        self.deal, self.after_blank, self.understood = TypedDeal(label, number), False, True
        return self.deal

    def _started(self, number: int) -> TypedDeal:
        deal = self.deal or self._open("", number)
        if not deal.seats:
            deal.standing = self.settings.use()
        self.after_blank = False
        return deal

    def _spoil(self, number: int, bad: InvalidValue) -> None:
        deal = self.deal or self._open("", number)
        deal.spoil(number, bad)

    def _close(self) -> None:
        deal = self.deal
        if not deal:
            return
        standing = deal.standing = deal.standing or self.settings.use()
        count = self.last_number.get(standing.place, 0) + 1
        deal.label = deal.label or str(count)
        is_number = deal.label.isascii() and deal.label.isdigit() and len(deal.label) < 10
        self.last_number[standing.place] = int(deal.label) if is_number else count

        deal.finish()
        self.deals.append(deal)
        self.deal = None

    def _raw_deals(self) -> RawDeals:
        raw = as_raw_deals(self.reading, self.file, self.deals, self.paid)
        self.deals, self.paid = [], []
        return raw
