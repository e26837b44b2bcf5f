"""Settings among the title rows of a table, such as `Unit: 0.50`."""

import re
from collections.abc import Sequence

from scorepad.parsers.cells.dates import is_date
from scorepad.parsers.deals.vocabulary import PLACE_KEYS, is_setting_value, key_of, misspelt_key
from scorepad.parsers.tables.columns import RULE_COLUMNS, looks_like_amount
from scorepad.schemas.errors import quoted

_ASSIGNMENT = re.compile(r"([^\W\d][\w ]{0,40}?)\s*[:=]\s*([^:=]*)$")


def read_title(row: Sequence[str]) -> tuple[dict[str, str], list[tuple[str, str]]]:
    """The settings in one row, and the cause and fix for what only looks like one."""
    cells = [cell.strip() for cell in row if cell.strip()]
    settings, doubts = {}, []
    for at, cell in enumerate(cells):
        after = cells[at + 1 :]
        if match := _ASSIGNMENT.search(cell[-200:]):
            head, text = match.groups()
        elif (
            after and key_of(cell) and (len(cells) == 2 or is_setting_value(key_of(cell), after[0]))
        ):
            head, text = cell, ""
        else:
            head, _, text = cell.rpartition(" ")
            if not is_setting_value(key_of(head), text):
                continue
        if not text and after:
            text, *after = after
        key = key_of(head) or key_of(head.rpartition(" ")[2])
        if key in RULE_COLUMNS and text.isdigit() and after and after[0][0].isdigit():
            # An unquoted decimal comma has split the cell.
            text = f"{text},{after[0]}"
        readable = is_date(text) if key == "date" else key != "game" or is_setting_value(key, text)
        if key in (*PLACE_KEYS, *RULE_COLUMNS) and text and readable:
            settings[str(key)] = text
        elif (meant := misspelt_key(head)) in (*RULE_COLUMNS, "game") or looks_like_amount(text):
            fix = f"did you mean '{meant}'?" if meant else "if it is one, pass it with --set"
            doubts.append((f"{quoted(f'{head}: {text}')} was not read as a setting", fix))
    return settings, doubts
