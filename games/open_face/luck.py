"""Luck in Open Face: what the decisions that can be solved gave away, and how the last draw fell.

All the rest cannot be told apart, and counts as cards.
"""

from collections.abc import Callable, Sequence
from itertools import chain
from typing import NamedTuple

import numpy as np

from scorepad.games.open_face.scoring import OpenFaceOutcome
from scorepad.games.open_face.strategy.fantasyland import best_settings
from scorepad.games.open_face.strategy.last_streets import street_3, street_4
from scorepad.games.open_face.strategy.worth import Placement, row_texts, worth_under
from scorepad.schemas.arrays import Array, Mask
from scorepad.schemas.cards import NO_CARD, ROW_SLICES, SUITLESS, cards_text
from scorepad.schemas.deals import NO_STREET, Deals
from scorepad.scoring.deck import rest_of_deck
from scorepad.scoring.luck import MILLION, LuckJudge, LuckSplit, Mistakes, variance_in_deal

_IN_CARDS = (
    "cards holds all that cannot be told apart in Open Face, the play of the early streets included"
)
_NOT_COMPARED = (
    "a player's discards or streets are not all known, so that player is compared with nobody"
)


class Decision(NamedTuple):
    """One play that can be held against the best one."""

    name: str
    drawn: Sequence[int]
    played: Placement
    best: Placement


class _JudgedHand(NamedTuple):
    """What could be judged of one seat."""

    decisions: Sequence[Decision] = ()
    is_whole: bool = False
    """Every decision that can be solved was judged."""
    last_draw: float = 0
    """How much more the last three cards were worth than had been expected."""


def judge_luck(
    outcome: OpenFaceOutcome, wanted: Mask, progress: Callable[[int], None]
) -> LuckSplit:
    """Split the nets of the wanted deals in which some decision has all its cards known."""
    batch = outcome.batch
    is_whole, last_draw = np.zeros(len(batch.seats), bool), np.zeros(len(batch.seats), np.int64)
    decided: list[tuple[int, int, int]] = []
    has_discards = batch.any_seat(batch.seats["discards"].min(axis=1) < SUITLESS)
    for deal in np.flatnonzero(wanted & has_discards).tolist():
        for seat in batch.seats_of(deal):
            hand = _judge_hand(batch, seat)
            is_whole[seat], last_draw[seat] = hand.is_whole, round(hand.last_draw * MILLION)
            decided += [
                (seat, number, round((each.best.worth - each.played.worth) * MILLION))
                for number, each in enumerate(hand.decisions)
            ]
        progress(1)
    seats, numbers, given_away = np.array(decided, np.int64).reshape(-1, 3).T

    def describe(decision: int) -> dict[str, str]:
        return _in_words(_judge_hand(batch, seats[decision]).decisions[numbers[decision]])

    unit = batch.seat_rule(lambda rules: rules.unit).astype(object)
    at_stake = unit * (batch.deals["size"][batch.deal_of] - 1)
    mistakes = Mistakes(seats, given_away, given_away.astype(object) * at_stake[seats], describe)
    lost, is_judged = mistakes.by_seat(len(batch.seats))
    judged = batch.any_seat(is_judged)

    # Someone whose discards are hidden seems to make no mistakes, so play is only between those
    # whose hands were judged whole.
    rivals = (batch.total(is_whole)[batch.deal_of] - 1) * is_whole
    parts = {
        "play": _over_opponents(batch, -lost, is_whole) * unit,
        "chance": _over_opponents(batch, last_draw, np.ones_like(is_whole)) * unit,
    }
    parts["cards"] = outcome.before_rake.astype(object) * MILLION - sum(parts.values())
    # A seat's own loss counts against all its rivals at once, and each rival's loss counts once.
    weights = (rivals**2 + rivals) * unit.astype(float) ** 2
    return LuckSplit(
        unjudged={"of Open Face without the streets and discards of any hand": wanted & ~judged},
        parts=parts,
        variances={"play_variance": weights * variance_in_deal(batch, lost, is_whole)},
        caveats={_IN_CARDS: judged, _NOT_COMPARED: judged & batch.any_seat(~is_whole)},
        mistakes=mistakes,
        compared=rivals > 0,
    )


def _over_opponents(batch: Deals, values: Array, among: Mask) -> Array:
    """For each of some seats, its value less that of each other one of them in its deal."""
    count, total = (batch.total(each)[batch.deal_of] for each in (among, values * among))
    return ((count * values - total) * among).astype(object)


def _judge_hand(batch: Deals, seat: int) -> _JudgedHand:
    if (batch.seats["cards"][seat] >= SUITLESS).any():
        return _JudgedHand()
    if batch.seats["in_fantasyland"][seat]:
        return _judge_fantasyland(batch, seat)
    if batch.seats["streets"][seat, 0] == NO_STREET:
        return _JudgedHand()
    third, fourth = _judge_street(batch, seat, 3), _judge_street(batch, seat, 4)
    if third and fourth:
        return _JudgedHand([third, fourth], True, fourth.best.worth - third.played.worth)
    return _JudgedHand([each for each in (third, fourth) if each])


def _judge_fantasyland(batch: Deals, seat: int) -> _JudgedHand:
    """A hand with no discards is not judged, since they may have been hidden."""
    cards = batch.seats["cards"][seat].tolist()
    discards = [code for code in batch.seats["discards"][seat].tolist() if code != NO_CARD]
    if not discards or max(discards) >= SUITLESS:
        return _JudgedHand()
    worth, drawn = worth_under(batch.rules_of(batch.deal_of[seat]), True), sorted(cards + discards)
    played = worth.of_play([cards[row] for row in ROW_SLICES], discards)
    return _JudgedHand(
        [Decision("Fantasyland", drawn, played, next(best_settings(drawn, worth)))], True
    )


def _judge_street(batch: Deals, seat: int, street: int) -> Decision | None:
    """The decision of street 3 or 4, if every card that bears on it is known."""
    thrown = (batch.seats[name][seat].tolist() for name in ("discard_streets", "discards"))
    discards = {when: code for when, code in zip(*thrown, strict=True) if code < SUITLESS}
    if street not in discards:
        return None
    cards, streets = batch.seats["cards"][seat], batch.seats["streets"][seat]
    drawn = [*cards[streets == street].tolist(), discards[street]]
    before = [cards[row][streets[row] < street].tolist() for row in ROW_SLICES]
    worth = worth_under(batch.rules_of(batch.deal_of[seat]), False)
    if street == 4:
        plays = street_4(before, drawn, worth)
    elif (face_up := _face_up(batch, seat, street)) is not None and {1, 2} <= discards.keys():
        seen = chain(*before, drawn, face_up, (discards[1], discards[2]))
        plays = street_3(before, drawn, rest_of_deck(seen), worth)
    else:
        return None
    rows = [set(cards[row][streets[row] <= street].tolist()) for row in ROW_SLICES]
    played = next(play for play in plays if list(map(set, play.board)) == rows)
    return Decision(f"street {street}", drawn, played, plays[0])


def _face_up(batch: Deals, seat: int, street: int) -> list[int] | None:
    """What the opponents had placed when this seat was to act, if that is known.

    Those in earlier seats have played this street, and a hand in Fantasyland lies face down.
    """
    seen: list[int] = []
    for other in batch.seats_of(batch.deal_of[seat]):
        if other != seat and not batch.seats["in_fantasyland"][other]:
            cards, streets = batch.seats["cards"][other], batch.seats["streets"][other]
            placed = cards[streets <= (street if other < seat else street - 1)].tolist()
            if not placed or max(placed) >= SUITLESS:
                return None
            seen += placed
    return seen


def _in_words(decision: Decision) -> dict[str, str]:
    words = {"decision": decision.name, "drawn": cards_text(decision.drawn)}
    for column, play in ("played", decision.played), ("better", decision.best):
        has_fouled = play.foul and decision.name != "street 3"
        words[column] = " / ".join(row_texts(play.board)) + (" (foul)" if has_fouled else "")
    return words


JUDGE = LuckJudge(
    judge_luck,
    note="Play and its verdict cover only Fantasyland and streets 3 and 4, between players whose "
    "discards are known. How the cards fell is the last draw. The early streets cannot be judged, "
    "so their play counts with the cards.",
    legend="net = play (Fantasyland and streets 3 and 4) + chance (how the last draw fell)\n"
    "    + cards (all the rest, the early streets included).",
)
