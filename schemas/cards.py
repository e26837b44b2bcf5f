"""A card is one byte: 16 times its suit, plus its rank."""

from collections.abc import Iterable

RANKS = "23456789TJQKA"
ACE = 12
RANK_NAMES = (
    "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten",
    "jack", "queen", "king", "ace",
)  # fmt: skip

# Low to high, as Telesina ranks them.
SUITS = "scdh"
SUIT_SYMBOLS = "♠♣♦♥"
SUIT_NAMES = ("spades", "clubs", "diamonds", "hearts")
SPADES, CLUBS, DIAMONDS, HEARTS, NO_SUIT = range(5)

SUITLESS = 16 * NO_SUIT
"""Every card below this has a suit."""
UNSEEN = 80
"""A card that was dealt and that nobody saw. Every card below this has a rank."""
NO_CARD = 96

ROWS = ("front", "middle", "back")
ROW_SLICES = (slice(0, 3), slice(3, 8), slice(8, 13))
HAND_SIZE = 13
TURNED_ROUND = [*range(10, 13), *range(5, 10), *range(5)]
"""These places put a hand front first that was written back first."""


def card(rank: int, suit: int) -> int:
    """The code of a card."""
    return 16 * suit + rank


def card_text(code: int, suits: str = SUITS) -> str:
    """A card as it is typed.

    >>> card_text(card(ACE, HEARTS)), card_text(card(0, NO_SUIT)), card_text(UNSEEN)
    ('Ah', '2', '??')
    """
    if code >= UNSEEN:
        return "??" if code == UNSEEN else ""
    suit, rank = divmod(int(code), 16)
    return RANKS[rank : rank + 1] + suits[suit : suit + 1]


def cards_text(codes: Iterable[int]) -> str:
    """Cards as they are typed, with spaces between them."""
    return " ".join(card_text(code) for code in codes if code != NO_CARD)


def cards_in(text: str) -> list[int]:
    """The cards that `cards_text` wrote."""
    codes = {card_text(code): code for code in range(UNSEEN) if code % 16 <= ACE}
    return [codes.get(word, UNSEEN) for word in text.split()]


def plural_rank(rank: int) -> str:
    return "sixes" if RANK_NAMES[rank] == "six" else RANK_NAMES[rank] + "s"
