"""What Open Face adds to the explanation of three rows: royalties, streets, Fantasyland, stacks."""

from collections.abc import Iterator

from scorepad.games.explanation import Moment, Passage, held, signed_units
from scorepad.games.open_face.scoring import OpenFaceOutcome
from scorepad.games.open_face.streets import PLACED
from scorepad.games.rows.explain import RowExplainer
from scorepad.schemas.cards import ROW_SLICES, ROWS
from scorepad.schemas.deals import NO_STREET
from scorepad.schemas.money import to_decimal


class OpenFaceExplainer(RowExplainer[OpenFaceOutcome]):
    """Adds royalties, streets, discards, Fantasyland and table stakes."""

    foul_cost = "A foul loses all rows and royalties."

    def passages(self) -> Iterator[Passage]:
        yield from super().passages()
        yield Passage("Streets", "where each card went", moments=list(self._streets()))
        yield Passage("Discards", moments=list(self._discards()))
        yield Passage("Fantasyland", notes=list(self._fantasyland()))
        yield Passage("Table stakes", notes=list(self._capped_pairs()))

    def earnings(self, seat: int, row: int) -> str:
        royalty = self.outcome.royalties[row, seat]
        return f"royalty {royalty}" if royalty else ""

    def extras(self, pair: int) -> Iterator[str]:
        yield from super().extras(pair)
        ours, theirs = (self.outcome.royalties[:, seat].sum() for seat in self.seats(pair))
        if ours or theirs:
            yield f"royalties {signed_units(ours - theirs)} ({ours} to {theirs})"

    def _streets(self) -> Iterator[Moment]:
        """In the order of play. The street is named before its first player."""
        for street in range(len(PLACED)):
            when = f"street {street}"
            for seat, name in enumerate(self.names):
                if drawn := dict(self._drawn(seat, street)):
                    yield Moment(when, name, list(drawn), list(drawn.values()))
                    when = ""

    def _drawn(self, seat: int, street: int) -> Iterator[tuple[int, str]]:
        """Each card of one turn, and where it went."""
        seats = self.outcome.batch.seats
        for row, places in zip(ROWS, ROW_SLICES, strict=True):
            for card in seats["cards"][seat, places][seats["streets"][seat, places] == street]:
                yield int(card), row
        for card in seats["discards"][seat][seats["discard_streets"][seat] == street]:
            yield int(card), "discarded"

    def _discards(self) -> Iterator[Moment]:
        """Those that were not told with their streets."""
        seats = self.outcome.batch.seats
        for seat, name in enumerate(self.names):
            if cards := held(seats["discards"][seat][seats["discard_streets"][seat] == NO_STREET]):
                yield Moment("", name, cards)

    def _fantasyland(self) -> Iterator[str]:
        for seat, name in enumerate(self.names):
            earns = self.outcome.fantasyland[seat]
            if self.outcome.batch.seats["in_fantasyland"][seat]:
                yield f"{name} was in Fantasyland, and {'stays' if earns else 'does not stay'}."
            elif earns:
                yield f"{name} earns Fantasyland for the next deal."

    def _capped_pairs(self) -> Iterator[str]:
        for pair, paid in enumerate(self.outcome.pair_nets[:, 0]):
            if paid != (owed := int(self.outcome.pair_units[pair, 0]) * self.rules.unit):
                amounts = f"{to_decimal(abs(paid))} of {to_decimal(abs(owed))}"
                yield f"{self.pair_name(pair)}: {amounts} is paid, which is the smaller stack."
