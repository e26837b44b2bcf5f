"""Checks the reading options that a user chose, before any file is opened."""

import re
from collections.abc import Collection, Iterable, Mapping
from datetime import tzinfo
from decimal import Decimal
from fractions import Fraction

from scorepad.cells import times
from scorepad.games.registry import parse_game
from scorepad.games.rule_sets import overrides
from scorepad.parsers.formats.text import check_encoding
from scorepad.parsers.options import ReadOptions
from scorepad.parsers.tables.columns import check_renames
from scorepad.parsers.tables.shapes import SHAPES
from scorepad.schemas import limits
from scorepad.schemas.catalogue import read_allowed
from scorepad.schemas.errors import InvalidValue, ScorepadError, quoted, suggest
from scorepad.schemas.money import DECIMAL_MARKS
from scorepad.schemas.names import keyword


def read_options(
    rules: Iterable[str] = (),
    settings: Iterable[tuple[str, str]] = (),
    columns: Mapping[str, str] | None = None,
    fill_down: bool = False,
    encoding: str | None = None,
    date_order: str | None = None,
    decimal_mark: str | None = None,
    shape: str | None = None,
    header_row: int | None = None,
    sheet: str | Iterable[str] | None = None,
    totals: str | None = None,
    scale: str | int | float | Decimal | None = None,
    year: int | None = None,
    unbalanced: str | None = None,
    day_starts: str | None = None,
    allow: str | Iterable[str] | None = None,
    time_zone: str | None = None,
) -> ReadOptions:
    """The options as the readers take them. One that makes no sense is refused."""
    check_renames(columns or {})
    if encoding:
        check_encoding(encoding)
    check_choice("date order", date_order, ("dmy", "mdy"))
    check_choice("decimal mark", decimal_mark, DECIMAL_MARKS)
    check_choice("shape", shape, SHAPES)
    check_choice("way to find totals", totals, ("auto", "labelled"))
    check_number("--header-row", header_row, range(1, limits.HEADER_ROW + 1))
    check_number("--year", year, range(1000, 9000))
    game, keys = "", []
    for key, text in settings:
        if keyword(key) == "game":
            game = _game(text)
        else:
            keys.append((key, text))
    if unbalanced:
        keys.append(("unbalanced", unbalanced))
    return ReadOptions(
        overrides=overrides(rules, keys),
        game=game,
        columns=columns or {},
        fill_down=fill_down,
        encoding=encoding,
        date_order=date_order,
        decimal_mark=decimal_mark,
        shape=shape,
        header_row=header_row,
        sheets=(sheet,) if isinstance(sheet, str) else tuple(sheet or ()),
        labelled_totals=totals == "labelled",
        scale=Fraction(1) if scale is None else _scale(str(scale)),
        scale_is_chosen=scale is not None,
        time_zone=_zone(str(time_zone)) if time_zone else None,
        year=year,
        day_starts=_seconds(str(day_starts)) if day_starts else 0,
        allowed=allowed_doubts(allow),
    )


def allowed_doubts(allow: str | Iterable[str] | None) -> frozenset[str]:
    """The codes that `--allow` names."""
    try:
        return read_allowed([allow] if isinstance(allow, str) else allow or ())
    except InvalidValue as bad:
        raise ScorepadError(f"--allow: {bad}") from None


def check_choice(what: str, text: str | None, choices: Collection[str]) -> None:
    if text is not None and text not in choices:
        raise ScorepadError(
            f"there is no {what} {quoted(str(text))}; {suggest(str(text), choices)}"
        )


def check_number(option: str, number: int | None, allowed: range) -> None:
    if number is not None and number not in allowed:
        raise ScorepadError(f"{option} {number}: give a number from {allowed[0]} to {allowed[-1]}")


def _game(text: str) -> str:
    try:
        return parse_game(text)
    except InvalidValue as bad:
        raise ScorepadError(f"--set game={text}: {bad}") from None


def _zone(name: str) -> tzinfo:
    try:
        return times.time_zone(name)
    except InvalidValue as bad:
        raise ScorepadError(f"--time-zone: {bad}") from None


def _scale(text: str) -> Fraction:
    if re.fullmatch(r"[0-9]{0,7}([.,][0-9]{1,6})?", text) and text.strip("0.,"):
        return Fraction(text.replace(",", "."))
    raise ScorepadError(f"--scale {text}: give a number above zero, such as 0.01 for cents")


def _seconds(text: str) -> int:
    if clock := re.fullmatch(r"([01]?[0-9]|2[0-3])(?::([0-5][0-9])(?::00)?)?", text):
        return 3600 * int(clock[1]) + 60 * int(clock[2] or 0)
    raise ScorepadError(f"--day-starts {text}: give a time of day, such as 06:00")
