"""The words of a round of betting, such as `Ann bets 8, Marco calls`."""

import re
from collections.abc import Sequence
from functools import lru_cache

from scorepad.cells.entries import AMOUNT, LONGEST_ENTRY, split_entries, unquote
from scorepad.games.telesina.codes import VERB_NAMES, Verb
from scorepad.games.telesina.player_line import ALL_IN
from scorepad.schemas.errors import InvalidValue, closest, quoted, suggest
from scorepad.schemas.names import player_key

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


def read_actions(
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
