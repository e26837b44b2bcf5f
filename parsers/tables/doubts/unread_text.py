"""What a table says and was not read: notes, and words that may be meant as settings.

They are judged once the table's players and deals are known.
"""

import re
from collections.abc import Container, Iterable, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from scorepad.cells.entries import AMOUNT
from scorepad.games import registry
from scorepad.games.scorer import score
from scorepad.parsers.deals.build import build
from scorepad.parsers.deals.raw import RawDeals, Setting
from scorepad.parsers.deals.vocabulary import STAKES
from scorepad.parsers.formats.table import Row
from scorepad.parsers.options import Reading
from scorepad.parsers.tables.columns import holds_money_or_cards, is_whole_deal
from scorepad.schemas.arrays import Words
from scorepad.schemas.errors import quoted
from scorepad.schemas.money import amount_text
from scorepad.schemas.names import player_key
from scorepad.schemas.rules import Rules

PAYING = (
    r"\b((re)?(paid|pays?|payments?)|owe[sd]|settle(d|ment)?|sent|gave|transfer(red)?|venmo(ed)?"
    r"|paypal|zelle)\b|->|→"
)
"""Words for money that changes hands."""
AS_A_PAYMENT = "write a payment as 'Bob to Ann 5' in a column called paid"
SCALE = "scale"
"""What the price of a chip would set where a stake cannot serve."""
_WORD = re.compile(r"[^\s,;:=()]+")
_AMOUNT_NEXT = rf"(?i)[\s,:=]+(?!(?:19|20)\d\d\b)({AMOUNT})(?![-/:.]?\d)"
_LONGEST_NOTE = 500
_WORDS_IN_A_NAME = 3
_MOST_DEALS = 5000
"""Of a longer table only so many are tried under a setting."""


class UnreadRow(NamedTuple):
    """A row that was passed over."""

    file: int
    row: Row
    values: list[str]
    """Those of its cells that are no label, date or the like."""
    why: str
    fix: str


class UnreadSetting(NamedTuple):
    """Words that may be meant as a setting."""

    file: int
    line: int | None
    readings: Sequence[Setting]
    """What it may mean: a rule key, a rule set or `game`, with a value."""
    cause: str
    fix: str
    code: str
    """That of the doubt, if one of its readings would change the money."""
    is_hint: bool = False
    """It gives way to what the table sets, and is not worth a warning."""


class _Money(NamedTuple):
    nets: dict[tuple[int, str], int]
    """By the deal's number and the player."""
    rules: set[Rules]
    stake_lacks_game: bool


class UnreadText:
    """It keeps a table's first deals to try the settings on, as one may stand below the last."""

    def __init__(self, reading: Reading) -> None:
        self._reading = reading
        self.settings: list[UnreadSetting] = []
        self.notes: list[UnreadRow] = []
        self.keys_set: set[str] = set()
        """Those that the options or the table give a value."""
        self._deals: list[RawDeals] = []
        self._room = _MOST_DEALS

    def add_deals(self, raw: RawDeals) -> None:
        if self._room > 0 and len(raw.batch):
            keep = np.arange(len(raw.batch)) < self._room
            keep[[problem.deal for problem in raw.deal_problems]] = False
            self._deals += [raw.only(keep)] if keep.any() else []
        self._room -= len(raw.batch)

    def question(self) -> None:
        """Give each setting and each note its doubt, or else a warning, once all is read."""
        if self.settings:
            as_read = self._money(self._deals)
            for setting in self.settings:
                self._question_setting(setting, as_read)
        for note in self.notes:
            self._question_note(note)

    def _question_note(self, note: UnreadRow) -> None:
        text, fix = ", ".join(filter(None, note.row.cells)), note.fix
        if _speaks_of_money(text, self._reading.players):
            fix, code = f"{AS_A_PAYMENT}, or begin a note with #", "unread-line"
        elif any(map(holds_money_or_cards, note.values)):
            code = "unread-line" if is_whole_deal(note.values) else "note"
        else:
            return
        cause = f"{quoted(text)} was not counted, as {note.why}"
        self._reading.warn(note.file, note.row.line, cause, fix, code)

    def _question_setting(self, unread: UnreadSetting, as_read: _Money) -> None:
        changes = (self._change(as_read, each, unread.is_hint) for each in unread.readings)
        if change := next(filter(None, changes), None):
            cause = f"{unread.cause}, and {change}"
            self._reading.warn(unread.file, unread.line, cause, unread.fix, unread.code)
        elif not unread.is_hint:
            cause = unread.cause + (", but no money depends on it" if unread.readings else "")
            self._reading.warn(unread.file, unread.line, cause, unread.fix, "idle-setting")

    def _change(self, as_read: _Money, setting: Setting, is_hint: bool) -> str | None:
        """What the setting would do to the money, in words."""
        options, keys = self._reading.options, self.keys_set
        if is_hint and setting.name == "game" and (options.game or "game" in keys):
            return None
        if setting.name == SCALE:
            is_said = options.scale_is_chosen or keys & {*STAKES, "result_in"}
            is_money = setting.text == "1" or self._reading.amounts.currencies
            return None if is_said or is_money else "the amounts may be chips, but count as money"
        tried = self._money([_under(raw, setting, is_hint) for raw in self._deals])
        seats = [seat for seat in as_read.nets if seat in tried.nets]
        words = f"{setting.name} {setting.text} would"
        if player := next((s[1] for s in seats if as_read.nets[s] != tried.nets[s]), None):
            before, after = (
                amount_text(sum(money.nets[s] for s in seats if s[1] == player), signed=True)
                for money in (as_read, tried)
            )
            if self._room < 0 or before == after:
                return f"{words} change what {player} wins or loses"
            return f"{words} give {player} {after} and not {before}"
        if tried.stake_lacks_game and not as_read.stake_lacks_game:
            return f"{words} change every result, once its game is named"
        if self._room < 0 and not is_hint and tried.rules != as_read.rules:
            return f"{words} change the rules of the deals"
        return None

    def _money(self, deals: list[RawDeals]) -> _Money:
        aside = self._reading.aside()
        batches = [batch for raw in deals for batch in build(aside, raw).batches]
        nets: dict[tuple[int, str], int] = {}
        for outcome in (outcome for batch in batches for outcome in score(batch).outcomes):
            numbers = outcome.batch.deals["number"][outcome.batch.deal_of].tolist()
            seats = zip(numbers, outcome.batch.seats.arrow("player").to_pylist(), strict=True)
            nets.update(zip(seats, outcome.net.tolist(), strict=True))
        rules = {each for batch in batches for each in batch.rules}
        # A ledger's stake is unused too, but naming a game would not change that.
        results = [raw.batch.deals["game"] for raw in deals if "result" in raw.cells]
        is_unused = any(each.code == "unused-stake" for each in aside.problems)
        return _Money(nets, rules, is_unused and not all(games.all() for games in results))


def _under(raw: RawDeals, setting: Setting, gives_way: bool) -> RawDeals:
    if setting.name == "game":
        place = registry.NAMES.index(registry.parse_game(setting.text))
        games = Words(np.full(len(raw.batch), place), registry.NAMES)
        return replace(raw, batch=replace(raw.batch, deals=raw.batch.deals.replace(game=games)))
    settings = [(setting, *own) if gives_way else (*own, setting) for own in raw.settings]
    return replace(raw, settings=settings)


def players_named(text: str, players: Iterable[str]) -> set[str]:
    """The keys of those players whom a text names."""
    keys = set(map(player_key, players))
    return {key for key, _ in _names(text[:_LONGEST_NOTE], keys)}


def _names(text: str, players: Container[str]) -> Iterator[tuple[str, int]]:
    """The key of each player's name in a text, with where it ends. `players` holds keys."""
    words = list(_WORD.finditer(text))
    for at, first in enumerate(words):
        for last in words[at : at + _WORDS_IN_A_NAME]:
            name = text[first.start() : last.end()]
            for key in {player_key(name), player_key(name.rstrip(".!"))}:
                if key in players and not key.isdigit():
                    yield key, last.end()


def _speaks_of_money(text: str, players: Container[str]) -> bool:
    """As `Bob paid Ann`, `Bob paid 5`, `Ann +5` and `Bob to Ann 5` do."""
    text = text[:_LONGEST_NOTE]
    names = list(_names(text, players))
    named = {key for key, _ in names}
    if re.search(PAYING, text, re.I) and len(named) + bool(re.search(r"\d\W*$", text)) > 1:
        return True
    for rest in (text[end:] for _, end in names):
        if not (amount := re.match(_AMOUNT_NEXT, rest)):
            continue
        ends_a_part = re.match(r"\s*($|[,;.])", rest[amount.end() :])
        if amount[1][0] in "+-−" or (len(named) > 1 and ends_a_part):
            return True
    return False
