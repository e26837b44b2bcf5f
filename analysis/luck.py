"""Splits each player's net into what came from the cards, from play and from chance."""

import heapq
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from math import sqrt
from typing import Any

import numpy as np
import pyarrow as pa

from scorepad.games.chinese import specials
from scorepad.games.chinese.scoring import ChineseOutcome, special_values
from scorepad.games.chinese.strategy.advice import Arrangement, best_few, in_units
from scorepad.games.chinese.strategy.search import best_arrangements
from scorepad.games.chinese.strategy.values import UNIT, arrangement_values, values_under
from scorepad.games.scorer import score
from scorepad.games.telesina import all_in
from scorepad.games.telesina.scoring import TelesinaOutcome
from scorepad.pipeline import Batch
from scorepad.schemas import results
from scorepad.schemas.arrays import Array, Mask
from scorepad.schemas.cards import SUITLESS
from scorepad.schemas.deals import DECLARED_NAMES, ROUNDS, SPECIALS, Declared, Verb
from scorepad.schemas.errors import counted
from scorepad.schemas.money import to_decimal
from scorepad.schemas.names import player_key
from scorepad.schemas.problems import Problem, about_deal
from scorepad.schemas.rules import CHIP_VALUE_PLACES, GAME_NAMES, UNSET, Game, Rules
from scorepad.scoring.outcome import Outcome

_DEALS_AT_ONCE = 1024


@dataclass
class _Tally:
    """One player in one game. Money is in cents."""

    deals: int = 0
    unjudged: int = 0
    net: int = 0
    cards: int = 0
    """In millionths of a cent, as is `play`."""
    play: int = 0
    chance: Fraction = Fraction(0)
    given_away: int = 0
    given_away_squared: int = 0
    best_found: int = 0


class Luck:
    """`players` are those whose rows are wanted, if not everyone's."""

    def __init__(
        self,
        batches: Iterator[Batch],
        players: Sequence[str] = (),
        mistakes: int = 0,
        progress: Callable[[int], None] = lambda deals: None,
    ) -> None:
        self._players, self._most_mistakes, self._progress = set(players), mistakes, progress
        self._tallies: dict[tuple[str, Game], _Tally] = defaultdict(_Tally)
        self._mistakes: list[tuple[int, int, dict[str, Any]]] = []
        self.unjudged: Counter[str] = Counter()
        """Deals, by what they lack."""
        self.house_rules = 0
        """Judged deals under house rules that the values leave out."""
        for part in (part for batch in batches for part in batch.scored.parts):
            self._add(part)

    def _add(self, part: Outcome) -> None:
        batch = part.deals
        names = batch.seats.words("player")
        wanted = batch.any_seat(names.spread([self._wants(name) for name in names.words], bool))
        if isinstance(part, TelesinaOutcome):
            self._add_telesina(part, wanted)
        elif isinstance(part, ChineseOutcome):
            suited = ~batch.any_seat(batch.seats["cards"].max(axis=1) >= SUITLESS)
            self._pass_over(part, wanted & ~suited, "without every card and suit")
            for index in np.unique(batch.deals["rules"][wanted & suited]):
                own = wanted & suited & (batch.deals["rules"] == index)
                turn = (np.cumsum(own) - 1) // _DEALS_AT_ONCE
                for each in range(turn[-1] + 1):
                    (some,) = score(batch.only(own & (turn == each))).parts
                    assert isinstance(some, ChineseOutcome)
                    self._add_chinese(some, batch.rules[index])
        else:
            self._pass_over(part, wanted, "with only a result")

    def _wants(self, name: str) -> bool:
        return not self._players or name in self._players

    def _each_player(self, part: Outcome, seats: Mask, **columns: Array) -> None:
        """Add these seats' values to the tallies of the same names."""
        codes, names = part.deals.seats.words("player").select(seats)
        game = Game(part.deals.deals["game"][0])
        for field, values in columns.items():
            sums = np.zeros(len(names), object)
            np.add.at(sums, codes, values[seats].astype(object))
            for code in np.unique(codes).tolist():
                tally = self._tallies[names[code], game]
                setattr(tally, field, getattr(tally, field) + sums[code])

    def _pass_over(self, part: Outcome, deals: Mask, why: str) -> None:
        if deals.any():
            self.unjudged[why] += int(deals.sum())
            self._each_player(part, deals[part.deals.deal_of], unjudged=np.ones(len(part.net), int))

    def _add_chinese(self, part: ChineseOutcome, rules: Rules) -> None:
        batch, values = part.deals, values_under(rules)
        cards, declared = batch.seats["cards"], batch.seats["declared"]
        declarations = np.array(special_values(rules)) * UNIT
        declarations[Declared.SURRENDER] = -rules.surrender * UNIT
        played = arrangement_values(values, part.hands.strengths * ~part.hands.foul)
        played = np.where(part.hands.is_set, played, declarations[declared])

        best = best_arrangements(cards, values, rules.allows_equal_rows)[0]
        better = np.zeros(len(best), int)
        options = {kind: specials.holds(kind, cards) for kind in SPECIALS if rules.specials}
        if rules.surrender != UNSET:
            options[Declared.SURRENDER] = np.ones(len(best), bool)
        for kind, possible in options.items():
            gains = possible & (declarations[kind] > best)
            best[gains], better[gains] = declarations[kind], kind
        lost, size = best - played, batch.deals["size"][batch.deal_of]

        def over_opponents(value: Array) -> Array:
            return (size * value - batch.total(value)[batch.deal_of]).astype(object) * rules.unit

        self._each_player(
            part,
            np.ones(len(best), bool),
            deals=np.ones(len(best), int),
            net=part.net,
            cards=over_opponents(best),
            play=over_opponents(-lost),
            given_away=lost,
            given_away_squared=lost.astype(object) ** 2,
            best_found=(lost == 0).astype(int),
        )
        self.house_rules += len(batch) * rules.pays_across_rows
        self._keep_mistakes(part, rules, lost, better)
        self._progress(len(batch))

    def _keep_mistakes(
        self, part: ChineseOutcome, rules: Rules, lost: Array, better: Array
    ) -> None:
        batch, names = part.deals, part.deals.seats.words("player")
        own = names.spread([self._wants(name) for name in names.words], bool)
        cost = lost * (batch.deals["size"][batch.deal_of] - 1) * own
        for seat in np.argsort(-cost, kind="stable")[: self._most_mistakes]:
            if cost[seat]:
                place = about_deal(batch, batch.deal_of[seat], Problem("warning", "", None, "", ""))
                cards, declared = batch.seats["cards"][seat], batch.seats["declared"][seat]
                foul = " (foul)" * bool(part.hands.foul[seat])
                played = (
                    f"{Arrangement(0, cards)}{foul}"
                    if part.hands.is_set[seat]
                    else DECLARED_NAMES[declared]
                )
                cents = int(cost[seat]) * rules.unit
                row = place._asdict() | {
                    "player": names.at(seat),
                    "played": played,
                    "better": DECLARED_NAMES[better[seat]] or (cards.copy(), rules),
                    "gives_away": in_units(lost[seat]),
                    "cost": to_decimal(round(Fraction(cents, UNIT))),
                }
                self._mistakes.append((-cents, place.number * 4 + batch.positions[seat], row))
        self._mistakes = heapq.nsmallest(self._most_mistakes, self._mistakes)

    def _add_telesina(self, part: TelesinaOutcome, wanted: Mask) -> None:
        batch, stakes, actions = part.deals, part.stakes, part.deals.actions
        seats, live = batch.seats, ~stakes.folded
        out_of_chips = (seats["stack"] == stakes.put) | batch.said_all_in
        out_of_chips[
            (batch.starts[actions["deal"]] + actions["position"])[stakes.played.all_in > 0]
        ] = True
        out_of_chips |= live & (
            part.put_in < np.maximum.reduceat(part.put_in, batch.starts)[batch.deal_of]
        )
        stopped = wanted & (batch.total(live) > 1) & (batch.total(live & ~out_of_chips) <= 1)
        last_round = np.zeros(len(batch), int)
        moves = actions["verb"] != Verb.CHECKS
        np.maximum.at(last_round, actions["deal"][moves], actions["round"][moves])

        no_rounds = stopped & (last_round == 0) & ~batch.any_seat(stakes.last_bet)
        uncounted, chance = np.zeros(len(batch), bool), np.zeros(len(live), object)
        for deal in np.flatnonzero(stopped & (last_round > 0) & (last_round < ROUNDS)).tolist():
            expected = all_in.expected_winnings(part, deal, last_round[deal])
            uncounted[deal] = expected is None
            rate = Fraction(batch.rules_of(deal).chip_value, 10**CHIP_VALUE_PLACES)
            for seat, share in zip(batch.seats_of(deal), expected or (), strict=False):
                chance[seat] = (int(part.won[seat]) - share) * rate
            self._progress(1)
        self._pass_over(part, no_rounds, "with an all-in but no rounds")
        self._pass_over(
            part, uncounted, "with an all-in that has unseen cards or too many ways to fall"
        )
        judged = (wanted & ~no_rounds & ~uncounted)[batch.deal_of]
        self._each_player(part, judged, deals=np.ones(len(live), int), net=part.net, chance=chance)

    def remarks(self) -> list[str]:
        """What was not judged, and what the values leave out."""
        remarks = [
            f"Not judged, and not in net: {counted(count, 'deal')} {why}."
            for why, count in self.unjudged.items()
        ]
        if self.house_rules:
            deals = counted(self.house_rules, "deal")
            remarks.append(f"In {deals}, what overall, scoop or home_run paid counts as chance.")
        return remarks

    def table(self) -> pa.Table:
        """By game, best play first. The three parts sum to `net`, which is of the judged deals."""
        rows: list[dict[str, Any]] = [
            {"player": name, "game": GAME_NAMES[game]} | _columns(tally, game)
            for (name, game), tally in self._tallies.items()
            if tally.deals and self._wants(name)
        ]
        rows.sort(key=lambda row: (row["game"], -row["play"], player_key(row["player"])))
        return results.from_rows(results.LUCK, rows)

    def mistakes(self) -> pa.Table:
        """The costliest settings, each beside the better one."""
        rows = [dict(row) for _, _, row in self._mistakes]
        for row in rows:
            if not isinstance(row["better"], str):
                cards, rules = row["better"]
                row["better"] = str(best_few(cards, rules, 1)[0])
        return results.from_rows(results.MISTAKES, rows)


def _columns(tally: _Tally, game: Game) -> dict[str, Any]:
    row: dict[str, Any] = {"deals": tally.deals, "unjudged": tally.unjudged}
    if game == Game.TELESINA:
        money = {"play": tally.net - round(tally.chance), "chance": round(tally.chance)}
    else:
        money = {name: round(Fraction(getattr(tally, name), UNIT)) for name in ("cards", "play")}
        money["chance"] = tally.net - sum(money.values())
        count = tally.deals
        row["gives_away"] = in_units(tally.given_away / count)
        row["best_found"] = Decimal(round(Fraction(1000 * tally.best_found, count))).scaleb(-1)
        if count > 1:
            spread = count * tally.given_away_squared - tally.given_away**2
            row["margin"] = in_units(1.96 * sqrt(spread / (count - 1)) / count)
    return row | {name: to_decimal(cents) for name, cents in (money | {"net": tally.net}).items()}
