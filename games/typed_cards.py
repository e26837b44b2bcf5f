"""Reads the cards of a question, such as those that `advise` and `odds` are given."""

from collections import Counter
from collections.abc import Iterable

from scorepad.cells.card_errors import not_cards
from scorepad.cells.cards import tokenize
from scorepad.schemas import arrays
from scorepad.schemas.cards import ACE, SUITLESS, UNSEEN, card, card_text
from scorepad.schemas.errors import InvalidValue, quoted

_DECK_SIZE = 52


def read_cards(text: str, what: str, notation: str, may_be_unseen: bool = False) -> list[int]:
    """Any number of cards, each with its suit. `what` names them in a refusal."""
    if not text.strip():
        return []
    found, about = tokenize(arrays.strings([text]), notation, _DECK_SIZE), f"{what} {quoted(text)}"
    if found.bad[0]:
        bad = not_cards(text, notation, range(_DECK_SIZE + 1), [])
        raise InvalidValue(f"{about} {bad.cause}", bad.fix)
    cards: list[int] = found.cards[0, : found.counts[0]].tolist()
    if any(SUITLESS <= code < UNSEEN for code in cards):
        raise InvalidValue(f"{about} has a card without a suit", "give every card its suit")
    if UNSEEN in cards and not may_be_unseen:
        raise InvalidValue(f"{about} has a card that was not seen", "give only known cards")
    return cards


def check_distinct(cards: Iterable[int]) -> None:
    """Refuse a card that is given twice."""
    for code, count in Counter(cards).items():
        if count > 1 and code != UNSEEN:
            cause = f"the card {card_text(code)} is given twice"
            raise InvalidValue(cause, "check the cards for a slip of the pen")


def rest_of_deck(seen: Iterable[int], lowest_rank: int = 0) -> list[int]:
    """The cards that have not been seen, in the order of their codes."""
    whole = {card(rank, suit) for rank in range(lowest_rank, ACE + 1) for suit in range(4)}
    return sorted(whole.difference(seen))
