"""Checks the reading options that a user chose, before any file is opened."""

from collections.abc import Iterable, Mapping

from scorepad.games.registry import parse_game
from scorepad.games.rule_sets import overrides
from scorepad.parsers.formats.encoding import check_name
from scorepad.parsers.options import ReadOptions
from scorepad.parsers.tables.columns import check_renames
from scorepad.schemas.errors import InvalidValue, ScorepadError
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
) -> ReadOptions:
    check_renames(columns or {})
    if encoding:
        check_name(encoding)
    if date_order not in (None, "dmy", "mdy"):
        raise ScorepadError(f"there is no date order '{date_order}'; use dmy or mdy")
    if decimal_mark not in (None, *DECIMAL_MARKS):
        raise ScorepadError(f"there is no decimal mark '{decimal_mark}'; use point or comma")
    game, keys = "", []
    for key, text in settings:
        if keyword(key) == "game":
            game = _game(text)
        else:
            keys.append((key, text))
    layers = overrides(rules, keys)
    return ReadOptions(layers, game, columns or {}, fill_down, encoding, date_order, decimal_mark)


def _game(text: str) -> str:
    try:
        return parse_game(text)
    except InvalidValue as bad:
        raise ScorepadError(f"--set game={text}: {bad}") from None
