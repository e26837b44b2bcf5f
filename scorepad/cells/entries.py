"""Text that mixes names with words and amounts: results, payments and a player's rake.

A name is any text, so each entry is read from its end, and where it could be cut in two ways the
cut that leaves a known name wins.
"""

import re
from collections.abc import Callable, Container, Iterator, Sequence
from functools import lru_cache
from typing import TypeVar

from scorepad.schemas.errors import InvalidValue, quoted
from scorepad.schemas.money import CURRENCY_WORDS, MINUS_SIGNS
from scorepad.schemas.names import player_key

_T = TypeVar("_T")
LONGEST_ENTRY = 500
_CURRENCY = rf"(?:(?:[$€£¥₽₱₹₴]|{CURRENCY_WORDS}){{1,3}})"
_DIGITS = rf"[0-9](?:[0-9]|[.,'’](?=[0-9])|\s(?=[0-9]{{3}}(?:\b|{CURRENCY_WORDS})))*"
NUMBER = rf"(?:{_CURRENCY}\s?)?(?:{_DIGITS}|[.,][0-9]+)(?:\s?{_CURRENCY}(?!\w))?"
_SIGN = rf"{_CURRENCY}?[{MINUS_SIGNS}+]\s?"
SIGNED = rf"(?:{_SIGN}{NUMBER}|\({NUMBER}\))"
AMOUNT = rf"(?:(?:{_SIGN})?{NUMBER}|\({NUMBER}\))"

_TO = "(?:to|->|→|owes)"
ENTRY = re.compile(r'(?:"[^"]*"|(?<=[0-9]),(?=[0-9])|[^,;，])+')
_RESULTS = [rf"[\s:=]({SIGNED})\.?$", rf"[\s:=]({NUMBER})\.?$", r"\s(\S+)$", rf"({SIGNED})\.?$"]
_RAKE = rf"(?i)(?:^|[\s,;]+)rake[\s:=]*({AMOUNT})(?=\.?\s*$|\s*[,;]|\s+[^\W\d_]{{2}})"
_QUOTES = {'"': '"', "“": "”“", "„": "“”", "«": "»", "'": "'", "‘": "’"}


def unquote(name: str) -> str:
    """A name without the quotes round it. A quote inside is doubled."""
    name = name.strip()
    if len(name) > 2 and name[-1] in _QUOTES.get(name[0], ""):
        return name[1:-1].replace('""', '"')
    return name


def split_entries(
    text: str, readings: Callable[[str], Sequence[tuple[str, _T]]], known: Container[str]
) -> Iterator[tuple[str, tuple[str, _T] | None]]:
    """Each entry with its reading. A name may hold commas, so an unknown one reads on."""
    spans = [match.span() for match in ENTRY.finditer(text) if not match[0].isspace()]
    at = 0
    while at < len(spans):
        entry, found = text[slice(*spans[at])], None
        for last in range(at, min(at + 4, len(spans))):
            ways = readings(text[spans[at][0] : spans[last][1]][:LONGEST_ENTRY])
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
    for entry, found in split_entries(text, _result_readings, known):
        ways = [found] if found else _result_readings(entry[:LONGEST_ENTRY])
        if not ways or len(entry) > LONGEST_ENTRY:
            cause = f"{quoted(entry)} in the result is not a name and an amount"
            raise InvalidValue(cause, "write it as in 'Ann +3, Bob -3'")
        yield ways[0]


def read_payment(text: str, known: Container[str]) -> tuple[str, str, str, bool]:
    """The payer, the payee, the amount, and whether it is only owed, as in `Bob owes Ann 2`.

    `known` holds the names met so far.
    """
    text = " ".join(text.split())
    ways = []
    for cut in re.finditer(f"(?= ({_TO}) )", text if len(text) <= LONGEST_ENTRY else "", re.I):
        payer = text[: cut.start()]
        if payer.count('"') % 2 == 0:
            for payee, amount in _result_readings(text[cut.end(1) :]):
                is_owed = cut[1].casefold() == "owes"
                ways.append((unquote(payer), payee.removesuffix(","), amount, is_owed))
    ways.sort(key=lambda way: (way[0] not in known) + (way[1] not in known))
    if not ways:
        raise InvalidValue(f"{quoted(text)} is not a payment", "write it as in 'paid: Bob to Cy 2'")
    payer, payee, *_ = ways[0]
    # An unknown name is some other text if it has a second "to", or a number after a known name.
    for name in payer, payee:
        before = re.split(r"\s\d", name)[0]
        odd = re.search(rf"\s{_TO}\s", name) or (before != name and before in known)
        if odd and name not in known and f'"{name}"' not in text:
            cause = f"{quoted(text)} is not one payment"
            raise InvalidValue(cause, "write each as in 'Bob to Cy 2'")
    return ways[0]


def split_payments(text: str) -> list[str]:
    """One line may hold several payments, parted by commas, full stops or "and"."""
    parts = re.split(r"(?:[,;](?!\d)|(?<=[\d€$£])\.\s)\s*(?:and\s)?|\sand\s", text, flags=re.I)
    one = rf"\s{_TO}\s.*{AMOUNT}\.?\s*$"
    several = all(p.count('"') % 2 == 0 and re.search(one, p[:LONGEST_ENTRY], re.I) for p in parts)
    return parts if several else [text]


def quote(text: str) -> str:
    """Text in quotes, as `unquote` reads it back."""
    return '"' + text.replace('"', '""') + '"'


def split_rake(text: str) -> tuple[str, str]:
    """The line without its rake, and the rake.

    >>> split_rake("Ah Kd, rake 0.50, in 12")
    ('Ah Kd, in 12', '0.50')
    """
    amounts = set(re.findall(_RAKE, text)) if "rake" in text.lower() else ()
    if len(amounts) > 1:
        raise InvalidValue("the line gives two amounts for rake", "keep one")
    return (re.sub(_RAKE, "", text).strip(" ,;."), min(amounts)) if amounts else (text, "")


def without_rake(text: str) -> str:
    """A rake that stands alone is left, as it does not make a line a player's."""
    return (re.sub(_RAKE, "", text) or text) if "rake" in text.lower() else text
