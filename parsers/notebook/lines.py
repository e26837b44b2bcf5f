"""What one line of a notebook is, and the parts of a player's line."""

import re
from functools import lru_cache
from typing import NamedTuple

from scorepad.games.chinese.reading import DECLARATION
from scorepad.games.rule_sets import built_in
from scorepad.parsers.cells.cards import CARD_CHARACTERS
from scorepad.parsers.cells.entries import ALL_IN, AMOUNT
from scorepad.parsers.deals.raw import ROUND_COLUMNS
from scorepad.schemas.errors import InvalidValue, closest
from scorepad.schemas.names import keyword
from scorepad.schemas.rules import KEY_SPELLINGS, KEYS, parse_game

PLACE_KEYS = ("game", "session", "date", "table")
DEAL_KEYS = ("vela", "last_bet", "result", *ROUND_COLUMNS)
_KEYS = {keyword(key): key for key in (*PLACE_KEYS, *DEAL_KEYS, "paid")} | KEY_SPELLINGS
_KEYS["results"] = "result"
REMARKS = ("note", "notes", "comment", "venue", "location", "place", "host", "players", "time")
"""Keys that people add and that cannot bear on the money."""

_DEAL = re.compile(r"(?:deal|hand(?=\s*#?\s*\d+:?$))(?![^\W\d])\s*:?\s*(?:#|№|no\.)?\s*(.*)", re.I)
_PART = re.compile(
    rf"(?<![^\W\d_])(?:({ALL_IN}|in|stack)(?:\sfor)?[\s:=]*({AMOUNT})"
    rf"|({ALL_IN}|fold(?:ed|s)?|muck(?:ed|s)?)\b)",
    re.I,
)
_MAY_HAVE_PARTS = re.compile("[nNkKlL]")
_ONLY_CARDS = re.compile(f"[{CARD_CHARACTERS}]*", re.I)
_SUITED = re.compile(r"(?:10|[2-9tjqkaткдв])[hdcsqfp♠-♧❤]|\?\?", re.I)


def key_of(head: str) -> str | None:
    """The key that stands before a colon."""
    return _KEYS.get(keyword(head))


def misspelt_key(head: str) -> str | None:
    return _KEYS.get(closest(keyword(head), _KEYS, 0.72) or "")


def is_setting_value(key: str | None, text: str) -> bool:
    """Whether a game, a rule set or a rule key could be set to this."""
    try:
        if key == "game":
            return bool(parse_game(text))
        if key == "rules":
            return bool(built_in(text))
        return key in KEYS and KEYS[str(key)].parse(str(key), text) is not None
    except InvalidValue:
        return False


def deal_label(line: str) -> str | None:
    """The label on a line that begins a deal; empty for a bare `deal`."""
    match = _DEAL.fullmatch(line)
    if not match or (":" in line and is_hand(line.rpartition(":")[2], or_empty=False)):
        return None
    return match[1].rstrip(":. ") if match[1][:-1].isdigit() else match[1].rstrip(": ")


def is_notebook_line(line: str) -> bool:
    """Whether a line is a player's, a round's or a result, as no table's row is."""
    head, _, text = line.partition(":")
    if re.search("[,;\t|]", head.strip()):
        return False
    if key_of(head) in (*DEAL_KEYS, "paid"):
        return bool(re.match(r"\s*[^\s,;|]", text))
    return is_hand(text, or_empty=False)


class PlayerLine(NamedTuple):
    cards: str
    put_in: str = ""
    stack: str = ""
    status: str = ""


def split_player_line(text: str) -> PlayerLine:
    """Take Telesina's stake, stack and status out of a line. The rest is its cards."""
    if not _MAY_HAVE_PARTS.search(text) or "/" in text:
        return PlayerLine(text)
    cards, comma, tail = text.partition(",")
    if comma and tail[:1] == " " and _ONLY_CARDS.fullmatch(cards):
        # The usual order. The tail recurs from deal to deal, so its reading is kept.
        parts = _split(tail)
        if not parts.cards:
            return PlayerLine(cards, *parts[1:])
    return _split(text)


@lru_cache(maxsize=1 << 14)
def _split(text: str) -> PlayerLine:
    amounts: dict[str, str] = {}
    marks: list[str] = []
    for word, amount, mark in _PART.findall(text):
        initial = (word or mark)[0].lower()
        if word:
            name = "stack" if initial == "s" else "put_in"
            if amounts.setdefault(name, amount) != amount:
                raise InvalidValue(f"the line gives two amounts for {name}", "keep one")
        if initial in "afm":
            marks.append({"a": "all-in", "f": "folded", "m": "mucked"}[initial])
    if not amounts and not marks:
        return PlayerLine(text)
    status = ", ".join(sorted(set(marks)))
    if "folded" in marks and status != "folded":
        raise InvalidValue(f"a player cannot be both {status.replace(', ', ' and ')}", "keep one")
    return PlayerLine(_PART.sub("", text).strip(" ,;."), status=status, **amounts)


def is_hand(text: str, or_empty: bool = True) -> bool:
    """Whether this looks like what follows a player's name, rather than a setting's value."""
    text = text.strip()
    rest, words = _PART.subn("", text)
    rest, declarations = DECLARATION.subn("", rest)
    if not _ONLY_CARDS.fullmatch(rest):
        return bool(re.fullmatch(r"\S{3,4} ?[/|] ?\S{5,6} ?[/|] ?\S{5,6}", text))
    if not text:
        return or_empty
    ranks = len(re.findall("[2-9tjqkaткдв]", rest, re.I))
    return bool(words or declarations) or ranks >= 12 or len(_SUITED.findall(rest)) >= 2
