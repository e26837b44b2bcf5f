"""Finds a table's header: which of our columns each title is taken for, and the shape that fits."""

import re
from collections.abc import Mapping, Sequence

from scorepad.cells.times import CLOCK
from scorepad.games.registry import NAMING_KEYS
from scorepad.parsers.deals import vocabulary
from scorepad.parsers.deals.vocabulary import EXTRA_COLUMNS, STAKES, is_hand
from scorepad.parsers.formats.table import HEADER_ROWS, SAMPLE_ROWS, Row, check_width
from scorepad.parsers.options import ReadOptions
from scorepad.parsers.tables import columns as names
from scorepad.parsers.tables.columns import HAND_COLUMNS, bare, looks_like_amount, our_name
from scorepad.parsers.tables.layout import NAMED, OURS, USUAL, VAGUE, ColumnClaim, Header, Layout
from scorepad.parsers.tables.refusals import without_results
from scorepad.parsers.tables.shapes import SHAPES
from scorepad.parsers.tables.titles import read_title
from scorepad.schemas.errors import UnreadableFile
from scorepad.schemas.names import keyword

_BESIDE_RAKE = {*names.KEY_COLUMNS, *HAND_COLUMNS, "result", "buy_in"}
"""With none of these, a table has its nights across the top, and a rake has no deal."""
_VAGUE_WORDS = ("round", "#", "no", "week")


def find_header(
    file: str, rows: Sequence[Row], options: ReadOptions, only_first: bool = False
) -> Layout | None:
    """The header among a table's first rows.

    A title may pass for a row of players' names, so such a row gives way to a fuller header
    below it unless a deal plainly follows.
    """
    places = list(range(len(rows)))[: 1 if only_first else HEADER_ROWS]
    if row_chosen := bool(options.header_row) and not only_first:
        places = [place for place, row in enumerate(rows) if row.line == options.header_row][:1]
    found: Layout | None = None
    refusal: UnreadableFile | None = None
    for place in places:
        check_width(file, rows[place])
        below = rows[place + 1 : place + 1 + SAMPLE_ROWS]
        body = [row.cells for row in below if any(map(str.strip, row.cells))]
        header = Header(file, rows[place].cells, body, bool(options.shape), row_chosen)
        _add_claims(header, options.columns)
        layout, error = _fitting(header, options.shape)
        if layout and (layout.row_per_player or not (found or refusal)):
            found, layout.line = layout, rows[place].line
            if layout.row_per_player or _begins_with_a_deal(layout, header):
                break
        elif not layout and error and not refusal and not read_title(header.cells).lists:
            refusal = without_results(header) or error
    if refusal and not found:
        raise refusal
    return found


def _fitting(header: Header, chosen: str | None) -> tuple[Layout | None, UnreadableFile | None]:
    """The layout of the first shape that fits, and why the first that nearly fits does not."""
    first: Layout | None = None
    refusal: UnreadableFile | None = None
    for name in [chosen] if chosen else SHAPES:
        try:
            layout = SHAPES[name].identify(header)
        except UnreadableFile as error:
            layout, refusal = None, refusal or error
        if layout and first:
            first.other_shapes.append(name)
        elif layout:
            first, layout.shape = layout, name
    return first, refusal


def _begins_with_a_deal(layout: Layout, header: Header) -> bool:
    first = header.body[0] if header.body else []
    return names.is_whole_deal([first[i].strip() for i in layout.others if i < len(first)])


def _add_claims(header: Header, renames: Mapping[str, str]) -> None:
    """`renames` goes from their header to ours, and wins over any guess."""
    renames = {keyword(theirs): ours for theirs, ours in renames.items()}
    named = {i: renames[keyword(t)] for i, t in enumerate(header.cells) if keyword(t) in renames}
    said = {our_name(title) for title in [*header.cells, *named.values()]}
    has_players = bool(said & {"player", "player_id"})
    for index in range(len(header.cells)):
        if index in named:
            name = our_name(named[index]) or names.IGNORE
            header.claims.setdefault(name, []).append(ColumnClaim(NAMED, index))
        elif guess := _guess(header, index, has_players):
            header.claims.setdefault(guess[0], []).append(ColumnClaim(guess[1], index))

    is_whole = "result" in header.claims or header.claims.keys() >= {"buy_in", "cash_out"}
    if has_players and not header.has_play and not is_whole:
        for index, title in enumerate(header.cells):
            for name, synonyms in names.LEDGER_SYNONYMS.items():
                if bare(title) in synonyms and index not in named:
                    header.claims.setdefault(name, []).append(ColumnClaim(VAGUE, index))


def _guess(header: Header, index: int, has_players: bool) -> tuple[str, int] | None:
    """The column that a header and the first cells below it point to, and how sure that is."""
    title, word = header.cells[index], bare(header.cells[index])
    name, cells = our_name(title), header.below(index)
    rank = OURS if names.is_ours(title) else VAGUE if word in _VAGUE_WORDS else USUAL
    if word in ("in", "out") and {"in", "out"} <= set(map(bare, header.cells)):
        return "buy_in" if word == "in" else "cash_out", rank
    if word == "hand" and any(map(is_hand, cells)):
        return "cards", rank
    if word == "game" and cells and cells[0].isdigit():
        return "deal", VAGUE
    if name == "time":
        is_clock = cells and all(re.fullmatch(CLOCK, c, re.I) and ":" in c for c in cells)
        has_date = "date" in map(our_name, header.cells)
        return (name, rank) if is_clock and has_date else None
    if not name:
        return None
    if name == "deal_rake" and not has_players:
        is_a_player = any(map(_is_a_players_cell, cells)) or title.strip() != name
        return None if is_a_player else (name, rank)
    if name in ("rake", "deal_rake") and not set(map(our_name, header.cells)) & _BESIDE_RAKE:
        return None
    if name in (*EXTRA_COLUMNS, "player_id") and not has_players:
        return None
    if name in names.RULE_COLUMNS and not has_players and not _is_a_rule(header, index, name):
        return None
    if name == "player" and _are_results(cells) and "seat" not in header.cells:
        return None
    if name == "paid" and not all(map(names.is_payment, cells)):
        return None
    return name, rank


def _is_a_rule(header: Header, index: int, key: str) -> bool:
    """Where the columns are players, whether the one that is called Chip or Wheel is a rule's.

    What the results are worth can be set beside any. A rule of play must have a value of its own,
    and stand beside hands, or beside results that are whole without it.
    """
    values = [cell for cell in header.below(index) if not re.match(names.SITS_OUT, cell, re.I)]
    if any(map(_is_a_players_cell, header.below(index))):
        return False
    if key in (*STAKES, "result_in", "rules"):
        return True
    if not values:
        return header.cells[index].strip() == key
    if not any(vocabulary.is_setting_value(key, cell) for cell in values):
        return False
    if _shows_hands(header):
        return key not in NAMING_KEYS or "foul" not in values
    others = [n for n, title in enumerate(header.cells) if n != index and not our_name(title)]
    rows = [row for row in header.body if index < len(row) and row[index].strip(" 0")]
    rests = ([row[n] for n in others if n < len(row) and looks_like_amount(row[n])] for row in rows)
    return key not in NAMING_KEYS and (not rows or any(map(names.is_whole_deal, rests)))


def _shows_hands(header: Header) -> bool:
    splits = filter(None, map(names.split_title, header.cells))
    has_rows = any(name in HAND_COLUMNS for _, name in splits)
    cells = (cell for row in header.body for cell in row if not looks_like_amount(cell))
    return has_rows or any(map(vocabulary.is_surely_a_hand, cells))


def _are_results(cells: list[str]) -> bool:
    """Amounts with signs are the results of a player who is called Name, and are no names."""
    return all(map(looks_like_amount, cells)) and any(re.match("'*[-−(+]", cell) for cell in cells)


def _is_a_players_cell(cell: str) -> bool:
    """No rule takes a loss or a hand, so a column with one is of a player called Chip."""
    return bool(re.match("'*[-−(]", cell)) or (is_hand(cell) and cell != "foul")
