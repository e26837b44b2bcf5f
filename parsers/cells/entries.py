"""Text that mixes names with words and amounts: results, actions and payments.

A name is any text, so each entry is read from its end, and where it could be cut in two ways the
cut that leaves a known name wins.
"""

import re
from collections.abc import Callable, Container, Iterator, Sequence
from functools import lru_cache
from typing import TypeVar

from scorepad.schemas.deals import VERB_NAMES, Verb
from scorepad.schemas.errors import InvalidValue, closest, quoted, suggest
from scorepad.schemas.money import CURRENCY_WORDS, MINUS_SIGNS
from scorepad.schemas.names import player_key

_T = TypeVar("_T")
_LONGEST_ENTRY = 500
_CURRENCY = rf"(?:[$€£¥₽₱₹₴]|{CURRENCY_WORDS})"
_DIGITS = r"[0-9](?:[0-9]|[.,'’](?=[0-9])|\s(?=[0-9]{3}\b))*"
_NUMBER = rf"(?:{_CURRENCY}\s?)?(?:{_DIGITS}|[.,][0-9]+)(?:\s?{_CURRENCY}(?!\w))?"
_SIGNED = rf"(?:{_CURRENCY}?[{MINUS_SIGNS}+]\s?{_NUMBER}|\({_NUMBER}\))"
AMOUNT = rf"(?:{_SIGNED}|{_NUMBER})"
ALL_IN = rf"all[\s{MINUS_SIGNS[1:]}_-]?in"

_TO = "(?:to|->|→)"
_ENTRY = re.compile(r'(?:"[^"]*"|(?<=[0-9]),(?=[0-9])|[^,;，])+')
_RESULTS = [rf"[\s:=]({_SIGNED})\.?$", rf"[\s:=]({_NUMBER})\.?$", r"\s(\S+)$", rf"({_SIGNED})\.?$"]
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
_QUOTES = {'"': '"', "“": "”“", "„": "“”", "«": "»", "'": "'", "‘": "’"}


def unquote(name: str) -> str:
    """A name without the quotes round it. A quote inside is doubled."""
    name = name.strip()
    if len(name) > 2 and name[-1] in _QUOTES.get(name[0], ""):
        return name[1:-1].replace('""', '"')
    return name


def _entries(
    text: str, readings: Callable[[str], Sequence[tuple[str, _T]]], known: Container[str]
) -> Iterator[tuple[str, tuple[str, _T] | None]]:
    """Each entry with its reading. A name may hold commas, so an unknown one reads on."""
    spans = [match.span() for match in _ENTRY.finditer(text) if not match[0].isspace()]
    at = 0
    while at < len(spans):
        entry, found = text[slice(*spans[at])], None
        for last in range(at, min(at + 4, len(spans))):
            ways = readings(text[spans[at][0] : spans[last][1]][:_LONGEST_ENTRY])
            if found := next((way for way in ways if player_key(way[0]) in known), None):
                at = last
                break
        yield entry.strip(), found
        at += 1


@lru_cache(maxsize=1 << 14)
def _result_readings(entry: str) -> list[tuple[str, str]]:
    entry = " ".join(entry.split())
    found = (re.search(pattern, entry, re.I) for pattern in _RESULTS)
    ways = [(unquote(entry[: m.start()].rstrip(" :=")), m[1]) for m in found if m]
    return [way for way in ways if way[0] and any(c.isdigit() for c in way[1])]


def read_result(text: str, known: Container[str]) -> Iterator[tuple[str, str]]:
    """Each name with its amount. `known` holds the keys of the deal's players.

    >>> list(read_result("Player 1 -11,50, Smith, J. +11,50", {"player1", "smith,j."}))
    [('Player 1', '-11,50'), ('Smith, J.', '+11,50')]
    """
    for entry, found in _entries(text, _result_readings, known):
        ways = [found] if found else _result_readings(entry[:_LONGEST_ENTRY])
        if not ways or len(entry) > _LONGEST_ENTRY:
            cause = f"{quoted(entry)} in the result is not a name and an amount"
            raise InvalidValue(cause, "write it as in 'Ann +3, Bob -3'")
        yield ways[0]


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
    ways = _action_readings(entry) if len(entry) <= _LONGEST_ENTRY else []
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
    for entry, found in _entries(text, _action_readings, players):
        if not found:
            raise _bad_action(entry[:_LONGEST_ENTRY], names)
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


def read_payment(text: str, known: Container[str]) -> tuple[str, str, str]:
    """The payer, the payee and the amount. `known` holds the names met so far."""
    text = " ".join(text.split())
    ways = []
    for cut in re.finditer(f"(?= ({_TO}) )", text if len(text) <= _LONGEST_ENTRY else "", re.I):
        payer = text[: cut.start()]
        if payer.count('"') % 2 == 0:
            for payee, amount in _result_readings(text[cut.end(1) :]):
                ways.append((unquote(payer), payee.removesuffix(","), amount))
    ways.sort(key=lambda way: (way[0] not in known) + (way[1] not in known))
    if not ways:
        raise InvalidValue(f"{quoted(text)} is not a payment", "write it as in 'paid: Bob to Cy 2'")
    payer, payee, amount = ways[0]
    # An unknown name is some other text if it has a second "to", or a number after a known name.
    for name in payer, payee:
        before = re.split(r"\s\d", name)[0]
        odd = re.search(rf"\s{_TO}\s", name) or (before != name and before in known)
        if odd and name not in known and f'"{name}"' not in text:
            raise InvalidValue(
                f"{quoted(text)} is not one payment", "write each as in 'Bob to Cy 2'"
            )
    return payer, payee, amount


def split_payments(text: str) -> list[str]:
    """One line may hold several payments, parted by commas, full stops or "and"."""
    parts = re.split(r"(?:[,;](?!\d)|(?<=[\d€$£])\.\s)\s*(?:and\s)?|\sand\s", text, flags=re.I)
    one = rf"\s{_TO}\s.*{AMOUNT}\.?\s*$"
    several = all(p.count('"') % 2 == 0 and re.search(one, p[:_LONGEST_ENTRY], re.I) for p in parts)
    return parts if several else [text]
