"""Settings on a row of their own, such as `Unit: 0.50`, above a table's header or below it."""

import re
from collections.abc import Sequence
from itertools import takewhile
from typing import NamedTuple

from scorepad.games.registry import NAMING_KEYS
from scorepad.parsers.cells.dates import is_date
from scorepad.parsers.deals.vocabulary import (
    PLACE_KEYS,
    RESERVED,
    is_setting_value,
    key_of,
    misspelt_key,
)
from scorepad.parsers.tables.columns import RULE_COLUMNS, looks_like_amount
from scorepad.parsers.tables.layout import Remark
from scorepad.schemas.errors import quoted
from scorepad.schemas.patterns import compiled_late

_ASSIGNMENT = compiled_late(r"([^\W\d][\w ]{0,40}?)\s*[:=]\s*([^:=]*)$")
_LIST = compiled_late(r"(allow|players)\s*:(.*)", re.I | re.S)


class Title(NamedTuple):
    settings: dict[str, str]
    warnings: list[Remark]
    """About what only looks like a setting."""
    rest: list[str]
    """The cells that are part of nothing else."""
    lists: list[tuple[str, str]]
    """Each `allow` or `players`, with its text."""


def read_title(row: Sequence[str], above_header: bool = False) -> Title:
    cells, title = [cell.strip() for cell in row if cell.strip()], Title({}, [], [], [])
    at = 0
    while at < len(cells):
        if listing := _LIST.match(cells[at]):
            # The commas of a list may have parted it into cells.
            more = list(takewhile(lambda cell: ":" not in cell, cells[at + 1 :]))
            title.lists.append((listing[1].lower(), ",".join([listing[2], *more])))
            at += 1 + len(more)
            continue
        head, text, used = _setting_at(cells[at:], above_header)
        key = key_of(head) or key_of(head.rpartition(" ")[2])
        following = cells[at + used : at + used + 1]
        if key in RULE_COLUMNS and text.isdigit() and following and following[0][0].isdigit():
            # An unquoted decimal comma has split the cell.
            text, used = f"{text},{following[0]}", used + 1
        if key and text and _takes(key, text):
            title.settings[key] = text
        elif head and (remark := _near_miss(head, text)):
            title.warnings.append(remark)
        else:
            title.rest.append(cells[at])
            used = 1
        at += used
    return title


def _setting_at(cells: list[str], above_header: bool) -> tuple[str, str, int]:
    """The key and the value that the first cells may be, and how many cells they take."""
    first, second = cells[0], cells[1] if len(cells) > 1 else ""
    if match := _ASSIGNMENT.search(first[-200:]):
        return (match[1], match[2], 1) if match[2] or not second else (match[1], second, 2)
    key = key_of(first)
    if key_of(first.partition(" ")[0]) in NAMING_KEYS and not (above_header and key and second):
        # Without a colon, `Banker, Ann` may as well be two players, and `Banker away` a note.
        return "", "", 1
    if second and key and (len(cells) == 2 or is_setting_value(key, second)):
        return first, second, 2
    head, _, text = first.rpartition(" ")
    return (head, text, 1) if is_setting_value(key_of(head), text) else ("", "", 1)


def _takes(key: str, text: str) -> bool:
    """A key of the first release is a setting whatever its value, which may then be an error."""
    if key == "date":
        return is_date(text)
    if key == "game" or key not in RESERVED:
        return is_setting_value(key, text)
    return key in (*PLACE_KEYS, *RULE_COLUMNS)


def _near_miss(head: str, text: str) -> Remark | None:
    meant = misspelt_key(head)
    if meant not in (*RULE_COLUMNS, "game") and not looks_like_amount(text):
        return None
    fix = f"did you mean '{meant}'?" if meant else "if it is one, pass it with --set"
    return Remark(f"{quoted(f'{head}: {text}')} was not read as a setting", fix)
