"""One deal of three rows, explained: the hands, the table of pairs and the close calls."""

from collections.abc import Iterable, Iterator
from typing import Generic, TypeVar

from scorepad.games.explanation import CardRow, Explanation, PairResult, Passage, PlayerHand, held
from scorepad.games.rows import declarations
from scorepad.games.rows.comparing import RowOutcome
from scorepad.games.rows.rules import DOUBLE
from scorepad.schemas.cards import ROW_SLICES, ROWS
from scorepad.scoring.strength import CATEGORY_SHIFT, is_raised_wheel
from scorepad.scoring.words import hand_words, kicker_words

_Outcome = TypeVar("_Outcome", bound=RowOutcome)
_WHEEL_WORDS = "A-2-3-4-5 is the second highest straight (wheel)"


def foul_words(strengths: Iterable[int], equal_rows: bool) -> str:
    """Why three rows are a foul."""
    front, middle, back = strengths
    if middle > back:
        return "the middle beats the back"
    if front > middle or equal_rows:
        return "the front beats the middle"
    return "the back only equals the middle"


def _wheel_decides(better: int, worse: int) -> bool:
    same_kind = better >> CATEGORY_SHIFT == worse >> CATEGORY_SHIFT
    return is_raised_wheel(better) and same_kind and better != worse


class RowExplainer(Generic[_Outcome]):
    """Each game adds what it pays beside the rows, by overriding the public methods."""

    foul_cost = "A foul loses all three rows."

    def __init__(self, outcome: _Outcome) -> None:
        self.outcome, self.rules = outcome, outcome.batch.rules_of(0)
        self.names = [outcome.batch.player(seat) for seat in outcome.batch.seats_of(0)]

    def explain(self) -> Explanation:
        settles = self.outcome.pairs.settles[:, 0]
        return Explanation(
            hands=[self._hand(seat) for seat in range(len(self.names))],
            pairs=[self._pair(pair) for pair in range(len(settles)) if settles[pair]],
            passages=[each for each in self.passages() if each.notes or each.moments],
        )

    def passages(self) -> Iterator[Passage]:
        """What follows the pairs. One with nothing to tell is left out."""
        calls = list(self._fouls())
        for pair, compared in enumerate(self.outcome.pairs.compared[:, 0]):
            if compared and not self.both_foul(pair):
                calls += self._close_calls(pair)
        yield Passage("Close calls", notes=calls)

    def seats(self, pair: int) -> tuple[int, int]:
        return self.outcome.pairs.first[pair], self.outcome.pairs.second[pair]

    def pair_name(self, pair: int) -> str:
        return " v ".join(self.names[seat] for seat in self.seats(pair))

    def both_foul(self, pair: int) -> bool:
        return all(self.outcome.hands.foul[seat] for seat in self.seats(pair))

    def pair_remark(self, pair: int) -> str:
        """Why a pair's units are not just the sum of its rows."""
        if self.both_foul(pair):
            return "two fouls pay each other nothing"
        return ", ".join(self.extras(pair))

    def extras(self, pair: int) -> Iterator[str]:
        if self.rules.scoop and self.outcome.pairs.scoops[pair, 0]:
            yield f"{'doubled' if self.rules.scoop == DOUBLE else self.rules.scoop} for the scoop"

    def earnings(self, seat: int, row: int) -> str:
        """What a row is paid by itself, in words."""
        return ""

    def _hand(self, seat: int) -> PlayerHand:
        seats, hands = self.outcome.batch.seats, self.outcome.hands
        name, cards, is_foul = self.names[seat], held(seats["cards"][seat]), bool(hands.foul[seat])
        if hands.is_set[seat]:
            words = [hand_words(strength) for strength in hands.strengths[:, seat]]
            rows = [
                CardRow(ROWS[row], cards[places], words[row], earns=self.earnings(seat, row))
                for row, places in enumerate(ROW_SLICES)
            ]
            return PlayerHand(name, rows, is_foul=is_foul)
        # A declared hand is never set, so its cards are shown sorted and not as rows.
        declared = declarations.NAMES[seats["declared"][seat]]
        cards.sort(key=lambda card: card if "flush" in declared else card & 15)
        return PlayerHand(name, [CardRow("", cards)] if cards else [], declared, is_foul)

    def _pair(self, pair: int) -> PairResult:
        outcome, (first, second) = self.outcome, self.seats(pair)
        rows = {
            name: int(units) if outcome.pairs.compared[pair, 0] else None
            for name, units in zip(ROWS, outcome.row_units[:, pair, 0], strict=True)
        }
        players, units = (self.names[first], self.names[second]), int(outcome.pair_units[pair, 0])
        return PairResult(players, rows, units, self.pair_remark(pair))

    def _fouls(self) -> Iterator[str]:
        outcome = self.outcome
        for seat, name in enumerate(self.names):
            if outcome.hands.foul[seat]:
                front, middle, back = outcome.hands.strengths[:, seat]
                why = foul_words((front, middle, back), self.rules.allows_equal_rows)
                better, worse = (middle, back) if middle > back else (front, middle)
                if outcome.batch.seats["declared"][seat] == declarations.FOUL:
                    why = "it was written down as one"
                elif kicker := kicker_words(better, worse):
                    why += f" ({kicker})"
                elif _wheel_decides(better, worse):
                    why += f", as {_WHEEL_WORDS}"
                yield f"{name} fouls: {why}. {self.foul_cost}"

    def _close_calls(self, pair: int) -> Iterator[str]:
        outcome, seats = self.outcome, self.seats(pair)
        has_foul = any(outcome.hands.foul[seat] for seat in seats)
        for row, row_name in enumerate(ROWS):
            winner, loser = seats if outcome.pairs.signs[row, pair, 0] >= 0 else reversed(seats)
            better, worse = outcome.hands.strengths[row, [winner, loser]]
            about, name = f"{self.pair_name(pair)}, {row_name}", self.names[winner]
            if not has_foul and better == worse and outcome.pairs.signs[row, pair, 0]:
                yield f"{about}: a tie, which {name} wins as the banker (banker_ties)."
            elif not has_foul and better == worse:
                yield f"{about}: the ranks are equal, and suits break no tie."
            elif not has_foul and (kicker := kicker_words(better, worse)):
                yield f"{about}: {kicker}, for {name}."
            elif not has_foul and _wheel_decides(better, worse):
                yield f"{about}: {_WHEEL_WORDS}, for {name}."
            if (units := abs(int(outcome.row_units[row, pair, 0]))) > 1:
                yield f"{about}: a bonus of {units} to {name} for {hand_words(better)}."
