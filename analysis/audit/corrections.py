"""The audited deals again, with the results that their cards give."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace

import numpy as np

from scorepad.analysis.audit.scope import Scope
from scorepad.games import registry
from scorepad.games.scorer import score
from scorepad.pipeline.batches import Batch
from scorepad.schemas.arrays import Array
from scorepad.schemas.deals import Deals
from scorepad.schemas.problems import Problems
from scorepad.scoring.outcome import Outcome, ScoredDeals


def _no_deals() -> Array:
    return np.zeros(0, int)


@dataclass
class Corrections:
    """What a new result cannot put right, by the deals' numbers. Accepted findings count too."""

    duplicates: Array = field(default_factory=_no_deals)
    ledgers: Array = field(default_factory=_no_deals)
    """These give way to the deals of their nights."""
    breaches: Array = field(default_factory=_no_deals)
    errors: int = 0

    def applied(self, batches: Iterable[Batch], scope: Scope) -> Iterator[Batch]:
        for batch in batches:
            parts = [score(self._mended(each, scope)) for each in batch.scored.outcomes]
            scored = ScoredDeals(ScoredDeals.together(parts).outcomes, Problems())
            yield batch._replace(
                scored=scored, payments=[] if scope.is_narrowed else batch.payments
            )

    def _mended(self, outcome: Outcome, scope: Scope) -> Deals:
        batch, numbers = outcome.deals, outcome.deals.deals["number"]
        if not outcome.result_only:
            if (breached := np.isin(numbers, self.breaches)).any():
                finder = registry.BY_NAME[batch.game].slip_finder()
                batch = finder.without_breaches(outcome, breached)
            batch = replace(batch, seats=batch.seats.replace(result=outcome.computed))
        dropped = np.isin(numbers, self.duplicates) | np.isin(numbers, self.ledgers)
        return batch.only(scope.deals(batch) & scope.with_its_players(batch) & ~dropped)
