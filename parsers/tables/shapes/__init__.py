"""The shapes that a table may have, one module each."""

from collections.abc import Iterator
from typing import Protocol

from scorepad.parsers.tables.layout import Header, Layout
from scorepad.parsers.tables.rows import Rows
from scorepad.parsers.tables.section import Section
from scorepad.parsers.tables.shapes import (
    deals,
    ledger,
    nights_across,
    pokernow,
    running_totals,
    scores,
    seats,
)


class Shape(Protocol):
    """What the module of a shape has."""

    NAME: str

    def identify(self, header: Header) -> Layout | None:
        """The layout, if this is the header of such a table. One that nearly is, is refused."""

    def read(self, section: Section) -> Iterator[Rows]:
        """The section as rows of one player each. Any row that is left out must be given a role."""


_IN_ORDER: list[Shape] = [pokernow, ledger, seats, nights_across, deals, scores, running_totals]
SHAPES = {shape.NAME: shape for shape in _IN_ORDER}
"""Where two fit a header, the first is taken and a doubt names both."""
