"""Settings on a row of their own, such as `Unit: 0.50`, above a table's header or below it."""

import re
from collections.abc import Sequence
from itertools import takewhile
from typing import NamedTuple

from scorepad.cells.dates import is_date
from scorepad.games import registry
from scorepad.games.registry import KEYS, NAMING_KEYS
from scorepad.games.rule_sets import BUILT_IN
from scorepad.parsers.deals import vocabulary
from scorepad.parsers.deals.prices import price_of_chips
from scorepad.parsers.deals.raw import Setting
from scorepad.parsers.deals.vocabulary import PLACE_KEYS, STAKES, is_setting_value, key_of
from scorepad.parsers.tables.columns import RULE_COLUMNS, looks_like_amount, our_name
from scorepad.schemas.errors import closest
from scorepad.schemas.money import parse_amount
from scorepad.schemas.names import keyword

_ASSIGNMENT = re.compile(r"([^\W\d][\w ]{0,40}?)\s*[:=]\s*([^:=]*)$")
_LIST = re.compile(r"(allow|players)\s*:(.*)", re.I | re.S)
_SAYS_STAKE = re.compile(r"\b(stakes?|rate|value|worth|per|points?|units?|chips?)\b", re.I)
_HIGHEST_STAKE = 10
"""An amount above it is a stake only if it says so."""
_WORDS_IN_A_GAME = 4


class NearMiss(NamedTuple):
    """What looks like a setting, and was not read as one."""

    text: str
    readings: list[Setting]
    fix: str
    is_bad_value: bool = False
    """It is a rule key with a value that it cannot take, so what was meant is not known."""

    @property
    def is_free_text(self) -> bool:
        """`Chips: 25c` is nearest to the key for the smallest chip, but may give a chip's price."""
        return not self.readings or self.readings[0].name == "chip"


class Title(NamedTuple):
    """What the cells of a row outside the data say."""

    settings: dict[str, str]
    near_misses: list[NearMiss]
    rest: list[str]
    """The cells that are part of nothing else."""
    lists: list[tuple[str, str]]
    """Each `allow` or `players`, with its text."""


def read_title(row: Sequence[str], above_header: bool = False) -> Title:
    """The settings in a row, and what only looks like one."""
    cells, title = [cell.strip() for cell in row if cell.strip()], Title({}, [], [], [])
    at = 0
    while at < len(cells):
        if listing := _LIST.match(cells[at]):
            # The commas of a list may have parted it into cells.
            more = list(takewhile(lambda cell: ":" not in cell, cells[at + 1 :]))
            title.lists.append((listing[1].lower(), ",".join([listing[2], *more])))
            at += 1 + len(more)
            continue
        head, text, used = _setting_at(cells[at:], above_header)
        if price_of_chips(cells[at]):
            head = text = ""
        key = key_of(head) or key_of(head.rpartition(" ")[2])
        following = cells[at + used : at + used + 1]
        if key in RULE_COLUMNS and text.isdigit() and following and following[0][0].isdigit():
            # An unquoted decimal comma has split the cell.
            text, used = f"{text},{following[0]}", used + 1
        if key and text and _takes(key, text):
            title.settings[key] = text
        elif head and (miss := _near_miss(head, text, key)):
            title.near_misses.append(miss)
        else:
            title.rest.append(cells[at])
            used = 1
        at += used
    # Without a colon it takes more than an amount to look like a setting.
    head, _, text = " ".join(title.rest).rpartition(" ")
    may_be_one = above_header and head and not price_of_chips(f"{head} {text}")
    if may_be_one and (miss := _near_miss(head, text)) and miss.readings:
        return title._replace(near_misses=[*title.near_misses, miss], rest=[])
    return title


def _setting_at(cells: list[str], above_header: bool) -> tuple[str, str, int]:
    """The key and the value that the first cells may be, and how many cells they take."""
    first, second = cells[0], cells[1] if len(cells) > 1 else ""
    if match := _ASSIGNMENT.search(first[-200:]):
        return (match[1], match[2], 1) if match[2] or not second else (match[1], second, 2)
    key = key_of(first)
    if key_of(first.partition(" ")[0]) in NAMING_KEYS and not (above_header and key and second):
        # Without a colon, `Banker, Ann` may as well be two players, and `Banker away` a note.
        return "", "", 1
    if second and key and (len(cells) == 2 or is_setting_value(key, second)):
        return first, second, 2
    head, _, text = first.rpartition(" ")
    return (head, text, 1) if is_setting_value(key_of(head), text) else ("", "", 1)


def _takes(key: str, text: str) -> bool:
    """Whether it is a setting. An amount is read later, when its decimal mark is known."""
    if key in PLACE_KEYS and key != "game":
        return key != "date" or is_date(text)
    return is_setting_value(key, text) or (looks_like_amount(text) and is_setting_value(key, "1"))


def _near_miss(head: str, text: str, key: str | None = None) -> NearMiss | None:
    """`key` is the one that the head spells, if any."""
    is_bad_value = key in RULE_COLUMNS and bool(text)
    meant = key if is_bad_value else vocabulary.misspelt_key(head)
    if keyword(head) == "rake" and "%" in text and not is_bad_value:
        meant = "rake_percent"
    if meant in (*RULE_COLUMNS, "game"):
        fix = f"did you mean '{meant}'?"
        readings = readings_of(meant, text)
        if is_bad_value or key_of(head):
            fix = f"did you mean '{readings[0].text}'?" if readings else "check its value"
        return NearMiss(f"{head}: {text}", readings, fix, is_bad_value)
    if not looks_like_amount(text):
        return None
    is_price = re.search(r"[^\d\s]", text) and text[0] not in "+-−(" and keyword(head) != "rake"
    is_small = parse_amount(text, places=12).value <= _HIGHEST_STAKE * 10**12
    if not our_name(head) and (_SAYS_STAKE.search(head) or (is_price and is_small)):
        fix = f"if it is the stake, write it as '{STAKES[0]}: {text}'"
        return NearMiss(f"{head}: {text}", readings_of(STAKES[0], text), fix)
    return NearMiss(f"{head}: {text}", [], "if it is one, pass it with --set")


def readings_of(key: str | None, text: str) -> list[Setting]:
    """What a key may be meant to be set to. One game's stake may be meant for another's."""
    if not key or key not in (*RULE_COLUMNS, "game"):
        return []
    if not is_setting_value(key, text):
        games = [name for game in registry.GAMES for name in (game.name, *game.spellings)]
        words = games if key == "game" else BUILT_IN if key == "rules" else KEYS[key].words
        text = (key == "game" and game_in(text)) or closest(text, words) or ""
    names = STAKES if key in STAKES else [key]
    return [Setting(name, text) for name in names if text and is_setting_value(name, text)]


def game_in(text: str) -> str | None:
    """The game that some words in a text spell. Open Face Chinese is not Chinese."""
    words = re.findall(r"[^\W\d_]+", text[:200])
    for count in range(_WORDS_IN_A_GAME, 0, -1):
        for at in range(len(words) - count + 1):
            if game := registry.game_spelled("".join(words[at : at + count])):
                return game
    return None
