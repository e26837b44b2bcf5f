"""Reads the options that choose among deals: a game, and dates."""

from datetime import date

from scorepad.parsers.cells.dates import read_dates
from scorepad.parsers.options import Origin
from scorepad.schemas.deals import to_date
from scorepad.schemas.errors import InvalidValue, ScorepadError
from scorepad.schemas.rules import Game, parse_game


def chosen_game(text: str | None) -> Game:
    try:
        return parse_game(text or "")
    except InvalidValue as bad:
        raise ScorepadError(f"--game: {bad}") from None


def chosen_date(option: str, text: str | None) -> date | None:
    days, bad = read_dates([text or ""], Origin("", ""), None)
    if bad:
        raise ScorepadError(f"{option}: {bad[0].cause}; write it as 2026-03-20")
    return to_date(days[0])
