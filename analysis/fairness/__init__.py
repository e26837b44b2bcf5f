"""Asks whether the cards look like a fair shuffle, and allows for the number of tests."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

import numpy as np
import pyarrow as pa

from scorepad.analysis.fairness.counts import (
    ShuffleTest,
    deck_tests,
    player_tests,
    players_with_too_few,
)
from scorepad.analysis.fairness.repeats import repeat_tests
from scorepad.analysis.fairness.sample import SampleBuilder, UsableDeals
from scorepad.games import registry
from scorepad.schemas import results
from scorepad.schemas.arrays import Mask
from scorepad.schemas.errors import counted, listed, listed_briefly
from scorepad.schemas.names import player_key
from scorepad.scoring.outcome import Outcome

FALSE_ALARMS = 1 / 200
"""At most this share of fair runs have anything flagged."""
_MOST_NAMED = 8
_SMALLEST_P_VALUE = 1e-300

FAIRNESS = pa.schema(
    {
        "player": pa.string(),
        "test": pa.string(),
        "deals": pa.int64(),
        "observed": pa.int64(),
        "expected": pa.decimal128(18, 2),
        "p_value": pa.float64(),
        "flagged": pa.bool_(),
    }
)


@dataclass
class SampleCoverage:
    """How much of the record could be used."""

    deals: int = 0
    left_out: Counter[str] = field(default_factory=Counter)
    """Deals, by words that finish "3 deals ..."."""
    without_suits: int = 0
    """Deals that were used for their ranks alone."""
    hidden_hands: int = 0
    """Hands of the used deals that were not shown, and could not be worked out."""
    hidden_suits: int = 0
    """Hands that lack a suit, in sessions that otherwise write them."""


@dataclass(frozen=True)
class Fairness:
    """The tests of a shuffle, and how far they can be trusted."""

    table: pa.Table
    """A row for each test: the players' by name, and then those of the whole run."""
    tests: int
    """How many were made, with those of players who are not shown."""
    threshold: float
    """A p-value of this or less is flagged."""
    coverage: SampleCoverage
    too_few: dict[str, list[str]]
    """By a game's title, the players who have too few hands of it to tell."""
    has_enough: bool
    """Some player who is shown has enough hands of some game."""

    @property
    def is_flagged(self) -> bool:
        return any(self.table["flagged"].to_pylist())

    def limits(self) -> list[str]:
        """What the tests could not use, and for whom they are too weak."""
        coverage = self.coverage
        remarks = [
            f"Too few hands of {game} to tell, for {listed_briefly(names, _MOST_NAMED)}: even an "
            "extra ace in one hand of five could go unflagged."
            for game, names in self.too_few.items()
        ]
        hidden = {"the cards": coverage.hidden_hands, "the suits": coverage.hidden_suits}
        if unknown := listed(f"{what} of {counted(n, 'hand')}" for what, n in hidden.items() if n):
            remarks.append(
                f"Not shown: {unknown}. They are taken to be whatever looks fairest, which weakens "
                "the tests."
            )
        if coverage.without_suits:
            deals = counted(coverage.without_suits, "deal")
            remarks.append(
                f"Used for ranks only: {deals}, among which too many suits are left out."
            )
        remarks += [
            f"Not used: {counted(n, 'deal')} {why}." for why, n in coverage.left_out.items()
        ]
        return remarks


def fairness(outcomes: Iterable[tuple[Outcome, Mask]], players: Sequence[str] = ()) -> Fairness:
    """`outcomes` come each with its deals that are to be used.

    `players` are those whose rows are wanted, if not everyone's. The others' tests still count,
    since whoever picks a player may have picked the one who looks luckiest.
    """
    numbers: dict[str, int] = {}
    games, coverage = _gather(outcomes, numbers)
    found = [
        result
        for tests in (player_tests, repeat_tests, deck_tests)
        for usable in games.values()
        for result in tests(usable)
    ]
    threshold = FALSE_ALARMS / max(len(found), 1)

    shown = {
        numbers[name]: name
        for name in sorted(numbers, key=player_key)
        if not players or name in players
    }
    places = {player: place for place, player in enumerate([*shown, None])}
    wanted = sorted((r for r in found if r.player in places), key=lambda r: places[r.player])
    too_few, has_enough = {}, False
    for title, usable in games.items():
        short = set(players_with_too_few(usable.for_ranks, threshold))
        enough = set(np.flatnonzero(np.bincount(usable.for_ranks.players)).tolist()) - short
        has_enough |= not enough.isdisjoint(shown)
        if names := [name for player, name in shown.items() if player in short]:
            too_few[title] = names
    table = results.from_rows(FAIRNESS, (_row(result, shown, threshold) for result in wanted))
    return Fairness(table, len(found), threshold, coverage, too_few, has_enough)


def _gather(
    outcomes: Iterable[tuple[Outcome, Mask]], names: dict[str, int]
) -> tuple[dict[str, UsableDeals], SampleCoverage]:
    """The usable hands by the title of their game. `names` is filled with the players."""
    gatherers: dict[str, SampleBuilder] = {}
    coverage, bare_results = SampleCoverage(), []
    for outcome, chosen in outcomes:
        if not chosen.any():
            continue
        batch = outcome.deals.only(chosen)
        if outcome.result_only:
            bare_results.append(batch)
            continue
        game = registry.BY_NAME[batch.game]
        if evidence := game.shuffle_evidence():
            gatherer = gatherers.setdefault(game.name, SampleBuilder(evidence, names))
            gatherer.add(batch, evidence.dealt_cards(batch))
        else:
            why = f"of {game.title}, where the play decides which cards are seen"
            coverage.left_out[why] += len(batch)

    for batch in bare_results:
        for name in sorted(gatherers):
            if len(batch) and batch.game in ("", name):
                batch = batch.only(~gatherers[name].add_results(batch))
        coverage.left_out += Counter({"with only a result": len(batch)})

    games = {registry.title(name): gatherers[name].usable() for name in sorted(gatherers)}
    for usable in games.values():
        coverage.deals += len(usable.for_ranks.sizes)
        coverage.left_out += usable.left_out
        coverage.without_suits += len(usable.for_ranks.sizes) - len(usable.for_suits.sizes)
        coverage.hidden_hands += int((usable.for_ranks.holdings.ranks == 0).sum())
        ranks, cards = usable.for_suits.holdings
        coverage.hidden_suits += int(((ranks != 0) & (cards == 0)).sum())
    return games, coverage


def _row(result: ShuffleTest, names: dict[int, str], threshold: float) -> dict[str, object]:
    return result._asdict() | {
        "player": None if result.player is None else names[result.player],
        "expected": f"{result.expected:.2f}",
        "p_value": f"{max(result.p_value, _SMALLEST_P_VALUE):.2g}",
        "flagged": result.p_value <= threshold,
    }
