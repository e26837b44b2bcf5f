"""Reads an argument that is an amount of money."""

from scorepad.schemas.errors import ScorepadError
from scorepad.schemas.money import doubt_in_words, parse_amount


def chosen_amount(text: str) -> int:
    """A payment, in cents."""
    amount = parse_amount(text)
    if amount.guess:
        cause = doubt_in_words(amount.guess, text)
        raise ScorepadError(f"{cause}; write it with no separator and at most two decimals")
    if amount.value <= 0:
        raise ScorepadError("a payment must be above zero; name the payer first, with no sign")
    return amount.value
