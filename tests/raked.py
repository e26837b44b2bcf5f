"""Rake worked out slowly from the rules, for the deals of the dealer."""

from fractions import Fraction
from math import floor

from tests import judge


def down_to_the_cent(amount):
    return Fraction(floor(amount * 100), 100)


def winnings(deal):
    if deal["game"] != "telesina":
        return [max(Fraction(net), 0) for net in judge.nets(deal)]
    _, pots = judge.telesina_pots(deal["seats"], deal["vela"], deal["rules"])
    value = Fraction(deal["rules"].get("chip_value", 1))
    taken = [sum(won.get(seat, 0) for _, won in pots) for seat in range(len(deal["seats"]))]
    return [down_to_the_cent(value * chips) for chips in taken]


def shared(total, won):
    shares = [down_to_the_cent(total * each / sum(won)) for each in won]
    shares[next(seat for seat, each in enumerate(won) if each)] += total - sum(shares)
    return shares


def rake(deal, percent, cap=None):
    won = winnings(deal)
    shares = [down_to_the_cent(each * Fraction(percent) / 100) for each in won]
    return shared(Fraction(cap), won) if cap and sum(shares) > Fraction(cap) else shares


def nets(deal, percent, cap=None):
    paid = rake(deal, percent, cap)
    return [net - each for net, each in zip(judge.nets(deal), paid, strict=True)]
