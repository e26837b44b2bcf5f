"""Turns what was tapped on a form into entries in the words of a notebook."""

import re
from collections.abc import Mapping, Sequence
from itertools import accumulate

from scorepad.games.recorder import OWN_LINE, Answer, Form, Hand, seat_of, spelled
from scorepad.library.recording.checking import recorder_of
from scorepad.library.recording.notebook_text import name_text
from scorepad.schemas.cards import UNSEEN
from scorepad.schemas.deals import Deals
from scorepad.schemas.errors import InvalidValue, listed, quoted
from scorepad.schemas.money import parse_amount

SHARED = ""
"""It stands in place of a player's name for what belongs to nobody, such as the Vela."""


def forms_of(deal: Deals) -> dict[str, Form]:
    """The forms of a deal that has cards, by their players."""
    recorder = recorder_of(deal.game)
    forms = {deal.player(seat): recorder.form(deal, seat) for seat in deal.seats_of(0)}
    return forms | {SHARED: shared} if (shared := recorder.shared_form(deal)) else forms


def entries_of(deal: Deals, player: str, hand: Hand) -> list[Answer]:
    """Only what the form offers gets through, so nothing else can reach the notebook."""
    recorder = recorder_of(deal.game)
    form = recorder.form(deal, seat_of(deal, player)) if player else forms_of(deal)[SHARED]
    _check(form, hand)
    cards = list(hand.cards)
    while cards[-1:] == [UNSEEN]:
        cards.pop()
    ends = list(accumulate(form.rows.values()))
    rows = (cards[start:end] for start, end in zip([0, *ends], ends, strict=False))
    text = " / ".join(spelled(row, deal) for row in rows if row)
    if not player:
        return recorder.shared_entries(text, "".join(map(name_text, hand.words)))
    amounts = {word: amount(typed).lstrip("+") for word, typed in hand.amounts.items()}
    worded = {**amounts, **form.kept}
    parts = [text, *hand.words, *(f"{word} {value}" for word, value in worded.items())]
    return [Answer(OWN_LINE, player, ", ".join(filter(None, parts)) or "?? ??")]


def changed_entries(deal: Deals, hands: Mapping[str, Hand]) -> list[Answer]:
    """Those of the hands that are not as a saved deal has them."""
    entries = []
    for player, form in forms_of(deal).items():
        if player in hands and _contents(hands[player]) != _contents(form.filled):
            entries += entries_of(deal, player, hands[player])
    return entries


def _contents(hand: Hand) -> object:
    """A form gives its cards back with every place filled."""
    return [card for card in hand.cards if card != UNSEEN], set(hand.words), hand.amounts


def _check(form: Form, hand: Hand) -> None:
    size = sum(form.rows.values())
    for word in hand.words:
        if word not in (*form.choices, *form.marks):
            raise InvalidValue(f"{quoted(word)} cannot be said here", "choose again")
    if len(chosen := [word for word in hand.words if word in form.choices]) > 1:
        raise InvalidValue(f"{listed(chosen)} cannot all be so", "keep one")
    if extra := [word for word in hand.amounts if word not in form.amounts]:
        raise InvalidValue(f"{quoted(extra[0])} cannot be given here", "leave it out")
    if missing := [form.amounts[word] for word in form.needed if word not in hand.amounts]:
        raise InvalidValue(f"an amount is missing ({missing[0].lower()})", "fill it in")
    if len(hand.cards) not in (0, size):
        raise InvalidValue(f"this has {len(hand.cards)} cards, not {size}", "fill every place")
    if not hand.cards and not chosen and not form.needed and len(form.rows) > 1:
        raise InvalidValue("this has no cards", f"tap all {size}, or declare it")


def result_entry(players: Sequence[str], results: Mapping[str, str]) -> Answer:
    """A deal's result, with an amount for each of its players."""
    for player in players:
        if not results.get(player):
            raise InvalidValue(f"{player} has no amount", "give one, even if it is 0")
    text = ", ".join(f"{name_text(player)} {amount(results[player])}" for player in players)
    return Answer("result", None, text)


def cents(typed: str) -> int:
    """Money that is bought in or cashed out."""
    if (value := parse_amount(amount(typed)).value) < 0:
        raise InvalidValue(f"{quoted(typed)} is below zero", "leave out the sign")
    return value


def amount(typed: str) -> str:
    """An amount from a number pad, with its sign.

    >>> amount("2,5"), amount("−3"), amount(".5"), amount("-0")
    ('+2.5', '-3', '+0.5', '0')
    """
    found = re.fullmatch(r"([+−-]?)(?=[.,]?[0-9])([0-9]{0,9})(?:[.,]([0-9]{0,2}))?", typed.strip())
    if not found:
        raise InvalidValue(f"{quoted(typed)} is not an amount", "give at most two decimals")
    number = f"{int(found[2] or 0)}.{found[3] or ''}".rstrip(".")
    return "0" if not number.strip("0.") else ("+" if found[1] in "+" else "-") + number
