"""The notebook: plain text, as typed at the table."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

import numpy as np

from scorepad.parsers.cells.dates import NOTHING
from scorepad.parsers.cells.entries import read_result, unquote
from scorepad.parsers.deals.raw import (
    ROUND_COLUMNS,
    DealCells,
    PaidLine,
    RawDeals,
    read_places,
    skeleton,
)
from scorepad.parsers.notebook import lines as grammar
from scorepad.parsers.notebook.settings import NotebookSettings, Standing
from scorepad.parsers.options import Origin, Reading
from scorepad.schemas import arrays
from scorepad.schemas.arrays import Words
from scorepad.schemas.errors import InvalidValue, UnreadableFile, closest, quoted, suggest
from scorepad.schemas.names import clean, keyword, player_key
from scorepad.schemas.problems import DealProblem, Problem
from scorepad.schemas.rules import Game

_PLAYER = "player"
_SEAT_CELLS = ("cards", "put_in", "stack", "status", "result", "last_bet")


@dataclass(slots=True)
class _Deal:
    label: str
    line: int
    standing: Standing | None = None
    """The settings as they stood at its first player."""
    seats: list[list[str]] = field(default_factory=list)
    """Each is a name and then the cells of _SEAT_CELLS."""
    seat_lines: list[int] = field(default_factory=list)
    shared: dict[str, tuple[str, int]] = field(default_factory=dict)
    problem: tuple[int, InvalidValue] | None = None
    game: int = Game.NONE


def read_notebook(reading: Reading, origin: Origin, lines: list[str]) -> Iterator[RawDeals]:
    whole = reading.whole_files or len(lines) <= reading.options.batch_rows
    return _Notebook(reading, origin._replace(whole=whole)).read(lines)


class _Notebook:
    def __init__(self, reading: Reading, origin: Origin) -> None:
        self.reading, self.origin = reading, origin
        self.settings = NotebookSettings()
        self.heads: dict[str, tuple[str, str]] = {}
        """What each text before a colon has turned out to be: a key, or a player and the name."""
        self.players: set[str] = set()
        self.last_number: dict[tuple[str, ...], int] = {}
        self.deal: _Deal | None = None
        self.after_blank = True
        self.understood = False
        self.deals: list[_Deal] = []
        self.paid: list[tuple[PaidLine, Standing]] = []
        self.problems: list[Problem] = []

    def read(self, lines: list[str]) -> Iterator[RawDeals]:
        enough = len(lines) if self.origin.whole else max(self.reading.options.batch_rows // 8, 1)
        for number, raw in enumerate(lines, 1):
            line = raw.strip()
            if not line.isascii():
                line = line.replace("：", ":").strip("\ufeff\u200b\u200e\u200f \u00a0")
            if not line:
                self.after_blank = True
            elif line[0] != "#":
                try:
                    self._line(line, number)
                except InvalidValue as bad:
                    self._spoil(number, bad)
                if len(self.deals) >= enough:
                    yield from self._raw_deals()
        self._close()
        if not self.understood and any(line.strip()[:1] not in "#" for line in lines):
            fix = (
                "a notebook has lines such as 'deal 1' and 'Ann: QQ4 / 99952 / AAAKK'; a table has"
            )
            cause = "this is neither a notebook nor a table of deals"
            raise UnreadableFile(self.origin.file, cause, f"{fix} the columns deal and player")
        self.problems += self.settings.unused(self.origin.file)
        yield from self._raw_deals()

    def _line(self, line: str, number: int) -> None:
        if line[0] in "dDhH" and (label := grammar.deal_label(line)) is not None:
            self._open(clean(unquote(label)), number)
            return
        head, colon, text = line.partition(":")
        if not colon:
            self._without_colon(line, number)
            return
        if head not in self.heads or ":" in text:
            head, text = self._new_head(line, head, text, number)
        kind, name = self.heads.get(head, ("", ""))
        if kind == _PLAYER:
            self._player(name, text.strip(), number)
        elif kind:
            self._key(kind, head, text.strip(), number)

    def _new_head(self, line: str, head: str, text: str, number: int) -> tuple[str, str]:
        """Work out whether a line is a key's or a player's. A name may hold a colon."""
        if key := grammar.key_of(head):
            self.heads[head] = key, ""
            return head, text
        longer, _, rest = re.sub(r"(?i)\b(in|stack):", r"\1 ", line).rpartition(":")
        if ":" in longer and grammar.is_hand(rest):
            head, text = longer, rest
        name = unquote(head)
        known = name != head.strip() or name in self.reading.players or self._seated(name)
        if not known and not grammar.is_hand(text, or_empty=not self.after_blank):
            meant = grammar.misspelt_key(head)
            if keyword(head) in grammar.REMARKS:
                self._warn(number, f"{quoted(head)} is no setting and was passed over")
                return "\n", text
            if meant in grammar.DEAL_KEYS:
                fix = f"did you mean '{re.sub('_|(?=[1-5])', ' ', meant)}'?"
                raise InvalidValue(f"there is no key {quoted(head)}", fix)
            if meant == "paid":
                cause, fix = f"there is no key {quoted(head)}", "did you mean 'paid'?"
                self.problems.append(Problem("error", self.origin.file, number, cause, fix))
                return "\n", text
            if meant or self.after_blank or not self.deal:
                self.settings.unknown(head, meant, number)
                return "\n", text
        self.heads[head] = _PLAYER, name
        self.players.add(player_key(name))
        return head, text

    def _seated(self, name: str) -> bool:
        return player_key(name) in self.players

    def _without_colon(self, line: str, number: int) -> None:
        if not re.search(r"\w", line):
            self.after_blank = True
            return
        first, _, rest = re.sub(r"\s*=\s*|\s+", " ", line).partition(" ")
        key = grammar.key_of(first)
        bad = InvalidValue(
            f"{quoted(line)} has no colon", "write NAME: CARDS, or start a note with #"
        )
        is_rule = key and key not in (*grammar.DEAL_KEYS, *grammar.PLACE_KEYS, "paid")
        if key and (grammar.is_setting_value(key, rest) or (is_rule and " " not in rest)):
            self.settings.refuse(key, InvalidValue(bad.cause, f"write '{key}: {rest}'"), number)
        elif key == "paid":
            fix = f"write 'paid: {rest}'"
            self.problems.append(Problem("error", self.origin.file, number, bad.cause, fix))
        elif rest.lstrip("#").isdigit() and closest(first, ["deal"]) and not self._seated(first):
            self._open(clean(rest), number)
            raise InvalidValue(f"{quoted(first)} is unknown", "did you mean 'deal'?")
        elif self.deal and (
            not self.after_blank or grammar.is_hand(rest, False) or key in grammar.DEAL_KEYS
        ):
            raise bad
        else:
            self._warn(number, f"{quoted(line)} is not understood and was passed over")

    def _warn(self, number: int, cause: str) -> None:
        fix = "start a note with #"
        self.problems.append(Problem("warning", self.origin.file, number, cause, fix))

    def _key(self, key: str, head: str, text: str, number: int) -> None:
        is_setting = key not in (*grammar.DEAL_KEYS, "paid", "equal_rows")
        if is_setting and not self.after_blank and grammar.is_hand(text, False):
            fix = f'put a name that is also a key in quotes: "{head.strip()}"'
            raise InvalidValue(f"{quoted(head)} is a key, but is followed by a hand", fix)
        self.understood = True
        if key == "paid":
            standing = self.settings.standing()
            self.paid.append((PaidLine(text, number, standing.game), standing))
        elif key in grammar.DEAL_KEYS:
            deal = self._started(number)
            if key in deal.shared:
                fix = "keep one, or begin a new deal with a 'deal' line"
                raise InvalidValue(f"{quoted(head)} is given twice", fix)
            deal.shared[key] = text, number
        else:
            self.settings.set(key, text, number)

    def _player(self, name: str, text: str, number: int) -> None:
        deal = self._started(number)
        cards, put_in, stack, status = grammar.split_player_line(text)
        deal.seats.append([name, cards, put_in, stack, status, "", ""])
        deal.seat_lines.append(number)

    def _open(self, label: str, number: int) -> _Deal:
        self._close()
        self.deal, self.after_blank, self.understood = _Deal(label, number), False, True
        return self.deal

    def _started(self, number: int) -> _Deal:
        deal = self.deal or self._open("", number)
        if not deal.seats:
            deal.standing = self.settings.use()
        self.after_blank = False
        return deal

    def _spoil(self, number: int, bad: InvalidValue) -> None:
        deal = self.deal or self._open("", number)
        deal.problem = deal.problem or (number, bad)

    def _close(self) -> None:
        deal = self.deal
        if not deal:
            return
        standing = deal.standing = deal.standing or self.settings.use()
        count = self.last_number.get(standing.place, 0) + 1
        deal.label = deal.label or str(count)
        is_number = deal.label.isascii() and deal.label.isdigit() and len(deal.label) < 10
        self.last_number[standing.place] = int(deal.label) if is_number else count

        is_telesina = len(deal.shared) > ("result" in deal.shared)
        is_telesina = is_telesina or any(seat[2] or seat[3] or seat[4] for seat in deal.seats)
        by_shape = Game.TELESINA if is_telesina else any(seat[1] for seat in deal.seats)
        deal.game = standing.game or int(by_shape)
        for key, place in ("result", self._place_result), ("last_bet", self._place_last_bet):
            if key in deal.shared:
                try:
                    place(deal, deal.shared[key][0])
                except InvalidValue as bad:
                    self._spoil(deal.shared[key][1], bad)
        if not deal.seats:
            self._spoil(
                deal.line, InvalidValue("it has no players", "add them, or take the line out")
            )
            deal.seats, deal.seat_lines = [[""] * (1 + len(_SEAT_CELLS))], [deal.line]
        self.deals.append(deal)
        self.deal = None

    def _place_result(self, deal: _Deal, text: str) -> None:
        seats = {player_key(seat[0]): seat for seat in deal.seats}
        result_only = not seats
        for name, amount in read_result(text, seats):
            seat = seats.get(player_key(name))
            if result_only:
                deal.seats.append([name, "", "", "", "", amount, ""])
                deal.seat_lines.append(deal.shared["result"][1])
            elif not seat:
                raise _stranger(name, "has a result", deal)
            elif seat[5]:
                raise InvalidValue(f"{seat[0]} is in the result twice", "keep one amount")
            else:
                seat[5] = amount

    def _place_last_bet(self, deal: _Deal, text: str) -> None:
        seats = {player_key(seat[0]): seat for seat in deal.seats}
        if seat := seats.get(player_key(unquote(text))) or seats.get(player_key(text.rstrip("."))):
            seat[6] = "true"
        elif text.casefold() not in (*NOTHING, "nobody"):
            raise _stranger(text, "has the last bet", deal)

    def _raw_deals(self) -> Iterator[RawDeals]:
        deals, paid, problems = self.deals, self.paid, self.problems
        self.deals, self.paid, self.problems = [], [], []
        standings = [deal.standing for deal in deals if deal.standing]
        distinct = {id(each): each for each in [*standings, *(at for _, at in paid)]}
        index = {key: code for code, key in enumerate(distinct)}
        codes = np.array([index[id(each)] for each in standings], np.int32)
        paid_codes = np.array([index[id(at)] for _, at in paid], np.int32)
        sessions, dates, tables = (
            Words(np.arange(len(index)), [each.place[part] for each in distinct.values()])
            for part in range(3)
        )
        places = read_places(self.reading, self.origin, sessions, dates)

        seats = [seat for deal in deals for seat in deal.seats]
        names, *cells = zip(*seats, strict=True) if seats else [()] * (1 + len(_SEAT_CELLS))
        sizes = np.array([len(deal.seats) for deal in deals], np.int32)
        batch = skeleton(
            self.reading,
            self.origin,
            places.select(codes),
            {
                "line": np.array([deal.line for deal in deals]),
                "result_line": _shared(deals, "result").lines,
                "game": np.array([deal.game for deal in deals]),
                "table": tables.select(codes).mapped(self.reading.sessions),
                "deal": arrays.strings([deal.label for deal in deals]),
                "size": sizes,
                "rules": codes,
            },
            player=Words.of(arrays.strings(names)),
            seat=arrays.ranges(np.ones_like(sizes), sizes),
            line=np.array([line for deal in deals for line in deal.seat_lines]),
        )
        deal_problems = [
            DealProblem.of(n, *deal.problem) for n, deal in enumerate(deals) if deal.problem
        ]
        date_lines = np.array([each.date_line for each in standings])
        written = {key for deal in deals for key in deal.shared}
        raw = RawDeals(
            self.origin,
            batch,
            {n: arrays.strings(c) for n, c in zip(_SEAT_CELLS, cells, strict=True) if any(c)},
            {key: _shared(deals, key) for key in ("vela", *ROUND_COLUMNS) if key in written},
            [each.rules for each in distinct.values()],
            deal_problems + places.select(codes).deal_problems(date_lines),
            problems,
        )
        return raw.finish(self.reading, [line for line, _ in paid], places.select(paid_codes))


def _shared(deals: list[_Deal], key: str) -> DealCells:
    cells = [deal.shared.get(key, ("", 0)) for deal in deals]
    return DealCells(
        arrays.strings([cell[0] for cell in cells]), np.array([c[1] for c in cells], int)
    )


def _stranger(name: str, claim: str, deal: _Deal) -> InvalidValue:
    fix = suggest(name, [seat[0] for seat in deal.seats], "check the name, or give them a line")
    return InvalidValue(f"{quoted(name)} {claim} but is not in this deal", fix)
