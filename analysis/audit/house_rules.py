"""Finds the sessions whose mismatches come from other settings rather than from slips."""

import shlex
from collections import Counter
from collections.abc import Iterator
from fractions import Fraction
from functools import partial
from itertools import product
from typing import Any

import numpy as np

from scorepad.analysis.audit import suspects
from scorepad.analysis.audit.suspects import LEAST_MISMATCHES, Hint, first_few
from scorepad.games import registry
from scorepad.games.protocol import Game
from scorepad.games.registry import KEYS
from scorepad.games.rule_sets import BUILT_IN
from scorepad.games.scorer import score
from scorepad.schemas.arrays import Array, Mask, distinct, first_rows
from scorepad.schemas.deals import DealId, Deals
from scorepad.schemas.errors import quoted
from scorepad.schemas.money import NO_AMOUNT
from scorepad.schemas.rules import Rules
from scorepad.scoring.outcome import Outcome
from scorepad.scoring.trials import Trial

_SEARCHED = 100
"""Every change of settings is tried on so many of a session's mismatched deals."""
_REGULARS = 6

Change = dict[str, Any]
"""Values by their keys. The key `rules` names a built-in rule set."""


def find(pool: Deals, wrong: Mask) -> list[Hint]:
    """`pool` holds one game's mismatched deals, marked in `wrong`, and some that match."""
    sessions, numbers, found = suspects.session_ids(pool), pool.deals["number"], []
    for change, is_best in _best_changes(pool, wrong, sessions):
        flags = " ".join(_flag(key, value) for key, value in change.items())
        own, fits = wrong & is_best[sessions], np.zeros(len(pool), bool)
        fits[own] = _under(_scored(pool, own), change).fits()
        rows = np.flatnonzero(own)[np.argsort(sessions[own], kind="stable")]
        for deals in np.split(rows, first_rows(sessions[rows])[1:]):
            explained, others = numbers[deals[fits[deals]]], numbers[deals[~fits[deals]]]
            if len(explained) > len(others):
                title = _session_title(pool.identify(deals[0]))
                found.append(Hint(flags, explained, others, session=title))
    return sorted(found, key=lambda each: each.explained[0])


def _best_changes(pool: Deals, wrong: Mask, sessions: Array) -> list[tuple[Change, Mask]]:
    """The changes that do most good, each with the sessions for which it does."""
    mismatches = np.bincount(sessions, wrong)
    sample = first_few(sessions, wrong & (mismatches[sessions] >= LEAST_MISMATCHES), _SEARCHED)
    by_session = partial(np.bincount, minlength=len(mismatches))
    sampled, hopeful = sessions[sample], []
    for change, fits in _trials(_scored(pool, sample)) if sample.any() else ():
        mended = by_session(sampled[fits])
        mended *= (mended >= LEAST_MISMATCHES) & (2 * mended > by_session(sampled))
        if mended.any():
            hopeful.append((change, mended))
    if not hopeful:
        return []

    # A house rule must also leave alone the deals that match already.
    has_hope = np.any([mended for _, mended in hopeful], axis=0)
    witness = first_few(sessions, ~wrong & has_hope[sessions], suspects.WITNESSES)
    witnesses = _scored(pool, witness) if witness.any() else None
    best, merit = np.full(len(mismatches), -1), np.zeros(len(mismatches), int)
    for index, (change, mended) in enumerate(hopeful):
        broken = sessions[witness][~_under(witnesses, change).fits()] if witnesses else sessions[:0]
        gain = mended - 2 * by_session(broken)
        best[gain > merit], merit = index, np.maximum(gain, merit)
    return [(hopeful[index][0], best == index) for index in distinct(best[best >= 0])]


def _session_title(deal: DealId) -> str:
    has_own_name = deal.date and str(deal.date) != deal.session
    return quoted(deal.session) + (f" ({deal.date})" if has_own_name else "")


def _flag(key: str, value: Any) -> str:
    if key == "rules":
        return f"--rules {value}"
    return f"--set {key}={shlex.quote(KEYS[key].text(value))}"


def _under(base: Outcome, change: Change) -> Trial:
    of_set = BUILT_IN[change["rules"]].values if "rules" in change else {}
    return registry.BY_NAME[base.batch.game].slip_finder().under(base, {**of_set, **change})


def _scored(pool: Deals, keep: Mask) -> Outcome:
    return score(pool.only(keep)).outcomes[0]


def _trials(base: Outcome) -> list[tuple[Change, Mask]]:
    """Each change of settings with the deals that it makes match; fewest flags first."""
    in_force = [base.batch.rules[index] for index in distinct(base.batch.deals["rules"])]
    game, trials = registry.BY_NAME[base.batch.game], []
    players = base.batch.seats.words("player")
    commonest = Counter(players.codes.tolist()).most_common(_REGULARS)
    for change in _changes(game, in_force, [players.words[code] for code, _ in commonest]):
        trial = _under(base, change)
        trials.append((change, trial.fits()))
        for kind, computed in ("money", trial.outcome.net), ("units", trial.outcome.counted):
            if any(rules.result_in != kind for rules in in_force):
                trials.append((change | {"result_in": kind}, trial.fits(computed)))
        trials += _at_a_stake(game.stake, change, trial)
    # A rule set changes many keys, so it gives way to one or two flags that explain as much.
    return sorted(trials, key=lambda trial: len(trial[0]) + ("rules" in trial[0]))


def _changes(game: Game, in_force: list[Rules], regulars: list[str]) -> Iterator[Change]:
    def options(key: str, *values: Any) -> list[Change]:
        return [{key: v} for v in values if any(getattr(rules, key) != v for rules in in_force)]

    alternatives = game.slip_finder().house_rules(in_force, regulars)
    for key, values in alternatives.singly.items():
        yield from options(key, *values)
    together = [options(key, *values) for key, values in alternatives.together.items()]
    for choice in product(*([{}, *each] for each in together)):
        yield {key: value for part in choice for key, value in part.items()}
    yield from map(dict, alternatives.whole)
    yield from ({"rules": rule_set.name} for rule_set in game.rule_sets)


def _at_a_stake(key: str, change: Change, trial: Trial) -> list[tuple[Change, Mask]]:
    """Results written in money at a stake that the file does not give: the commonest ratio."""
    outcome = trial.outcome
    recorded, points = outcome.batch.seats["result"], outcome.points
    rows = np.flatnonzero((recorded != NO_AMOUNT) & (points != 0))[:50]
    ratios = (recorded[rows] / points[rows]).tolist()
    for ratio, count in Counter(ratios).most_common(1):
        row = rows[ratios.index(ratio)]
        stake = Fraction(int(recorded[row]), int(points[row])) * 10 ** KEYS[key].places
        is_possible = stake.denominator == 1 and int(stake) in (KEYS[key].numbers or ())
        if is_possible and ratio != 1 and 2 * count > len(rows):
            change = change | {"result_in": "money", key: int(stake)}
            return [(change, _under(outcome, change).fits())]
    return []
