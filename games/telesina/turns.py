"""For `record`: whose turn it is, what they may do, and the short answers to that question."""

import re
from copy import deepcopy
from typing import NamedTuple

from scorepad.cells.entries import AMOUNT, quote, unquote
from scorepad.games.recorder import Question
from scorepad.games.telesina.betting_table import ENDLESS, BettingTable
from scorepad.games.telesina.codes import ROUND_COLUMNS, VERB_NAMES, Verb
from scorepad.games.telesina.player_line import ALL_IN
from scorepad.schemas.cards import SUITLESS
from scorepad.schemas.errors import InvalidValue, listed, quoted
from scorepad.schemas.money import NO_AMOUNT, amount_text
from scorepad.schemas.names import player_key


class AllowedMove(NamedTuple):
    """Something that a player may do."""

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


def allowed_moves(table: BettingTable, place: int) -> list[AllowedMove]:
    """The moves that are neither an error nor a breach."""
    mine, chips = table.bets[place], table.chips[place]
    has_stack = chips < ENDLESS // 2
    least = table.bring_in if table.bring_in_due else table.high + max(table.least_raise, 1)
    limits = [mine + chips] if has_stack else []
    if table.rules.limit == "pot-limit":
        limits.append(table.pot_limit(place))

    moves = []
    if _is_allowed(table, place, Verb.CHECKS):
        moves.append(AllowedMove(Verb.CHECKS))
    if _is_allowed(table, place, Verb.CALLS):
        moves.append(AllowedMove(Verb.CALLS, min(table.high - mine, chips)))
    if _is_allowed(table, place, opening_verb(table), least):
        moves.append(AllowedMove(opening_verb(table), least, min(limits, default=None)))
    if not has_stack:
        moves.append(AllowedMove(Verb.ALL_IN))
    elif _is_allowed(table, place, Verb.ALL_IN):
        moves.append(AllowedMove(Verb.ALL_IN, mine + chips, mine + chips))
    if _is_allowed(table, place, Verb.FOLDS):
        moves.append(AllowedMove(Verb.FOLDS))
    return moves


def _is_allowed(table: BettingTable, place: int, verb: Verb, amount: int = NO_AMOUNT) -> bool:
    trial = deepcopy(table)
    try:
        trial.act(place, verb, amount)
    except InvalidValue:
        return False
    return not trial.breaches


_SHORT_ACTION = re.compile(
    rf"(?:(?P<check>k|x|checks?)|(?P<fold>f|folds?)|(?P<call>c|calls?)|(?P<all_in>a|{ALL_IN})"
    rf"|b|r|bets?|raises?(?:\sto)?|brings?[\s-]in)?\s*(?P<amount>{AMOUNT})?",
    re.I,
)
_MOVE_NAMES = {
    Verb.BRINGS_IN: "bring in",
    Verb.CHECKS: "check",
    Verb.CALLS: "call",
    Verb.BETS: "bet",
    Verb.RAISES: "raise to",
    Verb.ALL_IN: "all-in",
    Verb.FOLDS: "fold",
}


def turn_question(table: BettingTable) -> Question:
    """Asks for the next move, and names those that are allowed."""
    topic, place = ROUND_COLUMNS[table.round - 1], whose_turn(table)
    state = f"Round {table.round}, pot {amount_text(sum(table.put))}"
    if place is None:
        verb = "brings in" if table.bring_in_due else "opens"
        example = f"{table.name(table.able[0])} {amount_text(max(table.bring_in, table.min_bet))}"
        hint = f"Give the name and then the move, as in {example}."
        return Question(topic, None, f"{state}. Who {verb}?", hint)
    moves = listed(map(_move_text, allowed_moves(table, place)), "or")
    hint = "c checks or calls, f folds, a is all-in; a number is the total for the round."
    return Question(topic, None, f"{state}. {table.name(place)} may {moves}", hint)


def _move_text(move: AllowedMove) -> str:
    name = _MOVE_NAMES[move.verb]
    if move.verb == Verb.ALL_IN:
        name = "go all-in"
    if move.least is None:
        return name
    least = amount_text(move.least)
    if move.verb == Verb.CALLS or move.most == move.least:
        return name if move.verb == Verb.ALL_IN else f"{name} {least}"
    return f"{name} {least}+" if move.most is None else f"{name} {least}-{amount_text(move.most)}"


def action_text(table: BettingTable, answer: str) -> str:
    """An answer as it is written in a round. One that is no shorthand is left to the reader."""
    place, short = whose_turn(table), _SHORT_ACTION.fullmatch(answer)
    if short and place is not None:
        return _spelled_out(table, place, short)
    places = {player_key(table.name(place)): place for place in range(len(table.put))}
    words = answer.split()
    for count in range(len(words), 0, -1):
        named = places.get(player_key(unquote(" ".join(words[:count]))))
        move = _SHORT_ACTION.fullmatch(" ".join(words[count:]))
        if named is not None and move:
            return _spelled_out(table, named, move)
    if short:
        example = f"{table.name(table.able[0])} {answer}"
        raise InvalidValue("the record cannot tell whose turn it is", f"name them: {example}")
    if len(words) == 1:
        raise InvalidValue(f"{quoted(answer)} is not a move", "type c, f, a or an amount")
    return answer


def _spelled_out(table: BettingTable, place: int, move: re.Match[str]) -> str:
    if move["check"] or (move["call"] and table.bets[place] >= table.high):
        verb = Verb.CHECKS
    elif move["call"]:
        verb = Verb.CALLS
    elif move["fold"]:
        verb = Verb.FOLDS
    elif move["all_in"]:
        verb = Verb.ALL_IN
    else:
        verb = opening_verb(table)
    name = table.name(place)
    words = [name if name.isalpha() else quote(name), VERB_NAMES[verb], move["amount"]]
    return " ".join(word for word in words if word)
