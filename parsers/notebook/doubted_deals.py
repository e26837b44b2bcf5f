"""Deals that may not be meant to count: one with words in its label, and one posted twice."""

from collections import Counter
from typing import NamedTuple

from scorepad.parsers.notebook.batches import nets_text, scores_of
from scorepad.parsers.notebook.casual import IsKnown, has_words_after_a_number
from scorepad.parsers.notebook.chat import TypedLine
from scorepad.parsers.notebook.deals import TypedDeal
from scorepad.parsers.options import Reading
from scorepad.schemas.errors import quoted
from scorepad.schemas.names import player_key

_MINUTES_OF_A_QUICK_DEAL = 3


class _Doubt(NamedTuple):
    line: int
    code: str
    cause: str
    fix: str
    unless_scribe: str = ""
    """It is no doubt if this sender has posted other results too."""


class DoubtedDeals:
    """Is given each batch of deals, and tells its doubts when the last has come."""

    def __init__(self, reading: Reading, file: int) -> None:
        self._reading, self._file = reading, file
        self._previous: TypedDeal | None = None
        self._results_posted: Counter[str] = Counter()
        self._doubts: list[_Doubt] = []

    def add(self, deals: list[TypedDeal], is_known: IsKnown) -> None:
        """A deal in which nobody wins anything is the same whether it counts or not."""
        found = {}
        for deal in deals:
            if has_words_after_a_number(deal.written_label, is_known):
                cause = f"{quoted(f'deal {deal.label}')} has words after its number"
                fix = "take out any deal that should not count, and put a # before the words"
                found[deal.line] = _Doubt(deal.line, "deal-label", cause, fix)
            elif deal.posted and (doubt := self._repeat(deal, deal.posted)):
                found[deal.line] = doubt
            if deal.posted and "result" in deal.lines:
                self._results_posted[deal.posted.sender] += 1
            self._previous = deal
        doubted = [deal for deal in deals if deal.line in found]
        for line, score in scores_of(self._reading, self._file, doubted).items():
            if any(score.nets.values()):
                cause = f"{found[line].cause}, and counts as a deal of {nets_text(score.nets)}"
                self._doubts.append(found[line]._replace(cause=cause))

    def tell(self) -> None:
        for line, code, cause, fix, sender in self._doubts:
            if not sender or self._results_posted[sender] == 1:
                self._reading.warn(self._file, line, cause, fix, code)

    def _repeat(self, deal: TypedDeal, posted: TypedLine) -> _Doubt | None:
        """Two deals often have one result, so the time and the sender decide. Cards never recur."""
        previous = self._previous
        if deal.is_numbered or not (previous and (first := previous.posted)):
            return None
        if first.night != posted.night:
            return None
        cause = f"this repeats what was posted from line {previous.line} on"
        fix = "take one out, or number them as in 'deal 2' if both were played"
        doubt = _Doubt(deal.line, "posted-twice", cause, fix)
        if hands := _cells(deal, "cards"):
            has_cards = any(character.isdigit() for hand in hands.values() for character in hand)
            return doubt if has_cards and hands == _cells(previous, "cards") else None
        results = _cells(deal, "result")
        if not results or results != _cells(previous, "result"):
            return None
        minutes = (posted.minute - first.minute) % (24 * 60)
        if minutes >= _MINUTES_OF_A_QUICK_DEAL:
            return doubt._replace(unless_scribe=posted.sender)
        is_one_list = posted.sender == first.sender and posted.goes_on and not minutes
        return None if is_one_list else doubt


def _cells(deal: TypedDeal, column: str) -> dict[str, str]:
    """The players' cells, without the marks in which two typists may differ."""
    unmarked = str.maketrans("−–", "--", " +/|")
    return {
        player_key(seat.name): seat.cells[column].casefold().translate(unmarked)
        for seat in deal.seats
        if seat.cells.get(column)
    }
