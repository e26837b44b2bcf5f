"""Reads the cells of Telesina deals: the stakes, the cards, the Vela and the rounds."""

import re
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache

import numpy as np
import pyarrow.compute as pc

from scorepad.cells.batch import Cells
from scorepad.cells.card_errors import not_cards, notation_hint, wrong_count
from scorepad.cells.cards import CardError, read_suited
from scorepad.cells.entries import AMOUNT, LONGEST_ENTRY, split_entries, unquote
from scorepad.games.telesina.codes import (
    HAND_SIZE,
    ROUND_COLUMNS,
    VERB_NAMES,
    Status,
    Verb,
    with_all_in,
)
from scorepad.games.telesina.player_line import ALL_IN, FOLDED
from scorepad.games.telesina.rules import SEVERAL_VELAS
from scorepad.schemas import arrays, cards
from scorepad.schemas.arrays import Array
from scorepad.schemas.deals import ACTIONS, Deals
from scorepad.schemas.errors import InvalidValue, closest, quoted, suggest
from scorepad.schemas.frame import Frame
from scorepad.schemas.money import NO_AMOUNT
from scorepad.schemas.names import player_key
from scorepad.schemas.problems import DealProblem

_COUNTS = range(1, HAND_SIZE + 1)
"""A player who folds has not been dealt every card."""
_STATUSES = {
    **dict.fromkeys(("", "live", "in", "active", "shown", "showed", "called"), Status.LIVE),
    **dict.fromkeys(("folded", "fold", "folds"), Status.FOLDED),
    **dict.fromkeys(("mucked", "muck", "mucks"), Status.MUCKED),
    **dict.fromkeys(("allin,mucked", "mucked,allin"), Status.ALL_IN_MUCKED),
    **dict.fromkeys(("won", "wins", "winner"), Status.WON),
    **dict.fromkeys(("allin,won", "won,allin"), Status.ALL_IN_WON),
    "allin": Status.ALL_IN,
}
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


def read(cells: Cells) -> Deals:
    """The checker's deals, with their cards, stakes and rounds read into them."""
    batch, seats = cells.checker.batch, {}
    if "status" in cells.of_seats:
        seats["status"] = cells.choices("status", _STATUSES, ("folded", "mucked", "all-in", "won"))
    if "last_bet" in cells.of_seats:
        seats["last_bet"] = cells.marks("last_bet")
    if "put_in" in cells.of_seats:
        _take_all_in_from_stake(cells, seats)
        seats["put_in"] = cells.amounts("put_in")
    if "stack" in cells.of_seats:
        seats["stack"] = cells.amounts("stack")
    if "cards" in cells.of_seats:
        _take_fold_from_cards(cells, seats)
        seats["cards"] = _read_hands(cells)
    deals = batch.deals.replace(vela=_read_vela(cells)) if "vela" in cells.of_deals else batch.deals
    actions = _read_rounds(cells)
    return replace(batch, deals=deals, seats=batch.seats.replace(**seats), actions=actions)


def _take_all_in_from_stake(cells: Cells, seats: dict[str, Array]) -> None:
    """A `put_in` cell may be spelled as in the notebook: `all-in 10`."""
    stakes = cells.of_seats["put_in"]
    has_letters = arrays.string_buffers(stakes)[1].max(initial=0) >= ord("A")
    if has_letters:
        status = seats.get("status", np.zeros(len(stakes), np.uint8))
        seats["status"] = with_all_in(status, arrays.matches(stakes, f"^{ALL_IN}"))
        words = rf"(?i)^(?:{ALL_IN}|in\b)"
        cells.of_seats["put_in"] = pc.replace_substring_regex(stakes, words, "")


def _take_fold_from_cards(cells: Cells, seats: dict[str, Array]) -> None:
    """A line that says only `folded` comes whole, since Chinese Poker has the word too."""
    hands, pattern = cells.of_seats["cards"], rf"(?i)^\W*{FOLDED}\W*$"
    if arrays.has_letter(hands, "l"):
        status = seats.get("status", np.zeros(len(hands), np.uint8))
        folded = arrays.matches(hands, pattern) & np.isin(status, (Status.LIVE, Status.FOLDED))
        seats["status"] = np.where(folded, Status.FOLDED, status)
        cells.of_seats["cards"] = arrays.choose(folded, arrays.repeated("", len(hands)), hands)


def _read_hands(cells: Cells) -> Array:
    column = cells.of_seats["cards"]
    held = np.full((len(column), cards.HAND_SIZE), cards.NO_CARD, np.uint8)
    errors = np.zeros(len(column), np.uint8)
    for own in cells.notations():
        found, errors[own.rows] = read_suited(own.of(column), own.notation, HAND_SIZE)
        for place in range(HAND_SIZE):
            held[own.rows, place] = found[:, place]
    cells.refuse_hands(errors, ["cards"], _explain)
    return held


def _explain(error: int, text: str, notation: str) -> InvalidValue:
    if error == CardError.NOT_CARDS:
        return not_cards(text, notation, _COUNTS, ["folded", "mucked", "stack", "all-in", "won"])
    if error == CardError.COUNT:
        return wrong_count(text, notation, HAND_SIZE, "the Vela is written apart")
    fix = "give a suit on every card, on none, or once at the end for a flush"
    hint = notation_hint(text, notation, _COUNTS)
    return InvalidValue("has suits on only some cards", hint or fix)


def _read_vela(cells: Cells) -> Array:
    batch, (texts, lines) = cells.checker.batch, cells.of_deals["vela"]
    vela, errors = np.zeros((2, len(texts)), np.uint8)
    for own in cells.notations(per_seat=False):
        found, errors[own.rows] = read_suited(own.of(texts), own.notation, 1)
        vela[own.rows] = found[:, 0]

    def wording(deal: int) -> tuple[str, str]:
        text = texts[deal].as_py()
        hint = notation_hint(text, batch.rules_of(deal).notation, [1])
        cause = f"the Vela {quoted(text)} is not one card"
        if errors[deal] == CardError.COUNT and not hint:
            return f"{cause}, and {SEVERAL_VELAS.cause}", SEVERAL_VELAS.fix
        return cause, hint or "write it as in 'vela: 7h'"

    cells.checker.in_deals(errors > 0, wording, lines)
    return vela


def _read_rounds(cells: Cells) -> Frame:
    """The table of actions, with a row for each move, such as `Ann bets 8`."""
    checker, batch, given = cells.checker, cells.checker.batch, cells.of_deals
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
