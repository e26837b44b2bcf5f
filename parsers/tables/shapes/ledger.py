"""A row for each player of each night: their buy-in and cash-out, or just their net."""

import re
from collections.abc import Iterator, Sequence

import numpy as np

from scorepad.parsers.deals.ledger import IN_LEDGER, LEDGER_COLUMNS, PAID_IN, TAKEN_OUT
from scorepad.parsers.tables.columns import (
    HAND_COLUMNS,
    LEDGER_SYNONYMS,
    SEAT_COLUMNS,
    bare,
)
from scorepad.parsers.tables.header_doubts import doubt_two_shapes
from scorepad.parsers.tables.layout import Header, Layout
from scorepad.parsers.tables.refusals import own_log
from scorepad.parsers.tables.rows import Rows
from scorepad.parsers.tables.section import Section
from scorepad.parsers.tables.shapes import player_rows
from scorepad.parsers.tables.shapes.long_results import SectionRows
from scorepad.schemas import arrays
from scorepad.schemas.arrays import Array, Words
from scorepad.schemas.deals import LEDGER_LABEL
from scorepad.schemas.errors import InvalidValue, UnreadableFile, listed_briefly, quoted
from scorepad.schemas.money import amount_text
from scorepad.schemas.names import player_key

NAME = "ledger"
STATED_NET = "stated net"
"""A column that only checks the others."""
_ANOTHER_REBUY = re.compile(r"(rebuy|addon|topup)#?\d*")
POKERNOW_HEADER = {"playernickname", "playerid", "buyin", "buyout", "stack", "net"}


def is_from_pokernow(header: Header) -> bool:
    return {bare(title) for title in header.cells} >= POKERNOW_HEADER


def has_no_play(header: Header) -> bool:
    """A ledger may have a column of stacks or statuses, and none of cards or stakes."""
    return not header.claims.keys() & {*HAND_COLUMNS} - {"stack", "status"}


def has_buy_ins(header: Header) -> bool:
    """A result that the user named is read, whatever else the table has."""
    found = header.claims.keys() & {"buy_in", "cash_out"}
    return bool(found) and has_no_play(header) and not header.named_as("result")


def identify(header: Header) -> Layout | None:
    if not player_rows.fits(header):
        return None
    if not header.shape_chosen and (not has_no_play(header) or is_from_pokernow(header)):
        return None
    is_whole = header.claims.keys() >= {"buy_in", "cash_out"}
    if has_buy_ins(header) and (is_whole or "result" not in header.claims):
        unread = tuple(
            name for name in (*SEAT_COLUMNS, "seat") if name not in (*LEDGER_COLUMNS, "rake")
        )
        layout = player_rows.laid_out(header, NAME, without=unread)
        header.require(layout, "buy_in", "cash_out")
        layout.in_money = True
        return layout
    if "deal" in header.claims and not header.shape_chosen:
        return None
    layout = player_rows.laid_out(header, NAME, without=(*LEDGER_COLUMNS, *HAND_COLUMNS))
    if not header.shape_chosen and not layout.columns.keys() & {"session", "date"}:
        # Without nights, a list of players and their nets may well be the standings.
        titles = listed_briefly([quoted(title) for title in header.cells if title.strip()], 8)
        cause = f"the table has no deal, date or session column, only {titles}"
        fix = "name one with --column THEIRS=deal, or pass --shape ledger if it is one night"
        raise UnreadableFile(header.file, cause, fix)
    header.require(layout, "result")
    return layout


def read(section: Section) -> Iterator[Rows]:
    layout, nets = section.layout, ("net", "result", "+/", *LEDGER_SYNONYMS["result"])
    stated = [index for index in layout.others if bare(layout.header[index]) in nets][:1]
    stated = stated if "buy_in" in layout.columns else []
    rebuys = {
        f"rebuy {index}": index
        for index in layout.others
        if "buy_in" in layout.columns and _ANOTHER_REBUY.fullmatch(bare(layout.header[index]))
    }
    meanings = dict.fromkeys(stated, "a check on buy_in and cash_out")
    meanings |= dict.fromkeys(rebuys.values(), "rebuy")
    section.explain_columns(meanings, [index for index in layout.others if index not in meanings])
    sample = SectionRows(section)
    rows = night_rows(section, rebuys | ({STATED_NET: stated[0]} if stated else {}), sample)
    _refuse_a_lone_player(section, rows)
    wrong = wrong_nets(section, rows, list(rebuys))
    if layout.other_shapes == ["seats"] and (wrong or not stated):
        doubt_two_shapes(section)
    for row, bad in wrong.items():
        fix = "the buy-in and the cash-out count, so mend whichever is wrong"
        section.warn(rows.lines[row], bad.cause, fix, "total-differs")
    if not section.reading.options.labelled_totals:
        counted = _without_summary(section, rows)
        sample.take_for_totals(rows.lines[len(counted) :])
        rows = counted
    sample.question()
    yield _with_rebuys_as_rows(rows, list(rebuys))


def _refuse_a_lone_player(section: Section, rows: Rows) -> None:
    """A part of a dataset, or a sheet among others, may have only one player's rows."""
    reading, names = section.reading, Words.of(rows.cells["player"]).words
    is_alone = len(rows) > 1 and len(names) == 1 and len(reading.accounts) == 1
    if is_alone and names[0] and not section.may_be_unbalanced:
        raise own_log(section.of_table.table.file, f"every row is of {quoted(names[0])}")


def _with_rebuys_as_rows(rows: Rows, names: list[str]) -> Rows:
    """Each further rebuy gets a row below its player's own, as a player's rows add up."""
    parts, places = [rows], [np.arange(len(rows))]
    blank = arrays.repeated("", len(rows))
    for name in names:
        places.append(np.flatnonzero(rows.filled(name)))
        own = rows.with_cells(
            buy_in=blank, cash_out=blank, paid=blank, rake=blank, rebuy=rows.cells[name]
        )
        parts.append(own.select(places[-1]))
    return Rows.concat(parts).select(np.argsort(np.concatenate(places), kind="stable"))


def _without_summary(section: Section, rows: Rows) -> Rows:
    """Below an empty row, rows of no night that give each player's sum are their totals."""
    start = int(np.flatnonzero(np.diff(rows.lines) > 1).max(initial=-1)) + 1
    in_a_night = rows.filled("date", "session")
    if not start or in_a_night[start:].any() or not in_a_night.any():
        return rows
    players = Words.of(rows.cells["player"]).mapped(player_key)
    signs = np.where(np.arange(len(rows)) < start, 1, -1)
    for name in rows.cells.keys() & {"result", *LEDGER_COLUMNS}:
        amounts = signs * section.reading.amounts.rough(rows.cells[name])
        if arrays.sum_by(players.codes, amounts, len(players.words)).any():
            return rows
    why = "it adds up the player's rows above"
    section.reading.mark(section.of_table.file, rows.lines[start:], "total", why)
    cause = "the rows from here add up each player's rows above, and were not counted"
    section.warn(
        rows.lines[start], cause, "if they should count, pass --totals labelled", "total-row"
    )
    return rows.part(np.s_[:start])


def night_rows(
    section: Section, extra_columns: dict[str, int] | None = None, sample: SectionRows | None = None
) -> Rows:
    """All the rows at once, as a night's rows may stand anywhere. Each night is one result."""
    rows = Rows.concat(
        list(player_rows.read(section, sample or SectionRows(section), extra_columns))
    )
    section.reading.has_ledger = True
    if "deal" not in rows.cells:
        rows = rows.with_cells(deal=arrays.repeated(LEDGER_LABEL, len(rows)))
    return rows.with_cells(**{IN_LEDGER: arrays.repeated("true", len(rows))})


def wrong_nets(section: Section, rows: Rows, rebuys: Sequence[str] = ()) -> dict[int, InvalidValue]:
    """The rows whose stated net is not what they took out minus what they paid in."""
    if STATED_NET not in rows.cells:
        return {}

    def total(*names: str) -> Array:
        return np.sum([section.reading.amounts.rough(rows.column(name)) for name in names], axis=0)

    net, stated = total(*TAKEN_OUT) - total(*PAID_IN, *rebuys), total(STATED_NET)
    # The net may have the rake taken off, or be what it was before that.
    is_off = (net != stated) & (np.abs(net - stated) != total("rake"))
    wrong = is_off & rows.match(r"\d", STATED_NET) & rows.filled("player")
    return {
        row: InvalidValue(
            f"{rows.cells['player'][row].as_py()}'s net is given as {amount_text(stated[row])}, "
            f"but the row's other amounts come to {amount_text(net[row])}",
            "check the row",
        )
        for row in np.flatnonzero(wrong).tolist()
    }
