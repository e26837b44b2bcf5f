"""The words that tables and notebooks share: keys, columns, and what a hand looks like."""

import re
from functools import lru_cache

from scorepad.cells.cards import ONLY_CARDS
from scorepad.cells.entries import unquote, without_rake
from scorepad.games import registry
from scorepad.games.registry import COLUMNS, HAND_WORDS, KEY_SPELLINGS, KEYS
from scorepad.games.rule_sets import built_in
from scorepad.schemas.errors import InvalidValue, closest
from scorepad.schemas.names import keyword

PLACE_KEYS = ("game", "session", "date", "table")
DEAL_COLUMNS = tuple(name for name, column in COLUMNS.items() if column.of_deal)
"""The games' columns that belong to a whole deal."""
DEAL_KEYS = (*(n for n, c in COLUMNS.items() if c.of_deal or c.names_a_player), "result")
"""The keys whose lines belong to one deal of a notebook."""
STAKES = tuple(dict.fromkeys(game.stake for game in registry.GAMES))
"""The keys that give the money for a unit or a chip."""
_OF_GAMES = {column.name for game in registry.GAMES for column in game.columns}
TEXT_KEYS = (*PLACE_KEYS, *(key for key in DEAL_KEYS if key in _OF_GAMES), "result", "paid")
"""These take names, cards or any words, so they are keys whatever follows them. Any other key is
a player's name where it stands before a hand."""
EXTRA_COLUMNS = tuple(n for n, c in COLUMNS.items() if not (c.shows_play or c.names_a_player))
"""These only add to the play, as a bet or a rake does. Alone, such a header is a player's name."""

_KEYS = {keyword(key): key for key in (*PLACE_KEYS, *DEAL_KEYS, "paid")} | KEY_SPELLINGS
_KEYS["results"] = "result"
_ACT = re.compile(r"(foul|surrender|fold|muck)(ed|s)?|(all.?in|in|stack)(\b|\d).*", re.I)
_THREE_ROWS = re.compile("/".join(rf"(?: ?[2-9TJQKA][hdcs]?){{{size}}} ?" for size in (3, 5, 5)))
_SUITED = re.compile(r"(?:10|[2-9tjqkaткдв])[hdcsqfp♠-♧❤]|\?\?", re.I)


def key_of(head: str) -> str | None:
    """The key that stands before a colon."""
    return _KEYS.get(keyword(head))


@lru_cache(maxsize=1 << 12)
def misspelt_key(head: str) -> str | None:
    """The key that a word is nearest to. "Rake" is near to several, and may be a player."""
    if keyword(head) == "rake":
        return None
    return _KEYS.get(closest(keyword(head), _KEYS, 0.72) or "")


def is_setting_value(key: str | None, text: str) -> bool:
    """Whether a game, a rule set or a rule key could be set to this."""
    try:
        if key == "game":
            return bool(registry.game_spelled(text))
        if key == "rules":
            return bool(built_in(text))
        return key in KEYS and KEYS[str(key)].parse(str(key), text) is not None
    except InvalidValue:
        return False


def takes_as_value(key: str, text: str) -> bool:
    """Whether the text is the key's value though it may look like a hand, as foul and Asad do."""
    if key in registry.NAMING_KEYS:
        return unquote(text).isalpha() and not HAND_WORDS.search(text)
    return is_setting_value(key, text)


def is_hand(text: str, or_empty: bool = True) -> bool:
    """Whether this looks like what follows a player's name, rather than a setting's value."""
    text = text.strip()
    if not text:
        return or_empty
    if _THREE_ROWS.fullmatch(text):
        return True
    text = without_rake(text)
    rest, words = HAND_WORDS.subn("", text)
    if not ONLY_CARDS.fullmatch(rest):
        return _is_mistyped_hand(text)
    ranks = len(re.findall("[2-9tjqkaткдв]", rest, re.I))
    return bool(words) or ranks >= 12 or len(_SUITED.findall(rest)) >= 2


def may_be_a_name(text: str) -> bool:
    """Whether this only names a hand, as Dragon and All Big do. So may someone be called."""
    words = " ".join(text.split())
    return bool(HAND_WORDS.fullmatch(words)) and not _ACT.fullmatch(words)


def is_surely_a_hand(text: str) -> bool:
    """Whether it has cards, or says what a player did, as `foul` and `in 5` do."""
    return is_hand(text, or_empty=False) and not may_be_a_name(text)


def _is_mistyped_hand(text: str) -> bool:
    """Whether it has three rows that are as long as a hand's, or of which two are cards."""
    if re.fullmatch(r"\S{3,4} ?[/|] ?\S{5,6} ?[/|] ?\S{5,6}", text):
        return True
    rows = [row.partition(",")[0].strip() for row in re.split("[/|]", text)]
    return len(rows) == 3 and sum(len(r) >= 5 and bool(ONLY_CARDS.fullmatch(r)) for r in rows) >= 2


def is_notebook_line(line: str) -> bool:
    """Whether a line is a player's, a round's or a result, as no table's row is."""
    head, colon, text = line.partition(":")
    # The colon in a table's first cell may be that of a date with its time of day.
    is_a_timed_row = re.match(r'"?\d+[./-]\d+[./-]\d+[ T]\d+:\d\d[\d:.+Z-]*"?[,;\t|]', line)
    if not colon or re.search("[,;\t|]", head.strip()) or is_a_timed_row:
        return False
    if key_of(head) in (*DEAL_KEYS, "paid"):
        return bool(re.match(r"\s*[^\s,;|]", text))
    return is_hand(text, or_empty=False)
