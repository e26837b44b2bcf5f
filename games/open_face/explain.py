"""What Open Face adds to the explanation of three rows: royalties, Fantasyland and stacks."""

from collections.abc import Iterator

from scorepad.games.explanation import Moment, Passage, held, signed_units
from scorepad.games.open_face.rules import ROYALTY_HANDS, OpenFaceRules
from scorepad.games.open_face.scoring import OpenFaceOutcome
from scorepad.games.rows.explain import RowExplainer
from scorepad.games.rows.rules import scoop_in_words
from scorepad.schemas.errors import listed
from scorepad.schemas.money import to_decimal


class OpenFaceExplainer(RowExplainer[OpenFaceOutcome]):
    """Adds royalties, discards, Fantasyland and table stakes."""

    def passages(self) -> Iterator[Passage]:
        yield from super().passages()
        yield Passage("Discards", moments=list(self._discards()))
        yield Passage("Fantasyland", notes=list(self._fantasyland()))
        yield Passage("Table stakes", notes=list(self._capped_pairs()))

    def earnings(self, seat: int, row: int) -> str:
        royalty = self.outcome.royalties[row, seat]
        return f"royalty {royalty}" if royalty else ""

    def foul_cost(self) -> str:
        return "A foul loses all rows and royalties."

    def extras(self, pair: int) -> Iterator[str]:
        yield from super().extras(pair)
        ours, theirs = (self.outcome.royalties[:, seat].sum() for seat in self.seats(pair))
        if ours or theirs:
            yield f"royalties {signed_units(ours - theirs)} ({ours} to {theirs})"

    def _discards(self) -> Iterator[Moment]:
        for name, discards in zip(self.names, self.outcome.deals.seats["discards"], strict=True):
            if cards := held(discards):
                yield Moment("", name, cards)

    def _fantasyland(self) -> Iterator[str]:
        for seat, name in enumerate(self.names):
            earns = self.outcome.fantasyland[seat]
            if self.outcome.deals.seats["in_fantasyland"][seat]:
                yield f"{name} was in Fantasyland, and {'stays' if earns else 'does not stay'}."
            elif earns:
                yield f"{name} earns Fantasyland for the next deal."

    def _capped_pairs(self) -> Iterator[str]:
        for pair, paid in enumerate(self.outcome.pair_nets[:, 0]):
            if paid != (owed := int(self.outcome.pair_units[pair, 0]) * self.rules.unit):
                amounts = f"{to_decimal(abs(paid))} of {to_decimal(abs(owed))}"
                yield f"{self.pair_name(pair)}: {amounts} is paid, which is the smaller stack."


def in_words(rules: OpenFaceRules) -> Iterator[str]:
    yield "Each pair of players settles at 1 unit a row, and the difference of their royalties."
    yield "A foul loses all three rows, and has no royalties."
    yield from scoop_in_words(rules)
    yield "The royalties in front run from 1 for a pair of sixes to 22 for three aces."
    for row, where in ("middle", "In the middle"), ("back", "At the back"):
        values = {hand: getattr(rules, f"royalty_{row}_{hand}") for hand in ROYALTY_HANDS}
        paid = [f"{hand.replace('_', ' ')} {value}" for hand, value in values.items() if value]
        yield f"{where}: {listed(paid) or 'none'}."
    middle = ", or a full house or better in the middle" if rules.stay == "full-house" else ""
    yield (
        "Queens or better in front earn Fantasyland, which moves no money. Staying there takes "
        f"three of a kind in front, or four of a kind or better at the back{middle}."
    )
