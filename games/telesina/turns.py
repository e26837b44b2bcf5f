"""For `record`: whose turn it is, what they may do, and the short answers to that question."""

import re
from collections.abc import Iterator
from copy import deepcopy

from scorepad.cells.entries import AMOUNT, quote, unquote
from scorepad.games.recorder import Question
from scorepad.games.telesina.betting_table import ENDLESS, BettingTable
from scorepad.games.telesina.codes import ROUND_COLUMNS, VERB_NAMES, Verb
from scorepad.games.telesina.player_line import ALL_IN
from scorepad.schemas.cards import SUITLESS
from scorepad.schemas.errors import InvalidValue, listed, quoted
from scorepad.schemas.money import NO_AMOUNT, amount_text
from scorepad.schemas.names import player_key

_SHORT_ACTION = re.compile(
    rf"(?:(?P<check>k|x|checks?)|(?P<fold>f|folds?)|(?P<call>c|calls?)|(?P<all_in>a|{ALL_IN})"
    rf"|b|r|bets?|raises?(?:\sto)?|brings?[\s-]in)?\s*(?P<amount>{AMOUNT})?",
    re.I,
)
_OPENINGS = {Verb.BRINGS_IN: "bring in", Verb.BETS: "bet", Verb.RAISES: "raise to"}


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


def _whose_turn(table: BettingTable) -> int | None:
    """None where the record cannot tell who opens the round."""
    if not table.opened and table.rules.opener == "any":
        return None
    if not table.bring_in_due:
        return table.waiting[0]
    all_known = all(table.up_cards[place] < SUITLESS for place in table.able)
    return table.highest_up_card() if all_known else None


def _opening_verb(table: BettingTable) -> Verb:
    """What it is called to put in more than the highest bet."""
    if table.bring_in_due:
        return Verb.BRINGS_IN
    return Verb.RAISES if table.high else Verb.BETS


def _allowed_moves(table: BettingTable, place: int) -> Iterator[str]:
    """The moves that are neither an error nor a breach, in words."""
    mine, chips = table.bets[place], table.chips[place]
    has_stack = chips < ENDLESS // 2
    if _is_allowed(table, place, Verb.CHECKS):
        yield "check"
    if _is_allowed(table, place, Verb.CALLS):
        yield f"call {amount_text(min(table.high - mine, chips))}"
    least = table.bring_in if table.bring_in_due else table.high + max(table.least_raise, 1)
    if _is_allowed(table, place, _opening_verb(table), least):
        limits = [mine + chips] if has_stack else []
        if table.rules.limit == "pot-limit":
            limits.append(table.pot_limit(place))
        span = "-".join(map(amount_text, sorted({least, min(limits, default=least)})))
        yield f"{_OPENINGS[_opening_verb(table)]} {span}{'' if limits else '+'}"
    if not has_stack or _is_allowed(table, place, Verb.ALL_IN):
        yield "go all-in"
    if _is_allowed(table, place, Verb.FOLDS):
        yield "fold"


def _is_allowed(table: BettingTable, place: int, verb: Verb, amount: int = NO_AMOUNT) -> bool:
    trial = deepcopy(table)
    try:
        trial.act(place, verb, amount)
    except InvalidValue:
        return False
    return not trial.breaches


def turn_question(table: BettingTable) -> Question:
    """Asks for the next move, and names those that are allowed."""
    topic, place = ROUND_COLUMNS[table.round - 1], _whose_turn(table)
    state = f"Round {table.round}, pot {amount_text(sum(table.put))}"
    if place is None:
        verb = "brings in" if table.bring_in_due else "opens"
        example = f"{table.names[table.able[0]]} {amount_text(max(table.bring_in, table.min_bet))}"
        hint = f"Give the name and then the move, as in {example}."
        return Question(topic, None, f"{state}. Who {verb}?", hint)
    moves = listed(_allowed_moves(table, place), "or")
    hint = "c checks or calls, f folds, a is all-in; a number is the total for the round."
    return Question(topic, None, f"{state}. {table.names[place]} may {moves}", hint)


def action_text(table: BettingTable, answer: str) -> str:
    """An answer as it is written in a round. One that is no shorthand is left to the reader."""
    place, short = _whose_turn(table), _SHORT_ACTION.fullmatch(answer)
    if short and place is not None:
        return _spelled_out(table, place, short)
    places = {player_key(name): place for place, name in enumerate(table.names)}
    words = answer.split()
    for count in range(len(words), 0, -1):
        named = places.get(player_key(unquote(" ".join(words[:count]))))
        move = _SHORT_ACTION.fullmatch(" ".join(words[count:]))
        if named is not None and move:
            return _spelled_out(table, named, move)
    if short:
        example = f"{table.names[table.able[0]]} {answer}"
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
        verb = _opening_verb(table)
    name = table.names[place]
    words = [name if name.isalpha() else quote(name), VERB_NAMES[verb], move["amount"]]
    return " ".join(word for word in words if word)
