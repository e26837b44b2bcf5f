"""Finds the sessions whose winners are short by a steady share: a rake that was not declared."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from scorepad.analysis.audit.suspects import Hint, Suspects, session_ids, to_cents
from scorepad.games.registry import KEYS
from scorepad.schemas.arrays import Array, Mask
from scorepad.schemas.deals import Deals
from scorepad.schemas.money import NO_AMOUNT, amount_text
from scorepad.schemas.rules import ONE_PERCENT, UNSET, WHOLE_POINT
from scorepad.scoring import rake

_MOST_RATES = 3
_SAMPLE = 1_000
_HIGHEST = 25 * ONE_PERCENT
_STEPS = [ONE_PERCENT // parts for parts in (1, 2, 4, 10, 100)]
"""A share is tried rounded to each of these, the roundest first."""
_LEAST_DEALS, _LEAST_FOR_A_LOOSE_FIT = 2, 5


class Rate(NamedTuple):
    """A rake as a share of the winnings, with what else it needs to fit the results."""

    percent: int
    cap: int = UNSET
    tolerance: int = 0
    """What the site's rounding needs to be forgiven, in cents."""
    in_money: bool = False
    """The results were read as units, and are money."""

    def flags(self) -> str:
        flags = f"--set rake_percent={KEYS['rake_percent'].text(self.percent)}"
        if self.cap != UNSET:
            flags += f" --set rake_cap={KEYS['rake_cap'].text(self.cap)}"
        if self.in_money:
            flags += " --set result_in=money"
        return f"{flags} --tolerance {amount_text(self.tolerance)}" if self.tolerance else flags

    def in_words(self) -> str:
        words = f"a rake of {KEYS['rake_percent'].text(self.percent)}%"
        if self.cap != UNSET:
            words += f", at most {amount_text(self.cap)} a deal"
        return f"{words}, rounded in the site's own way" if self.tolerance else words

    def applied(self, batch: Deals) -> Deals:
        """The deals as the flags would have them read."""
        values: dict[str, object] = {"rake_percent": self.percent, "rake_cap": self.cap}
        if self.in_money:
            values["result_in"] = "money"
        tolerance = np.maximum(batch.deals["tolerance"], self.tolerance)
        batch = replace(batch, deals=batch.deals.replace(tolerance=tolerance))
        return batch.under(lambda rules: rules.changed(values))


def find(pool: Suspects) -> list[tuple[Rate, Hint]]:
    """The pool may hold several games. Each game of each session is judged by itself."""
    found = []
    pool = pool.only(~rake.is_written(pool.batch))
    for _ in range(_MOST_RATES):
        if not (len(pool.batch) and (rate := _likeliest(pool))):
            break
        games = pool.batch.deals.words("game")
        wrong, sessions = pool.wrong(), session_ids(pool.batch) * len(games.words) + games.codes
        worst = pool.batch.highest(_errors(pool, _paid(pool), rate))
        fits = worst <= np.maximum(pool.batch.deals["tolerance"], rate.tolerance)
        mended, broken = np.bincount(sessions, wrong & fits), np.bincount(sessions, ~wrong & ~fits)
        is_raked = ((2 * mended > np.bincount(sessions, wrong)) & (mended > 2 * broken))[sessions]
        explained = wrong & fits & is_raked
        is_plain = not rate.tolerance and rate.percent % _STEPS[1] == 0
        if explained.sum() < (_LEAST_DEALS if is_plain else _LEAST_FOR_A_LOOSE_FIT):
            break
        in_units = bool((explained & pool.batch.any_seat(~pool.is_after_rake)).any())
        rate, numbers = rate._replace(in_money=in_units), pool.batch.deals["number"]
        others = numbers[wrong & ~fits & is_raked]
        found.append((rate, Hint(rate.flags(), numbers[explained], others, rake=rate.in_words())))
        pool = pool.only(~is_raked)
    return found


def _paid(pool: Suspects) -> Array:
    """Each recorded result in cents. One that was read as units is taken for money."""
    batch = pool.batch
    recorded = np.where(batch.seats["result"] == NO_AMOUNT, 0, batch.seats["result"])
    in_chips = pool.is_after_rake & batch.seat_rule(lambda r: r.result_in != "money")
    if in_chips.any() and any(rules.point_value != WHOLE_POINT for rules in batch.rules):
        value = batch.seat_rule(lambda rules: rules.point_value)
        return np.where(in_chips, to_cents(recorded.astype(object) * value), recorded)
    return recorded


def _errors(pool: Suspects, paid: Array, rate: Rate) -> Array:
    """By how much each recorded result misses what this rate gives."""
    due = pool.before_rake - rake.by_percent(pool.batch, pool.winnings, rate.percent, rate.cap)
    return np.abs(paid - due) * (pool.batch.seats["result"] != NO_AMOUNT)


def _likeliest(pool: Suspects) -> Rate | None:
    """The rate that fits most of the deals in which only winners are short."""
    batch = pool.batch
    short = (pool.before_rake - _paid(pool)) * (batch.seats["result"] != NO_AMOUNT)
    hopeful = (batch.total(short) > 0) & ~batch.any_seat((short != 0) & (pool.winnings == 0))
    deals = np.flatnonzero(hopeful)
    if (hopeful & pool.wrong()).sum() < _LEAST_DEALS:
        return None
    keep = np.zeros(len(batch), bool)
    keep[deals[:: len(deals) // _SAMPLE + 1]] = True
    sample, short = pool.only(keep), short[keep[batch.deal_of]]
    paid = _paid(sample)
    # A site that rounds writes amounts that end in zeros, and is less than one such step off.
    step = np.where(paid % 100 == 0, 100, np.where(paid % 10 == 0, 10, 2))

    def fit(rate: Rate) -> tuple[Mask, Mask, Array]:
        errors = _errors(sample, paid, rate)
        worst = sample.batch.highest(errors)
        exact = worst <= sample.batch.deals["tolerance"]
        return exact, exact | ~sample.batch.any_seat(errors >= step), worst

    rates = list(dict.fromkeys(_candidates(sample, short)))
    if not rates:
        return None
    merits = np.array([np.sum(fit(rate)[:2]) for rate in rates])
    exact, rounded, _ = fit(rates[merits.argmax()])
    if 10 * exact.sum() >= 9 * rounded.sum():
        return rates[merits.argmax()]
    # Rounding blurs the share, so the plainest one that does about as well is taken.
    best = rates[np.argmax(merits >= 0.97 * merits.max())]
    _, rounded, worst = fit(best)
    return best._replace(tolerance=int(np.quantile(worst[rounded], 0.99, method="higher")))


def _candidates(sample: Suspects, short: Array) -> Iterator[Rate]:
    """The commonest shares. Large winnings hide rounding best, and small ones escape a cap."""
    batch, winnings = sample.batch, sample.winnings
    taken, won = batch.total(short), batch.total(winnings * (batch.seats["result"] != NO_AMOUNT))
    is_large = won >= np.quantile(won, 0.75, method="lower")
    cap = Counter(taken[is_large].tolist()).most_common(1)[0][0]
    shares = (taken + 0.5) / won * (100 * ONE_PERCENT)
    for limit in UNSET, cap:
        for step in _STEPS:
            for among in is_large, taken < cap, taken > 0:
                steps = Counter(np.rint(shares[among] / step).astype(int).tolist())
                percents = (count * step for count, _ in steps.most_common(2))
                yield from (Rate(each, limit) for each in percents if 0 < each <= _HIGHEST)
