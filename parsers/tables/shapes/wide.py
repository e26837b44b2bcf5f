"""What the shapes with a row for each deal share: the players stand across the top."""

import re
from collections.abc import Mapping
from contextlib import suppress
from functools import cached_property

import numpy as np
import pyarrow as pa

from scorepad.cells.dates import is_date
from scorepad.games import registry
from scorepad.parsers.deals.ledger import CARRIED
from scorepad.parsers.deals.vocabulary import DEAL_COLUMNS, is_hand, may_be_a_name
from scorepad.parsers.formats.table import Chunk
from scorepad.parsers.tables import totals
from scorepad.parsers.tables.columns import (
    KEY_COLUMNS,
    RULE_COLUMNS,
    SEAT_COLUMNS,
    SITS_OUT,
    is_remark,
    is_row_total,
    is_whole_deal,
    looks_like_amount,
    split_title,
)
from scorepad.parsers.tables.doubts import columns as unread_columns
from scorepad.parsers.tables.layout import NAMED, Header, Layout
from scorepad.parsers.tables.notes import players_named
from scorepad.parsers.tables.results import Results
from scorepad.parsers.tables.rows import Rows, trimmed
from scorepad.parsers.tables.section import Section
from scorepad.parsers.tables.shapes import player_rows
from scorepad.parsers.tables.shapes.player_columns import Player, find_players
from scorepad.parsers.tables.tally import TallyKey
from scorepad.parsers.tables.timing import night_keys
from scorepad.schemas import arrays
from scorepad.schemas.arrays import Array, Mask, Words
from scorepad.schemas.cards import ROWS
from scorepad.schemas.errors import InvalidValue, quoted
from scorepad.schemas.money import NO_AMOUNT, amount_text
from scorepad.schemas.names import clean, player_key, session_key
from scorepad.schemas.rules import WHOLE_POINT

_OF_ONE_PLAYER = ("player", "player_id", "seat", *SEAT_COLUMNS)


def identify(header: Header, shape: str) -> Layout | None:
    """The layout, if two or more headers are names with amounts or cards below them."""
    if not header.shape_chosen and (
        player_rows.fits(header) or header.claims.keys() - {"ignore"} == {"player"}
    ):
        return None
    layout = header.laid_out(
        shape, False, without=(*_OF_ONE_PLAYER, *_keys_that_are_players(header))
    )
    titles = {index: clean(header.cells[index]) for index in layout.others}
    named = {i: title for i, title in titles.items() if title.strip("-") and not is_remark(title)}
    if len(named) < 2:
        return None
    if header.row_chosen:
        return layout
    first = next(filter(None, map(str.strip, header.cells)))
    mostly_numbers = 2 * sum(map(looks_like_amount, named.values())) > len(named)
    if (
        is_date(first)
        or (first.isdigit() and first[0] != "0")
        or (mostly_numbers and "deal" not in header.claims)
    ):
        return None
    for row in header.body[:5]:
        cells = {
            i: cell for i in named if i < len(row) and (cell := row[i].strip()) not in ("", "-")
        }
        fitting = (
            looks_like_amount(c) or is_hand(c) or split_title(named[i]) for i, c in cells.items()
        )
        if sum(map(bool, fitting)) >= 2:
            return layout
        if len(cells) >= 2 and not re.search(r"\d", "".join(cells.values())):
            break
    return None


def _keys_that_are_players(header: Header) -> list[str]:
    """In a shape that was chosen, a header such as Chip is a player's unless the first deal is
    whole without it."""
    keys = {n: c for n, c in header.claims.items() if n in RULE_COLUMNS and c[0].rank != NAMED}
    claimed = {claim.column for claims in header.claims.values() for claim in claims}
    rest = [[cell for n, cell in enumerate(row) if n not in claimed] for row in header.body[:5]]
    if not header.shape_chosen or all(map(is_whole_deal, rest)):
        return []
    return [n for n, c in keys.items() if all(map(looks_like_amount, header.below(c[0].column)))]


def has_hands(layout: Layout, header: Header) -> bool:
    """Whether the players' columns hold hands, and not only results."""
    cells = [cell for index in layout.others for cell in header.below(index)]
    hands = [cell for cell in cells if is_hand(cell)]
    if all(map(may_be_a_name, hands)) and any(map(looks_like_amount, cells)):
        hands = []
    return bool(hands) or any(
        (split := split_title(header.cells[index])) and split[1] in ROWS for index in layout.others
    )


def begins_with_a_deal(layout: Layout, header: Header) -> bool:
    """Whether the first row below the header has hands, or amounts that sum to zero."""
    first = header.body[0] if header.body else []
    return is_whole_deal([first[index].strip() for index in layout.others if index < len(first)])


class WideRows:
    """A whole section, with its players found. `rows` has their cells under `cell_name`."""

    def __init__(self, section: Section) -> None:
        self.section, layout = section, section.layout
        chunk = Chunk.concat(list(section.chunks))
        columns = [trimmed(chunk.column(index)) for index in range(len(layout.header))]
        self.chunk = Chunk(columns, chunk.lines, chunk.errors)
        self.shared = layout.columns | self._labels_without_a_header()
        self.players, self.unread = find_players(section, columns, self.shared.values())
        own = {
            self.cell_name(p, field): index
            for p in self.players
            for field, index in p.columns.items()
        }
        self.rows = section.rows(self.chunk, self.shared | own)
        self.is_filled = self.rows.filled(*own)
        meanings = {index: name for name, index in self.shared.items()}
        meanings |= {
            i: f"{p.name}'s {field}" for p in self.players for field, i in p.columns.items()
        }
        section.explain_columns(meanings, self.unread)

    @staticmethod
    def cell_name(player: Player, field: str) -> str:
        return f"{field} of {player.name}"

    @staticmethod
    def sum_of(player: Player) -> TallyKey:
        return TallyKey(player_key(player.name), "result")

    def _labels_without_a_header(self) -> dict[str, int]:
        """A first column holds the labels if it has no header, or counts 1, 2, 3 beside deals."""
        layout, columns = self.section.layout, self.chunk.columns
        used = [index for index in layout.others if arrays.lengths(columns[index]).any()]
        if "deal" in layout.columns or not used or used[0] in layout.named:
            return {}
        first, title = used[0], clean(layout.header[used[0]])
        rows = np.flatnonzero(arrays.matches(columns[first], r"^\d+(\.0)?$"))[:3]
        counts = [cell.removesuffix(".0") for cell in arrays.take(columns[first], rows).to_pylist()]
        beside = [columns[index][row].as_py() for row in rows[:1] for index in used[1:]]
        if title and not (counts == ["1", "2", "3"][: len(counts)] and is_whole_deal(beside)):
            return {}
        if title:
            self.section.guess(
                f"{quoted(title)} holds the deals' labels", f"--column '{title}=player'"
            )
        return {"deal": first}

    @cached_property
    def _written(self) -> dict[TallyKey, Array]:
        rough = self.section.reading.amounts.rough
        return {
            self.sum_of(player): rough(self.rows.cells[name], NO_AMOUNT)
            for player in self.players
            if (name := self.cell_name(player, "result")) in self.rows.cells
        }

    def results(self) -> dict[TallyKey, Array]:
        """Each player's column of results, as far as it can be read."""
        return {key: np.where(own == NO_AMOUNT, 0, own) for key, own in self._written.items()}

    def labelled_totals(self) -> Mask:
        columns = self.chunk.columns
        is_total = totals.labelled_totals(self.rows, [columns[index] for index in self.unread])
        if 0 in self.unread:
            is_total |= arrays.matches(columns[0], totals.ENDS_IN_TOTAL) & ~self.rows.filled(
                *KEY_COLUMNS
            )
        return is_total

    def rows_with_hands(self) -> Mask:
        names = (
            self.cell_name(player, field) for player in self.players for field in (*ROWS, "cards")
        )
        found = np.zeros(len(self.rows), bool)
        for name in (name for name in names if name in self.rows.cells):
            found |= ~self.rows.match(rf"{SITS_OUT}|^\W*\d{{1,2}}\W*$|^'*[(+−-]", name)
        return found

    def tally(self, is_total: Mask) -> None:
        names = {self.sum_of(player): player.name for player in self.players}
        is_average = arrays.matches(self.chunk.columns[0], totals.IS_AVERAGE)
        is_average |= self.rows.match(totals.IS_AVERAGE, *KEY_COLUMNS)
        totals.tally_columns(self.section, self.rows, self._written, names, is_total, is_average)

    def side_by_side(self, amounts: Array, is_total: Mask) -> Results:
        """`amounts` has a column for each of `results`."""
        rows, (row_of, player) = self.rows, np.nonzero(amounts)
        return Results(
            rows.lines,
            {name: rows.cells[name] for name in (*KEY_COLUMNS, "time") if name in rows.cells},
            [self.chunk.columns[index] for index in self.section.unread],
            is_total,
            np.diff(rows.lines, prepend=rows.lines[0]) > 1,
            row_of,
            Words(player, [each.name for each in self.players if "result" in each.columns]),
            amounts[row_of, player],
        )

    def question_a_column_too_many(self, counts: Mask) -> None:
        """A column such as Cost passes for a player. It shows when the rows balance without it."""
        results = self.results()
        off = np.sum([*results.values(), np.zeros(len(counts), int)], axis=0)[counts]
        for player in self.players if len(results) > 2 and np.count_nonzero(off) > 1 else ():
            own = results.get(self.sum_of(player))
            if own is None or self.section.vouches_for(player.name):
                continue
            if np.count_nonzero(off - own[counts]) < np.count_nonzero(off) / 4:
                cause = f"the rows sum to zero without the column {quoted(player.name)}"
                fix = f"if that is no player, pass --column '{player.name}=ignore'"
                self.section.warn(self.section.layout.line, cause, fix, "not-a-player")

    def question_columns_of_totals(self, counts: Mask) -> None:
        """A column such as `Ann total` must go on from its last cell, or begin anew at a night."""
        results, header = self.results(), self.section.layout.header
        names = [player.name for player in self.players]
        for index in (index for index in self.section.unread if is_row_total(header[index])):
            named = players_named(header[index].replace("_", " "), names)
            if len(named) != 1 or (own := results.get(TallyKey(min(named), "result"))) is None:
                continue
            written = self.section.reading.amounts.rough(self.chunk.columns[index], NO_AMOUNT)
            rows = np.flatnonzero(counts & (written != NO_AMOUNT))
            so_far = np.cumsum(own * counts)[rows]
            expected = np.append(0, written[rows[:-1]]) + np.diff(so_far, prepend=0)
            is_off = (written[rows] != expected) & (written[rows] != own[rows])
            if (written[rows] * WHOLE_POINT != so_far * totals.stake_of(self.section.layout)).any():
                for at in np.flatnonzero(is_off)[:1]:
                    amounts = ", and the results ".join(
                        map(amount_text, (written[rows[at]], expected[at]))
                    )
                    cause = f"the column {quoted(clean(header[index]))} gives {amounts}"
                    fix = "the results count, so mend whichever is wrong"
                    self.section.warn(self.rows.lines[rows[at]], cause, fix, "total-differs")

    def as_seat_rows(self, counts: Mask) -> Rows:
        """The rows that count, each as a row for what is shared and one for each who played."""
        plays = [self._plays(player) for player in self.players]
        holds_nothing = (
            ~np.any(plays, axis=0) & ~self.rows.filled("paid", *DEAL_COLUMNS) & ~self.rows.spoiled
        )
        self.section.pass_over(
            self.chunk, counts & holds_nothing, self.unread, "no player has a result in it"
        )
        if self.section.unread:
            played = self.chunk.select(np.flatnonzero(~holds_nothing))
            names = [player.name for player in self.players]
            unread_columns.question_settings_and_remarks(self.section, played, names)
        rows = self._labelled(self.rows.only(counts), self.is_filled[counts])
        shared = {name: rows.cells[name] for name in (*self.shared, "deal")}
        parts, places = [Rows(shared, rows.lines, rows.files, rows.errors)], [np.arange(len(rows))]
        for player, own in zip(self.players, plays, strict=True):
            cells = _cells_of(
                player, {f: rows.cells[self.cell_name(player, f)] for f in player.columns}
            )
            places.append(np.flatnonzero(own[counts]))
            parts.append(
                Rows(cells | {"deal": shared["deal"]}, rows.lines, rows.files).select(places[-1])
            )
        return Rows.concat(parts).select(np.argsort(np.concatenate(places), kind="stable"))

    def _plays(self, player: Player) -> Mask:
        fields = [field for field in player.columns if field not in ("player", CARRIED)]
        sits_out = [self.rows.match(SITS_OUT, self.cell_name(player, field)) for field in fields]
        return ~np.all(sits_out, axis=0) if fields else np.zeros(len(self.rows), bool)

    def _labelled(self, rows: Rows, is_deal: Mask) -> Rows:
        """Give every deal a label. Where the others have one, a row without is an error."""
        if "deal" in rows.cells:
            labels, errors = rows.cells["deal"].to_pylist(), {}
            for row in np.flatnonzero(is_deal & ~rows.filled("deal")).tolist():
                labels[row] = f"on line {rows.lines[row]}"
                errors[row] = InvalidValue("it has no label", "give it one")
            return rows.with_cells(deal=arrays.strings(labels)).with_errors(errors)
        places = [
            Words.of(rows.cells[n]).mapped(session_key)
            for n in ("session", "table")
            if n in rows.cells
        ]
        if "date" in rows.cells:
            places.append(night_keys(self.section.reading, rows))
        counted, labels, place = self.section.of_table.counted_labels, [], ("",) * len(places)
        for row in range(len(rows)):
            place = tuple(
                cells.at(row) or above for cells, above in zip(places, place, strict=True)
            )
            counted[place] += int(is_deal[row])
            labels.append(str(counted[place]))
        return rows.with_cells(deal=arrays.strings(labels))


def _cells_of(player: Player, cells: dict[str, pa.Array]) -> dict[str, pa.Array]:
    """A player's cells under our names. A whole hand is spelled as its line in a notebook is."""
    if "cards" in cells and not {*ROWS, "put_in"} & set(cells):
        cells = cells | _split_lines(cells["cards"])
    count = len(next(iter(cells.values())))
    name = arrays.repeated(player.name, count)
    if "player" in cells:
        name = arrays.choose(arrays.lengths(cells["player"]) > 0, cells["player"], name)
    return cells | {"player": name}


def _split_lines(cells: pa.Array) -> dict[str, pa.Array]:
    def split(cell: str) -> Mapping[str, str]:
        with suppress(InvalidValue):
            return registry.split_player_line(cell)
        return {"cards": cell}

    parts = [split(cell) for cell in cells.to_pylist()]
    names = sorted({name for each in parts for name in each})
    return {name: arrays.strings([each.get(name, "") for each in parts]) for name in names}
