"""Reads the options that choose among deals: a game, and dates."""

from datetime import date

from scorepad.games.registry import parse_game
from scorepad.parsers.cells.dates import DateReader
from scorepad.schemas.deals import to_date
from scorepad.schemas.errors import InvalidValue, ScorepadError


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
