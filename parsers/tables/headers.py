"""Finding a table's header, and what each of its columns holds."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field

from scorepad.parsers.cells.dates import is_date
from scorepad.parsers.deals.ledger import LEDGER_COLUMNS
from scorepad.parsers.deals.vocabulary import DEAL_COLUMNS, RESERVED, is_hand
from scorepad.parsers.tables.columns import (
    HAND_COLUMNS,
    IGNORE,
    RULE_COLUMNS,
    SEAT_COLUMNS,
    bare,
    is_ours,
    is_remark,
    looks_like_amount,
    our_name,
    split_title,
)
from scorepad.parsers.tables.titles import read_title
from scorepad.schemas import limits
from scorepad.schemas.cards import ROWS
from scorepad.schemas.errors import InvalidValue, UnreadableFile, listed, quoted
from scorepad.schemas.money import parse_amount
from scorepad.schemas.names import clean, keyword

TITLE_ROWS = 50
"""How far down the header may stand."""
TextRows = Sequence[Sequence[str]]
_Claims = dict[str, list[tuple[int, int]]]
"""For each of our columns, the rank and the place of each header that may be it. Low is sure."""


@dataclass
class Layout:
    """Where each of our columns stands."""

    header: list[str]
    columns: dict[str, int] = field(default_factory=dict)
    others: list[int] = field(default_factory=list)
    """The columns that are not ours. In a wide table, the players'."""
    wide: bool = False
    implied: dict[str, str] = field(default_factory=dict)
    """Settings that the shape implies."""
    settings: dict[str, str] = field(default_factory=dict)
    """Settings from above the header."""
    doubts: list[tuple[str, str]] = field(default_factory=list)
    """The cause and the fix for each title that looks like a setting and was not read."""


def find_header(
    file: str, rows: TextRows, renames: Mapping[str, str], within: int = TITLE_ROWS
) -> tuple[int, Layout] | None:
    """The header's place among the first rows, with its layout.

    A title may pass for a row of players' names, so such a row gives way to a fuller header
    below unless a deal plainly follows it.
    """
    renames = {keyword(theirs): keyword(ours) for theirs, ours in renames.items()}
    found: tuple[int, Layout] | None = None
    refusal: UnreadableFile | None = None
    for at, row in enumerate(rows[:within]):
        if len(row) > limits.COLUMNS and any(row[limits.COLUMNS :]):
            cause = f"it has more than {limits.COLUMNS:,} columns"
            raise UnreadableFile(file, cause, "check that this is a table of deals")
        body = [each for each in rows[at + 1 : at + 21] if any(map(str.strip, each))]
        claims = _claims(row, body, renames)
        try:
            if layout := _long(file, list(row), claims):
                found = at, layout
                break
        except UnreadableFile as error:
            refusal = refusal or error
            continue
        if not found and not refusal and (layout := _wide(file, list(row), claims, body)):
            found = at, layout
            if _begins_with_a_deal(layout, body):
                break
    if not found and refusal:
        raise refusal
    for title in rows[: found[0]] if found else ():
        assert found
        settings, doubts = read_title(title)
        found[1].settings |= settings
        found[1].doubts += doubts
    return found


def _cells(body: TextRows, index: int) -> list[str]:
    return [cell for row in body if index < len(row) and (cell := row[index].strip())]


def _claims(header: Sequence[str], body: TextRows, renames: Mapping[str, str]) -> _Claims:
    claims: _Claims = {}
    words = [bare(title) for title in header]
    for index, (title, word) in enumerate(zip(header, words, strict=True)):
        name, rank = (
            our_name(title),
            1 if is_ours(title) else 2 + (word in ("round", "#", "no", "week")),
        )
        cells = _cells(body, index) if name else []
        if word == "hand" and any(map(is_hand, cells)):
            name = "cards"
        elif word == "game" and cells and cells[0].isdigit():
            name, rank = "deal", 3
        elif word in ("in", "out") and {"in", "out"} <= set(words):
            name = "buy_in" if word == "in" else "cash_out"
        elif name == "player" and cells and all(map(looks_like_amount, cells)):
            name = None if any(cell[0] in "-−(+" for cell in cells) else name
        elif name == "paid" and not all(" to " in cell.lower() for cell in cells):
            name = None
        elif name in RULE_COLUMNS and any(
            c[0] in "-−(" or (is_hand(c) and c != "foul") for c in cells
        ):
            # No rule takes a loss or a hand: this is a player called Chip.
            name = None if "player" not in map(our_name, header) else name
        if name not in RESERVED and "player" not in map(our_name, header):
            name = None
        if renamed := renames.get(keyword(title)):
            name, rank = our_name(renamed) or IGNORE, 0
        if name:
            claims.setdefault(name, []).append((rank, index))
    return claims


def _laid_out(file: str, header: list[str], claims: _Claims) -> Layout:
    layout = Layout(header)
    for name, found in claims.items():
        (rank, index), *rest = sorted(found)
        if rest and rest[0][0] == rank and name != IGNORE:
            both = listed(quoted(header[i]) for i in (index, rest[0][1]))
            fix = f"rename one, or pass --column THEIRS={IGNORE}"
            raise UnreadableFile(file, f"the columns {both} would both be {name}", fix)
        layout.columns[name] = index
    taken = {*layout.columns.values(), *(index for _, index in claims.get(IGNORE, ()))}
    layout.columns.pop(IGNORE, None)
    layout.others = [index for index in range(len(header)) if index not in taken]
    return layout


def _long(file: str, header: list[str], claims: _Claims) -> Layout | None:
    """A table with a row for each player of each deal, or a cash ledger."""
    names = set(claims) - {IGNORE}
    if "player" in names:
        fits = bool(names & {"deal", *SEAT_COLUMNS})
    else:
        spare = len(header) - sum(map(len, claims.values()))
        of_seats = len(names & {*SEAT_COLUMNS})
        fits = of_seats > 1 or (of_seats == 1 and len(names) > 1 and spare <= 1)
    if not fits:
        return None
    layout = _laid_out(file, header, claims)
    columns = layout.columns
    if "player" not in columns and "seat" in columns and not any(header[i] for i in layout.others):
        columns["player"] = columns["seat"]
    needed, unread = ["player"], list(LEDGER_COLUMNS)
    if names & {"buy_in", "cash_out"} and not names & {*ROWS, "declared", "cards", "put_in"}:
        needed += ["buy_in", "cash_out"]
        unread = [name for name in (*SEAT_COLUMNS, "seat") if name not in LEDGER_COLUMNS]
        layout.implied["result_in"] = "money"
    else:
        needed += ["deal"] if names & {*HAND_COLUMNS} or not names & {"session", "date"} else []
        needed += ROWS if names & {*ROWS} else []
        if "result" in columns and bare(header[columns["result"]]) == "net":
            layout.implied["result_in"] = "money"
    layout.others += [columns.pop(name) for name in unread if name in columns]
    if not {*SEAT_COLUMNS, *DEAL_COLUMNS, "paid"} & set(columns):
        needed.append("result")
    for name in needed:
        if name not in columns:
            spares = [quoted(header[i]) for i in layout.others if header[i].strip()][:8]
            fix = f"if it is {listed(spares, 'or')}, pass --column THEIRS={name}"
            what = "cards or result" if name == "result" else name
            raise UnreadableFile(
                file, f"the table has no {what} column", fix if spares else "add one"
            )
    return layout


def _wide(file: str, header: list[str], claims: _Claims, body: TextRows) -> Layout | None:
    """A table with a row for each deal: two or more names, with amounts or cards below them."""
    if set(claims) == {"player"} and sum(map(looks_like_amount, body[0] if body else ())) > 1:
        fix = "give each player a column, and each deal a row"
        raise UnreadableFile(file, "the players run down the side, and no column is a result", fix)
    claims = {n: found for n, found in claims.items() if n not in ("player", "seat", *SEAT_COLUMNS)}
    taken = {index for found in claims.values() for _, index in found}
    titles = {index: clean(title) for index, title in enumerate(header) if index not in taken}
    named = {i: title for i, title in titles.items() if title.strip("-") and not is_remark(title)}
    numbers = sum(map(looks_like_amount, named.values()))
    if len(named) < 2 or (2 * numbers > len(named) and "deal" not in claims):
        return None
    first = next(filter(None, map(str.strip, header)))
    if is_date(first) or (first.isdigit() and first[0] != "0"):
        return None
    for row in body[:5]:
        cells = {index: cell for index in named for cell in _cells([row], index) if cell != "-"}
        fits = (
            looks_like_amount(c) or is_hand(c) or split_title(named[i]) for i, c in cells.items()
        )
        if sum(map(bool, fits)) >= 2:
            layout = _laid_out(file, header, claims)
            layout.wide = True
            return layout
        if len(cells) >= 2 and not any(c.isdigit() for cell in cells.values() for c in cell):
            break
    return None


def is_whole_deal(cells: Sequence[str]) -> bool:
    """Whether these cells hold hands, or amounts that sum to zero."""
    total = None
    for cell in cells:
        with suppress(InvalidValue):
            total = parse_amount(cell).value + (total or 0)
    return total == 0 or any(is_hand(cell, or_empty=False) for cell in cells)


def _begins_with_a_deal(layout: Layout, body: TextRows) -> bool:
    return is_whole_deal([cell for index in layout.others for cell in _cells(body[:1], index)])
