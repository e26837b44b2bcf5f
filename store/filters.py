"""Which deals and players a question is about, and how that is read from what a user gave."""

from collections.abc import Iterable, Mapping
from datetime import date
from decimal import Decimal
from numbers import Integral
from typing import Any, NamedTuple, TypedDict, Unpack

import numpy as np
import pyarrow as pa

from scorepad.cells.dates import DateReader
from scorepad.games import registry
from scorepad.schemas.deals import to_date
from scorepad.schemas.errors import (
    InvalidValue,
    ScorepadError,
    counted,
    listed,
    listed_briefly,
    quoted,
    suggest,
)
from scorepad.schemas.money import doubt_in_words, parse_amount, value_text
from scorepad.schemas.names import clean
from scorepad.schemas.rules import POINT_VALUE_PLACES

Keywords = Mapping[str, Any]
"""Filters or other keywords, as the methods of `History` take them."""
_MOST = 10**18
"""A larger count would not fit in the database's integers, and chooses nothing else."""
_MOST_NAMES = 8


class SettlingFilters(TypedDict, total=False):
    """The keywords that choose payments as well as deals, and so can say what is owed."""

    game: str | None
    player: str | Iterable[str] | None
    session: str | date | Iterable[str | date] | None
    since: str | date | None
    until: str | date | None
    last: int | None


class GivenFilters(SettlingFilters, total=False):
    """The keywords of the Python API, which are named as the command line's options are."""

    opponent: str | Iterable[str] | None
    table: str | Iterable[str] | None
    stake: str | int | Decimal | Iterable[str | int | Decimal] | None
    min_deals: int | None


class Filters(NamedTuple):
    """Each is false where it was not given."""

    game: str = ""
    players: tuple[str, ...] = ()
    sessions: tuple[str, ...] = ()
    """Names or dates."""
    since: date | None = None
    until: date | None = None
    last: int = 0
    opponents: tuple[str, ...] = ()
    tables: tuple[str, ...] = ()
    stakes: tuple[Decimal, ...] = ()
    min_deals: int = 0

    @property
    def can_settle(self) -> bool:
        """A payment belongs to no opponent, table or stake, so these leave no true balance."""
        return not (self.opponents or self.tables or self.stakes)

    def in_words(self) -> list[str]:
        """What they keep, for a reader who did not see the command. Each follows "Only"."""
        kept = [listed_briefly(list(map(clean, self.players)), _MOST_NAMES)] if self.players else []
        if self.min_deals:
            kept.append(f"players and rows with {counted(self.min_deals, 'deal')} or more")
        if self.game:
            kept.append(registry.title(self.game))
        if self.sessions:
            kept.append(f"the sessions of {_any_of(self.sessions)}")
        if self.last:
            kept.append("the last " + ("session" if self.last == 1 else f"{self.last:,} sessions"))
        if self.since:
            kept.append(f"from {self.since}")
        if self.until:
            kept.append(f"up to {self.until}")
        if self.opponents:
            kept.append(f"deals with {_any_of(self.opponents)}")
        if self.tables:
            kept.append(f"at table {_any_of(self.tables)}")
        if self.stakes:
            kept.append(f"at a stake of {_any_of(map(stake_text, self.stakes))}")
        return kept


def _any_of(names: Iterable[str]) -> str:
    return listed(map(clean, names), "or")


def read_filters(**given: Unpack[GivenFilters]) -> Filters:
    """Check the keywords of a question. An error names the option of the same name."""
    check_keywords(given, GivenFilters)
    return Filters(
        game=chosen_game(given.get("game")),
        players=texts("--player", given.get("player")),
        sessions=texts("--session", given.get("session")),
        since=chosen_date("--since", given.get("since")),
        until=chosen_date("--until", given.get("until")),
        last=_count("--last", given.get("last"), least=1),
        opponents=texts("--opponent", given.get("opponent")),
        tables=texts("--table", given.get("table")),
        stakes=tuple(map(_stake, _several("--stake", given.get("stake")))),
        min_deals=_count("--min-deals", given.get("min_deals"), least=0),
    )


def check_keywords(given: Iterable[str], known: type) -> None:
    """As Python would, if the keys of this TypedDict were named parameters."""
    for keyword in given:
        if keyword not in known.__annotations__:
            fix = suggest(keyword, known.__annotations__)
            raise TypeError(f"unexpected keyword argument '{keyword}'; {fix}")


def plain(given: object) -> Any:
    """A value of NumPy or Arrow in Python's own types. A date becomes its text, without a time.

    >>> plain(np.datetime64("2026-03-20T21:00")), plain(np.int64(3))
    ('2026-03-20', 3)
    """
    if isinstance(given, pa.Scalar) and given.is_valid:
        given = given.as_py()
    if isinstance(given, np.datetime64):
        return str(given.astype("datetime64[D]"))
    if isinstance(given, date):
        return str(given).partition(" ")[0]
    return given.item() if isinstance(given, np.integer | np.str_) else given


def _several(option: str, given: object) -> tuple[Any, ...]:
    """The values of an option that can be repeated.

    An empty list is refused. It comes from a search that found nothing, and to take it for "no
    filter" would answer about everything.
    """
    if given is None:
        return ()
    if not isinstance(given, Iterable) or isinstance(given, str | bytes):
        return (plain(given),)
    if not (values := tuple(map(plain, given))):
        raise ScorepadError(f"{option}: the list is empty; give a value, or leave the filter out")
    return values


def one_text(option: str, given: object) -> str:
    if not isinstance(value := plain(given), str):
        raise ScorepadError(f"{option}: {value!r} is not text; give it as a string")
    return value


def texts(option: str, given: object) -> tuple[str, ...]:
    """The values of an option that takes text and can be repeated."""
    return tuple(one_text(option, each) for each in _several(option, given))


def _count(option: str, given: object, least: int) -> int:
    if given is None:
        return 0
    given = plain(given)
    if isinstance(given, bool) or not isinstance(given, Integral) or int(given) < least:
        raise ScorepadError(f"{option}: {given!r} will not do; give a whole number from {least} up")
    return min(int(given), _MOST)


def _amount(option: str, text: str, mark: str | None = None, places: int = 2) -> int:
    try:
        amount = parse_amount(text, mark, places)
    except InvalidValue as bad:
        raise ScorepadError(f"{option}: {bad}") from None
    if amount.guess:
        fix = "write it with no separator and at most two decimals"
        raise ScorepadError(f"{option}: {doubt_in_words(amount.guess, text)}; {fix}")
    return amount.value


def exact_cents(option: str, given: object) -> int:
    """An amount of money, which must leave no room for doubt."""
    return _amount(option, value_text(plain(given)))


def _stake(given: object) -> Decimal:
    if isinstance(given, bool) or not isinstance(given, str | Integral | Decimal):
        fix = "give a Decimal, or a string such as '0.50'"
        raise ScorepadError(f"--stake: {given!r} is not an exact amount; {fix}")
    text = f"{given:f}" if isinstance(given, Decimal) else str(given)
    if (millionths := _amount("--stake", text, ".", POINT_VALUE_PLACES)) <= 0:
        fix = "give the money for one unit or chip, such as 0.50"
        raise ScorepadError(f"--stake: {quoted(text)} is not above zero; {fix}")
    return Decimal(millionths).scaleb(-POINT_VALUE_PLACES)


def stake_text(stake: Decimal) -> str:
    """A stake as money is written, with more than two decimals only where it needs them.

    >>> stake_text(Decimal("0.500000")), stake_text(Decimal("10")), stake_text(Decimal("0.0050"))
    ('0.50', '10.00', '0.005')
    """
    whole, _, fraction = f"{stake:f}".partition(".")
    return f"{whole}.{fraction.rstrip('0'):0<2}"


def chosen_game(text: str | None) -> str:
    """The game's own name, or an empty one for every game."""
    try:
        return registry.parse_game("" if text is None else one_text("--game", text))
    except InvalidValue as bad:
        raise ScorepadError(f"--game: {bad}") from None


def chosen_date(option: str, given: str | date | None) -> date | None:
    text = "" if given is None else one_text(option, given)
    reader = DateReader()
    days, bad = reader.read([text])
    if bad or reader.without_year:
        cause = bad[0].cause if bad else f"{quoted(text)} has no year"
        raise ScorepadError(f"{option}: {cause}; write it as 2026-03-20")
    return to_date(days[0])
