"""The exact chance that a sum of independent counts is as large or as small as the one seen."""

from collections.abc import Sequence
from functools import lru_cache
from math import ceil, exp, lgamma, log, sqrt
from typing import NamedTuple

import numpy as np

from scorepad.schemas.arrays import Array

_TILTS = np.linspace(0, 40, 2001)


class EqualDraws(NamedTuple):
    """Some independent draws, each with the same chances of counting 0, 1, 2 and so on."""

    times: int
    odds: tuple[float, ...]


def mean(odds: Sequence[float]) -> float:
    return sum(count * chance for count, chance in enumerate(odds))


def two_sided(draws: Sequence[EqualDraws], least: int, most: int) -> float:
    """Twice the smaller tail, for whichever total from `least` to `most` is least surprising."""
    expected = sum(each.times * mean(each.odds) for each in draws)
    if least > expected:
        return min(1.0, 2 * at_least(tuple(draws), least))
    if most < expected:
        highest = sum(each.times * (len(each.odds) - 1) for each in draws)
        mirrored = tuple(EqualDraws(each.times, each.odds[::-1]) for each in draws)
        return min(1.0, 2 * at_least(mirrored, highest - most))
    return 1.0


@lru_cache(maxsize=1 << 16)
def at_least(draws: tuple[EqualDraws, ...], total: int) -> float:
    """The chance of this total or more, for a total that is not below the mean.

    A Fourier transform adds up the draws, but its rounding would drown a far tail. So the odds
    are first tilted, each by exp(tilt * count), until the total is an ordinary one, and the
    answer is tilted back. Any tilt gives the same answer, so it need only be about right.
    """
    means = sum(each.times * _tilted_means(each.odds) for each in draws)
    tilt = float(np.interp(total, means, _TILTS))
    tilted, log_scale, variance = [], -tilt * total, 0.0
    for times, odds in draws:
        counts = np.arange(len(odds))
        weights = odds * np.exp(tilt * counts)
        chances = weights / weights.sum()
        tilted.append(chances)
        log_scale += times * log(weights.sum())
        variance += times * float(chances @ (counts - chances @ counts) ** 2)

    # The transform wraps round, so it has room for ten standard deviations on each side.
    reach = 1 << ceil(10 * sqrt(variance) + 32).bit_length()
    spectrum = np.ones(reach + 1, complex)
    for each, chances in zip(draws, tilted, strict=True):
        spectrum *= np.fft.rfft(chances, 2 * reach) ** each.times
    above = np.arange(reach)
    tail = np.fft.irfft(spectrum).take(total % (2 * reach) + above, mode="wrap")
    return exp(log_scale) * float(tail @ np.exp(-tilt * above))


@lru_cache(maxsize=1024)
def _tilted_means(odds: tuple[float, ...]) -> Array:
    counts = np.arange(len(odds))
    weights = odds * np.exp(np.outer(_TILTS, counts))
    return weights @ counts / weights.sum(axis=1)


def poisson_at_least(expected: float, total: int) -> float:
    """The chance of so many rare coincidences or more."""

    def chance(count: int) -> float:
        return exp(count * log(expected) - expected - lgamma(count + 1))

    if total <= expected:
        return 1 - sum(map(chance, range(total)))
    return sum(map(chance, range(total, total + ceil(10 * sqrt(expected) + 32))))
