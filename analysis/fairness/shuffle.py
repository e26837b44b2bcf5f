"""Asks whether the cards look like a fair shuffle, and allows for the number of tests."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

import pyarrow as pa

from scorepad.analysis.fairness import counts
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


class Fairness(NamedTuple):
    """The tests of a shuffle, and how far they can be trusted."""

    table: pa.Table
    """A row for each test: the players' by name, and then those of the whole run."""
    tests: int
    """How many were made, with those of players who are not shown."""
    threshold: float
    """A p-value of this or less is flagged."""
    deals: int
    """How many were used."""
    has_enough: bool
    """Some player who is shown has enough hands of some game."""
    limits: list[str]
    """What the tests could not use, and for whom they are too weak."""

    @property
    def is_flagged(self) -> bool:
        return any(self.table["flagged"].to_pylist())


def fairness(outcomes: Iterable[tuple[Outcome, Mask]], players: Sequence[str] = ()) -> Fairness:
    """`outcomes` come each with its deals that are to be used.

    `players` are those whose rows are wanted, if not everyone's. The others' tests still count,
    since whoever picks a player may have picked the one who looks luckiest.
    """
    numbers, left_out = dict[str, int](), Counter[str]()
    games = _gather(outcomes, numbers, left_out)
    found = [
        result
        for tests in (counts.player_tests, counts.repeat_tests, counts.deck_tests)
        for usable in games.values()
        for result in tests(usable)
    ]
    threshold = FALSE_ALARMS / max(len(found), 1)

    names = [name for name in sorted(numbers, key=player_key) if not players or name in players]
    shown = {numbers[name]: name for name in names}
    places = {player: place for place, player in enumerate([*shown, None])}
    wanted = sorted((r for r in found if r.player in places), key=lambda r: places[r.player])
    table = results.from_rows(FAIRNESS, (_row(result, shown, threshold) for result in wanted))

    limits, has_enough = [], False
    for title, usable in games.items():
        is_enough = counts.enough_hands(usable.for_ranks, threshold)
        has_enough |= any(is_enough.get(player) for player in shown)
        if few := [name for player, name in shown.items() if not is_enough.get(player, True)]:
            limits.append(
                f"Too few hands of {title} to tell, for {listed_briefly(few, _MOST_NAMED)}: even "
                "an extra ace in one hand of five could go unflagged."
            )
    limits += _not_shown(games.values())
    limits += (f"Not used: {counted(n, 'deal')} {why}." for why, n in left_out.items() if n)
    deals = sum(len(usable.for_ranks.sizes) for usable in games.values())
    return Fairness(table, len(found), threshold, deals, has_enough, limits)


def _gather(
    outcomes: Iterable[tuple[Outcome, Mask]], names: dict[str, int], left_out: Counter[str]
) -> dict[str, UsableDeals]:
    """The usable hands by the title of their game.

    `names` is filled with the players, and `left_out` with deals by words that finish "3 deals".
    """
    builders: dict[str, SampleBuilder] = {}
    bare_results = []
    for outcome, chosen in outcomes:
        if not len(batch := outcome.batch.only(chosen)):
            continue
        if outcome.result_only:
            bare_results.append(batch)
        elif evidence := (game := registry.BY_NAME[batch.game]).shuffle_evidence():
            builder = builders.setdefault(game.name, SampleBuilder(evidence, names))
            builder.add(batch, evidence.dealt_cards(batch))
        else:
            left_out[f"of {game.title}, where the play decides which cards are seen"] += len(batch)

    for batch in bare_results:
        for name in sorted(builders):
            if len(batch) and batch.game in ("", name):
                batch = batch.only(~builders[name].add_results(batch))
        left_out["with only a result"] += len(batch)
    return {registry.title(name): builders[name].usable(left_out) for name in sorted(builders)}


def _not_shown(games: Iterable[UsableDeals]) -> Iterator[str]:
    """What the deals that were used leave unknown."""
    hidden, without_suits = Counter[str](), 0
    for for_ranks, for_suits in games:
        ranks, cards = for_suits.holdings
        hidden["the cards"] += int((for_ranks.holdings.ranks == 0).sum())
        hidden["the suits"] += int(((ranks != 0) & (cards == 0)).sum())
        without_suits += len(for_ranks.sizes) - len(for_suits.sizes)
    if unknown := listed(f"{what} of {counted(n, 'hand')}" for what, n in hidden.items() if n):
        weakness = "They are taken to be whatever looks fairest, which weakens the tests."
        yield f"Not shown: {unknown}. {weakness}"
    if without_suits:
        deals = counted(without_suits, "deal")
        yield f"Used for ranks only: {deals}, among which too many suits are left out."


def _row(result: counts.ShuffleTest, names: dict[int, str], threshold: float) -> dict[str, object]:
    return result._asdict() | {
        "player": None if result.player is None else names[result.player],
        "expected": f"{result.expected:.2f}",
        "p_value": f"{max(result.p_value, _SMALLEST_P_VALUE):.2g}",
        "flagged": result.p_value <= threshold,
    }
