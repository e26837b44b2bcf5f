"""Reads the options and arguments that name a game, a date or an amount."""

from datetime import date

from scorepad.games.registry import parse_game
from scorepad.parsers.cells.dates import DateReader
from scorepad.schemas.deals import to_date
from scorepad.schemas.errors import InvalidValue, ScorepadError, quoted
from scorepad.schemas.money import parse_amount


def chosen_game(text: str | None) -> str:
    try:
        return parse_game(text or "")
    except InvalidValue as bad:
        raise ScorepadError(f"--game: {bad}") from None


def chosen_date(option: str, text: str | None) -> date | None:
    days, bad = DateReader().read([text or ""])
    if bad:
        raise ScorepadError(f"{option}: {bad[0].cause}; write it as 2026-03-20")
    return to_date(days[0])


def chosen_amount(text: str) -> int:
    """A payment, in cents."""
    amount = parse_amount(text)
    if amount.guess:
        cause = f"the '{amount.guess}' in {quoted(text)} may mark thousands or decimals"
        raise ScorepadError(f"{cause}; write it with no separator and at most two decimals")
    if amount.value <= 0:
        raise ScorepadError("a payment must be above zero; name the payer first, with no sign")
    return amount.value
