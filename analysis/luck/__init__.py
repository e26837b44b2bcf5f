"""Splits each player's net into what came from the cards, from play and from chance."""

import heapq
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from fractions import Fraction
from math import ceil, sqrt
from typing import Any, NamedTuple

import numpy as np
import pyarrow as pa

from scorepad.analysis.luck.verdict import Play
from scorepad.games import registry
from scorepad.schemas import results
from scorepad.schemas.arrays import Array, Mask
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
_DEALS = pa.schema(
    [("number", pa.int64()), ("player", pa.string()), ("game", pa.string())]
    + [(name, _EXACT) for name in ("net", *_PARTS, "expected")]
)


@dataclass
class _Tally:
    """One player in one game. `sums` has only what that game measures."""

    unjudged: int = 0
    sums: dict[str, Any] = field(default_factory=lambda: defaultdict(int))


class _Mistake(NamedTuple):
    """These sort with the costliest first, and then in the order of play."""

    negative_cost: int
    deal_number: int
    decision: int
    row: dict[str, Any]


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
        self._tallies: dict[tuple[str, str], _Tally] = defaultdict(_Tally)
        self._mistakes: list[_Mistake] = []
        self._unjudged: Counter[str] = Counter()
        self._caveats: Counter[str] = Counter()
        self._stakes: dict[str, set[int]] = defaultdict(set)
        self._by_deal = by_deal
        self._deal_tables = [results.from_rows(_DEALS, [])]
        for outcome, chosen in outcomes:
            self._add(outcome, chosen)

    def _wants(self, name: str) -> bool:
        return not self._players or name in self._players

    def _add(self, outcome: Outcome, chosen: Mask) -> None:
        batch, names = outcome.deals, outcome.deals.seats.words("player")
        shown = names.spread([self._wants(name) for name in names.words], bool)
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
        passed_over = Counter(names.codes[(wanted & ~judged)[batch.deal_of]].tolist())
        for code, count in passed_over.items():
            self._tallies[names.words[code], batch.game].unjudged += count

        if not judged.any():
            return
        stakes = batch.rule(lambda rules: rules.point_value)[judged]
        self._stakes[batch.game].update(np.unique(stakes).tolist())
        seats = np.flatnonzero(judged[batch.deal_of] & shown)
        self._tally(outcome, split, seats)
        if split.mistakes:
            self._keep_mistakes(outcome, split.mistakes, seats)
        if self._by_deal:
            self._deal_tables.append(_deal_table(outcome, split, seats))

    def _tally(self, outcome: Outcome, split: LuckSplit, seats: Array) -> None:
        batch, names = outcome.deals, outcome.deals.seats.words("player")
        columns = {"deals": np.ones(len(batch.seats), object), "net": outcome.net.astype(object)}
        columns |= {**split.parts, **split.variances}
        columns["play_squared"] = split.parts["play"].astype(float) ** 2
        if outcome.rake is not None:
            columns["rake"] = outcome.rake.astype(object)
            columns["raked"] = rake.applies(batch)[batch.deal_of].astype(int)
        if split.mistakes:
            given_away, is_judged = split.mistakes.by_seat(len(batch.seats))
            given_away = given_away.astype(object)
            columns["hands"] = is_judged.astype(int)
            columns["given_away"] = given_away
            columns["given_away_squared"] = given_away**2
            columns["best_found"] = (is_judged & (given_away == 0)).astype(int)
        if split.compared is not None:
            columns["compared"] = split.compared.astype(int)

        seats = seats[np.argsort(names.codes[seats], kind="stable")]
        codes, firsts = np.unique(names.codes[seats], return_index=True)
        tallies = [self._tallies[names.words[code], batch.game] for code in codes.tolist()]
        for name, values in columns.items():
            totals = np.add.reduceat(values[seats], firsts).tolist()
            for tally, total in zip(tallies, totals, strict=True):
                tally.sums[name] += total

    def _keep_mistakes(self, outcome: Outcome, mistakes: Mistakes, seats: Array) -> None:
        batch, cost = outcome.deals, mistakes.cost
        own = np.flatnonzero(np.isin(mistakes.seats, seats) & (cost > 0)).tolist()
        for decision in heapq.nlargest(self._most_mistakes, own, key=cost.__getitem__):
            seat = mistakes.seats[decision]
            deal = batch.identify(batch.deal_of[seat])
            row = deal._asdict() | {
                "player": batch.player(seat),
                **mistakes.describe(decision),
                "gives_away": in_units(mistakes.given_away[decision]),
                "cost": to_decimal(round(Fraction(cost[decision], MILLION))),
            }
            self._mistakes.append(_Mistake(-cost[decision], deal.number, decision, row))
        self._mistakes = heapq.nsmallest(self._most_mistakes, self._mistakes)

    def remarks(self, unjudged_are: str = "not in net") -> list[str]:
        """What was not judged, what the values leave out, and what they pool."""
        unjudged = [
            f"Not judged, and {unjudged_are}: {counted(count, 'deal')} {why}."
            for why, count in sorted(self._unjudged.items())
        ]
        caveats = [
            f"In {counted(count, 'deal')}, {what}." for what, count in sorted(self._caveats.items())
        ]
        if margin := max((_sample_margin(each.sums) for each in self._tallies.values()), default=0):
            caveats.append(f"Sampling may move a player's chance and play by {margin} (95%).")
        pooled = [
            f"{registry.BY_NAME[game].title} pools {len(stakes):,} stakes, so a deal at a higher "
            "stake counts for more."
            for game, stakes in sorted(self._stakes.items())
            if len(stakes) > 1
        ]
        return unjudged + caveats + pooled

    def table(self) -> pa.Table:
        """By game, best play first, and last those who were compared with nobody.

        The three parts less `rake` are `net`, of the judged deals.
        """
        rows: list[dict[str, Any]] = [
            {"player": name, "game": game, "unjudged": tally.unjudged} | _columns(tally.sums)
            for (name, game), tally in self._tallies.items()
            if tally.sums
        ]
        rows.sort(key=lambda row: (-row["play"], player_key(row["player"])))
        rows.sort(key=lambda row: (row["game"], row["compared"] == 0))
        return results.from_rows(results.LUCK, rows)

    def mistakes(self) -> pa.Table:
        """The costliest plays, each beside the better one."""
        return results.from_rows(results.MISTAKES, (mistake.row for mistake in self._mistakes))

    def deals(self) -> pa.Table:
        """A row for each wanted player in each judged deal, in no set order.

        `number` is the deal's, and `expected` is `net` less `cards` and `chance`.
        """
        if not self._by_deal:
            raise ValueError("the deals were not kept; pass by_deal=True")
        return pa.concat_tables(self._deal_tables)


def _deal_table(outcome: Outcome, split: LuckSplit, seats: Array) -> pa.Table:
    batch, rows = outcome.deals, []
    for seat in seats.tolist():
        parts = {name: part[seat] for name, part in split.parts.items()}
        parts["net"] = int(outcome.net[seat]) * MILLION
        parts["expected"] = parts["net"] - parts.get("cards", 0) - parts["chance"]
        number = batch.deals["number"][batch.deal_of[seat]]
        rows.append(
            {"number": number, "player": batch.player(seat), "game": batch.game}
            | {name: f"{amount}E-8" for name, amount in parts.items()}
        )
    return results.from_rows(_DEALS, rows)


def _columns(sums: dict[str, Any]) -> dict[str, Any]:
    row = {"deals": sums["deals"], "compared": sums.get("compared")}
    row |= _money_columns(sums) | _verdict_columns(sums)
    if margin := _sample_margin(sums):
        row["sample_margin"] = margin
    return row | _setting_columns(sums) if sums.get("hands") else row


def _sample_margin(sums: dict[str, Any]) -> Decimal:
    """How far samples may have moved `chance`, and so `play`. It is 0 only where none was taken."""
    return to_decimal(ceil(MARGIN_ERRORS * sqrt(sums.get("sample_variance", 0)) / MILLION))


def _money_columns(sums: dict[str, Any]) -> dict[str, Any]:
    cents = {name: round(Fraction(sums[name], MILLION)) for name in _PARTS if name in sums}
    # The part that is "all the rest" takes up the rounding, so that the parts sum to net.
    rest = "chance" if "cards" in cents else "play"
    cents[rest] += sums["net"] + sums.get("rake", 0) - sum(cents.values())
    cents["net"] = sums["net"]
    if sums.get("raked"):
        cents["rake"] = sums["rake"]
    return {name: to_decimal(amount) for name, amount in cents.items()}


def _verdict_columns(sums: dict[str, Any]) -> dict[str, Any]:
    deals = sums.get("compared", sums["deals"])
    play = Play(deals, sums["play"], sums["play_squared"], sums["play_variance"])
    margin = play.margin()
    return {
        "play_margin": None if margin is None else to_decimal(round(margin / MILLION)),
        "verdict": play.verdict(holds_the_cards="cards" not in sums),
    }


def _setting_columns(sums: dict[str, Any]) -> dict[str, Any]:
    count = sums["hands"]
    row = {
        "gives_away": in_units(sums["given_away"] / count),
        "best_found": Decimal(round(Fraction(1000 * sums["best_found"], count))).scaleb(-1),
    }
    if count >= FEWEST_DEALS:
        spread = count * sums["given_away_squared"] - sums["given_away"] ** 2
        row["margin"] = in_units(MARGIN_ERRORS * sqrt(spread / (count - 1)) / count)
    return row
