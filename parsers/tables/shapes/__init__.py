"""The shapes that a table may have, one module each."""

from collections.abc import Iterator
from importlib import import_module
from typing import Protocol

from scorepad.parsers.options import SHAPE_NAMES
from scorepad.parsers.tables.layout import Header, Layout
from scorepad.parsers.tables.rows import Rows
from scorepad.parsers.tables.section import Section


class Shape(Protocol):
    """What the module of a shape has."""

    def identify(self, header: Header) -> Layout | None:
        """The layout, if this is the header of such a table. One that nearly is, is refused."""

    def read(self, section: Section) -> Iterator[Rows]:
        """The section as rows of one player each. Any row that is left out must be given a role."""


SHAPES: dict[str, Shape] = {
    name: import_module(f"{__name__}.{name.replace('-', '_')}") for name in SHAPE_NAMES
}
