"""Reads the payments that stand among the deals."""

from collections.abc import Callable
from typing import NamedTuple

from scorepad.cells.entries import read_payment, split_payments
from scorepad.parsers.deals.raw import Places, RawDeals
from scorepad.parsers.options import Reading
from scorepad.schemas.deals import Payment, to_date
from scorepad.schemas.errors import InvalidValue
from scorepad.schemas.names import player_key
from scorepad.schemas.problems import Problem


class PaidLine(NamedTuple):
    """One or more payments, still as text."""

    text: str
    file: int
    line: int
    game: str
    full_name: Callable[[str], str] = str
    """Gives the player whom a written name means."""


def add_payments(reading: Reading, raw: RawDeals, paid: list[PaidLine], places: Places) -> None:
    """`places` has the session and the date of each line."""
    for row, (texts, account, line, game, full_name) in enumerate(paid):
        file = reading.amounts.file = reading.accounts[account].file
        reading.mark(account, [line], "payment", texts)
        for text in split_payments(texts):
            session, day = places.sessions.at(row), int(places.days[row])
            try:
                if bad_date := places.bad_dates.get(places.dates.codes[row]):
                    raise bad_date
                payer, payee, amount = _read(reading, text, line, full_name)
            except InvalidValue as bad:
                error = Problem("error", file, line, bad.cause, bad.fix)
                reading.problems.append(error._replace(session=session, date=to_date(day)))
            else:
                raw.payments.append(Payment(session, day, game, payer, payee, amount, file, line))


def _read(
    reading: Reading, text: str, line: int, full_name: Callable[[str], str]
) -> tuple[str, str, int]:
    one, other, written, is_owed = read_payment(text, reading.players)
    amount = reading.amounts.scaled(written, line)
    if amount <= 0:
        raise InvalidValue("a payment must be above zero", "name the payer first, with no sign")
    payer, payee = (reading.players(full_name(name)) for name in (one, other))
    if player_key(payer) == player_key(payee) or not (payer and payee):
        raise InvalidValue("a payment needs two different players", "check the names")
    return payer, payee, -amount if is_owed else amount
