"""The night that all the phones share, and the stamps that tell whether a screen is up to date.

Each form carries a stamp, which stands for what its screen showed. If the night no longer has that
stamp, the form is refused as `OutOfDate`.
"""

import hashlib

from scorepad.analysis.settle import Transfer
from scorepad.library.recording.agreement import way_in
from scorepad.library.recording.cash_game import CashLedger, FileWithCashGame, Purse
from scorepad.library.recording.corrections import TAKEN_BACK, own_lines
from scorepad.library.recording.errors import OutOfDate
from scorepad.library.recording.night import Night
from scorepad.library.recording.notebook_text import lines_of
from scorepad.library.recording.opening import Opening
from scorepad.library.recording.sealed_hands import SealedHands
from scorepad.schemas.errors import InvalidValue, ScorepadError


class SharedNight:
    """Until the night has begun it has only its `opening`."""

    def __init__(self, file: FileWithCashGame) -> None:
        self.file = file
        self.opening = opening = Opening(file)
        goes_on = opening.game and len(opening.players) > 1 and not opening.old_date
        self.begun: Night | None = opening.begin() if goes_on else None
        self.trouble = ""
        """What is wrong with the file after an edit by hand. Nothing is taken meanwhile."""
        self.news = ""
        """The latest change to what was saved, of which every phone is told."""
        self.redeals = 0
        self._hands: dict[str, SealedHands] = {}

    @property
    def night(self) -> Night:
        if not self.begun:
            raise OutOfDate
        return self.begun

    @property
    def hands(self) -> SealedHands:
        """Those of the open deal. They are forgotten when it gives way to another."""
        if (deal := self.deal_stamp()) not in self._hands:
            self._hands = {deal: SealedHands(self.night)}
        return self._hands[deal]

    @property
    def way(self) -> str:
        return way_in(self.begun.draft.saved if self.begun else self.opening.text)

    @property
    def ledger(self) -> CashLedger:
        return CashLedger.of(self.night.draft.saved)

    def purses(self) -> dict[str, Purse]:
        """Those of everyone at the table, and of all who bought in and have left."""
        return dict.fromkeys(self.night.deal.table, Purse()) | dict(self.ledger.purses)

    def announce(self, news: str) -> str:
        self.news = news
        return news

    def follow_the_file(self) -> bool:
        """Take up an edit by hand. Gives whether the screens should be drawn again."""
        trouble, self.trouble = self.trouble, ""
        try:
            if self.begun and self.begun.follow_the_file():
                self.news = f"{self.file.name} was edited by hand, and was read again."
                return True
            if not self.begun and self.file.read() != self.opening.text:
                self.opening = Opening(self.file)
                return True
        except (ScorepadError, OSError) as error:
            self.trouble = error.cause if isinstance(error, InvalidValue) else str(error)
        return self.trouble != trouble

    def deal_stamp(self) -> str:
        """It lasts as long as the open deal, even if the program is started again."""
        terms = self.night.terms
        again = self.night.draft.saved.count(f"{TAKEN_BACK}deal {terms.label}")
        return _stamp(terms.place[:4], terms.label, again, self.redeals, self.way == "cash")

    def hand_stamp(self, player: str) -> str:
        return _stamp(self.deal_stamp(), player, self.hands.numbers.get(player))

    def hands_stamp(self) -> str:
        return _stamp(self.deal_stamp(), self.hands.numbers)

    def result_stamp(self) -> str:
        """What an amount means depends on the rules."""
        return _stamp(self.deal_stamp(), self.night.terms.rules)

    def table_stamp(self) -> str:
        deal, terms = self.night.deal, self.night.terms
        seats = deal.table, deal.players, deal.button, terms.banker
        return _stamp(seats, terms.game.name, terms.rules, self.way)

    def saved_stamp(self, line: int) -> str:
        """For the saved deal or payment that begins on a line."""
        lines = lines_of(self.night.draft.saved)
        return _stamp(line, [lines[at] for at in own_lines(self.night.draft, line)])

    def purse_stamp(self, player: str) -> str:
        return _stamp(self.night.terms.place[:2], self.way, player, self.purses().get(player))

    def payment_stamp(self, payment: Transfer) -> str:
        """A debt that is paid and then run up again is another one."""
        paid = [each for each in self.night.scores.payments if each.payer == payment.payer]
        return _stamp(payment, len(paid))


def _stamp(*facts: object) -> str:
    return hashlib.sha256(repr(facts).encode()).hexdigest()[:16]
