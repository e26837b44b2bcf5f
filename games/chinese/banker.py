"""A game with a banker: who it is in each deal, and what each of the others bets against them."""

import re
from dataclasses import replace

import numpy as np

from scorepad.cells.amounts import BLANK
from scorepad.cells.batch import Cells
from scorepad.games.rows import declarations
from scorepad.games.rows.comparing import units_to_cents
from scorepad.schemas import arrays
from scorepad.schemas.arrays import Array, Mask, Words
from scorepad.schemas.cards import NO_CARD
from scorepad.schemas.deals import Deals
from scorepad.schemas.errors import InvalidValue, quoted, suggest
from scorepad.schemas.money import MAX_HUNDREDTHS, NO_AMOUNT, amount_text, parse_amount
from scorepad.schemas.names import player_key
from scorepad.schemas.problems import Checker
from scorepad.scoring.refusals import OVER_THE_LIMIT, flag_seats, multiply_within_limit


def read(cells: Cells, batch: Deals) -> Deals:
    """The deals, whose hands have been read, with their bankers and their bets."""
    if not any(rules.banker for rules in batch.rules) and "bet" not in cells.of_seats:
        return batch
    seats = batch.seats
    has_hand = (seats["cards"][:, 0] != NO_CARD) | (seats["declared"] != declarations.NOTHING)
    played, is_named = batch.any_seat(has_hand), batch.rule(lambda rules: bool(rules.banker))
    seated = seat_bankers(cells.checker, batch, played)
    if "bet" not in cells.of_seats:
        return seated
    written = arrays.lengths(cells.of_seats["bet"]) > 0
    bare_units = ~played & batch.rule(lambda rules: rules.result_in != "money")
    cause = "it has bets but no cards, so its result cannot be in units"
    fix = "write the result in money, and set result_in to money"
    cells.checker.refuse(batch.any_seat(written) & is_named & bare_units, cause, fix)
    _question_bets(cells, seated, written & (played | bare_units)[batch.deal_of], played)
    bets = _read_bets(cells, seated, written & played[batch.deal_of])
    return replace(seated, seats=seated.seats.replace(bet=bets))


def seat_bankers(checker: Checker, batch: Deals, played: Mask) -> Deals:
    """Mark the seat of the banker whom each deal's rules name, and take the name from the rules.

    A mark follows its player through a merge of two names, which a name in the rules would not.
    """
    players = batch.seats.words("player").mapped(player_key)
    codes = {key: code for code, key in enumerate(players.words)}
    named = batch.rule(lambda rules: codes.get(player_key(rules.banker), -1))
    wanted = played & batch.rule(lambda rules: bool(rules.banker))
    banks = (players.codes == named[batch.deal_of]) & wanted[batch.deal_of]

    def wording(deal: int) -> tuple[str, str]:
        name, seated = batch.rules_of(deal).banker, map(batch.player, batch.seats_of(deal))
        fix = suggest(name, seated, "name one of its players as banker, or none")
        return f"the banker {quoted(name)} is not in this deal", fix

    checker.in_deals(wanted & ~batch.any_seat(banks), wording)
    nameless = [rules.changed({"banker": ""}) for rules in batch.rules]
    distinct = {rules: code for code, rules in enumerate(dict.fromkeys(nameless))}
    recode = np.array([distinct[rules] for rules in nameless])
    deals = batch.deals.replace(rules=recode[batch.deals["rules"]])
    return Deals(deals, batch.seats.replace(banker=banks), batch.actions, tuple(distinct))


def _question_bets(cells: Cells, batch: Deals, written: Mask, played: Mask) -> None:
    """A bet that no banker takes is not counted. It is a doubt unless it could change nothing."""
    checker, name, banks = cells.checker, batch.player, batch.seats["banker"] != 0
    unused = written & (banks | ~batch.any_seat(banks)[batch.deal_of])
    if not unused.any():
        return
    texts, unit = Words.of(cells.of_seats["bet"]), batch.seat_rule(lambda rules: rules.unit)
    cents = texts.spread([_cents(text) for text in texts.words], np.int64)
    has_bet = written & (cents != 0)
    unused &= has_bet
    # The banker's own bet may be meant for the players who have none.
    goes_by_unit = batch.any_seat(~has_bet)[batch.deal_of]
    other_stake = (cents != unit) & (goes_by_unit | ~banks)
    # Of three or more, one who has no bet may be the banker, and then the others do not settle.
    other_pairs = ~banks & goes_by_unit & (played & (batch.deals["size"] > 2))[batch.deal_of]
    matters = unused & (other_stake | other_pairs)

    def wording(deal: int) -> tuple[str, str]:
        seat = max(batch.seats_of(deal), key=lambda seat: (matters[seat], unused[seat]))
        bet = f"{name(seat)}'s bet of {quoted(texts.at(seat))} is not counted"
        in_force = f"a unit is worth {amount_text(unit[seat])}"
        if banks[seat]:
            cause = f"{bet}, as it is the banker's own, and {in_force} to a player with no bet"
            return cause, "write each bet for the player who made it"
        cause = f"{bet}, as the deal has no banker, so every pair settles and {in_force}"
        return cause, "name one, as in 'banker: NAME', or take the bet out and set unit"

    in_doubt = batch.any_seat(matters)
    checker.in_deals(in_doubt, wording, code="unused-bet")
    checker.in_deals(batch.any_seat(unused) & ~in_doubt, wording, code="idle-setting")


def _cents(bet: str) -> int:
    """Of a bet that is not counted, and so is no error: NO_AMOUNT if it is no amount."""
    try:
        return 0 if re.match(BLANK, bet, re.I) else parse_amount(bet).value
    except InvalidValue:
        return NO_AMOUNT


def _read_bets(cells: Cells, batch: Deals, written: Mask) -> Array:
    """Only a bet against a banker is read and kept."""
    banks = batch.seats["banker"] != 0
    counts = written & batch.any_seat(banks)[batch.deal_of] & ~banks
    nothing = arrays.repeated("", len(counts))
    cells.of_seats["bet"] = arrays.choose(counts, cells.of_seats["bet"], nothing)
    bets = cells.amounts("bet")
    too_low = counts & (bets != NO_AMOUNT) & (bets <= 0)
    fix = "give the money for one unit, above 0"
    flag_seats(cells.checker, too_low, "{player} bets {bet}", fix, bet=bets)
    return bets


def unit_values(batch: Deals) -> Array:
    """For each seat, the cents for one unit: its bet, or else `unit`."""
    unit = batch.seat_rule(lambda rules: rules.unit, np.int64)
    return np.where(batch.seats["bet"] == NO_AMOUNT, unit, batch.seats["bet"])


def paid_by_the_banker(batch: Deals, gains: Array) -> Array:
    """The same gains, but that each banker pays what the others in the deal gain."""
    banks = batch.seats["banker"] != 0
    of_others = np.add.reduceat(np.where(banks, 0, gains), batch.starts)
    return np.where(banks, -of_others[batch.deal_of], gains)


def nets(checker: Checker, units: Array) -> Array:
    """Each seat's cents."""
    batch = checker.batch
    if not batch.seats.has("bet"):
        return units_to_cents(checker, units)
    own = np.where(batch.seats["banker"], 0, units)
    cents = paid_by_the_banker(batch, multiply_within_limit(checker, own, unit_values(batch)))
    cause = "{player}'s net is " + OVER_THE_LIMIT
    flag_seats(checker, np.abs(cents) > MAX_HUNDREDTHS, cause, "check the bets")
    return cents
