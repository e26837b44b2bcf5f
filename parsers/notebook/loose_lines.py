"""The kinds of line that have no colon. `grammar.py` says in which order they are tried."""

import re

from scorepad.games import registry
from scorepad.parsers.deals import vocabulary
from scorepad.parsers.deals.vocabulary import DEAL_KEYS, is_hand
from scorepad.parsers.notebook import casual
from scorepad.parsers.notebook.deals import Line
from scorepad.parsers.notebook.notebook import Notebook
from scorepad.parsers.notebook.settings import no_such_setting
from scorepad.schemas.errors import InvalidValue, quoted


def _first_word_and_rest(line: str) -> tuple[str, str]:
    first, _, rest = re.sub(r"\s*=\s*|\s+", " ", line).partition(" ")
    return first, rest


def senders_hand(book: Notebook, line: str, number: int) -> bool:
    """In a chat, a hand alone is its sender's. In `folded, in 3` the first word is no name."""
    if not book.message.sender or not is_hand(line):
        return False
    if way := casual.name_and_hand(line, book.cast.is_known):
        name, rest = way
        is_a_part = is_hand(f"{name},") and not casual.has_cards(rest)
        if name and (not is_a_part or book.cast.is_known(name)):
            return False
    book.add_hand(book.message.sender, line, number)
    return True


def divider(book: Notebook, line: str, number: int) -> bool:
    """A line of marks parts two deals as a blank line does."""
    if re.search(r"\w", line):
        return False
    book.deals.after_blank |= not book.in_chat
    book.notes.mark(number, "note", "it only parts the deals")
    return True


def key_and_value(book: Notebook, line: str, number: int) -> bool:
    """A setting or `paid` that lacks its colon is never guessed at."""
    first, rest = _first_word_and_rest(line)
    if not (key := vocabulary.key_of(first)):
        return False
    cause, fix = f"{quoted(line)} has no colon", f"write '{key}: {rest}'"
    if casual.is_plainly_a_value(key, rest, book.cast.is_known):
        book.refuse_setting(key, InvalidValue(cause, fix), number)
    elif key == "paid" and not book.in_chat:
        book.notes.error(number, cause, fix)
    elif key not in vocabulary.TEXT_KEYS and _may_be_a_bad_value(book, first, rest):
        book.notes.mark(number, "note", cause)
        book.notes.doubt(number, cause, f"{fix}, or start a note with #", "misspelt-setting")
    else:
        return False
    return True


def _may_be_a_bad_value(book: Notebook, first: str, rest: str) -> bool:
    """One word after a key, as in `bonuses of`. In `Chip leaves` the key may be a player."""
    if " " in rest or is_hand(rest, or_empty=False) or book.cast.is_known(first):
        return False
    return casual.has_amount(rest) or not (book.in_chat or casual.is_coming_or_going(rest))


def payment(book: Notebook, line: str, number: int) -> bool:
    """A payment in words."""
    if not (text := casual.worded_payment(line, book.message.sender)):
        return False
    book.payments.add(text, number, book.deals.last_line, book.unread(line, number))
    return True


def misspelt_deal(book: Notebook, line: str, number: int) -> bool:
    """It begins a deal, so that its error spoils that one and not the one above."""
    start = casual.misspelt_deal(line)
    if not start or book.cast.is_known(start[0]):
        return False
    book.begin_deal(start[1], number)
    raise InvalidValue(f"{quoted(start[0])} is unknown", "did you mean 'deal'?")


def hand(book: Notebook, line: str, number: int) -> bool:
    """A player and their hand. It is in doubt if it may as well be a sentence."""
    if casual.is_rebuy(line) or not (way := casual.name_and_hand(line, book.cast.is_known)):
        return False
    name, text = way
    is_new = not book.cast.is_known(name)
    is_in_a_list = book.message.goes_on and not book.deals.after_blank
    if is_new and book.in_chat and not (is_in_a_list or casual.has_most_of_a_hand(text)):
        return False
    is_plain = book.cast.is_beyond_doubt(name) or _is_plainly_a_players(book, name, text)
    book.add_hand(name, text, number, None if is_plain else Line(line, number))
    if book.deals.open and not book.in_chat and is_plain:
        book.cast.bear_out(book.deals.open.seats[:-1])
    return True


def _is_plainly_a_players(book: Notebook, name: str, text: str) -> bool:
    """Unlike "Nice foul", "Ann had" before cards, or a word before a sender's own hand."""
    if not casual.has_cards(text) or any(map(book.cast.is_known, casual.first_words(name))):
        return False
    if not book.in_chat or book.message.goes_on:
        return True
    posted = book.deals.open.posted if book.deals.open else None
    is_a_scribe = posted is not None and posted.sender == book.message.sender
    return is_a_scribe and book.deals.awaits(name) and not name.islower()


def stray(book: Notebook, line: str, number: int) -> bool:
    """Any other line is a note, or spoils the open deal if it may be part of it."""
    key, rest = casual.nearly_a_key(line, book.cast.is_known), _first_word_and_rest(line)[1]
    if book.in_chat and key not in DEAL_KEYS and not casual.has_amount(rest):
        key = key if casual.is_plainly_a_value(key, rest, book.cast.is_known) else None
    if not key and took_as_note(book, line, line, number):
        return True
    if key in registry.KEYS and not book.in_chat and vocabulary.is_setting_value(key, rest):
        book.refuse_setting(key, no_such_setting(line.split()[0], key), number)
        return True
    is_inside = not book.deals.after_blank or is_hand(rest, or_empty=False) or key in DEAL_KEYS
    if not (book.deals.open and is_inside) and not book.cast.is_a_failed_hand(line):
        book.pass_over(line, number)
        return True
    if key:
        raise InvalidValue(f"{quoted(line)} has no colon", "write it as KEY: VALUE")
    fix = "mend it, or start a note with #"
    if casual.has_amount(line) and not casual.has_cards(line):
        fix += "; a payment is written as 'Bob paid Ann 3'"
    raise InvalidValue(f"{quoted(line)} is not a name and a whole hand", fix)


def took_as_note(book: Notebook, line: str, text: str, number: int) -> bool:
    """Pass over a line that can move no money. `text` is its part that is no name."""
    if casual.is_rebuy(line):
        cause = f"{quoted(line)} was passed over, as a rebuy moves no net"
        book.pass_over(line, number, cause, "start a note with #")
        return True
    is_talk = book.in_chat or (text == line and not _may_be_play(book, line))
    may_name_cards = book.in_chat or (is_talk and casual.is_a_sentence(text))
    if casual.has_most_of_a_hand(text) if may_name_cards else casual.has_cards(text):
        return False
    if casual.is_nearly_a_declaration(line, book.cast.is_known, book.in_chat):
        return False
    if not is_talk and casual.has_amount(line if text[:1].isdigit() else text):
        return False
    book.pass_over(line, number)
    return True


def _may_be_play(book: Notebook, line: str) -> bool:
    """Whether a line with figures may be a player's part in the open deal."""
    players = filter(book.cast.is_known, casual.first_words(line))
    is_awaited = any(book.cast.stands_for_a_hand(name, line) for name in players)
    return is_awaited or casual.may_be_a_stake(line)
