"""Splits each player's net into what came from the cards, from play and from chance."""

import heapq
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from decimal import Decimal
from fractions import Fraction
from math import ceil, sqrt
from operator import itemgetter
from typing import Any, NamedTuple

import numpy as np
import pyarrow as pa

from scorepad.games import registry
from scorepad.schemas import results
from scorepad.schemas.arrays import Array, Mask, distinct
from scorepad.schemas.deals import Deals
from scorepad.schemas.errors import counted
from scorepad.schemas.margins import FEWEST_DEALS, MARGIN_ERRORS
from scorepad.schemas.money import to_decimal
from scorepad.schemas.names import player_key
from scorepad.scoring import rake
from scorepad.scoring.luck import MILLION, LuckSplit, Mistakes, in_units
from scorepad.scoring.outcome import Outcome

_PARTS = ("cards", "play", "chance")
_EXACT = pa.decimal128(38, 8)
"""Money to a millionth of a cent, so that a sum over many deals does not drift."""
_DEALS = pa.schema({"number": pa.int64(), "player": pa.string()} | dict.fromkeys(_PARTS, _EXACT))
_Sums = dict[str, Any]
"""Of one player in one game. It has only what that game measures."""
VERDICT_ERRORS = 3
"""A verdict needs so many standard errors, because a table tests many players at once. Noise alone
goes this far for about one player in 400. The bar does not depend on who else is shown."""


class Play(NamedTuple):
    """One player's `play` over their deals, in any one unit of money."""

    deals: int
    total: float
    squares: float
    """The sum of each deal's square."""
    variance_among_equals: float
    """How much the total would vary, were the players of each deal equally good."""

    def standard_error(self) -> float:
        """The player's own spread, or that of their tables where it is greater.

        A foul is rare and dear. The deals of someone who has merely not fouled yet vary far too
        little, and by their own spread alone they would often seem the better player.
        """
        own = (self.deals * self.squares - self.total**2) / (self.deals - 1)
        return sqrt(max(own, self.variance_among_equals))

    def margin(self) -> float | None:
        return MARGIN_ERRORS * self.standard_error() if self.deals >= FEWEST_DEALS else None

    def verdict(self, holds_the_cards: bool) -> str:
        """Where `play` holds good and bad cards too, the words make no claim of skill."""
        if self.deals < FEWEST_DEALS:
            return "too few deals"
        if abs(self.total) <= VERDICT_ERRORS * self.standard_error():
            return "unclear"
        if holds_the_cards:
            return "ahead" if self.total > 0 else "behind"
        return "better" if self.total > 0 else "worse"


class Luck:
    """`outcomes` come each with its deals that are to be judged. `players` are those whose rows
    are wanted, if not everyone's, and `mistakes` is how many of the costliest to keep.
    `by_deal` keeps the parts of every deal for `deals()`, which costs memory."""

    def __init__(
        self,
        outcomes: Iterable[tuple[Outcome, Mask]],
        players: Sequence[str] = (),
        mistakes: int = 0,
        progress: Callable[[int], None] = lambda deals: None,
        *,
        by_deal: bool = False,
    ) -> None:
        self._players, self._most_mistakes, self._progress = set(players), mistakes, progress
        self._sums: dict[tuple[str, str], _Sums] = defaultdict(lambda: defaultdict(int))
        self._mistakes: list[dict[str, Any]] = []
        self._unjudged, self._caveats = Counter[str](), Counter[str]()
        self._stakes: dict[str, set[int]] = defaultdict(set)
        self._by_deal = by_deal
        self._deal_tables = [results.from_rows(_DEALS, [])]
        for outcome, chosen in outcomes:
            self._add(outcome, chosen)

    def _add(self, outcome: Outcome, chosen: Mask) -> None:
        batch, names = outcome.batch, outcome.batch.seats.words("player")
        players = self._players or set(names.words)
        shown = names.spread([name in players for name in names.words], bool)
        wanted = chosen & batch.any_seat(shown)
        if outcome.result_only:
            split = LuckSplit({"with only a result": wanted})
        elif judge := (game := registry.BY_NAME[batch.game]).luck_judge():
            split = judge.split(outcome, wanted, self._progress)
        else:
            split = LuckSplit({f"of {game.title}, whose luck cannot be judged": wanted})

        judged = wanted.copy()
        for why, deals in split.unjudged.items():
            judged &= ~deals
            self._unjudged += Counter({why: int(deals.sum())})
        for what, deals in split.caveats.items():
            self._caveats += Counter({what: int(deals.sum())})
        passed_over = np.flatnonzero((wanted & ~judged)[batch.deal_of])
        self._add_up(batch, passed_over, {"unjudged": np.ones(len(batch.seats), int)})

        if not judged.any():
            return
        stakes = batch.rule(lambda rules: rules.point_value)[judged]
        self._stakes[batch.game].update(distinct(stakes))
        seats = np.flatnonzero(judged[batch.deal_of] & shown)
        self._add_up(batch, seats, _seat_columns(outcome, split))
        if split.mistakes:
            self._keep_mistakes(outcome, split.mistakes, seats)
        if self._by_deal:
            self._deal_tables.append(_deal_table(batch, split, seats))

    def _add_up(self, batch: Deals, seats: Array, columns: Mapping[str, Array]) -> None:
        """Add some seats' values to their players' sums."""
        names = batch.seats.words("player")
        seats = seats[np.argsort(names.codes[seats], kind="stable")]
        codes, firsts = np.unique(names.codes[seats], return_index=True)
        for column, values in columns.items():
            totals = np.add.reduceat(values[seats], firsts).tolist()
            for code, total in zip(codes.tolist(), totals, strict=True):
                self._sums[names.words[code], batch.game][column] += total

    def _keep_mistakes(self, outcome: Outcome, mistakes: Mistakes, seats: Array) -> None:
        batch, cost = outcome.batch, mistakes.cost
        own = np.flatnonzero(np.isin(mistakes.seats, seats) & (cost > 0)).tolist()
        for decision in heapq.nlargest(self._most_mistakes, own, key=cost.__getitem__):
            seat = mistakes.seats[decision]
            deal = batch.identify(batch.deal_of[seat])
            row = deal._asdict() | {
                "player": batch.player(seat),
                **mistakes.describe(decision),
                "gives_away": in_units(mistakes.given_away[decision]),
                "cost": to_decimal(round(Fraction(cost[decision], MILLION))),
                "order": (-cost[decision], deal.number, decision),
            }
            self._mistakes.append(row)
        self._mistakes = heapq.nsmallest(self._most_mistakes, self._mistakes, itemgetter("order"))

    def remarks(self, unjudged_are: str = "not in net") -> Iterator[str]:
        """What was not judged, what the values leave out, and what they pool."""
        for why, count in sorted(self._unjudged.items()):
            yield f"Not judged, and {unjudged_are}: {counted(count, 'deal')} {why}."
        for what, count in sorted(self._caveats.items()):
            yield f"In {counted(count, 'deal')}, {what}."
        if margin := max(map(_sample_margin, self._sums.values()), default=0):
            yield f"Sampling may move a player's chance and play by {margin} (95%)."
        for game, stakes in sorted(self._stakes.items()):
            if len(stakes) > 1:
                pools = f"{registry.title(game)} pools {len(stakes):,} stakes"
                yield f"{pools}, so a deal at a higher stake counts for more."

    def table(self) -> pa.Table:
        """By game, best play first, and last those who were compared with nobody.

        The three parts less `rake` are `net`, of the judged deals.
        """
        rows = [_row(*whose, sums) for whose, sums in self._sums.items() if "deals" in sums]
        rows.sort(key=lambda row: (-row["play"], player_key(row["player"])))
        rows.sort(key=lambda row: (row["game"], row["compared"] == 0))
        return results.from_rows(results.LUCK, rows)

    def mistakes(self) -> pa.Table:
        """The costliest plays, each beside the better one."""
        return results.from_rows(results.MISTAKES, self._mistakes)

    def deals(self) -> pa.Table:
        """With `by_deal`, the parts of each wanted player's net in each judged deal."""
        return pa.concat_tables(self._deal_tables)


def _seat_columns(outcome: Outcome, split: LuckSplit) -> dict[str, Array]:
    """What is summed for each player. Money is in Python's integers, which cannot overflow."""
    batch = outcome.batch
    columns = {"deals": np.ones(len(batch.seats), object), "net": outcome.net.astype(object)}
    columns |= {**split.parts, **split.variances}
    columns["play_squared"] = split.parts["play"].astype(float) ** 2
    if outcome.rake is not None:
        columns["rake"] = outcome.rake.astype(object)
        columns["raked"] = rake.applies(batch)[batch.deal_of].astype(int)
    if split.mistakes:
        given_away, is_judged = split.mistakes.by_seat(len(batch.seats))
        columns["hands"] = is_judged.astype(int)
        columns["given_away"] = given_away.astype(object)
        columns["given_away_squared"] = columns["given_away"] ** 2
        columns["best_found"] = (is_judged & (given_away == 0)).astype(int)
    if split.compared is not None:
        columns["compared"] = split.compared.astype(int)
    return columns


def _deal_table(batch: Deals, split: LuckSplit, seats: Array) -> pa.Table:
    rows = (
        {"number": batch.deals["number"][batch.deal_of[seat]], "player": batch.player(seat)}
        | {name: f"{part[seat]}E-8" for name, part in split.parts.items()}
        for seat in seats.tolist()
    )
    return results.from_rows(_DEALS, rows)


def _row(player: str, game: str, sums: _Sums) -> dict[str, Any]:
    compared = sums["compared" if "compared" in sums else "deals"]
    play = Play(compared, sums["play"], sums["play_squared"], sums["play_variance"])
    margin = play.margin()
    row = _money_columns(sums) | {
        "player": player,
        "game": game,
        "deals": sums["deals"],
        "unjudged": sums["unjudged"],
        "compared": sums.get("compared"),
        "play_margin": None if margin is None else to_decimal(round(margin / MILLION)),
        "verdict": play.verdict(holds_the_cards="cards" not in sums),
        "sample_margin": _sample_margin(sums) or None,
    }
    return row | _setting_columns(sums) if sums.get("hands") else row


def _sample_margin(sums: _Sums) -> Decimal:
    """How far samples may have moved `chance`, and so `play`. It is 0 only where none was taken."""
    return to_decimal(ceil(MARGIN_ERRORS * sqrt(sums.get("sample_variance", 0)) / MILLION))


def _money_columns(sums: _Sums) -> dict[str, Any]:
    cents = {name: round(Fraction(sums[name], MILLION)) for name in _PARTS if name in sums}
    # The part that is "all the rest" takes up the rounding, so that the parts sum to net.
    rest = "chance" if "cards" in cents else "play"
    cents[rest] += sums["net"] + sums.get("rake", 0) - sum(cents.values())
    cents["net"] = sums["net"]
    if sums.get("raked"):
        cents["rake"] = sums["rake"]
    return {name: to_decimal(amount) for name, amount in cents.items()}


def _setting_columns(sums: _Sums) -> dict[str, Any]:
    count = sums["hands"]
    row = {
        "gives_away": in_units(sums["given_away"] / count),
        "best_found": Decimal(round(Fraction(1000 * sums["best_found"], count))).scaleb(-1),
    }
    if count >= FEWEST_DEALS:
        spread = count * sums["given_away_squared"] - sums["given_away"] ** 2
        row["margin"] = in_units(MARGIN_ERRORS * sqrt(spread / (count - 1)) / count)
    return row
