"""Finds a game, a stake or a rule in the words of a title or a note."""

import re
from collections.abc import Iterator
from contextlib import suppress
from decimal import Decimal
from functools import lru_cache

from scorepad.games import registry
from scorepad.parsers.deals.vocabulary import is_setting_value, key_of
from scorepad.parsers.notebook.casual import NUMBER_WORDS, IsKnown
from scorepad.parsers.notebook.notes import UnreadWords
from scorepad.schemas.errors import InvalidValue

STAKE = "stake"
"""It stands for each game's key for the money of one point."""

_MONEY = r"(?<![\d.,/])(?P<number>\d{0,6}[.,]\d\d?|\d{1,6}) ?(?P<cents>(?:c|p|cents?)\b|¢)?"
_STAKES = [
    re.compile(
        rf"{_MONEY}(?:[^\w/]|\w{{3,7}}\b){{0,3}}(?:\ba |\bper |/ ?)(?:point|pt|unit|chip)\b", re.I
    ),
    re.compile(
        rf"\b(?:stakes?|units?)(?:\W|\b(?:is|are|now|up|to|of)\b){{1,9}}?{_MONEY}\W*(?:\w+\W*)?$",
        re.I,
    ),
]
_SMALL_WORD = re.compile(
    "a|the|is|are|now|from|here|on|to|we|s|let|play(ing)?|switch(ing|ed)?|next|night|round|time"
    "|tonight|rules|scoring",
    re.I,
)
"""With these alone beside it, a name is what its line is about."""
_NO = re.compile(r"\b(no|not|without|off)\b", re.I)
_MOST_WORDS = 20


def settings_in(note: UnreadWords, is_known: IsKnown) -> Iterator[tuple[str, str]]:
    """Each key with the value that the note may give it.

    A question gives none, and nor does a setting that was turned off with a #. A comment or a
    name may only be a title that gives the game.
    """
    words = re.findall(r"\d-\d\b|\d+[.,]\d+|[^\W_]+", note.text)[:_MOST_WORDS]
    if "?" in note.text or re.match(r"#\s*game\s*:", note.text, re.I):
        return
    if game := _game_in(words, note):
        yield "game", game
    if note.is_name or note.is_comment:
        return
    in_figures = re.sub(r"\w+", lambda w: str(NUMBER_WORDS.get(w[0].casefold(), w[0])), note.text)
    for pattern in _STAKES:
        if found := pattern.search(in_figures[:200]):
            number = Decimal(found["number"].replace(",", "."))
            yield STAKE, str(number.scaleb(-2) if found["cents"] else number)
    telling = [word for word in words if not _SMALL_WORD.fullmatch(word)]
    may_name_rules = not note.in_chat or re.search("rules|scoring", note.text, re.I)
    for name, before, after in _phrases(words):
        key = key_of(name)
        rest = [word for word in before + after if word in telling]
        if not rest and may_name_rules and is_setting_value("rules", name) and not _game(name):
            yield "rules", name
        elif key in registry.NAMING_KEYS and len(rest) == 1 and is_known(rest[0]):
            yield str(key), rest[0]
        elif key in registry.KEYS and key not in registry.NAMING_KEYS:
            value = after[-1] if after and rest in ([], after[-1:]) else ""
            if not value and note.is_title and not _NO.search(note.text):
                value = "on"
            if is_setting_value(key, value):
                yield str(key), value


def _game_in(words: list[str], note: UnreadWords) -> str:
    """A title may name it among any words, but "pineapple pizza came" further down is talk."""
    for name, before, after in _phrases(words):
        stands_alone = all(map(_SMALL_WORD.fullmatch, before + after))
        # In talk, "ofc" is "of course".
        is_plain = len(name) > 3 or name.isupper()
        if (note.is_title or note.is_name or (stands_alone and is_plain)) and _game(name):
            return _game(name)
    return ""


@lru_cache(maxsize=1 << 12)
def _game(name: str) -> str:
    with suppress(InvalidValue):
        return registry.parse_game(name)
    return ""


def _phrases(words: list[str]) -> Iterator[tuple[str, list[str], list[str]]]:
    """Each run of up to three words, longest first, with the words before and after it."""
    for size in 3, 2, 1:
        for start in range(len(words) - size + 1):
            yield " ".join(words[start : start + size]), words[:start], words[start + size :]
