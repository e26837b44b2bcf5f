"""What makes a Chinese Poker deal an error, and the fouls that deserve a second look."""

import numpy as np

from scorepad.games.chinese import specials
from scorepad.games.chinese.scoring import (
    MAX_PLAYERS,
    Hands,
    equal_rows_allowed,
    is_legal,
    row_strengths,
)
from scorepad.schemas.cards import NO_CARD, ROW_SLICES, SUITLESS, cards_text
from scorepad.schemas.deals import DECLARED_NAMES, SPECIALS, Deals, Declared
from scorepad.schemas.problems import Checker
from scorepad.schemas.rules import UNSET
from scorepad.scoring.deck import check_deck, check_players
from scorepad.scoring.strength import as_flush


def check(checker: Checker) -> None:
    batch = checker.deals
    cards, declared = batch.seats["cards"], batch.seats["declared"]
    check_players(checker, MAX_PLAYERS, "Chinese Poker")
    checker.in_seats(
        (cards[:, 0] == NO_CARD) & (declared == Declared.NOTHING),
        lambda seat: (
            f"{batch.player(seat)} has no cards",
            "give front / middle / back, or a word such as foul",
        ),
    )
    check_deck(checker, cards)
    check_agreed(checker)
    if declared.any():
        _check_specials(checker)


def _claim(batch: Deals, seat: int) -> str:
    return f"{batch.player(seat)} declares {DECLARED_NAMES[batch.seats['declared'][seat]]}"


def check_agreed(checker: Checker) -> None:
    """Specials and surrender need the table's agreement."""
    batch = checker.deals
    declared = batch.seats["declared"]
    if not declared.any():
        return
    checker.in_seats(
        np.isin(declared, SPECIALS) & ~batch.rule(lambda rules: rules.specials)[batch.deal_of],
        lambda seat: (
            f"{_claim(batch, seat)}, but specials were not agreed",
            "set rules to special, or specials to on",
        ),
    )
    no_surrender = batch.rule(lambda rules: rules.surrender == UNSET)[batch.deal_of]
    checker.in_seats(
        (declared == Declared.SURRENDER) & no_surrender,
        lambda seat: (
            f"{batch.player(seat)} surrenders, but surrender was not agreed",
            "set surrender to the units that it costs",
        ),
    )


def _check_specials(checker: Checker) -> None:
    batch = checker.deals
    cards, declared = batch.seats["cards"], batch.seats["declared"]
    false = np.zeros(len(declared), bool)
    for special in SPECIALS:
        seats = np.flatnonzero((declared == special) & (cards[:, 0] != NO_CARD))
        if len(seats):
            false[seats] = ~specials.holds(special, cards[seats])
    checker.in_seats(
        false,
        lambda seat: (
            f"{_claim(batch, seat)}, but the cards are not {specials.NEEDS[declared[seat]]}",
            "check the cards, or set them as an ordinary hand",
        ),
    )


def question_fouls(checker: Checker, hands: Hands) -> None:
    """A foul may come from how the hand was typed rather than from how it was set."""
    batch = checker.deals
    cards = batch.seats["cards"]
    found = hands.foul & (batch.seats["declared"] == Declared.NOTHING)
    unsplit = np.flatnonzero(found & batch.seats["unsplit"].view(bool))
    suitless = np.flatnonzero(found & ((cards[:, 3] | cards[:, 8]) >= SUITLESS))
    if not len(unsplit) and not len(suitless):
        return
    equal_rows = equal_rows_allowed(batch)

    front, middle, back = row_strengths(cards[unsplit][:, np.r_[10:13, 5:10, 0:5]])
    backwards = np.zeros(len(found), bool)
    backwards[unsplit] = is_legal(front, middle, back, equal_rows[unsplit])
    checker.in_seats(
        backwards,
        lambda seat: (
            f"{batch.player(seat)}'s 13 cards foul if the front comes first, and not if the "
            "back does",
            "put / between the rows",
        ),
    )

    front, middle, back = hands.strengths[:, suitless]
    flush_middle = np.where(cards[suitless, 3] >= SUITLESS, as_flush(middle), middle)
    flush_back = np.where(cards[suitless, 8] >= SUITLESS, as_flush(back), back)
    mending_row = np.zeros(len(found), int)
    mended = (1, flush_middle, flush_back), (1, flush_middle, back), (2, middle, flush_back)
    for row, new_middle, new_back in mended:
        mending_row[suitless[is_legal(front, new_middle, new_back, equal_rows[suitless])]] = row

    def wording(seat: int) -> tuple[str, str]:
        row = cards_text(cards[seat, ROW_SLICES[mending_row[seat]]]).replace(" ", "")
        cause = f"{batch.player(seat)} fouls, as {row} has no suits and so is no flush"
        return cause, f"if it was one, end it with its suit, as in {row}h"

    checker.in_seats(mending_row > 0, wording, "warning")
