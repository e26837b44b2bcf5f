"""A word for a hand that came after the first release never takes a name from a player."""

import re

from scorepad.games.registry import HAND_WORDS
from scorepad.parsers.deals.vocabulary import is_hand

_FIRST_WORDS = re.compile(
    r"(six|6).pairs?|(three|3).(straights?|flush(es)?)|complete.straight|dragon"
    r"|(foul|surrender|fold|muck)(ed|s)?|(all.?in|in|stack)(\b|\d).*",
    re.I,
)
"""The words for a hand in the first release. Like `RESERVED`, this never grows."""


def may_be_a_name(text: str) -> bool:
    """Whether this is a later word for a hand and nothing else, as `All Big` is."""
    words = " ".join(text.split())
    return bool(HAND_WORDS.fullmatch(words)) and not _FIRST_WORDS.fullmatch(words)


def is_surely_a_hand(text: str) -> bool:
    return is_hand(text, or_empty=False) and not may_be_a_name(text)
