"""Tables with one row per deal, made into one row per player: hands, or a plain score sheet."""

from collections import Counter
from contextlib import suppress

import numpy as np
import pyarrow as pa

from scorepad.parsers.amounts import BLANK
from scorepad.parsers.headers import (
    KEY_COLUMNS,
    Layout,
    is_remark,
    is_row_total,
    looks_like_amount,
    split_title,
)
from scorepad.parsers.notebook_lines import is_hand, split_player_line
from scorepad.parsers.options import Origin
from scorepad.parsers.rows import FAULT, Chunk, Rows, is_furniture, trimmed
from scorepad.schemas import arrays
from scorepad.schemas.arrays import Words
from scorepad.schemas.cards import ROWS
from scorepad.schemas.errors import BadValue, Unreadable, quoted
from scorepad.schemas.money import amount_text, parse_amount
from scorepad.schemas.names import FORMULA, clean, player_key
from scorepad.schemas.problems import Problem

_Player = dict[str, int]
"""A player's columns, by our names."""
_COMPASS = ("north", "east", "south", "west")
_FOOT = r"^(grand |sub ?-?)?totals?\b|^(sum|summe|gesamt|totale|итого|всего|合計|合计):?$"


def wide_rows(
    origin: Origin, layout: Layout, chunk: Chunk
) -> tuple[Rows, list[int], list[Problem]]:
    """The rows, the columns that were not read, and warnings."""
    columns = [trimmed(column, chunk.guarded) for column in chunk.columns]
    shared = dict(layout.columns)
    _find_labels(layout, columns, shared)
    players, ignored = _find_players(origin, layout, columns, shared)
    own = {f"{n} {field}": index for n, (_, p) in enumerate(players) for field, index in p.items()}
    table = Rows({name: columns[index] for name, index in (shared | own).items()}, chunk.lines)
    if chunk.faults is not None:
        table.cells[FAULT] = chunk.faults

    no_play = np.zeros(len(chunk.lines), bool)
    is_total = no_play.copy()
    for index in {0, *ignored, *(shared[n] for n in KEY_COLUMNS if n in shared)} - {*own.values()}:
        is_total |= arrays.matches(columns[index], _FOOT) & (
            index not in ignored or ~table.filled("deal")
        )
    drop = is_furniture(Layout(layout.header, shared | own), table, columns[0], no_play)
    totals = table.select(np.flatnonzero(is_total & table.filled(*own)))
    table = table.select(np.flatnonzero(~drop & ~is_total))
    scores = {name: f"{n} result" for n, (name, p) in enumerate(players) if [*p] == ["result"]}
    notes = _check_totals(origin, table, totals, scores) if len(totals.lines) == 1 else []
    table = _label(table, table.filled(*own), scores)
    return _one_row_per_player(table, players), ignored, notes


def _find_labels(layout: Layout, columns: list[pa.Array], shared: dict[str, int]) -> None:
    """A first column that counts 1, 2, 3 holds the deals' labels, whatever its header."""
    used = [i for i in sorted(layout.others) if arrays.lengths(columns[i]).any()]
    if "deal" not in shared and used:
        cells = [cell.removesuffix(".0") for cell in columns[used[0]][:20].to_pylist() if cell]
        if cells[:3] == ["1", "2", "3"] or not layout.header[used[0]].strip():
            shared["deal"] = used[0]


def _find_players(
    origin: Origin, layout: Layout, columns: list[pa.Array], shared: dict[str, int]
) -> tuple[list[tuple[str, _Player]], list[int]]:
    others = [index for index in sorted(layout.others) if index not in shared.values()]
    titles = {
        i: clean(
            arrays.substitute(arrays.strings([layout.header[i]]), f"^'({FORMULA})", r"\1")[
                0
            ].as_py()
        )
        for i in others
    }
    splits = {index: split for index in others if (split := split_title(titles[index]))}
    if max(Counter(field for _, field in splits.values()).values(), default=0) < 2:
        splits = {}
    owners = {player_key(owner) for owner, _ in splits.values()}
    players: dict[str, tuple[str, _Player]] = {}
    ignored = []
    for index in others:
        owner, field = splits.get(index) or (titles[index], _holds(columns[index]))
        if index not in splits and player_key(owner) in owners:
            has_result = any(
                player_key(o) == player_key(owner) and f == "result" for o, f in splits.values()
            )
            field = "player" if not field or (field == "result" and has_result) else field
        elif index not in splits and (owners or is_remark(owner) or is_row_total(owner)):
            field = None
        if not owner or not field:
            ignored.append(index)
        elif (
            players.setdefault(player_key(owner), (owner, {}))[1].setdefault(field, index) != index
        ):
            cause = f"there are two columns for {quoted(titles[index])}"
            raise Unreadable(origin.file, cause, "give each player a name of their own")
    if len(players) < 2:
        fix = "give each player a column, or have the columns deal and player"
        raise Unreadable(origin.file, "the table has no columns for two players", fix)
    if set(players) <= set(_COMPASS):
        return [players[key] for key in _COMPASS if key in players], ignored
    return list(players.values()), ignored


def _holds(column: pa.Array) -> str | None:
    """What most of a column's cells are: results, hands, or neither."""
    filled = np.flatnonzero(~arrays.matches(column, BLANK))
    sample = arrays.take(column, filled[:50]).to_pylist()
    hands = sum(map(is_hand, sample))
    amounts = sum(looks_like_amount(cell) and not is_hand(cell) for cell in sample)
    if 3 * (hands + amounts) < len(sample):
        return None
    return "cards" if hands > amounts else "result"


def _sums(table: Rows, columns: list[str]) -> list[int] | None:
    """The sum of each of these columns, where every cell is an amount."""
    with suppress(BadValue):
        sums = []
        for name in columns:
            filled = np.flatnonzero(~arrays.matches(table.cells[name], BLANK))
            cells = Words.of(arrays.take(table.cells[name], filled))
            sums.append(sum(cells.spread([parse_amount(t).value for t in cells.words], object)))
        return sums
    return None


def _check_totals(
    origin: Origin, table: Rows, totals: Rows, scores: dict[str, str]
) -> list[Problem]:
    ours, theirs = (_sums(rows, list(scores.values())) for rows in (table, totals))
    for name, found, written in zip(scores, ours or (), theirs or (), strict=False):
        if found != written:
            cause = f"the totals row gives {name} {amount_text(written)}, "
            cause += f"and the rows {amount_text(found)}"
            return [Problem("warning", origin.file, int(totals.lines[0]), cause, "the rows count")]
    return []


def _label(table: Rows, is_deal: np.ndarray, scores: dict[str, str]) -> Rows:
    """Give every deal a label. One without may be a row of totals, which must not count."""
    count = len(table.lines)
    faults = table.cells[FAULT].to_pylist() if FAULT in table.cells else [""] * count
    has_labels = "deal" in table.cells
    unlabelled = is_deal & ~table.filled("deal")
    if scores and count > 2 and unlabelled[-1] and not table.filled(*KEY_COLUMNS)[-1]:
        above, last = (_sums(table.part(p), [*scores.values()]) for p in (np.s_[:-1], np.s_[-1:]))
        if above and above == last and any(above):
            if has_labels:
                return _label(table.part(np.s_[:-1]), is_deal[:-1], {})
            faults[-1] = "this row is the sum of those above; call it Total, or add a deal column"
    if has_labels:
        labels = table.cells["deal"].to_pylist()
        for row in np.flatnonzero(unlabelled).tolist():
            labels[row], faults[row] = f"on line {table.lines[row]}", "it has no label; give it one"
    else:
        places = [table.cells[n].to_pylist() for n in KEY_COLUMNS if n in table.cells]
        labels, counts, place = [], Counter[tuple[str, ...]](), ("",) * len(places)
        for row in range(count):
            place = tuple(cells[row] or above for cells, above in zip(places, place, strict=True))
            counts[place] += int(is_deal[row])
            labels.append(str(counts[place]))
    return Rows(
        table.cells | {"deal": arrays.strings(labels), FAULT: arrays.strings(faults)}, table.lines
    )


def _one_row_per_player(table: Rows, players: list[tuple[str, _Player]]) -> Rows:
    """Each deal gives a row for what is shared, and then one for each player who has a cell."""
    count = len(table.lines)
    blank = arrays.repeated("", count)
    shared = {name: cells for name, cells in table.cells.items() if not name[0].isdigit()}
    parts, present = [shared], [np.arange(count)]
    for number, (name, fields) in enumerate(players):
        cells = {field: table.cells[f"{number} {field}"] for field in fields}
        if "cards" in cells and not {*ROWS, "put_in"} & set(cells):
            cells |= _split_hands(cells["cards"])
        plays = np.any(
            [~arrays.matches(c, BLANK) for f, c in cells.items() if f != "player"], axis=0
        )
        named = cells.get("player", blank)
        cells["player"] = arrays.choose(
            arrays.lengths(named) > 0, named, arrays.repeated(name, count)
        )
        parts.append(cells | {"deal": shared["deal"]})
        present.append(np.flatnonzero(plays if len(fields) > 1 or "player" not in fields else []))
    row = np.concatenate(present)
    order = np.argsort(row, kind="stable")
    source = np.concatenate([part * count + rows for part, rows in enumerate(present)])[order]
    names = {name for part in parts for name in part}
    stacked = {n: pa.concat_arrays([part.get(n, blank) for part in parts]) for n in sorted(names)}
    return Rows({n: arrays.take(c, source) for n, c in stacked.items()}, table.lines[row[order]])


def _split_hands(cells: pa.Array) -> dict[str, pa.Array]:
    """A Telesina cell is spelled as a player's line in the notebook."""
    if not arrays.matches(cells, r"in\b|fold|muck|stack").any():
        return {}

    def split(cell: str) -> tuple[str, ...]:
        with suppress(BadValue):
            return split_player_line(cell)
        return cell, "", "", ""

    columns = zip(*map(split, cells.to_pylist()), strict=True)
    return dict(
        zip(("cards", "put_in", "stack", "status"), map(arrays.strings, columns), strict=True)
    )
