"""The text of the betting rounds to the table of actions."""

from typing import NamedTuple

import numpy as np

from scorepad.cells.batch import Cells
from scorepad.games.telesina.action_text import read_actions
from scorepad.games.telesina.codes import ROUND_COLUMNS, VERB_NAMES, Verb
from scorepad.schemas import arrays
from scorepad.schemas.deals import ACTIONS
from scorepad.schemas.errors import InvalidValue
from scorepad.schemas.frame import Frame
from scorepad.schemas.money import NO_AMOUNT
from scorepad.schemas.names import player_key
from scorepad.schemas.problems import DealProblem

_MOST_PLAYERS = 255
"""A player's place is kept in one byte. A deal with more is refused later, for its size."""


class _Round(NamedTuple):
    """One round of one deal."""

    actions: int
    deal: int
    line: int
    number: int


def read_rounds(cells: Cells) -> Frame:
    checker, batch, given = cells.checker, cells.checker.deals, cells.of_deals
    rounds = [(n, given[name]) for n, name in enumerate(ROUND_COLUMNS, 1) if name in given]
    written = sum((arrays.lengths(cell.texts) for _, cell in rounds), np.zeros(len(batch), int))
    deals = np.flatnonzero((written > 0) & ~checker.bad & (batch.deals["size"] <= _MOST_PLAYERS))
    if not len(deals):
        return Frame(ACTIONS, 0)

    codes, spellings = batch.seats.words("player")
    keys = [player_key(name) or " " for name in spellings]
    seated, edges = codes.tolist(), [*batch.starts.tolist(), len(codes)]
    columns = [(n, cell.texts.to_pylist(), cell.lines.tolist()) for n, cell in rounds]
    actions: list[tuple[int, int, str]] = []
    read: list[_Round] = []
    deal_problems = []
    for deal in deals.tolist():
        own = seated[edges[deal] : edges[deal + 1]]
        players = {keys[code]: place for place, code in enumerate(own)}
        names = [spellings[code] for code in own]
        for number, texts, lines in columns:
            if texts[deal] not in ("", "-"):
                try:
                    found = read_actions(texts[deal], players, names)
                except InvalidValue as bad:
                    deal_problems.append(DealProblem.of(deal, lines[deal], bad))
                    break
                actions += found
                read.append(_Round(len(found), deal, lines[deal], number))
    checker.listed(deal_problems)
    if not actions:
        return Frame(ACTIONS, 0)

    counts, *of_round = np.array(read).T
    deal, line, number = (column.repeat(counts) for column in of_round)
    places, verbs, texts = zip(*actions, strict=True)
    position, verb = np.array(places, np.uint8), np.array(verbs, np.uint8)
    amount, wrong, why = cells.amount_reader.column(arrays.strings(texts), line)
    at = np.flatnonzero(wrong)
    checker.at(deal[at], line[at], lambda k: (why(at[k]).cause, why(at[k]).fix))

    has_amount = amount != NO_AMOUNT
    short = np.flatnonzero(
        np.where(has_amount, amount < 0, np.isin(verb, (Verb.BETS, Verb.RAISES)))
    )

    def wording(k: int) -> tuple[str, str]:
        name = batch.player(batch.starts[deal[short[k]]] + position[short[k]])
        what = "a negative amount" if has_amount[short[k]] else "no amount"
        return f"{name} {VERB_NAMES[verb[short[k]]]} {what}", "give their total for the round"

    checker.at(deal[short], line[short], wording)
    return Frame(
        ACTIONS,
        len(deal),
        deal=deal,
        line=line,
        round=number,
        position=position,
        verb=verb,
        amount=amount,
    )
