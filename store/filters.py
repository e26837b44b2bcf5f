"""Which deals and players a question is about, and how that is read from what a user gave."""

from collections.abc import Iterable
from datetime import date
from typing import NamedTuple, TypedDict, Unpack

from scorepad.games.registry import parse_game
from scorepad.parsers.cells.dates import DateReader
from scorepad.schemas.deals import to_date
from scorepad.schemas.errors import InvalidValue, ScorepadError


class GivenFilters(TypedDict, total=False):
    """The keywords of the Python API, which are named as the command line's options are."""

    game: str | None
    player: str | Iterable[str] | None
    session: str | Iterable[str] | None
    since: str | date | None
    until: str | date | None


class Filters(NamedTuple):
    game: str = ""
    players: tuple[str, ...] = ()
    sessions: tuple[str, ...] = ()
    since: date | None = None
    until: date | None = None


def read_filters(**given: Unpack[GivenFilters]) -> Filters:
    if unknown := set(given) - set(GivenFilters.__annotations__):
        raise TypeError(f"unexpected keyword argument '{min(unknown)}'")
    return Filters(
        chosen_game(given.get("game")),
        _several(given.get("player")),
        _several(given.get("session")),
        chosen_date("--since", given.get("since")),
        chosen_date("--until", given.get("until")),
    )


def _several(names: str | Iterable[str] | None) -> tuple[str, ...]:
    return (names,) if isinstance(names, str) else tuple(names or ())


def chosen_game(text: str | None) -> str:
    try:
        return parse_game(text or "")
    except InvalidValue as bad:
        raise ScorepadError(f"--game: {bad}") from None


def chosen_date(option: str, text: str | date | None) -> date | None:
    days, bad = DateReader().read([str(text or "")])
    if bad:
        raise ScorepadError(f"{option}: {bad[0].cause}; write it as 2026-03-20")
    return to_date(days[0])
