"""Which of our columns each header is taken for. All such guesses are made here."""

import re
from collections.abc import Mapping

from scorepad.cells.times import CLOCK
from scorepad.parsers.deals.later_words import is_surely_a_hand
from scorepad.parsers.deals.vocabulary import RESERVED, is_hand, is_setting_value
from scorepad.parsers.tables.columns import (
    HAND_COLUMNS,
    IGNORE,
    KEY_COLUMNS,
    LEDGER_SYNONYMS,
    RULE_COLUMNS,
    SITS_OUT,
    bare,
    is_ours,
    looks_like_amount,
    our_name,
    split_title,
)
from scorepad.parsers.tables.layout import NAMED, OURS, USUAL, VAGUE, Claim, Header
from scorepad.schemas.names import keyword

_BESIDE_RAKE = (*KEY_COLUMNS, *HAND_COLUMNS, "result", "buy_in")
"""With none of these, a table has its nights across the top, and a rake has no deal."""
_VAGUE_WORDS = ("round", "#", "no", "week")


def add_claims(header: Header, renames: Mapping[str, str]) -> None:
    """`renames` goes from their header to ours, and wins over any guess."""
    renames = {keyword(theirs): ours for theirs, ours in renames.items()}
    named = {i: renames[keyword(t)] for i, t in enumerate(header.cells) if keyword(t) in renames}
    said = {our_name(title) for title in [*header.cells, *named.values()]}
    has_players = bool(said & {"player", "player_id"})
    for index in range(len(header.cells)):
        if index in named:
            name, rank = our_name(named[index]) or IGNORE, NAMED
        elif not (guess := _guess(header, index, has_players)):
            continue
        else:
            name, rank = guess
        header.claims.setdefault(name, []).append(Claim(rank, index))

    has_play = header.claims.keys() & {*HAND_COLUMNS, "result"} - {"stack", "status"}
    if has_players and not has_play and not header.claims.keys() >= {"buy_in", "cash_out"}:
        for index, title in enumerate(header.cells):
            for name, synonyms in LEDGER_SYNONYMS.items():
                if bare(title) in synonyms and index not in named:
                    header.claims.setdefault(name, []).append(Claim(VAGUE, index))


def _guess(header: Header, index: int, has_players: bool) -> tuple[str, int] | None:
    """The column that a header and the first cells below it point to, and how sure that is."""
    title, word = header.cells[index], bare(header.cells[index])
    name, cells = our_name(title), header.below(index)
    rank = OURS if is_ours(title) else VAGUE if word in _VAGUE_WORDS else USUAL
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
        return (
            None if any(map(_is_a_players_cell, cells)) or title.strip() != name else (name, rank)
        )
    if name in ("rake", "deal_rake") and not set(map(our_name, header.cells)) & {*_BESIDE_RAKE}:
        return None
    if name not in RESERVED and not has_players:
        return (name, rank) if _is_a_rule_beside_hands(header, name, cells) else None
    if name == "player" and _are_results(cells) and "seat" not in header.cells:
        return None
    if name == "paid" and not all(" to " in cell.lower() for cell in cells):
        return None
    if name in RULE_COLUMNS and not has_players and any(map(_is_a_players_cell, cells)):
        return None
    return name, rank


def _is_a_rule_beside_hands(header: Header, name: str, cells: list[str]) -> bool:
    """Where the players have hands, a column of settings is no player's, whatever its header."""
    values = [cell for cell in cells if not re.match(SITS_OUT, cell, re.I)]
    if name not in RULE_COLUMNS or not values:
        return False
    if not all(is_setting_value(name, cell) and not _is_a_players_cell(cell) for cell in values):
        return False
    has_rows = any(split[1] in HAND_COLUMNS for split in map(split_title, header.cells) if split)
    others = (cell for row in header.body for cell in row if not looks_like_amount(cell))
    return "foul" not in values and (has_rows or any(map(is_surely_a_hand, others)))


def _are_results(cells: list[str]) -> bool:
    """Amounts with signs are the results of a player who is called Name, and are no names."""
    return all(map(looks_like_amount, cells)) and any(cell[0] in "-−(+" for cell in cells)


def _is_a_players_cell(cell: str) -> bool:
    """No rule takes a loss or a hand, so a column with one is of a player called Chip."""
    return cell[0] in "-−(" or (is_hand(cell) and cell != "foul")
