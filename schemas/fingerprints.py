"""Hashes that say when two deals are one: by identity, by cards, or by all that was recorded."""

from collections.abc import Callable

import numpy as np

from scorepad.schemas import arrays, hashing
from scorepad.schemas.arrays import Array, Words
from scorepad.schemas.cards import NO_CARD, ROW_SLICES, TELESINA_HAND_SIZE, UNSEEN
from scorepad.schemas.deals import Deals
from scorepad.schemas.frame import Frame
from scorepad.schemas.names import player_key, session_key
from scorepad.schemas.rules import Game, changed_keys

FEWEST_CARDS = 4
"""Two deals that show only a card or two each are alike by chance in any evening."""
_CARD = np.where(np.arange(NO_CARD + 1) < UNSEEN, hashing.mix(np.arange(NO_CARD + 1)), np.uint64(0))


def _of_words(words: Words, key: Callable[[str], str]) -> Array:
    return hashing.of_text(arrays.strings([key(word) for word in words.words])).take(words.codes)


def _of_cards(cards: Array) -> Array:
    """One hash per row, whatever the order of its cards; 0 where none is known."""
    total = np.zeros(len(cards), np.uint64)
    for place in range(cards.shape[1]):
        total += _CARD.take(cards[:, place])
    return total


def identity(deals: Frame) -> Array:
    """A deal is known by its game, date, session, table and label."""
    return hashing.combine(
        hashing.of_text(deals.arrow("deal")),
        _of_words(deals.words("session"), session_key),
        _of_words(deals.words("table"), session_key),
        deals["date"].astype(np.int64) * len(Game) + deals["game"],
    )


def holdings(batch: Deals, by_name: bool = True) -> Array:
    """Who held which cards, the Vela included; 0 where too few are known to tell deals apart."""
    cards, vela = batch.seats["cards"], batch.deals["vela"]
    held = _of_cards(cards)
    if by_name:
        held += _of_words(batch.seats.words("player"), player_key)
    whole = batch.total(hashing.mix(held)) + _CARD[vela] + batch.deals["game"]
    seen = np.sum([each < UNSEEN for each in cards.T[:TELESINA_HAND_SIZE]], axis=0, dtype=np.int8)
    known = batch.total(np.asarray(seen)) + (vela < UNSEEN)
    return np.where(known >= FEWEST_CARDS, whole, np.uint64(0))


def seat_records(batch: Deals) -> Array:
    """For each seat, all that was recorded of it and of its deal, but for names and rules."""
    seats, actions = batch.seats, batch.actions
    cards = seats["cards"]
    # The order within a row does not count, but which Telesina card lay face up in round 1 does.
    is_telesina = batch.deals["game"][batch.deal_of] == Game.TELESINA
    rows = [_of_cards(cards[:, row]) for row in ROW_SLICES]
    rows = [np.where(is_telesina, rows[0] + rows[1], rows[0]), rows[1] * ~is_telesina, rows[2]]
    step = np.arange(len(actions)) - np.searchsorted(actions["deal"], actions["deal"])
    acts = hashing.combine(step, *(actions[n] for n in ("round", "position", "verb", "amount")))
    shared = arrays.sum_by(actions["deal"], acts, len(batch)) + batch.deals["vela"]
    own = [seats[n] for n in ("declared", "status", "last_bet", "put_in", "stack", "result")]
    up_card = cards[:, 1] * is_telesina
    return hashing.combine(batch.positions, shared[batch.deal_of], *rows, up_card, *own)


def rule_texts(batch: Deals) -> Words:
    """For each deal, the keys that differ from the defaults, as `key=value key=value`."""
    pairs = batch.deals["rules"] * len(Game) + batch.deals["game"]
    used, codes = np.unique(pairs, return_inverse=True)
    keys = [changed_keys(batch.rules[pair // len(Game)], Game(pair % len(Game))) for pair in used]
    return Words(codes, [" ".join(f"{k}={v}" for k, v in sorted(each.items())) for each in keys])


def contents(batch: Deals) -> Array:
    """For each deal, all that was recorded."""
    players = _of_words(batch.seats.words("player"), player_key)
    seats = batch.total(hashing.combine(seat_records(batch), players))
    return hashing.combine(seats, _of_words(rule_texts(batch), str))
