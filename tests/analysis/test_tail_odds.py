from fractions import Fraction
from math import comb, erfc, exp, sqrt

import numpy as np
import pytest

from scorepad.analysis.fairness.tail_odds import EqualDraws, at_least, poisson_at_least, two_sided


def binomial_tail(times, chance, least):
    terms = (
        comb(times, k) * chance**k * (1 - chance) ** (times - k) for k in range(least, times + 1)
    )
    return float(sum(terms))


@pytest.mark.parametrize("least", [38, 45, 70, 150, 299, 300])
def test_a_tail_is_exact_however_far_out(least):
    exact = binomial_tail(300, Fraction(1, 8), least)
    assert at_least((EqualDraws(300, (7 / 8, 1 / 8)),), least) == pytest.approx(
        exact, rel=1e-9, abs=0
    )


def test_unlike_draws_are_summed_as_plain_convolution_sums_them():
    random = np.random.default_rng(1)
    for _ in range(20):
        draws = [
            EqualDraws(int(random.integers(1, 40)), tuple(random.dirichlet(np.ones(size))))
            for size in random.integers(2, 15, 3)
        ]
        chances = np.ones(1)
        for times, odds in draws:
            for _ in range(times):
                chances = np.convolve(chances, odds)
        expected = chances @ np.arange(len(chances))
        for total in random.integers(0, len(chances), 10).tolist():
            tail = chances[total:].sum() if total > expected else chances[: total + 1].sum()
            assert two_sided(draws, total, total) == pytest.approx(
                min(1, 2 * tail), rel=1e-7, abs=0
            )


def test_ten_million_coins_agree_with_the_normal_curve():
    normal = erfc((8000 - 0.5) / sqrt(10**7 / 4) / sqrt(2))
    heads = 5_008_000
    assert two_sided([EqualDraws(10**7, (0.5, 0.5))], heads, heads) == pytest.approx(
        normal, rel=1e-3
    )


def test_an_uncertain_total_is_taken_at_its_least_surprising():
    coins = [EqualDraws(10, (0.5, 0.5))]
    assert two_sided(coins, 9, 10) == pytest.approx(2 * 11 / 1024)
    assert two_sided(coins, 0, 1) == pytest.approx(2 * 11 / 1024)
    assert two_sided(coins, 0, 6) == 1


def test_coincidences():
    assert poisson_at_least(0.5, 0) == 1
    assert poisson_at_least(0.5, 2) == pytest.approx(1 - 1.5 * exp(-0.5))
    assert poisson_at_least(3, 2) == pytest.approx(1 - 4 * exp(-3))
    assert poisson_at_least(1e-9, 2) == pytest.approx(5e-19, rel=1e-6, abs=0)
