"""The words for what is wrong with a cell of cards, as far as all games share them."""

import re
from collections.abc import Sequence

from scorepad.parsers.cells.cards import first_stray, notation_hint, tokenize
from scorepad.schemas import arrays
from scorepad.schemas.errors import InvalidValue, closest, counted, quoted


def not_cards(text: str, notation: str, known_words: Sequence[str]) -> InvalidValue:
    """Why some text is not cards. `known_words` are those that may stand beside them."""
    for word in re.findall(r"[^\W\d_]{3,}(?: [^\W\d_]{3,})?", text)[:20]:
        if meant := closest(word, known_words):
            return InvalidValue(f"has the unknown word {quoted(word)}", f"did you mean '{meant}'?")
    if re.fullmatch(r"\s*[+−(-]\s*[0-9.,]+\)?\s*", text):
        fix = "write results on one line, as in 'result: Ann +5, Bob -5'"
        return InvalidValue("is an amount", fix)
    stray = first_stray(text, notation)
    cause = f"has {quoted(stray)}, which is no card" if stray else "has a suit without a rank"
    fix = "a card is a rank (2-9, T or 10, J, Q, K, A) and a suit (h d c s)"
    return InvalidValue(cause, notation_hint(text, notation) or fix)


def wrong_count(text: str, notation: str, wanted: int, fix: str) -> InvalidValue:
    count = int(tokenize(arrays.strings([text]), notation, wanted).counts[0])
    cause = f"has {counted(count, 'card')}, not {wanted}"
    return InvalidValue(cause, notation_hint(text, notation) or fix)
