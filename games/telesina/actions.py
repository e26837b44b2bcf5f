"""Reads rounds of betting, such as `Ann bets 8, Marco calls`, into the table of actions."""

import re
from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from scorepad.cells.batch import Cells
from scorepad.cells.entries import AMOUNT, LONGEST_ENTRY, split_entries, unquote
from scorepad.games.telesina.codes import ROUND_COLUMNS, VERB_NAMES, Verb
from scorepad.games.telesina.player_line import ALL_IN
from scorepad.schemas import arrays
from scorepad.schemas.deals import ACTIONS
from scorepad.schemas.errors import InvalidValue, closest, quoted, suggest
from scorepad.schemas.frame import Frame
from scorepad.schemas.money import NO_AMOUNT
from scorepad.schemas.names import player_key
from scorepad.schemas.problems import DealProblem

_MOST_PLAYERS = 255
"""A player's place is kept in one byte. A deal with more is refused later, for its size."""
_VERBS = [
    (Verb.BRINGS_IN, r"brings?[\s-](?:it\s)?in(?:\sfor)?"),
    (Verb.CHECKS, r"check(?:s|ed)?"),
    (Verb.CALLS, r"call(?:s|ed)?"),
    (Verb.BETS, r"bets?"),
    (Verb.RAISES, r"(?:re-?)?raise[sd]?\sto"),
    (Verb.ALL_IN, rf"{ALL_IN}(?:\sfor)?"),
    (Verb.ALL_IN, rf"(?:goes|is|calls|bets|raises)\s{ALL_IN}(?:\sfor)?"),
    (Verb.FOLDS, r"fold(?:s|ed)?"),
]


@lru_cache(maxsize=1 << 16)
def _action_readings(entry: str) -> list[tuple[str, tuple[int, str]]]:
    entry = " ".join(entry.split())
    ways = []
    for verb, words in _VERBS:
        amount = "()" if verb in (Verb.CHECKS, Verb.FOLDS) else rf"(?:\s({AMOUNT}))?"
        if match := re.search(rf"\s{words}{amount}\.?$", entry, re.I):
            ways.append((unquote(entry[: match.start()].rstrip(":")), (int(verb), match[1] or "")))
    return ways


@lru_cache(maxsize=1 << 16)
def _plain_action(entry: str) -> tuple[str, int, str]:
    """The player's key, the verb and the amount of an entry that has one reading."""
    ways = _action_readings(entry) if len(entry) <= LONGEST_ENTRY else []
    return (player_key(ways[0][0]), *ways[0][1]) if len(ways) == 1 else ("", 0, "")


def _read_actions(
    text: str, players: dict[str, int], names: Sequence[str]
) -> list[tuple[int, int, str]]:
    """Each action's player (by their place in `players`), verb and amount."""
    try:
        plain = map(_plain_action, text.split(", "))
        return [(players[key], verb, amount) for key, verb, amount in plain]
    except KeyError:
        pass
    actions = []
    for entry, found in split_entries(text, _action_readings, players):
        if not found:
            raise _bad_action(entry[:LONGEST_ENTRY], names)
        actions.append((players[player_key(found[0])], *found[1]))
    return actions


def _bad_action(entry: str, names: Sequence[str]) -> InvalidValue:
    if ways := _action_readings(entry):
        name = ways[-1][0]
        fix = suggest(name, names, "give them a line, or put commas between the actions")
        return InvalidValue(f"{quoted(name)} acts but is not in this deal", fix)
    if re.search(r"\braise[sd]?\b", entry, re.I):
        fix = "write 'raises to N', with the player's total for the round"
    elif meant := next(filter(None, (closest(w, VERB_NAMES) for w in entry.split()[:0:-1])), None):
        fix = f"did you mean '{meant}'?"
    else:
        fix = f"write a name and then one of: {', '.join(VERB_NAMES)}"
    return InvalidValue(f"{quoted(entry)} is not an action", fix)


def read_rounds(cells: Cells) -> Frame:
    """The table of actions, with a row for each move of each deal."""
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
    read, deal_problems = [], []
    for deal in deals.tolist():
        own = seated[edges[deal] : edges[deal + 1]]
        players = {keys[code]: place for place, code in enumerate(own)}
        names = [spellings[code] for code in own]
        for number, texts, lines in columns:
            if texts[deal] not in ("", "-"):
                try:
                    found = _read_actions(texts[deal], players, names)
                except InvalidValue as bad:
                    deal_problems.append(DealProblem.of(deal, lines[deal], bad))
                    break
                actions += found
                read.append((len(found), deal, lines[deal], number))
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

    has_amount, must_have = amount != NO_AMOUNT, np.isin(verb, (Verb.BETS, Verb.RAISES))
    short = np.flatnonzero(np.where(has_amount, amount < 0, must_have))

    def wording(action: int) -> tuple[str, str]:
        name = batch.player_at(deal[action], position[action])
        what = "a negative amount" if has_amount[action] else "no amount"
        return f"{name} {VERB_NAMES[verb[action]]} {what}", "give their total for the round"

    checker.at(deal[short], line[short], lambda k: wording(short[k]))
    when = {"deal": deal, "line": line, "round": number}
    return Frame(ACTIONS, len(deal), **when, position=position, verb=verb, amount=amount)
