"""Takes down a deal of three rows: one question for each player."""

import re
from collections.abc import Sequence

import numpy as np

from scorepad.cells.cards import ONLY_CARDS
from scorepad.games.explanation import held
from scorepad.games.recorder import (
    OWN_LINE,
    Answer,
    Form,
    Hand,
    OpenDeal,
    Question,
    Recorder,
    amounts_of,
    seat_of,
)
from scorepad.games.rows import checks, declarations
from scorepad.games.rows.comparing import MAX_PLAYERS, judge_hands, unwritten_fouls
from scorepad.games.rows.engine import RowEngine
from scorepad.games.rows.reading import read_one_hand
from scorepad.schemas.cards import HAND_SIZE, NO_SUIT, RANKS, ROW_SLICES, ROWS, SUITS, cards_text
from scorepad.schemas.deals import Deals
from scorepad.schemas.errors import InvalidValue
from scorepad.schemas.problems import Checker
from scorepad.scoring.strength import evaluate
from scorepad.scoring.words import hand_words

_STAND_IN = "foul"
"""It needs no cards and no agreement, so it can clash with nothing."""


class RowRecorder(Recorder):
    """Asks each player for their rows, or for a declaration."""

    stakes: tuple[str, ...] = ("unit",)
    seats = MAX_PLAYERS
    has_button = True
    examples: tuple[tuple[str, str], ...] = (
        ("JJ5 88864 AQ973d", "front, middle and back, which is all diamonds"),
        ("jj588864aq973d", "the same"),
        ("foul", "or another declaration, such as six pairs or surrender"),
        ("..., bet 5", "after the rows: the money for one unit against the banker"),
    )

    def __init__(self, engine: RowEngine) -> None:
        self._engine = engine

    def player_text(self, deal: OpenDeal, player: str) -> str:
        entries = deal.about(player)
        return entries[-1].text if entries else _STAND_IN

    def check(self, checker: Checker, deal: OpenDeal) -> None:
        self._engine.check(checker)
        if not checker.bad.any():
            outcome = self._engine.score(checker)
            checks.question_missing_suits(checker, outcome, self._engine.score_hands)

    def question(self, deal: OpenDeal, read: Deals) -> Question | None:
        for player in deal.players:
            if not deal.about(player):
                hint = "Front, middle and back, as in JJ5 88864 AQ973d (d: a flush in diamonds)."
                is_banker = read.seats["banker"][seat_of(read, player)]
                prompt = f"{player} (banker)" if is_banker else player
                return Question(OWN_LINE, player, prompt, hint)
        return None

    def form(self, read: Deals, seat: int) -> Form:
        declared = declarations.NAMES[read.seats["declared"][seat]]
        bankers = read.seats["banker"]
        may_bet = bankers.any() and not bankers[seat]
        bet = amounts_of(read, seat, bet="bet")
        return Form(
            {name: row.stop - row.start for name, row in zip(ROWS, ROW_SLICES, strict=True)},
            Hand(held(read.seats["cards"][seat]), [declared] if declared else [], bet),
            choices=["foul", *read.rules_of(0).declarations],
            choices_are="Declare",
            amounts={"bet": "Bet against the banker"} if may_bet or bet else {},
            kept=amounts_of(read, seat, rake="rake"),
        )

    def row_words(self, cards: Sequence[int], lowest_rank: int) -> str:
        return hand_words(evaluate(np.array([cards], np.uint8))[0])

    def fouls(self, read: Deals, seat: int) -> bool:
        return bool(unwritten_fouls(read, judge_hands(read))[seat])

    def tidied(self, entry: Answer, before: Deals, read: Deals) -> Answer:
        """Cards that were typed in a run get a mark between their rows."""
        if entry.player is None or read.rules_of(0).notation != "english":
            return entry
        ends = [word.end() for word in re.finditer(r"[^\s,;]+", entry.text)]
        end = next((end for end in reversed(ends) if _is_only_a_hand(entry.text[:end])), 0)
        if not end:
            return entry
        held = read.seats["cards"][seat_of(read, entry.player)].tolist()
        rows = " / ".join(_row_text(held[row]) for row in ROW_SLICES)
        rest = entry.text[end:].strip(" ,;")
        return entry._replace(text=f"{rows}, {rest}" if rest else rows)


def _is_only_a_hand(text: str) -> bool:
    if len(text) < HAND_SIZE or not ONLY_CARDS.fullmatch(text):
        return False
    try:
        read_one_hand(text, "english")
    except InvalidValue:
        return False
    return True


def _row_text(cards: Sequence[int]) -> str:
    """A row in its shortest spelling: a suit that all its cards share is written once."""
    suits = {card >> 4 for card in cards}
    if len(suits) > 1:
        return cards_text(cards)
    suit = suits.pop()
    return "".join(RANKS[card & 15] for card in cards) + ("" if suit == NO_SUIT else SUITS[suit])
