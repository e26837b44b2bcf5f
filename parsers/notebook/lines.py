"""What one line of a notebook is, as a thumb writes it: with a remark, or without its colon."""

import re
from collections.abc import Callable, Iterable, Iterator
from difflib import get_close_matches
from functools import lru_cache
from itertools import islice, product
from typing import NamedTuple

from scorepad.cells.cards import ONLY_CARDS
from scorepad.cells.entries import AMOUNT, LONGEST_ENTRY, unquote
from scorepad.games import registry
from scorepad.games.registry import HAND_WORDS
from scorepad.parsers.deals import vocabulary
from scorepad.parsers.deals.vocabulary import DEAL_KEYS, is_hand, is_setting_value, key_of
from scorepad.schemas.cards import HAND_SIZE

IsKnown = Callable[[str], bool]
"""Says whether a name is that of a player who has been met or listed."""

REMARKS = ("note", "notes", "comment", "venue", "location", "place", "host", "time")
"""Keys that people add and that cannot bear on the money."""
_RANK = "(?:10|[2-9tjqkaткдв])"
_STREET = r"[0-4](?!\w)"
_CARDS = re.compile(
    r"(?<!\w)(?:(?=\w*\d)(?:10|[2-9tjqka]){3,5}[hdcs]?|(?:(?:10|[2-9])[hdcs])+)(?!\w)"
    rf"|(?<!\w)[tjqka]{{3,5}}[hdcs]?(?!\w)|{_RANK}[♠-♧❤]|(?<!\w)[tjqka][hdcs] ?[tjqka][hdcs](?!\w)"
    rf"|(?<!\w){_RANK}[hdcs](?={_STREET})",
    re.I,
)
_DEAL = re.compile(r"(?:deal|hand(?=\s*#?\s*\d+:?$))(?![^\W\d])\s*:?\s*(?:#|№|no\.)?\s*(.*)", re.I)
_REBUY = re.compile(
    r"\b(re-?(buy(s|ing)?|bought|loads?)|(buys?|bought)[ -]?(back )?ins?|top(s|ped)?[ -]up"
    r"|add(s|ed)?[ -]?on)\b",
    re.I,
)
_COMING_OR_GOING = {
    "leave", "leaves", "leaving", "left", "out", "away", "home", "gone", "break", "late", "skip",
    "skips", "join", "joins", "arrive", "arrives", "back",
}  # fmt: skip
_WORDS_OF_HANDS = sorted({*re.findall(r"[a-z]{3,}", re.sub(r"\\\w", " ", HAND_WORDS.pattern))})
_MOST_MEANINGS = 8
_LONGEST_DECLARATION = 60
_LONGEST_NAME = 5
"""In words, where no colon shows its end."""


class Line(NamedTuple):
    """A line's text and its number. In a chat it also has what its message's stamp says."""

    text: str
    number: int
    message: int = 0
    """The number of its message's first line."""
    sender: str = ""
    night: str = ""
    """The date on which its night began, as the stamps spell it."""
    minute: int = 0
    """When its message was sent, in minutes after midnight."""
    is_notice: bool = False
    """WhatsApp wrote it, and no person."""
    after_pause: bool = False
    """A pause parts two deals as a blank line does."""
    goes_on: bool = False
    """It is a later line of its message."""


def numbered(texts: Iterable[str]) -> Iterator[Line]:
    return (Line(tidied(text), number) for number, text in enumerate(texts, 1))


def tidied(raw: str) -> str:
    """A line without the blanks and the unseen marks round it."""
    line = raw.strip()
    if line.isascii():
        return line
    return line.replace("：", ":").strip("\ufeff\u200b\u200e\u200f \u00a0")


def deal_label(line: str, in_chat: bool = False) -> str | None:
    """The label on a line that begins a deal; empty for a bare `deal`.

    In a chat, "deal me in" and "deal 3 was brutal" begin no deal.
    """
    match = _DEAL.fullmatch(line)
    if not match or re.match(r"rake\s*:\s*\W?\d|time\s*:\s*\d", match[1], re.I):
        return None
    if ":" in line and is_hand(line.rpartition(":")[2], or_empty=False):
        return None
    label = match[1].rstrip(":. ") if match[1][:-1].isdigit() else match[1].rstrip(": ")
    is_talk = in_chat and label and not re.match(r"(?!\d+ was\b)\S*\d", label)
    return None if is_talk else label


def deal_number(line: str) -> str | None:
    """The number on a line such as `#2` or `2.`, which may begin a deal."""
    found = re.fullmatch(r"(?:# ?([0-9]{1,4})[.:]?|([0-9]{1,4}) ?[.)])(?:\s+#.*)?", line)
    return (found[1] or found[2]) if found else None


def around_the_colon(line: str) -> tuple[str, str]:
    """Its two sides. A name may hold a colon, so a hand may stand after the last one."""
    head, _, text = line.partition(":")
    text = without_cheer(text)
    longer, _, rest = without_cheer(line).rpartition(":")
    if ":" in longer and is_hand(rest) and (not is_hand(text) or "/" in rest):
        return longer, rest
    return head, text


def without_remark(line: str, is_known: IsKnown) -> str:
    """The line up to a `#` that begins a remark.

    A deal's label and the name of a session or a table run to the end of their line, and a `#` may
    be part of a player's name.
    """
    head, colon, text = line.partition(":")
    key = key_of(head) if colon else None
    if key in ("session", "table") or deal_label(line) is not None:
        return line
    for mark in re.finditer(r"\s#", line[: 4 * LONGEST_ENTRY]):
        before, after = line[: mark.start()].rstrip(), line[mark.end() :]
        if before.count('"') % 2:
            continue
        if key in ("result", "paid"):
            ends_here = bool(re.search(rf"{AMOUNT}\.?$", before[-40:])) and not after[:1].isdigit()
        elif colon and len(head) < mark.start():
            ends_here = not (key and is_known(f"{before.split()[-1]} #{after.partition(' ')[0]}"))
        else:
            ends_here = has_cards(before) or not (colon and (is_hand(text) or is_known(head)))
        if ends_here:
            return before
    return line


def without_cheer(text: str) -> str:
    """The text without the exclamation marks and the emoji at its end."""
    return re.sub("[! \U0001f300-\U0001faff]{1,40}$", "", text) or text


def _card_words(text: str) -> list[str]:
    """A word such as Katja is a name, though its letters are ranks."""
    words = (match[0] for match in _CARDS.finditer(text[:LONGEST_ENTRY]))
    return [word for word in words if not re.fullmatch("[TJQKA][tjqka]{2,}[hdcs]?", word)]


def has_cards(text: str) -> bool:
    """Whether cards seem to be among these words. A number alone is more likely an amount."""
    words = _card_words(text)
    return len(words) > 1 or any(not word.isdigit() for word in words)


def has_most_of_a_hand(text: str) -> bool:
    """Chatter often names a few cards, and seldom this many."""
    return len("".join(_card_words(text))) >= 8


def has_a_whole_hand(text: str) -> bool:
    return len("".join(_card_words(text))) >= HAND_SIZE - 1


def without_clock(text: str) -> str:
    return re.sub(r"\b\d{1,2}(:\d\d ?([ap]m)?| ?[ap]m)\b", "", text, flags=re.I)


def has_amount(text: str) -> bool:
    """A time of day is none."""
    return bool(re.search(r"\d", without_clock(text)))


def may_be_a_stake(line: str) -> bool:
    """Whether a line with an amount may be a player's with a slip in it, as `Cy inn 5` is."""
    is_short = re.fullmatch(rf"\S+,? (\S+ )?{AMOUNT}\.?", line[:LONGEST_ENTRY], re.I)
    return bool(is_short or HAND_WORDS.search(line)) or not re.search(r"[^\W\d]{2}.* ", line)


def is_a_sentence(line: str) -> bool:
    """Whether a few cards in it are only mentioned, as in `Ann had AAAKK last week`."""
    words = re.findall(r"\b[^\W\d_]{3,}\b", _CARDS.sub("", line[:LONGEST_ENTRY]))
    return len(words) > 2 and not has_most_of_a_hand(line)


def is_banter(text: str, has_stakes: bool) -> bool:
    """A question such as `foul?`, or laughter such as `kkkkkkkkkkkk`, which is spelt like cards.

    In a chat with no play for stakes, "in 10" says when someone will come.
    """
    if not has_stakes and _is_only_a_stake(text):
        return True
    if text.endswith("?") and "??" not in text:
        return not has_most_of_a_hand(text) and not (":" in text and has_amount(text))
    return bool(re.fullmatch(r"(\w\w?)\1{5,}\w?", text[:LONGEST_ENTRY]))


def _is_only_a_stake(line: str) -> bool:
    """As `in 10` and `Ann all in` are, and `folded in 10` is not."""
    found = re.fullmatch(r"((?:[^\W\d]+ ){1,2}?)??(all[ -]?)?in( for)?( \d+)?\W*", line, re.I)
    return bool(found and not (found[1] and (is_hand(found[1]) or HAND_WORDS.search(found[1]))))


def shows_stakes(line: str) -> bool:
    """Stakes alone cannot be scored, so a deal that has them also has some line such as this."""
    head, _, text = line.partition(":")
    if (key := key_of(head)) == "game" and (game := registry.game_spelled(text)):
        return registry.BY_NAME[game].has_pots
    if key in DEAL_KEYS:
        return key != "result"
    line = without_cheer(line)
    hands = [line, text, *(rest for _, rest in _cuts(line))] if HAND_WORDS.search(line) else []
    hand = next((each for each in hands if is_hand(each, or_empty=False)), "")
    return bool(registry.split_player_line(hand).keys() - {"cards"}) and not _is_only_a_stake(line)


def is_rebuy(line: str) -> bool:
    rest, found = _REBUY.subn("", line)
    return bool(found) and not has_cards(rest) and not HAND_WORDS.search(rest)


def is_coming_or_going(text: str) -> bool:
    """Whether these words, as in `sits out`, say why a player has no hand."""
    return not _COMING_OR_GOING.isdisjoint(re.findall(r"\w+", text.lower()))


def _cuts(line: str) -> Iterator[tuple[str, str]]:
    """Each way to part a line into a name and the rest, shortest name first."""
    for gap in islice(re.finditer(r"\s*[,=–-]?\s+", line[:LONGEST_ENTRY]), _LONGEST_NAME):
        yield unquote(line[: gap.start()]), line[gap.end() :]


def first_words(line: str) -> Iterator[str]:
    """Each beginning of a line that could be a name."""
    return (name for name, _ in _cuts(line))


def is_name_then_cards(line: str, is_known: IsKnown) -> bool:
    """Unlike a remark that has cards in it, such as `Cy had AAAKK last week`."""
    hands = (rest for name, rest in _cuts(line) if is_known(name) or " " not in name)
    return any(_CARDS.match(rest) and has_most_of_a_hand(rest) for rest in hands)


def name_and_hand(line: str, is_known: IsKnown) -> tuple[str, str]:
    """A player's line that has no colon, or blanks. A known name wins, and then 13 cards.

    >>> name_and_hand("Player 2 jj5 88864 aq973d", lambda name: False)
    ('Player 2', 'jj5 88864 aq973d')
    """
    ways = [(name, rest) for name, rest in _cuts(line) if is_hand(rest, or_empty=False)]
    if known := [way for way in ways if is_known(way[0])]:
        return known[-1]
    ways = [way for way in ways if _may_be_new_player(*way)]
    card = rf"{_RANK}(?:[hdcs♠-♧]{_STREET})?"
    whole = [way for way in ways if len(re.findall(card, way[1], re.I)) == HAND_SIZE]
    # In `Mary Lou K92 / ...`, Lou is no slip in the hand.
    plain = [way for way in whole if way[0].istitle() and ONLY_CARDS.fullmatch(way[1])]
    return next(iter(plain or whole or ways), ("", ""))


def _may_be_new_player(name: str, hand: str) -> bool:
    """Several words before "foul" or "in 5" are more likely a sentence than a name."""
    is_cards = re.fullmatch(rf"{_RANK}[hdcs]|\?\?", name, re.I) or (
        has_cards(name) and re.search(r"[\d ]", name)
    )
    if is_cards or name.isdigit() or key_of(name) in vocabulary.TEXT_KEYS:
        return False
    return has_cards(hand) or (" " not in name and not HAND_WORDS.sub("", hand).strip(" ,.?"))


def is_nearly_a_declaration(line: str, is_known: IsKnown, in_chat: bool) -> bool:
    """Whether a name is followed by a declaration with a slip in it, as in `Cy fowl`.

    Outside a chat, any one word will do for the name. After a known name or a colon, the
    declaration may also have a wrong first letter, or a word too many, as in `Cy fouled again`.
    """
    for name, rest in _cuts(line.replace(":", " ")):
        words = re.findall(r"[^\W_]+", rest.casefold())
        is_short = 0 < len(words) <= 3 and len(rest) <= _LONGEST_DECLARATION
        if not is_short or not (is_known(name) or (not in_chat and " " not in name)):
            continue
        is_a_players = not in_chat and (is_known(name) or ":" in line)
        if is_a_players and HAND_WORDS.search(rest):
            return True
        # Where several words must all fit, each may be further off.
        likeness = 0.6 if words[1:] else 0.75
        for mended in product(*(_words_meant(word, likeness, is_a_players) for word in words)):
            if not HAND_WORDS.sub("", " ".join(mended)).strip():
                return True
    return False


@lru_cache(maxsize=1 << 14)
def _words_meant(word: str, likeness: float, any_initial: bool) -> list[str]:
    """The word itself, the words of a hand that it may misspell, and two that ran together."""
    alike = [each for each in _WORDS_OF_HANDS if any_initial or each[0] == word[0]]
    found = [word, *get_close_matches(word, alike, cutoff=likeness)]
    for first in _WORDS_OF_HANDS:
        if word.startswith(first) and len(rest := word.removeprefix(first)) > 3:
            found += [f"{first} {second}" for second in _words_meant(rest, likeness, False)]
    return found[:_MOST_MEANINGS]


def is_plainly_a_value(key: str | None, text: str, is_known: IsKnown) -> bool:
    """Whether a key could be set to this. For one that takes a name, "leaves" will not do."""
    if key in registry.NAMING_KEYS:
        return is_known(text) or (text.istitle() and text.isalpha())
    return is_setting_value(key, text)


def nearly_a_key(line: str, is_known: IsKnown) -> str | None:
    """The key that a short line with no colon seems to begin with, as `bonus on` does."""
    for head, rest in _cuts(line):
        exact = key_of(head)
        if exact in DEAL_KEYS and (
            " " not in rest or has_amount(rest) or is_known(rest.split()[0])
        ):
            return exact
        if " " in rest or not (exact or len(head) > 4):
            continue
        key = exact or vocabulary.misspelt_key(head)
        is_a_players = is_known(head) or is_coming_or_going(rest) or is_hand(rest)
        may_take_it = exact and exact not in vocabulary.PLACE_KEYS and not is_a_players
        if may_take_it or is_plainly_a_value(key, rest, is_known):
            return key
    return None


def worded_payment(line: str, sender: str) -> str | None:
    """`Bob paid Ann 3` or `Bob paid 3 to Ann`, as it would stand after `paid:`."""
    found = re.fullmatch(r"(?:(.+?)\s+)?paid\s+(?:to\s+)?(.*\d.*)", line[:LONGEST_ENTRY], re.I)
    if not found:
        return None
    payer, rest = found[1] or "", found[2]
    if sender and payer.casefold() in ("", "i"):
        payer = sender
    if turned := re.fullmatch(rf"({AMOUNT})\s+to\s+(.+?)\.?", rest, re.I):
        rest = f"{turned[2]} {turned[1]}"
    return f"{payer} to {rest}" if payer else None
