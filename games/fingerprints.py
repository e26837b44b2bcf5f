"""Hashes that say when two deals are one: by identity, by cards, or by all that was recorded.

The database holds `holdings` and `seat_records`, so a change to either is a change of format.
"""

import numpy as np

from scorepad.games import registry
from scorepad.schemas import arrays, hashing
from scorepad.schemas.arrays import Array, Words
from scorepad.schemas.cards import NO_CARD, NO_SUIT, UNSEEN
from scorepad.schemas.deals import Deals
from scorepad.schemas.frame import Frame
from scorepad.schemas.names import player_key, session_key
from scorepad.scoring import rake

FEWEST_CARDS = 4
"""Two deals that show only a card or two each are alike by chance in any evening."""
_COUNTED_CARDS = 5
"""Looking at this many cards of each hand is enough to tell whether FEWEST_CARDS are known."""


def place(deals: Frame) -> Array:
    """A deal's date, session, table and label."""
    return hashing.combine(
        hashing.of_text(deals.arrow("deal")),
        hashing.of_words(deals.words("session"), session_key),
        hashing.of_words(deals.words("table"), session_key),
        deals["date"],
    )


def identity(deals: Frame, places: Array | None = None) -> Array:
    """A deal is known by its place and its game. `places` spares working those out again."""
    return (place(deals) if places is None else places) ^ hashing.of_words(deals.words("game"))


def holdings(batch: Deals, by_name: bool = True) -> Array:
    """Who held which cards, with any shared card; 0 where too few are known to tell deals apart."""
    if not batch.game:
        return np.zeros(len(batch), np.uint64)
    cards, shared = batch.seats["cards"], batch.deals["vela"]
    held = hashing.of_cards(cards)
    if by_name:
        held += hashing.of_words(batch.seats.words("player"), player_key)
    game = np.uint64(registry.BY_NAME[batch.game].code)
    whole = batch.total(hashing.mix(held)) + hashing.of_cards(shared[:, None]) + game
    seen = np.sum([each < UNSEEN for each in cards.T[:_COUNTED_CARDS]], axis=0, dtype=np.int8)
    # Five ranks without suits, which only Telesina has, are alike by chance as often as two cards.
    bare = (cards[:, 0] >> 4 == NO_SUIT) & (cards[:, _COUNTED_CARDS] == NO_CARD)
    seen = np.where(bare, seen // 2, seen)
    known = batch.total(np.asarray(seen)) + (shared < UNSEEN)
    return np.where(known >= FEWEST_CARDS, whole, np.uint64(0))


def seat_records(batch: Deals) -> Array:
    """For each seat, all that was recorded of it and of its deal, but for names and rules."""
    seats, actions = batch.seats, batch.actions
    no_cards = [np.zeros(len(seats), np.uint64)] * 4
    cards = registry.BY_NAME[batch.game].engine.card_hashes(batch) if batch.game else no_cards
    step = np.arange(len(actions)) - np.searchsorted(actions["deal"], actions["deal"])
    acts = hashing.combine(step, *(actions[n] for n in ("round", "position", "verb", "amount")))
    shared = arrays.sum_by(actions["deal"], acts, len(batch)) + batch.deals["vela"]
    own = [seats[n] for n in ("declared", "status", "last_bet", "put_in", "stack", "result")]
    records = hashing.combine(batch.positions, shared[batch.deal_of], *cards, *own)
    if not (written := rake.is_written(batch)).any():
        return records
    raked = hashing.combine(records, seats["rake"], batch.deals["deal_rake"][batch.deal_of])
    return np.where(written[batch.deal_of], raked, records)


def rule_texts(batch: Deals) -> Words:
    """For each deal, the keys that differ from the defaults, as `key=value key=value`."""
    differences = [sorted(rules.differences().items()) for rules in batch.rules]
    texts = [" ".join(f"{key}={value}" for key, value in each) for each in differences]
    return Words(batch.deals["rules"], texts)


def contents(batch: Deals) -> Array:
    """For each deal, all that was recorded."""
    players = hashing.of_words(batch.seats.words("player"), player_key)
    seats = batch.total(hashing.combine(seat_records(batch), players))
    return hashing.combine(seats, hashing.of_words(rule_texts(batch)))
