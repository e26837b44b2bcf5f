"""Reads an argument that is an amount of money."""

from scorepad.schemas.errors import ScorepadError, quoted
from scorepad.schemas.money import parse_amount


def chosen_amount(text: str) -> int:
    """A payment, in cents."""
    amount = parse_amount(text)
    if amount.guess:
        cause = f"the '{amount.guess}' in {quoted(text)} may mark thousands or decimals"
        raise ScorepadError(f"{cause}; write it with no separator and at most two decimals")
    if amount.value <= 0:
        raise ScorepadError("a payment must be above zero; name the payer first, with no sign")
    return amount.value
