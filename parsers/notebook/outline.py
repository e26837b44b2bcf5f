"""A line of talk as a row of letters, one for each word that matters, for patterns to match.

| letter | stands for                                       |
|--------|--------------------------------------------------|
| P I Y  | a player's name, "I" or "me", and "you"          |
| N M S  | a plain number, money, and an amount with a sign |
| V G    | a verb for paying, and one for giving anything   |
| F      | a declaration, such as a foul                    |
| O      | "out", as in cashing out                         |
| R      | a word that may follow an amount, such as "for"  |
| X      | a word or a question mark that makes it no fact  |
| w      | any other word                                   |
"""

import re
from collections.abc import Mapping
from contextlib import suppress
from typing import NamedTuple

from scorepad.cells.entries import LONGEST_ENTRY
from scorepad.games.registry import HAND_WORDS
from scorepad.parsers.notebook.casual import NUMBER_WORDS, without_clock
from scorepad.schemas.errors import InvalidValue, closest
from scorepad.schemas.money import CURRENCY_WORDS, MINUS_SIGNS, parse_amount
from scorepad.schemas.names import player_key

_TOKEN = re.compile(
    r"(?P<other>\bat \d+\b|\d+(?:[-/]\d+)+|\d+\.\d+\.\d+|https?:\S+)"
    rf"|(?P<sign>(?:\b(?:up|down|won|wins|lost|loses|plus|minus) |[{MINUS_SIGNS}+] ?))?"
    r"(?P<before>[$€£¥₽₱₹₴] ?)?(?P<number>\d+(?:[.,]\d+)?)"
    rf"(?P<after> ?(?:[$€£¥₽₱₹₴]|(?:{CURRENCY_WORDS}|bucks|quid|dollars?|pounds?|points?)(?!\w)))?"
    r"(?![^\W\d])|[^\W_]+(?:['’][^\W_]+)?|\?|->|→",
    re.I,
)
_LOSS = re.compile(rf"down|los|minus|[{MINUS_SIGNS}]", re.I)
_WORDS = {
    "I": "i me i've i'm",
    "Y": "you u",
    "N": " ".join(NUMBER_WORDS),
    "M": "fiver tenner",
    "V": "paid payed repaid settled settles squared venmoed venmo'd paypaled paypalled zelled",
    "G": "gave gives sent sends handed transferred wired lent owes owe got received -> →",
    "O": "out cashout",
    "R": "and for as so tonight today earlier thanks",
    "X": "? will i'll pay should would can could if not no never nearly almost last yesterday "
    "always he she they we who someone",
    "": "a the to from with up back in full cash via by on all everything already now just "
    "has have",
}
_LETTERS = {word: letter for letter, words in _WORDS.items() for word in words.split()}
_LONGEST_NAME = 3


class Outline(NamedTuple):
    """The letters of a line, with what the names and amounts among them stand for."""

    letters: str
    players: list[str]
    """For each P and each I, the key of the player's name."""
    amounts: list[int]
    """For each amount in figures, in hundredths."""


def outline_of(text: str, names: Mapping[str, str], sender: str) -> Outline:
    """`names` has the key of a player's name for each key under which they may be mentioned."""
    tokens = list(_TOKEN.finditer(without_clock(text[:LONGEST_ENTRY])))
    words = [token[0].casefold().replace("’", "'") for token in tokens]
    letters, players, amounts, at = "", list[str](), list[int](), 0
    while at < len(words):
        phrases = [" ".join(words[at : at + size]) for size in range(_LONGEST_NAME, 0, -1)]
        name = next((each for each in phrases if player_key(each) in names), "")
        if name and (name not in _LETTERS or tokens[at][0].istitle()):
            letter, taken = "P", name
            players.append(names[player_key(name)])
        elif declared := next(filter(_is_a_declaration, phrases), ""):
            letter, taken = "F", declared
        elif tokens[at]["number"]:
            letter, taken = _amount(tokens[at], amounts), ""
        else:
            letter, taken = _letter(words[at], bool(sender)), ""
            if (
                letter == "w"
                and letters.endswith("V")
                and (near := closest(words[at], names, 0.65))
            ):
                letter = "P"
                players.append(names[near])
            players += [player_key(sender)] if letter == "I" else []
        letters, at = letters + letter, at + taken.count(" ") + 1
    return Outline(letters, players, amounts)


def _is_a_declaration(words: str) -> bool:
    return bool(HAND_WORDS.fullmatch(words)) and not re.search(r"\bin\b|\d$|won|wins", words)


def _letter(word: str, in_chat: bool) -> str:
    """In a chat, "Bob pays Ann 3" is what `settle` printed, and is still to be done."""
    if word == "pays":
        return "X" if in_chat else "V"
    return "X" if word.endswith("n't") else _LETTERS.get(word, "w")


def _amount(token: re.Match[str], amounts: list[int]) -> str:
    with suppress(InvalidValue):
        value = parse_amount(token["number"]).value
        amounts.append(-value if _LOSS.match(token["sign"] or "") else value)
        return "S" if token["sign"] else "M" if token["before"] or token["after"] else "N"
    return "w"
