"""The text of the betting rounds to the table of actions."""

import numpy as np

from scorepad.parsers.cells.amounts import Amounts
from scorepad.parsers.cells.entries import read_actions
from scorepad.parsers.deals.raw import ROUND_COLUMNS, DealCells
from scorepad.schemas import arrays
from scorepad.schemas.deals import ACTIONS, VERB_NAMES, Verb
from scorepad.schemas.errors import InvalidValue
from scorepad.schemas.frame import Frame
from scorepad.schemas.money import NO_AMOUNT
from scorepad.schemas.names import player_key
from scorepad.schemas.problems import Checker, DealProblem, Problem

_MOST_PLAYERS = 255


def read_rounds(
    checker: Checker, shared: dict[str, DealCells], amounts: Amounts, problems: list[Problem]
) -> Frame:
    batch = checker.deals
    rounds = [(n, shared[name]) for n, name in enumerate(ROUND_COLUMNS, 1) if name in shared]
    written = sum((arrays.lengths(cell.texts) for _, cell in rounds), np.zeros(len(batch), int))
    deals = np.flatnonzero((written > 0) & ~checker.bad & (batch.deals["size"] <= _MOST_PLAYERS))
    if not len(deals):
        return Frame(ACTIONS, 0)

    codes, spellings = batch.seats.words("player")
    keys = [player_key(name) or " " for name in spellings]
    seated, edges = codes.tolist(), [*batch.starts.tolist(), len(codes)]
    columns = [(n, cell.texts.to_pylist(), cell.lines.tolist()) for n, cell in rounds]
    actions: list[tuple[int, int, str]] = []
    runs, deal_problems = [(0, 0, 0, 0)], []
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
                runs.append((len(found), deal, lines[deal], number))
    checker.listed(deal_problems)
    if not actions:
        return Frame(ACTIONS, 0)

    counts, *of_run = np.array(runs).T
    deal, line, number = (column.repeat(counts) for column in of_run)
    places, verbs, texts = zip(*actions, strict=True)
    position, verb = np.array(places, np.uint8), np.array(verbs, np.uint8)
    amount, wrong, why = amounts.column(arrays.strings(texts), line, problems)
    at = np.flatnonzero(wrong)
    checker.at(deal[at], line[at], lambda k: (why(at[k]).cause, why(at[k]).fix))

    given = amount != NO_AMOUNT
    short = np.flatnonzero(np.where(given, amount < 0, np.isin(verb, (Verb.BETS, Verb.RAISES))))

    def wording(k: int) -> tuple[str, str]:
        name = batch.player(batch.starts[deal[short[k]]] + position[short[k]])
        what = "a negative amount" if given[short[k]] else "no amount"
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
