"""The kinds of line that have a colon. `grammar.py` says in which order they are tried."""

import re
from typing import NamedTuple

from scorepad.cells.backup_entries import LEFT_OUT_KEY, MERGE, is_merge
from scorepad.cells.entries import unquote
from scorepad.cells.rake import split_rake
from scorepad.games.rule_sets import not_scored
from scorepad.parsers.deals import vocabulary
from scorepad.parsers.deals.vocabulary import DEAL_KEYS, PLACE_KEYS, TEXT_KEYS, is_hand
from scorepad.parsers.notebook import casual, loose_lines
from scorepad.parsers.notebook.deals import Line
from scorepad.parsers.notebook.lines import REMARKS
from scorepad.parsers.notebook.notebook import Notebook
from scorepad.parsers.notebook.players import PlayerList
from scorepad.parsers.notebook.settings import no_such_setting
from scorepad.schemas.errors import InvalidValue, quoted
from scorepad.schemas.names import keyword

_PLAINLY_A_HAND = re.compile(
    r"[ /2-9TJQKAhdcs]{13,}|[ ?2-9TJQKAhdcs]*(?:,? (?:folded|in \d+|stack \d+))+"
)


class _Sides(NamedTuple):
    """What stands before a line's colon and after it."""

    head: str
    text: str
    is_a_player: bool
    """The head is a name that is known, or is in quotes."""


def _sides(book: Notebook, line: str) -> _Sides:
    """A name may hold a colon, so a hand may stand after the last one."""
    head, _, text = line.partition(":")
    text = casual.without_cheer(text)
    longer, _, rest = casual.without_cheer(line).rpartition(":")
    if ":" in longer and is_hand(rest) and (not is_hand(text) or "/" in rest):
        head, text = longer, rest
    name = unquote(head)
    return _Sides(head, text, name != head.strip() or book.cast.is_known(name))


def _is_a_hand(book: Notebook, sides: _Sides) -> bool:
    """Nothing at all is a hand too, after a known name or within a deal."""
    is_within_a_deal = not (book.deals.after_blank or book.in_chat)
    return is_hand(sides.text, or_empty=sides.is_a_player or is_within_a_deal)


def is_plainly_a_hand(book: Notebook, line: str) -> bool:
    """Nearly every line is such a one, and needs no closer look."""
    head, _, text = line.partition(":")
    return head in book.names and bool(_PLAINLY_A_HAND.fullmatch(text))


def known_players_hand(book: Notebook, line: str, number: int) -> bool:
    """A hand after a name that has had one."""
    if not is_plainly_a_hand(book, line):
        return False
    head, _, text = line.partition(":")
    book.add_hand(book.names[head], text, number)
    return True


def of_a_backup(book: Notebook, line: str, number: int) -> bool:
    """What a backup carries: two names of one player, or what an import left out."""
    head, _, text = line.partition(":")
    if keyword(head) == MERGE and is_merge(text):
        book.reading.note_merges(book.file, text, number)
    elif keyword(head) == LEFT_OUT_KEY and text.lstrip().startswith("{"):
        book.reading.note_left_out(book.file, text, number)
    else:
        return False
    book.notes.mark(number, "setting", line)
    book.understood = True
    return True


def key_and_value(book: Notebook, line: str, number: int) -> bool:
    """What stands before a hand is a player, unless it is a key that could take that text."""
    head, _, text = line.partition(":")
    key, value = vocabulary.key_of(head), text.strip()
    if not key:
        return False
    may_be_a_player = key not in TEXT_KEYS and not vocabulary.takes_as_value(key, value)
    if may_be_a_player and _is_a_hand(book, _sides(book, line)._replace(text=value)):
        return False
    is_in_a_players_place = key in PLACE_KEYS and not book.deals.after_blank
    if is_in_a_players_place and vocabulary.is_surely_a_hand(value) and value[0] != '"':
        fix = f'put a name that is also a key in quotes: "{head.strip()}"'
        raise InvalidValue(f"{quoted(head)} is a key, but is followed by a hand", fix)
    book.add_key(key, head, value, number)
    return True


def hand(book: Notebook, line: str, number: int) -> bool:
    """A player and their hand."""
    if not _is_a_hand(book, sides := _sides(book, line)):
        return False
    _add_hand(book, sides, line, number)
    return True


def bad_hand(book: Notebook, line: str, number: int) -> bool:
    """What is nothing else is a player's line, whose game will say what is wrong with it."""
    sides = _sides(book, line)
    if not sides.is_a_player and not split_rake(line := casual.without_cheer(line))[0]:
        fix = "write deal_rake for the whole deal's, or ', rake 3' after a player's hand"
        raise InvalidValue(f"{quoted(line)} does not say whose rake it is", fix)
    _add_hand(book, sides, line, number)
    return True


def _add_hand(book: Notebook, sides: _Sides, line: str, number: int) -> None:
    name, is_a_key = unquote(sides.head), vocabulary.key_of(line.partition(":")[0])
    if not is_a_key:
        book.names[sides.head] = name
    is_in_doubt = is_a_key and not sides.is_a_player and _may_be_a_setting(name, sides.text)
    book.add_hand(name, sides.text, number, Line(line, number) if is_in_doubt else None)


def _may_be_a_setting(key: str, text: str) -> bool:
    """As `specials: dragon` and `equal rows: fouls` may, and `Chip: foul` may not."""
    is_like_a_name = key.isalpha() and not is_hand(key)
    if casual.has_cards(text):
        return False
    return vocabulary.may_be_a_name(text) or not (is_like_a_name or casual.has_amount(text))


def game_not_scored(book: Notebook, line: str, number: int) -> bool:
    """A game or a rule that we know of, and do not score."""
    head, text, is_a_player = _sides(book, line)
    if is_a_player or not (bad := not_scored(head) or not_scored(f"{head} {text}")):
        return False
    book.refuse_setting(head, bad, number)
    return True


def answer(book: Notebook, line: str, number: int) -> bool:
    """An `allow:` line. Other words may be a player's of that name, or a chat's talk."""
    head, text, is_a_player = _sides(book, line)
    if keyword(head) != "allow":
        return False
    try:
        book.reading.allow(text)
    except InvalidValue as bad:
        if is_a_player or (book.in_chat and " " in text.strip() and "-" not in text):
            return False
        book.notes.error(number, bad.cause, bad.fix)
    else:
        book.notes.mark(number, "setting", f"allow: {text.strip()}")
    book.understood = True
    return True


def player_list(book: Notebook, line: str, number: int) -> bool:
    """A `players:` line."""
    head, text, _ = _sides(book, line)
    if keyword(head) != "players":
        return False
    if (players := PlayerList.read(text := text.strip())) is None:
        cause = f"{quoted(text)} is no list of names and was passed over"
        book.notes.warn(number, cause, "write it as in 'players: Ann, Bob, Cy'")
    else:
        book.settings.set_players(players)
        book.cast.listed.update(players.by_key.values())
        book.notes.mark(number, "setting", f"players: {text}")
    return True


def remark(book: Notebook, line: str, number: int) -> bool:
    """A key that people add, and that cannot bear on the money."""
    head, _, is_a_player = _sides(book, line)
    if is_a_player or keyword(head) not in REMARKS:
        return False
    cause = f"{quoted(head)} is no setting and was passed over"
    book.pass_over(casual.without_cheer(line), number, cause)
    return True


def unknown_switch(book: Notebook, line: str, number: int) -> bool:
    """Something is turned on or off, and it is near to none of our keys."""
    head, text, is_a_player = _sides(book, line)
    if is_a_player or book.in_chat or keyword(text) not in ("on", "off"):
        return False
    if vocabulary.misspelt_key(head):
        return False
    book.notes.mark(number, "note", "it is no setting")
    cause = f"there is no setting {quoted(head)}, so {quoted(line)} was passed over"
    fix = "'scorepad rules --keys' lists the settings, and a note starts with #"
    book.notes.doubt(number, cause, fix, "misspelt-setting")
    return True


def note(book: Notebook, line: str, number: int) -> bool:
    """Words that can move no money, unless they follow a near key or stand where a hand is due."""
    head, text, is_a_player = _sides(book, line)
    if is_a_player and book.cast.stands_for_a_hand(unquote(head), text):
        return False
    if not is_a_player and vocabulary.misspelt_key(head):
        return False
    return loose_lines.took_as_note(book, casual.without_cheer(line), text, number)


def unknown_key(book: Notebook, line: str, number: int) -> bool:
    """A key with a slip in it, or any other word that stands where no player does."""
    head, _, is_a_player = _sides(book, line)
    if is_a_player:
        return False
    meant = vocabulary.misspelt_key(head)
    if meant in DEAL_KEYS:
        fix = f"did you mean '{re.sub('_|(?=[1-5])', ' ', str(meant))}'?"
        raise InvalidValue(f"there is no key {quoted(head)}", fix)
    if meant == "paid":
        book.notes.error(number, f"there is no key {quoted(head)}", "did you mean 'paid'?")
    elif meant or book.deals.after_blank or not book.deals.open:
        book.refuse_setting(meant or "unknown", no_such_setting(head, meant), number)
    else:
        return False
    return True
