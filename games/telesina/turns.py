"""Whose turn it is at a betting table, and what they may do. Each move is tried on a copy."""

from copy import deepcopy
from typing import NamedTuple

from scorepad.games.telesina.betting_table import ENDLESS, BettingTable
from scorepad.games.telesina.codes import Verb
from scorepad.schemas.cards import SUITLESS
from scorepad.schemas.errors import InvalidValue
from scorepad.schemas.money import NO_AMOUNT


class Move(NamedTuple):
    verb: Verb
    least: int | None = None
    """The chips that a call adds, or the least total for the round."""
    most: int | None = None
    """The greatest total for the round, where there is one."""


def go_to_next_turn(table: BettingTable) -> bool:
    """Open the next round if this one is over. Gives whether anyone is still to act."""
    while not _someone_must_act(table):
        if table.round >= table.rules.last_round:
            return False
        table.open_round(table.round + 1)
    return True


def _someone_must_act(table: BettingTable) -> bool:
    if table.live == 1 or not table.waiting:
        return False
    return len(table.able) > 1 or table.bets[table.waiting[0]] < table.high


def whose_turn(table: BettingTable) -> int | None:
    """None where the record cannot tell who opens the round."""
    if not table.opened and table.rules.opener == "any":
        return None
    if not table.bring_in_due:
        return table.waiting[0]
    all_known = all(table.up_cards[place] < SUITLESS for place in table.able)
    return table.highest_up_card() if all_known else None


def opening_verb(table: BettingTable) -> Verb:
    """What it is called to put in more than the highest bet."""
    if table.bring_in_due:
        return Verb.BRINGS_IN
    return Verb.RAISES if table.high else Verb.BETS


def allowed_moves(table: BettingTable, place: int) -> list[Move]:
    """The moves that are neither an error nor a breach."""
    mine, chips = table.bets[place], table.chips[place]
    has_stack = chips < ENDLESS // 2
    least = table.bring_in if table.bring_in_due else table.high + max(table.least_raise, 1)
    limits = [mine + chips] if has_stack else []
    if table.rules.limit == "pot-limit":
        limits.append(table.pot_limit(place))

    moves = []
    if _is_allowed(table, place, Verb.CHECKS):
        moves.append(Move(Verb.CHECKS))
    if _is_allowed(table, place, Verb.CALLS):
        moves.append(Move(Verb.CALLS, min(table.high - mine, chips)))
    if _is_allowed(table, place, opening_verb(table), least):
        moves.append(Move(opening_verb(table), least, min(limits, default=None)))
    if not has_stack:
        moves.append(Move(Verb.ALL_IN))
    elif _is_allowed(table, place, Verb.ALL_IN):
        moves.append(Move(Verb.ALL_IN, mine + chips, mine + chips))
    if _is_allowed(table, place, Verb.FOLDS):
        moves.append(Move(Verb.FOLDS))
    return moves


def _is_allowed(table: BettingTable, place: int, verb: Verb, amount: int = NO_AMOUNT) -> bool:
    trial = deepcopy(table)
    try:
        trial.act(place, verb, amount)
    except InvalidValue:
        return False
    return not trial.breaches
