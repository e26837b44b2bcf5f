"""What the phones may ask for. Each action reads a form, and changes the night or nothing.

It gives a sentence for the phone that asked.
"""

import datetime
from collections.abc import Callable, Mapping

from scorepad.games.recorder import players_of
from scorepad.library.recording import corrections
from scorepad.library.recording.agreement import agree
from scorepad.library.recording.cash_game import Purse, save_purse
from scorepad.library.recording.errors import OutOfDate
from scorepad.library.recording.notebook_text import name_text
from scorepad.library.recording.opening import Opening
from scorepad.library.recording.tapped_entries import cents, changed_entries, result_entry
from scorepad.schemas.errors import InvalidValue
from scorepad.schemas.money import amount_text, to_decimal
from scorepad.web.fields import Fields
from scorepad.web.shared_night import SharedNight


def _begin(shared: SharedNight, form: Fields) -> str:
    if shared.begun:
        raise OutOfDate
    opening, agreed = Opening(shared.file), form.agreement()
    if form.text("night") == "new":
        opening.set_date(datetime.date.today())
    if not opening.game:
        opening.set_game(agreed.game)
    opening.seat(form.names([*opening.scores.names(), *opening.players]), form.confirmed)
    night = opening.begin()
    agree(night, agreed)
    shared.begun = night
    return "The night has begun."


def _terms(shared: SharedNight, form: Fields) -> str:
    form.require_stamp(shared.table_stamp())
    agree(shared.night, form.agreement())
    shared.news = said = "The rules or stakes were changed."
    _try_to_save(shared)
    return said


def _seats(shared: SharedNight, form: Fields) -> str:
    """The parts that are given as they were go on by turns."""
    form.require_stamp(shared.table_stamp())
    night, before = shared.night, shared.night.deal
    table = form.names([*night.scores.names(), *shared.purses()])
    out, button = form.getlist("out"), form.text("button")
    banker = form.text("banker") if form.text("banker") in table else ""
    setting = name_text(banker) if banker else "none"
    with night.all_or_nothing():
        night.seat(table, form.confirmed, setting if banker != night.terms.banker else "")
        if set(out) != set(before.sitting_out):
            night.sit_out([name for name in out if name in table])
        if button != before.button and button in night.deal.players:
            night.give_button(button)
        night.save_plans()
    _try_to_save(shared)
    return "The seats are saved."


def _hand(shared: SharedNight, form: Fields) -> str:
    if len(hands := form.hands()) != 1:
        raise InvalidValue("the request must hold one hand", "load the page again")
    player, hand = hands.popitem()
    form.require_stamp(shared.hand_stamp(player))
    shared.hands.seal(player, hand, form.confirmed)
    whose = f"{player}'s hand" if player else "The shared card"
    return _try_to_save(shared) or f"{whose} is in."


def _finish(shared: SharedNight, form: Fields) -> str:
    """Try again to save a deal that has a hitch."""
    form.require_stamp(shared.hands_stamp())
    return _try_to_save(shared, form.confirmed) or "The deal is not saved yet."


def _redeal(shared: SharedNight, form: Fields) -> str:
    form.require_stamp(shared.hands_stamp())
    shared.redeals += 1
    return shared.announce(f"The hands of deal {shared.night.terms.label} were thrown in.")


def _result(shared: SharedNight, form: Fields) -> str:
    form.require_stamp(shared.result_stamp())
    night, label, results = shared.night, shared.night.terms.label, form.results()
    if set(results) != set(night.deal.players):
        raise OutOfDate
    entry = result_entry(night.deal.from_the_button, results)
    night.save_deal(night.state.with_only([entry]), form.confirmed)
    return _saved(shared, label)


def _try_to_save(shared: SharedNight, confirmed: bool = False) -> str:
    """Says nothing unless all the hands were in, and the deal is saved."""
    label = shared.night.terms.label
    return _saved(shared, label) if shared.hands.finish(confirmed) else ""


def _saved(shared: SharedNight, label: str) -> str:
    shared.redeals, shared.news = 0, ""
    return f"Deal {label} is saved."


def _purse(shared: SharedNight, form: Fields) -> str:
    """All of a player's buy-ins, and their cash-out unless that is empty."""
    player, cash_out = form.text("player"), form.text("out")
    form.require_stamp(shared.purse_stamp(player))
    buy_ins = tuple(cents(amount) for amount in form.getlist("in") if amount.strip())
    purse = Purse(buy_ins, cents(cash_out) if cash_out else None)
    save_purse(shared.night, player, purse, form.confirmed)
    out = "" if purse.cash_out is None else f", and out with {to_decimal(purse.cash_out)}"
    return shared.announce(f"{player} is in for {to_decimal(sum(buy_ins))}{out}.")


def _correct(shared: SharedNight, form: Fields) -> str:
    """A saved deal's hands again, or its results if it has no cards."""
    form.require_stamp(shared.saved_stamp(line := form.number("line")))
    before = shared.night.draft
    outcome = before.scores.outcome_at(line)
    if outcome.result_only:
        entries = [result_entry(players_of(outcome.batch), form.results())]
    else:
        entries = changed_entries(outcome.batch, form.hands())
    corrections.correct(shared.night, line, entries, form.confirmed)
    if shared.night.draft.saved == before.saved:
        return "Nothing was changed."
    return shared.announce(f"Deal {outcome.batch.identify(0).deal} was corrected.")


def _take_back(shared: SharedNight, form: Fields) -> str:
    form.require_stamp(shared.saved_stamp(line := form.number("line")))
    scores = shared.night.scores
    what = [f"Deal {deal.id.deal}" for deal in scores.deals if deal.line == line]
    what += [f"{paid.payer}'s payment" for paid in scores.payments if paid.line == line]
    corrections.take_back(shared.night, line, form.confirmed)
    return shared.announce(f"{what[0]} was taken back.")


def _pay(shared: SharedNight, form: Fields) -> str:
    """The stamp says which of the payments that are due was made."""
    for due in [] if shared.ledger.is_open else shared.night.scores.payments_due():
        if shared.payment_stamp(due) == form.text("stamp"):
            parties = f"{name_text(due.payer)} to {name_text(due.payee)}"
            shared.night.pay(f"paid: {parties} {amount_text(due.amount)}", form.confirmed)
            return shared.announce(f"{due.payer} paid {due.payee} {to_decimal(due.amount)}.")
    raise OutOfDate


ACTIONS: Mapping[str, Callable[[SharedNight, Fields], str]] = {
    "begin": _begin,
    "terms": _terms,
    "seats": _seats,
    "hand": _hand,
    "finish": _finish,
    "redeal": _redeal,
    "result": _result,
    "purse": _purse,
    "correct": _correct,
    "take-back": _take_back,
    "pay": _pay,
}
