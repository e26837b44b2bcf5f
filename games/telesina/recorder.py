"""Takes down a deal of Telesina: the stakes or the betting, and then the showdown."""

import re
from collections.abc import Mapping, Sequence

import numpy as np

from scorepad.cells.entries import AMOUNT
from scorepad.games.explanation import held
from scorepad.games.protocol import Engine
from scorepad.games.recorder import (
    OWN_LINE,
    Answer,
    Form,
    Hand,
    OpenDeal,
    Question,
    Recorder,
    amounts_of,
    players_of,
    seat_of,
)
from scorepad.games.telesina.betting_table import BettingTable
from scorepad.games.telesina.codes import (
    HAND_SIZE,
    MAX_PLAYERS,
    ROUND_COLUMNS,
    ROUNDS,
    STATUS_NAMES,
    Status,
)
from scorepad.games.telesina.doubts import question_stakes
from scorepad.games.telesina.hands import TELESINA_ORDER, lowest_ranks
from scorepad.games.telesina.player_line import ALL_IN, PART, split_line
from scorepad.games.telesina.stakes import find_stakes, table_so_far
from scorepad.games.telesina.turns import action_text, go_to_next_turn, turn_question
from scorepad.schemas.cards import NO_CARD, SUITLESS, UNSEEN, card_text, cards_text
from scorepad.schemas.deals import Deals
from scorepad.schemas.errors import InvalidValue
from scorepad.schemas.problems import Checker
from scorepad.scoring.strength import evaluate
from scorepad.scoring.words import hand_words

_STAKE, _UP_CARD, _SHOWN, _VELA = "stake", "up card", "shown", "vela"
_NO_STAKE_YET = "folded, in 0"
_NO_CARDS = "?? ??"
_SHORT_STAKE = re.compile(
    rf"(?:(?P<fold>f|fold(?:s|ed)?)|(?P<all_in>a|{ALL_IN}))?[\s,]*(?P<amount>{AMOUNT})", re.I
)
_CARD_AND_STACK = re.compile(
    rf"(?P<card>(?:10|\w)[^\d\s,.]\ufe0f?)(?:[\s,]*(?:stack\s*)?(?P<stack>{AMOUNT}))?", re.I
)
_WAYS = {"stakes": "what each put in, and the showdown", "betting": "every move, turn by turn"}
_SHORT_SHOWDOWN = {"m": "mucked", "w": "won"}


class TelesinaRecorder(Recorder):
    """Asks for each player's stake or for each move, and then for the cards that are shown."""

    stakes = ("chip_value", "ante")
    seats = MAX_PLAYERS
    ways = _WAYS
    examples = (
        ("15, f 3, a 10", "a stake: in for 15, folded after 3, all-in for 10"),
        ("Kd, Kd 40", "an up card, and with it a stack of 40"),
        ("c, f, a, 8", "a move: check or call, fold, all-in, make it 8"),
        ("Bob 8", "a move by someone who was not asked"),
        ("QsQdQc9h9s, m, w", "the showdown: five cards, mucked, won with cards not kept"),
    )

    def __init__(self, engine: Engine) -> None:
        self._engine = engine

    def player_text(self, deal: OpenDeal, player: str) -> str:
        cards, parts = "", list[str]()
        for entry in deal.about(player):
            if entry.topic == OWN_LINE:
                parts = [part for part in parts if _outlasts(part, entry.text)]
            cards = _cells(entry.text)["cards"] or cards
            parts += _parts(entry.text)
        if not _has_betting(deal) and not deal.about(player):
            parts.append(_NO_STAKE_YET)
        return ", ".join([cards, *parts] if cards else parts) or _NO_CARDS

    def check(self, checker: Checker, deal: OpenDeal) -> None:
        self._engine.check(checker)
        if checker.bad.any():
            return
        if _has_betting(deal):
            table_so_far(checker)
        else:
            find_stakes(checker)
            question_stakes(checker, ~checker.bad)

    def question(self, deal: OpenDeal, read: Deals) -> Question | None:
        unasked = next((player for player in deal.players if not deal.about(player)), None)
        if not _has_betting(deal):
            if unasked:
                hint = "Chips with the ante: 15, or f 3 if they folded, or a 10 if all-in."
                return Question(_STAKE, unasked, f"{unasked} put in", hint)
            return _showdown_question(deal, read, (read.seats["status"] == Status.FOLDED).tolist())
        if unasked and not read.has_rounds[0]:
            hint = "The up card, and the stack if it matters, as in Kd or Kd 40. Enter skips."
            return Question(_UP_CARD, unasked, f"{unasked}'s up card", hint, may_be_empty=True)
        table = _table(read)
        if not go_to_next_turn(table):
            return _showdown_question(deal, read, table.folded)
        before_the_round = _vela_question(deal, read) if table.round == ROUNDS else None
        return before_the_round or turn_question(table)

    def entry(self, question: Question, answer: str, read: Deals) -> Answer:
        text = answer
        if question.topic in ROUND_COLUMNS:
            table = _table(read)
            go_to_next_turn(table)
            text = action_text(table, answer)
        elif question.topic == _STAKE:
            text = _stake_text(answer)
        elif question.topic == _UP_CARD:
            text = _up_card_text(answer)
        elif question.topic == _SHOWN:
            text = _SHORT_SHOWDOWN.get(answer.casefold(), answer)
        return Answer(question.topic, question.player, text)

    def tidied(self, entry: Answer, before: Deals, read: Deals) -> Answer:
        """A hand may be shown in any order. The notebook has the first up card second."""
        if entry.topic != _SHOWN or entry.player is None or not _cells(entry.text)["cards"]:
            return entry
        seat = seat_of(read, entry.player)
        up_card = int(before.seats["cards"][seat, 1])
        cards = [card for card in read.seats["cards"][seat].tolist() if card != NO_CARD]
        if up_card < SUITLESS:
            same = [card for card in cards if card in (up_card, SUITLESS + (up_card & 15))]
            if not same:
                raise InvalidValue(
                    f"{entry.player}'s up card {card_text(up_card)} is not among these",
                    f"check the cards, or give the whole line as '{entry.player}: ...'",
                )
            cards.remove(same[0])
            cards.insert(1, same[0])
        if read.rules_of(0).notation != "english":
            return entry
        return entry._replace(text=", ".join([cards_text(cards), *_parts(entry.text)]))

    def form(self, read: Deals, seat: int) -> Form:
        words = [word for word in STATUS_NAMES[read.seats["status"][seat]].split(", ") if word]
        stake = amounts_of(read, seat, **{"in": "put_in"})
        return Form(
            {"shown": HAND_SIZE},
            Hand(held(read.seats["cards"][seat]), words, stake),
            int(lowest_ranks(read)[0]),
            choices=["folded", "mucked", "won"],
            choices_are="Did not show",
            marks=["all-in"],
            amounts={"in": "Chips put in, with the ante"},
            needed=[] if read.has_rounds[0] else ["in"],
            kept=amounts_of(read, seat, stack="stack", rake="rake"),
        )

    def row_words(self, cards: Sequence[int], lowest_rank: int) -> str:
        strength = evaluate(np.array([cards], np.uint8), TELESINA_ORDER, lowest_rank)[0]
        return hand_words(strength, TELESINA_ORDER)

    def shared_form(self, read: Deals) -> Form | None:
        if not read.rules_of(0).velas:
            return None
        return Form(
            {"Vela": 1},
            Hand(held([read.deals["vela"][0]]), players_of(read, marked="last_bet")),
            int(lowest_ranks(read)[0]),
            choices=players_of(read),
            choices_are="Who bet last, and so shows first",
        )

    def shared_entries(self, cards: str, player: str) -> list[Answer]:
        return [Answer(_VELA, None, cards), Answer("last_bet", None, player)]


def _has_betting(deal: OpenDeal) -> bool:
    return deal.way == "betting" or deal.has(None, *ROUND_COLUMNS)


def _table(read: Deals) -> BettingTable:
    table = table_so_far(Checker(read))
    assert table, "the deal has passed its checks"
    return table


def _cells(text: str) -> Mapping[str, str]:
    return split_line(text) or {"cards": text}


def _parts(text: str) -> list[str]:
    """All but the cards, such as `in 15` and `folded`."""
    return [part[0] for part in re.finditer(PART, text, re.I)]


def _outlasts(part: str, correction: str) -> bool:
    """A stack holds until another is given, and so does a stake with its fold."""
    old, new = _cells(part), _cells(correction)
    if "stack" in old:
        return "stack" not in new
    return ("put_in" in old or old.get("status") == "folded") and "put_in" not in new


def _vela_question(deal: OpenDeal, read: Deals) -> Question | None:
    if deal.has(None, _VELA) or not read.rules_of(0).velas:
        return None
    return Question(_VELA, None, "Vela", "", may_be_empty=True)


def _showdown_question(deal: OpenDeal, read: Deals, folded: list[bool]) -> Question | None:
    live = [seat for seat, has_folded in enumerate(folded) if not has_folded]
    if len(live) < 2:
        return None
    if question := _vela_question(deal, read):
        return question
    statuses, cards = read.seats["status"], read.seats["cards"]
    without_cards = [seat for seat in live if statuses[seat] not in (Status.LIVE, Status.ALL_IN)]
    for seat in live:
        player = deal.players[seat]
        is_known = seat in without_cards or (cards[seat, :HAND_SIZE] < UNSEEN).all()
        if not is_known and not deal.has(player, _SHOWN):
            hint = "Five cards, as in QsQdQc9h9s, or m if mucked, or w if they won unrecorded."
            if without_cards:
                hint = "Five cards, m or w, or Enter if the hand was not shown."
            return Question(_SHOWN, player, f"{player} shows", hint, bool(without_cards))
    return None


def _stake_text(answer: str) -> str:
    """
    >>> _stake_text("f3"), _stake_text("15"), _stake_text("a 10")
    ('folded, in 3', 'in 15', 'all-in 10')
    """
    short = _SHORT_STAKE.fullmatch(answer)
    if not short:
        if "put_in" not in _cells(answer):
            raise InvalidValue("that gives no stake", "type 15, or f 3 after a fold, or a 10")
        return answer
    if short["fold"]:
        return f"folded, in {short['amount']}"
    return f"{'all-in' if short['all_in'] else 'in'} {short['amount']}"


def _up_card_text(answer: str) -> str:
    """A number alone is refused, since it may be a rank or a stack.

    >>> _up_card_text("Kd 40"), _up_card_text("Kd"), _up_card_text("stack 40")
    ('?? Kd, stack 40', '?? Kd', 'stack 40')
    """
    if short := _CARD_AND_STACK.fullmatch(answer):
        return f"?? {short['card']}" + (f", stack {short['stack']}" if short["stack"] else "")
    if re.fullmatch(rf"\w?[\s,]*{AMOUNT}|\w", answer):
        fix = "type Kd, or Kd 40 with a stack, or stack 40, or nothing"
        raise InvalidValue("an up card needs its suit", fix)
    return answer
