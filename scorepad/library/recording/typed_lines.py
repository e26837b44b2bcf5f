"""What a line means that the host types: a change to the night, or an entry of the open deal."""

import re

from scorepad.cells.cards import ONLY_CARDS
from scorepad.games.recorder import OWN_LINE, Answer
from scorepad.games.registry import HAND_WORDS
from scorepad.library.recording.night import Night
from scorepad.library.recording.seating import find_player, read_names, require_player
from scorepad.parsers.deals.vocabulary import DEAL_KEYS, is_hand, key_of, misspelt_key
from scorepad.parsers.notebook.lines import worded_payment
from scorepad.schemas.errors import InvalidValue, closest, quoted
from scorepad.schemas.names import keyword

COMMANDS = ("help", "undo", "undo deal", "join", "leave", "show", "totals", "done")


def take_line(night: Night, typed: str, confirmed: bool) -> None:
    """An empty line may add nothing."""
    entry = _named_entry(night, typed)
    if not entry and (_take_note(night, typed, confirmed) or _take_change(night, typed, confirmed)):
        return
    if " #" in typed and not any("#" in player for player in night.deal.players):
        raise InvalidValue("this has a note in it", "type the note on a line of its own")
    if entry := entry or _hand_after_a_name(night, typed) or _keyed_entry(typed):
        night.enter(entry, confirmed)
    elif typed or (night.state.question and night.state.question.may_be_empty):
        _refuse_a_slip(night, typed)
        night.answer(typed, confirmed)


def _take_note(night: Night, typed: str, confirmed: bool) -> bool:
    """Save a note or a payment. Gives whether the line was one."""
    head, colon, _ = typed.partition(":")
    if typed.startswith("#") and not find_player(typed.rpartition(" ")[0], night.deal.table):
        night.write_down([f"# note: {typed.lstrip('# ')}"], confirmed)
    elif key_of(head) == "paid" if colon else worded_payment(typed, sender=""):
        night.pay(typed, confirmed)
    else:
        return False
    return True


def _take_change(night: Night, typed: str, confirmed: bool) -> bool:
    """Change a setting, or who plays. Gives whether the line was about that."""
    head, colon, value = typed.partition(":")
    table, known = night.deal.table, night.scores.nets()
    if colon and keyword(head) == "players":
        night.seat(read_names(value, known), confirmed)
    elif colon and keyword(head) == "allow":
        night.allow(value.strip())
    elif colon and (key := key_of(head)) and key not in DEAL_KEYS:
        night.set(key, value.strip())
    elif joins := re.fullmatch(r"join:? (.+)|(.+) joins", typed, re.I):
        night.seat([*table, *read_names(joins[1] or joins[2], known)], confirmed)
    elif leaves := re.fullmatch(r"leave:? (.+)|(.+) leaves", typed, re.I):
        leaver = require_player(leaves[1] or leaves[2], table)
        night.seat([player for player in table if player != leaver], confirmed)
    elif sits_out := re.fullmatch(r"(.+) sits? out", typed, re.I):
        night.sit_out(read_names(sits_out[1], known))
    elif button := re.fullmatch(r"button:? (.+)", typed, re.I):
        night.give_button(button[1])
    elif typed.casefold() in night.terms.recorder.ways:
        night.take_down(typed.casefold())
    else:
        return False
    return True


def _named_entry(night: Night, typed: str) -> Answer | None:
    """A line such as `Ann: foul`. A name may hold colons, or be a key as well."""
    for colon in re.finditer(":", typed):
        head, text = typed[: colon.start()], typed[colon.end() :].strip()
        player = find_player(head, night.deal.players)
        is_key = key_of(head) or keyword(head) in ("players", "allow")
        if player and text and (is_hand(text) or not is_key):
            return Answer(OWN_LINE, player, text)
    return None


def _hand_after_a_name(night: Night, typed: str) -> Answer | None:
    """A line such as `Ann foul`, with the colon left out as a notebook allows."""
    if ONLY_CARDS.fullmatch(HAND_WORDS.sub("", typed)) or night.terms.recorder.ways:
        # A name may be spelt like cards, and where there is betting a name begins a move.
        return None
    for space in reversed(list(re.finditer(" ", typed))):
        player = find_player(typed[: space.start()], night.deal.players)
        if player and is_hand(text := typed[space.end() :]):
            return Answer(OWN_LINE, player, text)
    return None


def _keyed_entry(typed: str) -> Answer | None:
    """A line such as `vela: 7h`."""
    head, colon, text = typed.partition(":")
    return Answer(key, None, text.strip()) if colon and (key := key_of(head)) else None


def _refuse_a_slip(night: Night, typed: str) -> None:
    """What would answer the question may be a misspelt name, key or command."""
    players, (head, colon, _) = night.deal.players, typed.partition(":")
    if colon and not is_hand(head) and not any(":" in player for player in players):
        meant = closest(head, players, 0.6) or misspelt_key(head)
        fix = f"did you mean '{meant}'?" if meant else "'join NAME' adds a player"
        raise InvalidValue(f"{quoted(head)} is neither a player nor a setting", fix)
    if not find_player(typed, players) and (meant := closest(typed, COMMANDS, 0.74)):
        fix = f"type {meant} NAME" if meant in ("join", "leave") else f"did you mean '{meant}'?"
        raise InvalidValue(f"{quoted(typed)} is not understood", fix)
