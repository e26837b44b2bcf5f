"""Checks the reading options that a user chose, before any file is opened."""

import re
from collections.abc import Callable, Collection, Iterable, Mapping
from decimal import Decimal
from fractions import Fraction
from typing import Any, TypeVar

from scorepad.cells import times
from scorepad.games.registry import parse_game
from scorepad.games.rule_sets import overrides
from scorepad.parsers.options import SHAPE_NAMES, ReadOptions
from scorepad.parsers.tables.columns import check_renames
from scorepad.schemas import limits
from scorepad.schemas.catalogue import read_allowed
from scorepad.schemas.errors import InvalidValue, ScorepadError, quoted, suggest
from scorepad.schemas.money import DECIMAL_MARKS
from scorepad.schemas.names import keyword

_T = TypeVar("_T")


def read_options(
    rules: Iterable[str] = (),
    settings: Iterable[tuple[str, str]] = (),
    columns: Mapping[str, str] | None = None,
    sheet: str | Iterable[str] | None = None,
    totals: str | None = None,
    scale: str | int | float | Decimal | None = None,
    unbalanced: str | None = None,
    day_starts: str | None = None,
    allow: str | Iterable[str] | None = None,
    time_zone: str | None = None,
    **others: Any,
) -> ReadOptions:
    """The options as the readers take them, or a refusal. The `others` need no converting."""
    options = ReadOptions(columns=dict(columns or {}), **others)
    check_renames(options.columns)
    _check_encoding(options.encoding or "utf-8")
    check_choice("date order", options.date_order, ("dmy", "mdy"))
    check_choice("decimal mark", options.decimal_mark, DECIMAL_MARKS)
    check_choice("shape", options.shape, SHAPE_NAMES)
    check_choice("way to find totals", totals, ("auto", "labelled"))
    check_number("--header-row", options.header_row, range(1, limits.HEADER_ROW + 1))
    check_number("--year", options.year, range(1000, 9000))
    game, keys = "", []
    for key, text in settings:
        if keyword(key) == "game":
            game = _parsed(f"--set game={text}", parse_game, text)
        else:
            keys.append((key, text))
    if unbalanced:
        keys.append(("unbalanced", unbalanced))
    return options._replace(
        overrides=overrides(rules, keys),
        game=game,
        sheets=_several(sheet),
        labelled_totals=totals == "labelled",
        scale=Fraction(1) if scale is None else _scale(str(scale)),
        scale_is_chosen=scale is not None,
        time_zone=_parsed("--time-zone", times.time_zone, str(time_zone)) if time_zone else None,
        day_starts=_seconds(str(day_starts)) if day_starts else 0,
        allowed=_parsed("--allow", read_allowed, _several(allow)),
    )


def check_choice(what: str, text: str | None, choices: Collection[str]) -> None:
    if text is not None and text not in choices:
        fix = suggest(str(text), choices)
        raise ScorepadError(f"there is no {what} {quoted(str(text))}; {fix}")


def check_number(option: str, number: int | None, allowed: range) -> None:
    if number is not None and number not in allowed:
        raise ScorepadError(f"{option} {number}: give a number from {allowed[0]} to {allowed[-1]}")


def _parsed(option: str, parse: Callable[[Any], _T], given: Any) -> _T:
    try:
        return parse(given)
    except InvalidValue as bad:
        raise ScorepadError(f"{option}: {bad}") from None


def _several(given: str | Iterable[str] | None) -> tuple[str, ...]:
    return (given,) if isinstance(given, str) else tuple(given or ())


def _check_encoding(encoding: str) -> None:
    try:
        b"a".decode(encoding, "ignore")
    except (LookupError, ValueError):
        fix = "use a name such as utf-8, windows-1252 or koi8-r"
        raise ScorepadError(f"--encoding {encoding}: there is no such encoding; {fix}") from None


def _scale(text: str) -> Fraction:
    if re.fullmatch(r"[0-9]{0,7}([.,][0-9]{1,6})?", text) and text.strip("0.,"):
        return Fraction(text.replace(",", "."))
    raise ScorepadError(f"--scale {text}: give a number above zero, such as 0.01 for cents")


def _seconds(text: str) -> int:
    if clock := re.fullmatch(r"([01]?[0-9]|2[0-3])(?::([0-5][0-9])(?::00)?)?", text):
        return 3600 * int(clock[1]) + 60 * int(clock[2] or 0)
    raise ScorepadError(f"--day-starts {text}: give a time of day, such as 06:00")
