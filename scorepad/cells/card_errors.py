"""The words for what is wrong with a cell of cards, as far as all games share them.

A fix is offered only where the text bears it out, since wrong advice is worse than none.
"""

import re
from collections.abc import Container, Sequence

from scorepad.cells.cards import Tokens, first_stray, tokenize
from scorepad.schemas import arrays
from scorepad.schemas.cards import HAND_SIZE, SUITLESS
from scorepad.schemas.errors import InvalidValue, closest, counted, quoted

JOKER = re.compile(r"joker|[🃏*]|\b(?:jkr?|jo|[rb]j|x[rb12])\b", re.I)
HAS_A_JOKER = InvalidValue("has a joker", "jokers are not scored: write the deal's result instead")
_MARKED_AS_FLUSH = re.compile(r"((?:(?:10|[2-9tjqka]) ?){5})\(?(flush|fl|f)\b", re.I)
_HALF_UNSEEN = re.compile(r"(?<![?x])[?x](?![?x])", re.I)
_HINTS = {
    "english": "for the suits h d c s, set 'notation: english'",
    "russian": "for the ranks Т К Д В, set 'notation: russian'",
    "italian": "for the suits c q f p, set 'notation: italian'",
}


def not_cards(
    text: str, notation: str, counts: Container[int], known_words: Sequence[str]
) -> InvalidValue:
    """Why some text is not cards.

    `counts` are the numbers of cards that it may hold, and `known_words` may stand beside them.
    """
    if "joker" in text.casefold() or "🃏" in text:
        return HAS_A_JOKER
    hint = notation_hint(text, notation, counts)
    if not hint and notation != "italian" and (flush := _MARKED_AS_FLUSH.search(text)):
        fix = f"end a flush with its suit (h d c s), as in {flush[1].replace(' ', '')}h"
        return InvalidValue(f"has {quoted(flush[2])}, which is no suit", fix)
    for word in re.findall(r"[^\W\d_]{3,}(?: [^\W\d_]{3,}){0,3}", text)[:20]:
        if meant := closest(word, known_words):
            return InvalidValue(f"has the unknown word {quoted(word)}", f"did you mean '{meant}'?")
    if re.fullmatch(r"\s*[+−(-]\s*[0-9.,]+\)?\s*", text):
        fix = "write results on one line, as in 'result: Ann +5, Bob -5'"
        return InvalidValue("is an amount", fix)
    stray = first_stray(text, notation) or next(iter(_HALF_UNSEEN.findall(text)), None)
    cause = f"has {quoted(stray)}, which is no card" if stray else "has a suit without a rank"
    suits = "c q f p" if notation == "italian" else "h d c s"
    fix = f"a card is a rank (2-9, T or 10, J, Q, K, A) and a suit ({suits})"
    return InvalidValue(cause, hint or fix)


def count_cards(text: str, notation: str) -> int:
    return int(_tokens(text, notation).counts[0])


def wrong_count(text: str, notation: str, wanted: int, fix: str) -> InvalidValue:
    """The refusal of too many or too few cards. Another notation may explain it."""
    cause = f"has {counted(count_cards(text, notation), 'card')}, not {wanted}"
    return InvalidValue(cause, notation_hint(text, notation, [wanted]) or fix)


def notation_hint(text: str, notation: str, counts: Container[int]) -> str | None:
    """The setting under which the text would be a right number of cards, if there is one.

    >>> notation_hint("Ac Kq 9f", "english", [3]), notation_hint("AQ973f", "english", [5])
    ("for the suits c q f p, set 'notation: italian'", None)
    """
    for other, hint in _HINTS.items():
        found = _tokens(text, other)
        if other == notation or found.bad[0] or int(found.counts[0]) not in counts:
            continue
        # An f or a q at the end of a row is more likely a flush or a queen than an Italian suit.
        suited = int((found.cards < SUITLESS).sum())
        signs = {
            "english": notation == "italian" and re.search("[hds]", text, re.I),
            "russian": re.search("[ткдв]", text, re.I),
            "italian": "p" in text.casefold()
            or (re.search("[qf]", text, re.I) and suited >= min(found.counts[0], 3)),
        }
        if signs[other]:
            return hint
    return None


def _tokens(text: str, notation: str) -> Tokens:
    return tokenize(arrays.strings([text]), notation, HAND_SIZE)
