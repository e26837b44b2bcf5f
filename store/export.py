"""Stored deals as they were recorded: as a table, or as a notebook."""

import math
import re
from collections.abc import Iterator, Sequence
from itertools import groupby

import pyarrow as pa
import pyarrow.compute as pc

from scorepad.cells.backup_entries import LEFT_OUT_KEY, MERGE, Merge, left_out_text
from scorepad.cells.entries import quote
from scorepad.games import registry, rule_sets
from scorepad.games.protocol import ExportedRow
from scorepad.parsers.deals.vocabulary import DEAL_COLUMNS, PLACE_KEYS, key_of
from scorepad.schemas import arrays
from scorepad.schemas.arrays import Words
from scorepad.schemas.money import decimal_text
from scorepad.schemas.names import player_key
from scorepad.store.lookups import spellings
from scorepad.store.selection import Selection
from scorepad.store.sql_files import sql_file

_ALWAYS = ("session", "deal", "game", "seat", "player", "result")
_LIKE_A_FLOAT = r"^('*\d+[.,]0+)$"
"""A table's reader takes the label 1.0 for 1, unless an apostrophe stands before it."""


def as_table(selection: Selection) -> pa.Table:
    """No cell is left to mean "as above": a missing game, date or table is written as none."""
    table = selection.select(sql_file("export"))
    columns = {name: arrays.unchunked(table[name]) for name in table.column_names}
    columns |= _rule_columns(columns.pop("game_and_rules"))
    columns["deal"] = pc.replace_substring_regex(columns["deal"], _LIKE_A_FLOAT, r"'\1")
    # The latest columns come last, so that the others keep their places.
    columns["deal_time"] = columns.pop("deal_time")
    columns[MERGE] = first_cells(_merges(selection), len(table))
    left_out = [left_out_text(each) for each in selection.notices() if not each.doubt]
    columns[LEFT_OUT_KEY] = first_cells(left_out, len(table))
    kept = {n: c for n, c in columns.items() if n in _ALWAYS or c.null_count < len(c)}
    for name in PLACE_KEYS:
        if name in kept and kept[name].null_count:
            kept[name] = arrays.fill_nulls(pc.cast(kept[name], pa.string()), "none")
    return pa.Table.from_arrays(list(kept.values()), list(kept))


def first_cells(texts: Sequence[str], rows: int) -> pa.Array:
    """A column that has these texts at its top, several to a cell if there are too few rows."""
    each = math.ceil(len(texts) / max(rows, 1)) or 1
    cells = [", ".join(texts[at : at + each]) for at in range(0, len(texts), each)][:rows]
    return pa.concat_arrays([arrays.strings(cells), pa.nulls(rows - len(cells), pa.string())])


def _merges(selection: Selection) -> list[str]:
    """Every spelling and id that means a player, but for the name that is shown."""
    known = spellings(selection.connection).items()
    return [str(Merge(key, name)) for key, (_, name) in known if key != player_key(name)]


def _rule_columns(game_and_rules: pa.Array) -> dict[str, pa.Array]:
    """A column for each key that some deal changes, filled for every deal that has the key."""
    distinct = Words.of(arrays.fill_nulls(game_and_rules))
    # A payment's row has no text, and no rules.
    stored = {text: text.partition(" ")[::2] for text in distinct.words if text}
    in_force = {text: rule_sets.from_stored(*parts) for text, parts in stored.items()}
    changed = {name for rules in in_force.values() for name in rules.differences()}

    def cell(text: str, name: str) -> str:
        has_key = text and name in registry.keys_of(stored[text][0])
        return in_force[text].text(name) if has_key else ""

    return {
        name: Words(distinct.codes, [cell(text, name) for text in distinct.words]).to_text()
        for name in registry.KEYS
        if name in changed
    }


def as_notebook(table: pa.Table) -> Iterator[str]:
    """The lines of a notebook, from what `as_table` gives."""
    for key in MERGE, LEFT_OUT_KEY:
        if key in table.column_names:
            yield from (f"{key}: {text}" for text in table[key].drop_null().to_pylist())
            yield ""
    keys = [name for name in registry.KEYS if name in table.column_names]
    standing = dict.fromkeys(PLACE_KEYS, "none") | {"session": ""}
    rows = (row for batch in table.to_batches(10_000) for row in batch.to_pylist())
    for _, group in groupby(rows, lambda row: [row.get(name) for name in (*PLACE_KEYS, "deal")]):
        seats = list(group)
        first, game = seats[0], registry.parse_game(seats[0]["game"] or "")
        is_payment = first["deal"] is None
        names = ("game", "session", "date") if is_payment else (*PLACE_KEYS, *keys)
        wanted = {name: str(first[name]) for name in names if first.get(name)}
        defaults = {
            n: registry.rules_from(game, {}).text(n) for n in keys if n in registry.keys_of(game)
        }
        in_force = defaults | standing
        if changed := {name: text for name, text in wanted.items() if in_force[name] != text}:
            yield from (f"{name}: " + _quoted(text, r"[^\W_].*") for name, text in changed.items())
            yield ""
            standing |= changed
        yield from map(_payment, seats) if is_payment else _deal(seats)
        yield ""


def _payment(row: ExportedRow) -> str:
    is_a_debt = re.match(r'("([^"]|"")*"|\S+) owes ', row["paid"])
    return f"{'debt' if is_a_debt else 'paid'}: {row['paid']}"


def _quoted(text: str, plain: str) -> str:
    """The text, in quotes unless it fits the pattern `plain`."""
    return text if re.fullmatch(plain, text) else quote(text)


def _name(row: ExportedRow) -> str:
    """A name that could be taken for a key or a deal's line is put in quotes."""
    name = row["player"]
    if key_of(name) or re.match(r"(?i)deal\b", name):
        return quote(name)
    return _quoted(name, r"[^\W\d_]+( [^\W\d_]+)*")


def _deal(seats: list[ExportedRow]) -> Iterator[str]:
    first = seats[0]
    label = first["deal"][1:] if re.match("'" + _LIKE_A_FLOAT[1:], first["deal"]) else first["deal"]
    yield "deal " + _quoted(label, r"\w([\w-]*\w)?")
    hands = [_hand(row) for row in seats]
    lines = [
        f"{_key_words(name)}: {first[name]}" for name in DEAL_COLUMNS if first.get(name) is not None
    ]
    if any(hands) or lines:
        for row, hand in zip(seats, hands, strict=True):
            yield f"{_name(row)}: {hand}".rstrip()
    yield from lines
    for name, column in registry.COLUMNS.items():
        if column.names_a_player:
            yield from (f"{_key_words(name)}: {_name(row)}" for row in seats if row.get(name))
    with_result = [row for row in seats if row["result"] is not None]
    if with_result:
        results = (f"{_name(row)} {decimal_text(row['result'], True)}" for row in with_result)
        yield f"result: {', '.join(results)}"


def _hand(row: ExportedRow) -> str:
    """What follows a player's name."""
    game = registry.BY_NAME.get(row["game"])
    rake = [] if row.get("rake") is None else [f"rake {decimal_text(row['rake'])}"]
    return ", ".join([*(game.engine.player_line(row) if game else ()), *rake])


def _key_words(column: str) -> str:
    """A column's name as a notebook spells it: `last bet`, or `round 1`."""
    return re.sub(r"_|(?=\d)", " ", column)
