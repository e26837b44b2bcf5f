"""A turn of the betting as a question, and the short answers to it."""

import re

from scorepad.cells.entries import AMOUNT, quote, unquote
from scorepad.games.recorder import Question
from scorepad.games.telesina.betting_table import BettingTable
from scorepad.games.telesina.codes import ROUND_COLUMNS, VERB_NAMES, Verb
from scorepad.games.telesina.player_line import ALL_IN
from scorepad.games.telesina.turns import Move, allowed_moves, opening_verb, whose_turn
from scorepad.schemas.errors import InvalidValue, listed, quoted
from scorepad.schemas.money import amount_text
from scorepad.schemas.names import player_key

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


def _move_text(move: Move) -> str:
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
