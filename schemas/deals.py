"""The deal tables: what every reader yields and what the scorer takes."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from datetime import date, timedelta
from functools import cached_property
from itertools import compress
from typing import Any, NamedTuple

import numpy as np
import pyarrow as pa

from scorepad.schemas import arrays
from scorepad.schemas.arrays import Array, Mask
from scorepad.schemas.cards import HAND_SIZE, NO_CARD
from scorepad.schemas.frame import WORDS, Frame, column
from scorepad.schemas.money import NO_AMOUNT
from scorepad.schemas.rules import Rules

NO_DATE = -(2**31)
NO_TIME = -(2**63)
LEDGER_LABEL = "ledger"
"""The label of a result that stands for a whole session."""
EPOCH = date(1970, 1, 1)
MOST_DISCARDS = 4
NO_STREET = 255
"""The street of a card that has none: it was not written, or the hand was set in Fantasyland."""

DEALS = pa.schema(
    [
        column("number", pa.int64()),  # its place among all the deals of a run
        column("file", WORDS),
        column("line", pa.int32()),
        column("result_line", pa.int32()),  # 0 where each result stands on its player's row
        column("game", WORDS),
        column("session", WORDS),
        column("date", pa.date32(), NO_DATE),
        column("time", pa.int64(), NO_TIME),  # seconds since 1970, by the clock as it was written
        column("table", WORDS),
        column("deal", pa.string()),
        column("size", pa.int32()),  # how many rows of SEATS are its own
        column("rules", pa.int32()),  # an index into Deals.rules
        column("result_only", pa.uint8()),
        column("vela", pa.uint8(), NO_CARD),
        column("deal_rake", pa.int64(), NO_AMOUNT),
        column("tolerance", pa.int64()),  # the cents that an audit lets a result be off by
        column("in_notebook", pa.uint8()),  # it was typed in a notebook; the database forgets this
    ]
)
"""One row per deal. The game is empty where a result was recorded with none."""

SEATS = pa.schema(
    [
        column("line", pa.int32()),
        column("file", WORDS),  # it tells more only in a dataset, where a deal may span files
        column("seat", pa.int16()),
        column("player", WORDS),
        column("cards", pa.binary(HAND_SIZE), NO_CARD),  # front, middle, back; or as dealt
        column("unsplit", pa.uint8()),  # 13 cards with no mark between the rows
        column("declared", pa.uint8()),
        column("status", pa.uint8()),
        column("last_bet", pa.uint8()),
        column("put_in", pa.int64(), NO_AMOUNT),
        column("stack", pa.int64(), NO_AMOUNT),
        column("result", pa.int64(), NO_AMOUNT),
        column("discards", pa.binary(MOST_DISCARDS), NO_CARD),
        column("streets", pa.binary(HAND_SIZE), NO_STREET),  # of each of `cards`, from 0 to 4
        column("discard_streets", pa.binary(MOST_DISCARDS), NO_STREET),  # of each of `discards`
        column("in_fantasyland", pa.uint8()),
        column("banker", pa.uint8()),
        column("bet", pa.int64(), NO_AMOUNT),  # only against a banker
        column("rake", pa.int64(), NO_AMOUNT),
    ]
)
"""One row per player per deal, deal by deal and in seat order. Amounts are hundredths."""

ACTIONS = pa.schema(
    [
        column("deal", pa.int32()),  # a row of DEALS
        column("line", pa.int32()),
        column("round", pa.uint8()),
        column("position", pa.uint8()),  # the player's place in the deal, from 0
        column("verb", pa.uint8()),
        column("amount", pa.int64(), NO_AMOUNT),
    ]
)
"""One row per written betting action, in order of play."""


class Payment(NamedTuple):
    """Money handed over, in cents. Below zero, it is a debt that the payer carried in."""

    session: str
    date: int
    game: str
    payer: str
    payee: str
    amount: int
    file: str
    line: int


def to_date(days: int) -> date | None:
    """The date of so many days since 1970, or None for NO_DATE."""
    return None if days == NO_DATE else EPOCH + timedelta(int(days))


class DealId(NamedTuple):
    """What a deal is known by."""

    session: str
    date: date | None
    table: str | None
    game: str | None
    deal: str | None
    number: int
    """Its place among all the deals of the run."""


@dataclass(frozen=True)
class Deals:
    """A batch of whole deals. Once their cells have been read, all are of one game."""

    deals: Frame
    seats: Frame
    actions: Frame = field(default_factory=lambda: Frame(ACTIONS, 0))
    rules: tuple[Any, ...] = (Rules(),)
    """The distinct rules of the batch, each an instance of its game's subclass of `Rules`."""

    def __len__(self) -> int:
        return len(self.deals)

    @cached_property
    def starts(self) -> Array:
        """Each deal's first row of `seats`."""
        return arrays.starts_of(self.deals["size"])

    @cached_property
    def deal_of(self) -> Array:
        """Each seat's row of `deals`."""
        return np.repeat(np.arange(len(self)), self.deals["size"])

    @cached_property
    def positions(self) -> Array:
        """Each seat's place in its deal, from 0."""
        return np.arange(len(self.seats)) - self.starts[self.deal_of]

    @cached_property
    def has_rounds(self) -> Mask:
        """The deals whose betting was written down."""
        found = np.zeros(len(self), bool)
        found[self.actions["deal"]] = True
        return found

    @cached_property
    def game(self) -> str:
        return self.deals.text("game", 0)

    def is_ledger(self) -> Mask:
        """The bare results that stand for a whole session."""
        bare = self.deals["result_only"] != 0
        if not bare.any():
            return bare
        return bare & arrays.matches(self.deals.arrow("deal"), f"^{LEDGER_LABEL}")

    def identify(self, deal: int) -> DealId:
        table = self.deals
        return DealId(
            session=table.text("session", deal),
            date=to_date(table["date"][deal]),
            table=table.text("table", deal) or None,
            game=table.text("game", deal) or None,
            deal=table.text("deal", deal) or None,
            number=int(table["number"][deal]),
        )

    def seats_of(self, deal: int) -> range:
        return range(self.starts[deal], self.starts[deal] + self.deals["size"][deal])

    def player(self, seat: int) -> str:
        return self.seats.text("player", seat)

    def player_at(self, deal: int, place: int) -> str:
        return self.seats.words("player").at(self.starts[deal] + place)

    def rules_of(self, deal: int) -> Any:
        return self.rules[self.deals["rules"][deal]]

    def rule(self, value: Callable[[Any], Any], kind: Any = None) -> Array:
        """A rule's value for each deal."""
        values = [value(rules) for rules in self.rules]
        if len(set(values)) == 1:
            return np.full(len(self), values[0], kind)
        return np.array(values, kind).take(self.deals["rules"])

    def seat_rule(self, value: Callable[[Any], Any], kind: Any = None) -> Array:
        """A rule's value for each seat."""
        if len(self.rules) == 1:
            return np.full(len(self.seats), value(self.rules[0]), kind)
        return self.rule(value, kind).take(self.deal_of)

    def any_seat(self, seats: Mask) -> Mask:
        """The deals that hold one of these seats."""
        found = np.zeros(len(self), bool)
        if seats.any():
            found[self.deal_of[seats]] = True
        return found

    def total(self, values: Array) -> Array:
        """A value of each seat, summed for each deal."""
        return arrays.sum_by(self.deal_of, values, len(self))

    def highest(self, values: Array) -> Array:
        """Of a value of each seat, the highest in each deal."""
        found = values[self.starts]
        np.maximum.at(found, self.deal_of, values)
        return found

    def seat_rows(self, chosen: Array) -> Array:
        return arrays.ranges(self.starts[chosen], self.deals["size"][chosen])

    def only(self, keep: Mask) -> "Deals":
        if keep.all():
            return self
        chosen = np.flatnonzero(keep)
        actions = self.actions
        if len(actions):
            actions = actions.take(np.flatnonzero(keep[actions["deal"]]))
            actions = actions.replace(deal=np.searchsorted(chosen, actions["deal"]))
        seats = self.seats.take(self.seat_rows(chosen))
        return Deals(self.deals.take(chosen), seats, actions, self.rules)

    def not_in(self, others: Sequence["Deals"]) -> Mask:
        """The deals that none of some other batches of the same run has."""
        numbers = np.concatenate([np.zeros(0, int), *(other.deals["number"] for other in others)])
        return ~np.isin(self.deals["number"], numbers)

    def without_unused_rules(self) -> "Deals":
        is_used = np.bincount(self.deals["rules"], minlength=len(self.rules)) > 0
        if is_used.all():
            return self
        codes = (np.cumsum(is_used) - 1)[self.deals["rules"]]
        rules = tuple(compress(self.rules, is_used))
        return replace(self, deals=self.deals.replace(rules=codes), rules=rules)

    def under(self, change: Callable[[Any], Any]) -> "Deals":
        """The same deals under other rules."""
        return replace(self, rules=tuple(map(change, self.rules)))

    @staticmethod
    def concat(batches: Sequence["Deals"]) -> "Deals":
        index: dict[Rules, int] = {}
        deals, actions, before = [], [], 0
        for batch in batches:
            recode = np.array([index.setdefault(rules, len(index)) for rules in batch.rules])
            deals.append(batch.deals.replace(rules=recode[batch.deals["rules"]]))
            actions.append(batch.actions.replace(deal=batch.actions["deal"] + before))
            before += len(batch)
        seats = Frame.concat([batch.seats for batch in batches])
        return Deals(Frame.concat(deals), seats, Frame.concat(actions), tuple(index))


class FirstSeat(NamedTuple):
    number: int
    """That of its deal."""
    seat: int
    player: str
    batch: Deals


def first_seats(batches: Sequence[Deals]) -> list[FirstSeat]:
    """Each player's first seat in each of some batches, in the order of the deals."""
    found = []
    for batch in batches:
        (codes, names), count = batch.seats.words("player"), len(batch.seats)
        first = np.full(len(names), count)
        np.minimum.at(first, codes, np.arange(count))
        seats = first[first < count]
        numbers = batch.deals["number"][batch.deal_of[seats]]
        for number, seat in zip(numbers.tolist(), seats.tolist(), strict=True):
            found.append(FirstSeat(number, seat, names[codes[seat]], batch))
    return sorted(found, key=lambda each: (each.number, each.seat))
