"""The words that tables and notebooks share: keys, columns, and what a hand looks like."""

import re
from functools import lru_cache

from scorepad.cells.cards import ONLY_CARDS
from scorepad.cells.rake import without_rake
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

RESERVED = frozenset(
    {
        "game", "session", "date", "table", "deal", "seat", "player", "result", "paid", "buy_in",
        "rebuy", "cash_out", "front", "middle", "back", "declared", "cards", "put_in", "status",
        "stack", "last_bet", "vela", "round1", "round2", "round3", "round4", "round5", "rules",
        "bonuses", "specials", "equal_rows", "overall", "scoop", "home_run", "surrender",
        "front_trips", "middle_full_house", "middle_quads", "back_quads", "middle_straight_flush",
        "back_straight_flush", "six_pairs", "three_straights", "three_flushes", "complete_straight",
        "unit", "suit_ties", "lowest_rank", "limit", "opener", "ante", "bring_in", "min_bet",
        "chip", "chip_value", "result_in", "notation",
    }
)  # fmt: skip
"""The keys and columns of the first release. This never grows: a file may have a player who is
named like any later key or column, so such a word is ours only where no player could stand."""

_KEYS = {keyword(key): key for key in (*PLACE_KEYS, *DEAL_KEYS, "paid")} | KEY_SPELLINGS
_KEYS["results"] = "result"
_SUITED = re.compile(r"(?:10|[2-9tjqkaткдв])[hdcsqfp♠-♧❤]|\?\?", re.I)


def key_of(head: str) -> str | None:
    """The key that stands before a colon."""
    return _KEYS.get(keyword(head))


@lru_cache(maxsize=1 << 12)
def misspelt_key(head: str) -> str | None:
    if keyword(head) == "rake":
        return None
    return _KEYS.get(closest(keyword(head), _KEYS, 0.72) or "")


def is_setting_value(key: str | None, text: str) -> bool:
    """Whether a game, a rule set or a rule key could be set to this."""
    try:
        if key == "game":
            return bool(registry.parse_game(text))
        if key == "rules":
            return bool(built_in(text))
        return key in KEYS and KEYS[str(key)].parse(str(key), text) is not None
    except InvalidValue:
        return False


def is_hand(text: str, or_empty: bool = True) -> bool:
    """Whether this looks like what follows a player's name, rather than a setting's value."""
    text = text.strip()
    if not text:
        return or_empty
    text = without_rake(text)
    rest, words = HAND_WORDS.subn("", text)
    if not ONLY_CARDS.fullmatch(rest):
        return _is_mistyped_hand(text)
    ranks = len(re.findall("[2-9tjqkaткдв]", rest, re.I))
    return bool(words) or ranks >= 12 or len(_SUITED.findall(rest)) >= 2


def _is_mistyped_hand(text: str) -> bool:
    """Whether it has three rows that are as long as a hand's, or of which two are cards."""
    if re.fullmatch(r"\S{3,4} ?[/|] ?\S{5,6} ?[/|] ?\S{5,6}", text):
        return True
    rows = [row.partition(",")[0].strip() for row in re.split("[/|]", text)]
    return len(rows) == 3 and sum(len(r) >= 5 and bool(ONLY_CARDS.fullmatch(r)) for r in rows) >= 2
