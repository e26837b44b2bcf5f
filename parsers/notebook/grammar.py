"""Tells what kind of line each line of a notebook is, and hands it to the `Notebook`.

The kinds are tried in the order in which they stand here. A line that raises `InvalidValue` spoils
the open deal.
"""

import re

from scorepad.cells.backup_entries import LEFT_OUT_KEY, MERGE, is_merge
from scorepad.cells.entries import split_rake, unquote
from scorepad.games import registry
from scorepad.games.rule_sets import not_scored
from scorepad.parsers.deals import vocabulary
from scorepad.parsers.deals.vocabulary import DEAL_KEYS, PLACE_KEYS, TEXT_KEYS, is_hand, key_of
from scorepad.parsers.notebook import lines
from scorepad.parsers.notebook.notebook import Notebook
from scorepad.parsers.notebook.passages import take_passage
from scorepad.parsers.notebook.settings import PlayerList
from scorepad.schemas.errors import InvalidValue, closest, quoted
from scorepad.schemas.names import clean, keyword

# Nearly every line is one of these, and needs no closer look.
_PLAIN_HAND = re.compile(
    r"[ /2-9TJQKAhdcs]{13,}|[ ?2-9TJQKAhdcs]*(?:,? (?:folded|in \d+|stack \d+))+"
)
_STANDS_ALONE = re.compile(
    r"#.*|deal( \d+)?|(result|vela|last bet): .+|round \d: .* (calls|checks|folds|all-in)"
    r"|\w+:(( ?[2-9TJQKA][hdcs]?){3,5}( /|$)){3}|\w+: (([2-9TJQKA][hdcs]|\?\?)[ /]*){5,},.*"
)
_KEYS_ARE_LISTED = "'scorepad rules --keys' lists the settings, and a note starts with #"


def take(book: Notebook, line: str, number: int) -> int:
    """Take a line, with any below that belong to it. Gives how many it took."""
    if not line or book.line.is_notice:
        book.deals.after_blank = True
        return 1
    head, _, hand = line.partition(":")
    try:
        if head in book.cast.before_colons and _PLAIN_HAND.fullmatch(hand):
            book.add_hand(book.cast.before_colons[head], hand)
        elif not _STANDS_ALONE.fullmatch(line) and (size := take_passage(book, line, number)):
            return size
        else:
            _take_one(book, line, number)
    except InvalidValue as bad:
        book.deals.spoil(number, bad)
    if book.reading.options.keep_roles and book.deals.open and book.notes.last_marked != number:
        book.deals.open.line_numbers.append(number)
    return 1


def _take_one(book: Notebook, line: str, number: int) -> None:
    if "#" in line and line[0] != "#":
        line = lines.without_remark(line, book.cast.is_known)
    if not book.deals.has_deal_lines and (label := lines.deal_number(line)):  # 2.
        book.begin_deal(label, is_tentative=True)
    elif line[0] == "#":
        _take_comment(book, line, number)
    elif (label := lines.deal_label(line, book.in_chat)) is not None:  # deal 2
        if book.in_chat and " " in label:
            book.notes.passed.append(book.note(line, number))
        book.begin_deal(clean(unquote(label)), is_tentative=book.in_chat).written_label = label
    elif book.in_chat and lines.is_banter(line, book.has_stakes):  # foul?
        book.pass_over(line, number)
    elif ":" in line:
        _take_with_a_colon(book, line, number)
    else:
        _take_without_a_colon(book, lines.without_cheer(line), number)


def _take_comment(book: Notebook, line: str, number: int) -> None:
    """But `#2` may be meant as a deal's number, and `#1` as a player's name."""
    notes, is_numbered = book.notes, line[1:2].isdigit()
    notes.mark(number, "note", "it is a comment")
    (notes.passed if is_numbered else notes.titles).append(book.note(line, number))
    if is_numbered and vocabulary.is_notebook_line(re.sub(r"#\d+ (?=\S+:)", "", line)):
        cause = f"{quoted(line)} was not counted, as it is a comment"
        fix = "if it should count, take out the #, and else put a space after it"
        notes.doubt(number, cause, fix, "unread-line")


def _take_with_a_colon(book: Notebook, line: str, number: int) -> None:
    """What stands before a hand is a player, unless it is a key that could take that text."""
    head, _, value = line.partition(":")
    key, value = key_of(head), value.strip()
    if key and key in TEXT_KEYS:  # vela: 7h
        _take_key(book, key, head, value, number)
        return
    name, hand = lines.around_the_colon(line)
    is_a_player = unquote(name) != name.strip() or book.cast.is_known(unquote(name))
    # Nothing at all is a hand too, after a known name or within a deal.
    or_empty = is_a_player or not (book.deals.after_blank or book.in_chat)
    if keyword(head) == MERGE and is_merge(value):  # merge: "annie" into "Ann"
        book.reading.note_backup_entry(book.file, MERGE, value, number)
        book.notes.mark_setting(number, line)
    elif keyword(head) == LEFT_OUT_KEY and value.startswith("{"):
        book.reading.note_backup_entry(book.file, LEFT_OUT_KEY, value, number)
        book.notes.mark_setting(number, line)
    elif key and (vocabulary.takes_as_value(key, value) or not is_hand(value, or_empty)):
        _take_key(book, key, head, value, number)  # unit: 0.50
    elif is_hand(hand, or_empty) or not _took_other_words(book, line, number, is_a_player):
        # What is nothing else is a player's line, whose game will say what is wrong with it.
        if not key:
            book.cast.before_colons[name] = unquote(name)
        is_in_doubt = key and not is_a_player and _may_be_a_setting(unquote(name), hand)
        book.add_hand(unquote(name), hand, line if is_in_doubt else "")


def _take_key(book: Notebook, key: str, head: str, value: str, number: int) -> None:
    is_in_a_players_place = key in PLACE_KEYS and not book.deals.after_blank
    if is_in_a_players_place and vocabulary.is_surely_a_hand(value) and value[0] != '"':
        fix = f'put a name that is also a key in quotes: "{head.strip()}"'
        raise InvalidValue(f"{quoted(head)} is a key, but is followed by a hand", fix)
    book.add_key(key, head, value, number)


def _may_be_a_setting(key: str, text: str) -> bool:
    """As `specials: dragon` and `equal rows: fouls` may, and `Chip: foul` may not."""
    is_like_a_name = key.isalpha() and not is_hand(key)
    if lines.has_cards(text):
        return False
    return vocabulary.may_be_a_name(text) or not (is_like_a_name or lines.has_amount(text))


def _took_other_words(book: Notebook, line: str, number: int, is_a_player: bool) -> bool:
    """A line with a colon, and with neither a key before it nor a hand after it."""
    head, text = lines.around_the_colon(line)
    word, line = keyword(head), lines.without_cheer(line)
    if word == "allow" and _took_answer(book, text, number, is_a_player):
        return True
    if word == "players":
        _take_player_list(book, text.strip(), number)
    elif not is_a_player:
        return _took_unknown_word(book, line, number, head, text)
    elif _is_a_note(book, line, text) and not _stands_for_a_hand(book, unquote(head), text):
        _pass_over(book, line, number)  # Ann: brought the beer
    else:
        return False
    return True


def _took_answer(book: Notebook, text: str, number: int, is_a_player: bool) -> bool:
    """An `allow:` line. Other words may be a player's of that name, or a chat's talk."""
    try:
        book.reading.allow(text)
        book.notes.mark_setting(number, f"allow: {text.strip()}")
    except InvalidValue as bad:
        if is_a_player or (book.in_chat and " " in text.strip() and "-" not in text):
            return False
        book.notes.error(number, bad.cause, bad.fix)
        book.notes.has_settings = True
    return True


def _take_player_list(book: Notebook, text: str, number: int) -> None:
    if (players := PlayerList.read(text)) is None:
        cause = f"{quoted(text)} is no list of names and was passed over"
        book.notes.warn(number, cause, "write it as in 'players: Ann, Bob, Cy'")
    else:
        book.settings.set_players(players)
        book.cast.listed.update(players.by_key.values())
        book.notes.mark(number, "setting", f"players: {text}")


def _took_unknown_word(book: Notebook, line: str, number: int, head: str, text: str) -> bool:
    """A remark, or a key with a slip. Within a deal or before cards, any other is a new player."""
    meant = vocabulary.misspelt_key(head)
    is_within_a_deal = book.deals.open and not book.deals.after_blank
    if bad := not_scored(head) or not_scored(f"{head} {text}"):  # jokers: 2
        book.refuse_setting(head, bad)
    elif keyword(head) in lines.REMARKS:  # venue: Ann's
        book.pass_over(line, number, f"{quoted(head)} is no setting and was passed over")
    elif not (meant or book.in_chat) and keyword(text) in ("on", "off"):  # mulligans: on
        cause = f"there is no setting {quoted(head)}, so {quoted(line)} was passed over"
        book.notes.warn(number, cause, _KEYS_ARE_LISTED, "misspelt-setting")
    elif not meant and _is_a_note(book, line, text):  # Reminder: bring chips
        _pass_over(book, line, number)
    elif meant in DEAL_KEYS:  # velo: 7h
        fix = f"did you mean '{re.sub('_|(?=[1-5])', ' ', str(meant))}'?"
        raise InvalidValue(f"there is no key {quoted(head)}", fix)
    elif meant == "paid":
        book.notes.error(number, f"there is no key {quoted(head)}", "did you mean 'paid'?")
    elif meant or not (is_within_a_deal or lines.has_most_of_a_hand(text)):  # unti: 0.50
        book.refuse_setting(meant or "unknown", _no_such_setting(head, meant))
    elif not split_rake(line)[0]:
        fix = "write deal_rake for the whole deal's, or ', rake 3' after a player's hand"
        raise InvalidValue(f"{quoted(line)} does not say whose rake it is", fix)
    else:
        return False
    return True


def _no_such_setting(head: str, meant: str | None) -> InvalidValue:
    fix = f"did you mean '{meant}'?" if meant else _KEYS_ARE_LISTED
    if head.strip().casefold() == "rake":
        fix = "write rake_percent here, deal_rake in a deal, or ', rake 3' after a hand"
    return InvalidValue(f"there is no setting {quoted(head)}", fix)


def _take_without_a_colon(book: Notebook, line: str, number: int) -> None:
    """A hand or a payment needs no colon. A key that lacks one is never guessed at."""
    first, _, rest = re.sub(r"\s*=\s*|\s+", " ", line).partition(" ")
    key, is_known, sender = key_of(first), book.cast.is_known, book.line.sender
    name, hand = lines.name_and_hand(line, is_known)
    if not (hand or book.in_chat):  # Mary Lou foul, above her first cards
        name, hand = lines.name_and_hand(line, book.has_cards_anywhere)
    no_colon, fix = f"{quoted(line)} has no colon", f"write '{key}: {rest}'"
    numbered = re.fullmatch(r"(.{3,7}?)[\s=]*#?(\d+)", line)
    if sender and is_hand(line) and not _is_anothers_hand(book, name, hand):  # QQ4 99952 AAAKK
        book.add_hand(sender, line)
    elif not re.search(r"\w", line):  # ----- parts two deals as a blank line does.
        book.deals.after_blank |= not book.in_chat
        book.notes.mark(number, "note", "it only parts the deals")
    elif key and lines.is_plainly_a_value(key, rest, is_known):  # unit 0.50
        book.refuse_setting(key, InvalidValue(no_colon, fix))
    elif key == "paid" and not book.in_chat:
        book.notes.error(number, no_colon, fix)
    elif key and key not in TEXT_KEYS and _may_be_a_bad_value(book, first, rest):  # bonuses of
        book.notes.warn(number, no_colon, f"{fix}, or start a note with #", "misspelt-setting")
    elif payment := lines.worded_payment(line, sender):  # Bob paid Ann 3
        book.payments.add(payment, number, book.note(line, number))
    elif numbered and closest(numbered[1], ["deal"]) and not is_known(numbered[1]):  # dael 3
        book.begin_deal(numbered[2])  # So the error spoils this deal, and not the one above.
        raise InvalidValue(f"{quoted(numbered[1])} is unknown", "did you mean 'deal'?")
    elif hand and not lines.is_rebuy(line) and _may_be_seated(book, name, hand):  # Ann foul
        is_plain = book.cast.is_beyond_doubt(name) or _is_plainly_a_players(book, name, hand)
        book.add_hand(name, hand, "" if is_plain else line)
        if book.deals.open and not book.in_chat and is_plain:
            book.cast.bear_out(book.deals.open.seats[:-1])
    else:
        _take_stray(book, line, number, rest)


def _is_anothers_hand(book: Notebook, name: str, hand: str) -> bool:
    """In a chat, a hand alone is its sender's. In `folded, in 3` the first word is no name."""
    is_a_part = is_hand(f"{name},") and not lines.has_cards(hand)
    return bool(name) and (not is_a_part or book.cast.is_known(name))


def _may_be_a_bad_value(book: Notebook, first: str, rest: str) -> bool:
    """One word after a key. In `Chip leaves` the key may be a player."""
    if " " in rest or is_hand(rest, or_empty=False) or book.cast.is_known(first):
        return False
    return lines.has_amount(rest) or not (book.in_chat or lines.is_coming_or_going(rest))


def _may_be_seated(book: Notebook, name: str, hand: str) -> bool:
    """In a chat, a new name needs most of a hand, or a place in a list of hands."""
    is_in_a_list = book.line.goes_on and not book.deals.after_blank
    is_new_in_a_chat = book.in_chat and not book.cast.is_known(name)
    return not is_new_in_a_chat or is_in_a_list or lines.has_most_of_a_hand(hand)


def _is_plainly_a_players(book: Notebook, name: str, hand: str) -> bool:
    """Unlike "Nice foul", "Ann had" before cards, or a word before a sender's own hand."""
    if not lines.has_cards(hand) or any(map(book.cast.is_known, lines.first_words(name))):
        return False
    if not book.in_chat or book.line.goes_on:
        return True
    posted = book.deals.open.posted if book.deals.open else None
    is_a_scribe = posted is not None and posted.sender == book.line.sender
    return is_a_scribe and book.deals.awaits(name) and not name.islower()


def _take_stray(book: Notebook, line: str, number: int, rest: str) -> None:
    """Any other line is a note, or spoils the open deal if it may be part of it."""
    key = lines.nearly_a_key(line, book.cast.is_known)
    if book.in_chat and key not in DEAL_KEYS and not lines.has_amount(rest):
        key = key if lines.is_plainly_a_value(key, rest, book.cast.is_known) else None
    is_inside = not book.deals.after_blank or is_hand(rest, or_empty=False) or key in DEAL_KEYS
    if not key and _is_a_note(book, line, line):
        _pass_over(book, line, number)
    elif key in registry.KEYS and not book.in_chat and vocabulary.is_setting_value(key, rest):
        book.refuse_setting(key, _no_such_setting(line.split()[0], key))
    elif not (book.deals.open and is_inside) and not _is_a_failed_hand(book, line):
        book.pass_over(line, number)
    elif key:
        raise InvalidValue(f"{quoted(line)} has no colon", "write it as KEY: VALUE")
    else:
        fix = "mend it, or start a note with #"
        if lines.has_amount(line) and not lines.has_cards(line):
            fix += "; a payment is written as 'Bob paid Ann 3'"
        raise InvalidValue(f"{quoted(line)} is not a name and a whole hand", fix)


def _is_a_note(book: Notebook, line: str, text: str) -> bool:
    """Whether a line can move no money. `text` is its part that is no name."""
    if lines.is_rebuy(line):
        return True
    is_talk = book.in_chat or (text == line and not _may_be_play(book, line))
    may_name_cards = book.in_chat or (is_talk and lines.is_a_sentence(text))
    if lines.has_most_of_a_hand(text) if may_name_cards else lines.has_cards(text):
        return False
    if lines.is_nearly_a_declaration(line, book.cast.is_known, book.in_chat):
        return False
    return is_talk or not lines.has_amount(line if text[:1].isdigit() else text)


def _may_be_play(book: Notebook, line: str) -> bool:
    """Whether a line with figures may be a player's part in the open deal."""
    players = filter(book.cast.is_known, lines.first_words(line))
    is_awaited = any(_stands_for_a_hand(book, name, line) for name in players)
    return is_awaited or lines.may_be_a_stake(line)


def _stands_for_a_hand(book: Notebook, name: str, text: str) -> bool:
    """Whether passing these words over would take a player out of a deal, as `bust` would."""
    if book.in_chat or lines.is_rebuy(text) or lines.is_coming_or_going(text):
        return False
    return all(map(book.deals.awaits, book.settings.players.meant_by(name) or [name]))


def _is_a_failed_hand(book: Notebook, line: str) -> bool:
    """Whether a line with no colon, below a blank line, was meant to begin the next deal."""
    is_known = book.cast.is_known
    if book.deals.has_deal_lines or book.in_chat:
        return False
    is_near = lines.is_nearly_a_declaration(line, is_known, in_chat=False)
    is_a_players = any(map(is_known, lines.first_words(line)))
    return (is_near and is_a_players) or lines.is_name_then_cards(line, is_known)


def _pass_over(book: Notebook, line: str, number: int) -> None:
    if lines.is_rebuy(line):
        cause = f"{quoted(line)} was passed over, as a rebuy moves no net"
        book.pass_over(line, number, cause, "start a note with #")
    else:
        book.pass_over(line, number)
