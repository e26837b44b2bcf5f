"""The odds of Telesina hands: of those that are typed, and of a deal's after each round."""

from collections.abc import Sequence
from itertools import chain

import numpy as np
import pyarrow as pa

from scorepad.games.advice import check_distinct, read_cards, rounded
from scorepad.games.explanation import Moment, Passage
from scorepad.games.telesina import all_in
from scorepad.games.telesina.all_in_count import AllInCards
from scorepad.games.telesina.codes import HAND_SIZE, MAX_PLAYERS, Verb
from scorepad.games.telesina.hands import SUIT_MASKS, lowest_rank_for, lowest_ranks, not_in_deck
from scorepad.games.telesina.rules import TelesinaRules
from scorepad.games.telesina.scoring import TelesinaOutcome
from scorepad.schemas import results
from scorepad.schemas.arrays import Array, Mask
from scorepad.schemas.cards import NO_CARD, SUITLESS, UNSEEN, cards_text
from scorepad.schemas.deals import Deals
from scorepad.schemas.errors import InvalidValue, counted, quoted
from scorepad.schemas.remarks import with_remarks
from scorepad.scoring.deck import rest_of_deck

_COUNTED = "Every way for the cards to fall was counted."
_SAMPLED = (
    f"There are too many ways to count, so this is a sample of {all_in.SAMPLE_SIZE:,}: "
    "give or take 1 (95%)."
)


def odds_table(texts: Sequence[str], vela: str, dead: str, rules: TelesinaRules) -> pa.Table:
    """A row for each hand, in the order given."""
    if not 2 <= len(texts) <= MAX_PLAYERS:
        cause = f"odds take 2 to {MAX_PLAYERS} hands, not {len(texts)}"
        raise InvalidValue(cause, 'put each hand in quotes, as in "Ah As" "?? Kd Qd"')
    hands = [_read_hand(text, rules.notation) for text in texts]
    dead_cards = read_cards(dead, "--dead", rules.notation)
    odds = all_in.odds(_typed_layout(hands, _read_vela(vela, rules), dead_cards, rules))
    rows = []
    for player, hand in enumerate(hands):
        win, tie, share = (rounded(100 * of[player], 2) for of in (odds.win, odds.tie, odds.share))
        rows.append({"hand": cards_text(hand), "win": win, "tie": tie, "share": share})
    how = _SAMPLED if odds.is_sample else _COUNTED
    remarks = ["The figures are in percent, if all stay to the end.", how]
    return with_remarks(results.from_rows(results.ODDS, rows), remarks)


def _read_hand(text: str, notation: str) -> list[int]:
    hand = read_cards(text, "the hand", notation, may_be_unseen=True)
    if not 1 <= len(hand) <= HAND_SIZE:
        fix = f"give from 1 to {HAND_SIZE}, with ?? for one that was not seen, and --vela apart"
        raise InvalidValue(f"the hand {quoted(text)} has {counted(len(hand), 'card')}", fix)
    return hand


def _read_vela(text: str, rules: TelesinaRules) -> list[int]:
    """The Vela, or no card if it is still to come."""
    cards = read_cards(text, "the Vela", rules.notation, may_be_unseen=True)
    if cards and not rules.velas:
        raise InvalidValue("these rules have no Vela", "take it out, or add --set velas=1")
    if len(cards) > 1:
        raise InvalidValue(f"the Vela {quoted(text)} is not one card", "write it as in --vela 7h")
    return [code for code in cards if code != UNSEEN]


def _typed_layout(
    hands: Sequence[list[int]], vela: list[int], dead: list[int], rules: TelesinaRules
) -> AllInCards:
    check_distinct(seen := [*chain(*hands), *vela, *dead])
    lowest = int(lowest_rank_for(np.array(rules.lowest_rank), np.array(len(hands))))
    for code in seen:
        if code != UNSEEN and code & 15 < lowest:
            raise InvalidValue(not_in_deck(code, lowest), "check the card, or set lowest_rank")
    held = np.array([hand + [UNSEEN] * (HAND_SIZE - len(hand)) for hand in hands], np.uint8)
    deck = np.array(rest_of_deck(seen, lowest), np.uint8)
    suit_mask, turned = SUIT_MASKS[rules.suit_ties], vela[0] if vela else NO_CARD
    layout = AllInCards(held, deck, rules.velas - len(vela), lowest, suit_mask, turned)
    if not layout.can_finish:
        cause = f"the deck has {counted(len(deck), 'card')} left, too few to finish these hands"
        raise InvalidValue(cause, "check the dead cards, or set lowest_rank")
    return layout


def after_round(batch: Deals, deal: int, number: int, stayed: Mask, lowest: int) -> AllInCards:
    """A deal's cards after a round before the Vela's, for the players who stayed in.

    Cards that had been seen by then are out of the deck, folded players' too.
    """
    rules, dealt = batch.rules_of(deal), batch.seats["cards"][batch.seats_of(deal), : number + 1]
    deck = np.array(rest_of_deck(dealt.ravel().tolist(), lowest), np.uint8)
    return AllInCards(dealt[stayed], deck, rules.velas, lowest, SUIT_MASKS[rules.suit_ties])


def odds_by_round(outcome: TelesinaOutcome) -> Passage | None:
    """The shares after each round in which two or more stayed in, and all their cards are known."""
    batch, moments = outcome.batch, []
    lowest, vela, folds = int(lowest_ranks(batch)[0]), int(batch.deals["vela"][0]), _folds(outcome)
    for number in range(1, batch.rules_of(0).last_round + 1):
        stayed = folds > number
        layout = after_round(batch, 0, min(number, HAND_SIZE - 1), stayed, lowest)
        if number == HAND_SIZE:
            if vela >= SUITLESS:
                break
            layout = layout._replace(deck=layout.deck[layout.deck != vela], velas=0, vela=vela)
        if stayed.sum() > 1 and (layout.held < SUITLESS).all() and layout.can_finish:
            odds = all_in.odds(layout)
            phrases = [
                f"{batch.player(seat)} {rounded(100 * share, 1)}%"
                for seat, share in zip(np.flatnonzero(stayed).tolist(), odds.share, strict=True)
            ]
            how = "sampled" if odds.is_sample else "counted"
            moments.append(Moment(f"round {number}", how, phrases=phrases))
    remark = "each share of a pot after the round, if all stay to the end"
    return Passage("Odds", remark, moments) if moments else None


def _folds(outcome: TelesinaOutcome) -> Array:
    """The round in which each seat folded. Where none is written, it is that of their last card."""
    batch, actions = outcome.batch, outcome.batch.actions
    rounds = (batch.seats["cards"] != NO_CARD).sum(axis=1) - 1
    said = actions["verb"] == Verb.FOLDS
    rounds[actions["position"][said]] = actions["round"][said]
    return np.where(outcome.stakes.folded, rounds, batch.rules_of(0).last_round + 1)
