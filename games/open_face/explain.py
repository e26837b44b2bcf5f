"""What Open Face adds to the explanation of three rows: royalties, Fantasyland and stacks."""

from collections.abc import Iterator

from scorepad.games.explanation import Moment, Passage, held, signed_units
from scorepad.games.open_face.scoring import OpenFaceOutcome
from scorepad.games.rows.explain import RowExplainer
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
