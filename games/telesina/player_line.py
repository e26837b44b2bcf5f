"""The stake, the stack and the status on a player's line."""

import re
from collections.abc import Mapping
from functools import lru_cache

from scorepad.cells.cards import ONLY_CARDS
from scorepad.cells.entries import AMOUNT
from scorepad.schemas.errors import InvalidValue
from scorepad.schemas.money import MINUS_SIGNS

ALL_IN = rf"all[\s{MINUS_SIGNS[1:]}_-]?in"
FOLDED = "fold(?:ed|s)?"
_WORD_START = r"(?<![^\W\d_])"
AMOUNT_WORDS = rf"{_WORD_START}({ALL_IN}|in|stack)(?:\sfor)?[\s:=]*"
_STATUS = rf"{_WORD_START}({ALL_IN}|{FOLDED}|muck(?:ed|s)?|won|wins)\b"
PART = rf"{AMOUNT_WORDS}({AMOUNT})|{_STATUS}"
_WON = r"(?:won|wins)\b"
HAND_WORDS = rf"(?!{_WON}){_STATUS}|(?<=[,;0-9])\s*{_WON}|^{_WON}(?=[,;]|\s+(?:in|all))"
"""`won` counts only beside something else: alone, it may be a player's name."""
_WON_AN_AMOUNT = rf"\b{_WON}\s+\+?[0-9]{{1,4}}\s*(?:$|[,;.]|in\b)"
_MAY_HAVE_PARTS = re.compile("[nNkKlL]")
"""Each word of PART has one of these letters, so a line without any is passed over quickly."""
_RANK = re.compile("10|[2-9tjqkaткдв]", re.I)
_MOST_RANKS = 10
"""Five cards hold at most so many, as the Italian suit q looks like a rank."""
_STATUS_BY_INITIAL = {"a": "all-in", "f": "folded", "m": "mucked", "w": "won"}


def split_line(text: str) -> Mapping[str, str] | None:
    """The cells of a line that has more than cards.

    >>> split_line("Ah Kd, all-in 10")
    {'put_in': '10', 'status': 'all-in', 'cards': 'Ah Kd'}
    """
    if "/" in text or not _MAY_HAVE_PARTS.search(text):
        return None
    cards, comma, tail = text.partition(",")
    if comma and tail[:1] == " " and ONLY_CARDS.fullmatch(cards):
        # This is the usual order. The tail recurs from deal to deal, so its reading is kept.
        cells = _split(tail)
        if cells and not cells["cards"]:
            return {**cells, "cards": cards}
    return _split(text)


@lru_cache(maxsize=1 << 14)
def _split(text: str) -> Mapping[str, str] | None:
    cells: dict[str, str] = {}
    statuses = set()
    for word, amount, mark in re.findall(PART, text, re.I):
        initial = (word or mark)[0].lower()
        if word:
            name = "stack" if initial == "s" else "put_in"
            if cells.setdefault(name, amount) != amount:
                raise InvalidValue(f"the line gives two amounts for {name}", "keep one")
        if initial in _STATUS_BY_INITIAL:
            statuses.add(_STATUS_BY_INITIAL[initial])
    if "won" in statuses and re.search(_WON_AN_AMOUNT, text, re.I):
        raise InvalidValue("'won' takes no amount", "give the stake, as in 'won, in 10'")
    if ("folded" in statuses and len(statuses) > 1) or statuses >= {"mucked", "won"}:
        raise InvalidValue(f"a player cannot be both {' and '.join(sorted(statuses))}", "keep one")
    if statuses:
        cells["status"] = ", ".join(sorted(statuses))
    cards = re.sub(PART, "", text, flags=re.I).strip(" ,;.")
    if cells == {"status": "folded"} and (not cards or len(_RANK.findall(cards)) > _MOST_RANKS):
        # In Chinese Poker this is a surrender, so it says nothing about the game.
        return None
    return {**cells, "cards": cards} if cells else None
