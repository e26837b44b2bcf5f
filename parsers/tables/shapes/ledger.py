"""A row for each player of each night: their buy-in and cash-out, or just their net."""

import re
from collections.abc import Iterator

import numpy as np

from scorepad.parsers.deals.ledger import IN_LEDGER, LEDGER_COLUMNS, PAID_IN, TAKEN_OUT
from scorepad.parsers.tables.columns import HAND_COLUMNS, NET_TITLES, SEAT_COLUMNS, bare
from scorepad.parsers.tables.doubts.columns import doubt_two_shapes
from scorepad.parsers.tables.layout import NAMED, Header, Layout
from scorepad.parsers.tables.refusals import own_log
from scorepad.parsers.tables.rows import Rows
from scorepad.parsers.tables.section import Section
from scorepad.parsers.tables.shapes import player_rows
from scorepad.schemas import arrays
from scorepad.schemas.arrays import Words
from scorepad.schemas.deals import LEDGER_LABEL
from scorepad.schemas.errors import InvalidValue, UnreadableFile, quoted
from scorepad.schemas.money import amount_text
from scorepad.schemas.names import player_key

STATED_NET = "stated net"
"""A column that only checks the others."""
_ANOTHER_REBUY = re.compile(r"(rebuy|addon|topup)#?\d*")
_POKERNOW_HEADER = {"playernickname", "playerid", "buyin", "buyout", "stack", "net"}


def is_from_pokernow(header: Header) -> bool:
    return {bare(title) for title in header.cells} >= _POKERNOW_HEADER


def has_buy_ins(header: Header) -> bool:
    """A result that the user named is read, whatever else the table has."""
    is_named = any(claim.rank == NAMED for claim in header.claims.get("result", ()))
    return bool(header.claims.keys() & {"buy_in", "cash_out"}) and not (header.has_play or is_named)


def identify(header: Header) -> Layout | None:
    if not player_rows.fits(header):
        return None
    if not header.shape_chosen and (header.has_play or is_from_pokernow(header)):
        return None
    is_whole = header.claims.keys() >= {"buy_in", "cash_out"}
    if has_buy_ins(header) and (is_whole or "result" not in header.claims):
        unread = {*SEAT_COLUMNS, "seat"} - {*LEDGER_COLUMNS, "rake"}
        layout = player_rows.laid_out(header, without=tuple(unread))
        header.require(layout, "buy_in", "cash_out")
        layout.in_money = True
        return layout
    if "deal" in header.claims and not header.shape_chosen:
        return None
    layout = player_rows.laid_out(header, without=(*LEDGER_COLUMNS, *HAND_COLUMNS))
    if not header.shape_chosen and not layout.columns.keys() & {"session", "date"}:
        # Without nights, a list of players and their nets may well be the standings.
        cause = f"the table has no deal, date or session column, only {header}"
        fix = "name one with --column THEIRS=deal, or pass --shape ledger if it is one night"
        raise UnreadableFile(header.file, cause, fix)
    header.require(layout, "result")
    return layout


def read(section: Section) -> Iterator[Rows]:
    layout = section.layout
    spare = {i: bare(layout.header[i]) for i in layout.others if "buy_in" in layout.columns}
    nets = [index for index, word in spare.items() if word in ("result", "+/", *NET_TITLES)]
    stated = {STATED_NET: nets[0]} if nets else {}
    rebuys = {f"rebuy {i}": i for i, word in spare.items() if _ANOTHER_REBUY.fullmatch(word)}
    checks = dict.fromkeys(stated.values(), "a check on buy_in and cash_out")
    section.explain_columns(checks | dict.fromkeys(rebuys.values(), "rebuy"))
    source = player_rows.PlayerRows(section, rebuys | stated)
    rows = night_rows(section, source)
    _refuse_a_lone_player(section, rows)
    wrong = wrong_nets(section, rows, *rebuys)
    if layout.other_shapes == ["seats"] and (wrong or not stated):
        doubt_two_shapes(section)
    for row, bad in wrong.items():
        fix = "the buy-in and the cash-out count, so mend whichever is wrong"
        section.warn(rows.lines[row], bad.cause, fix, "total-differs")
    if not section.reading.options.labelled_totals and (start := _start_of_summary(section, rows)):
        section.mark(rows.lines[start:], "total", "it adds up the player's rows above")
        cause = "the rows from here add up each player's rows above, and were not counted"
        fix = "if they should count, pass --totals labelled"
        section.warn(rows.lines[start], cause, fix, "total-row")
        source.total_lines += rows.lines[start:].tolist()
        rows = rows.select(np.s_[:start])
    source.question()
    yield _with_rebuys_as_rows(rows, list(rebuys)) if rebuys else rows


def _refuse_a_lone_player(section: Section, rows: Rows) -> None:
    """A part of a dataset, or a sheet among others, may have only one player's rows."""
    reading, names = section.reading, Words.of(rows.cells["player"]).words
    is_alone = len(rows) > 1 and len(names) == 1 and len(reading.accounts) == 1
    if is_alone and names[0] and not section.may_be_unbalanced:
        raise own_log(section.table.file, f"every row is of {quoted(names[0])}")


def _with_rebuys_as_rows(rows: Rows, names: list[str]) -> Rows:
    """Each further rebuy gets a row below its player's own, as a player's rows add up."""
    blank = rows.with_texts(buy_in="", cash_out="", paid="", rake="")
    rebuys = [(blank.with_cells(rebuy=rows.cells[name]), rows.filled(name)) for name in names]
    return Rows.interleaved([(rows, np.ones(len(rows), bool)), *rebuys])


def _start_of_summary(section: Section, rows: Rows) -> int | None:
    """Below an empty row, rows of no night that give each player's sum are their totals."""
    start = int(np.flatnonzero(rows.after_gaps).max(initial=0))
    in_a_night = rows.filled("date", "session")
    if not start or in_a_night[start:].any() or not in_a_night.any():
        return None
    players = Words.of(rows.cells["player"]).mapped(player_key)
    signs = np.where(np.arange(len(rows)) < start, 1, -1)
    for column in rows.columns("result", *LEDGER_COLUMNS):
        if arrays.sum_by(players.codes, signs * section.amounts(column), len(players.words)).any():
            return None
    return start


def night_rows(section: Section, source: player_rows.PlayerRows) -> Rows:
    """All the rows at once, as a night's rows may stand anywhere. Each night is one result."""
    section.reading.has_ledger = True
    rows = Rows.concat(list(source)).with_texts(**{IN_LEDGER: "true"})
    return rows if "deal" in rows.cells else rows.with_texts(deal=LEDGER_LABEL)


def wrong_nets(section: Section, rows: Rows, *rebuys: str) -> dict[int, InvalidValue]:
    """The rows whose stated net is not what they took out minus what they paid in."""
    if STATED_NET not in rows.cells:
        return {}
    net = section.total_of(rows, *TAKEN_OUT) - section.total_of(rows, *PAID_IN, *rebuys)
    stated = section.total_of(rows, STATED_NET)
    # The net may have the rake taken off, or be what it was before that.
    is_off = (net != stated) & (np.abs(net - stated) != section.total_of(rows, "rake"))
    wrong = is_off & rows.match(r"\d", STATED_NET) & rows.filled("player")
    return {
        row: InvalidValue(
            f"{rows.cells['player'][row].as_py()}'s net is given as {amount_text(stated[row])}, "
            f"but the row's other amounts come to {amount_text(net[row])}",
            "check the row",
        )
        for row in np.flatnonzero(wrong).tolist()
    }
