"""Checks the reading options that a user chose, before any file is opened."""

from collections.abc import Iterable, Mapping

from scorepad.games.rule_sets import overrides
from scorepad.parsers.formats.encoding import check_name
from scorepad.parsers.options import ReadOptions
from scorepad.parsers.tables.columns import check_renames
from scorepad.schemas.errors import ScorepadError
from scorepad.schemas.money import DECIMAL_MARKS


def read_options(
    rules: Iterable[str] = (),
    settings: Iterable[tuple[str, str]] = (),
    columns: Mapping[str, str] | None = None,
    fill_down: bool = False,
    encoding: str | None = None,
    date_order: str | None = None,
    decimal_mark: str | None = None,
) -> ReadOptions:
    check_renames(columns or {})
    if encoding:
        check_name(encoding)
    if date_order not in (None, "dmy", "mdy"):
        raise ScorepadError(f"there is no date order '{date_order}'; use dmy or mdy")
    if decimal_mark not in (None, *DECIMAL_MARKS):
        raise ScorepadError(f"there is no decimal mark '{decimal_mark}'; use point or comma")
    layers = overrides(rules, settings)
    return ReadOptions(layers, columns or {}, fill_down, encoding, date_order, decimal_mark)
