"""A format's reader is loaded when it is met: `readers.tables` is imported on first use, and so on.

So a notebook waits for no code that reads tables, and a CSV for no workbook's library.
"""

from importlib import import_module
from types import ModuleType
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from scorepad.parsers import dataset, hand_history, sheets
    from scorepad.parsers.formats import archives, arrow, json_rows, workbook
    from scorepad.parsers.notebook import chat, recognition
    from scorepad.parsers.notebook import reader as notebook
    from scorepad.parsers.tables import read as tables
    from scorepad.parsers.tables import refusals

__all__ = [
    "archives", "arrow", "chat", "dataset", "hand_history", "json_rows", "notebook", "recognition",
    "refusals", "sheets", "tables", "workbook",
]  # fmt: skip
_PATHS = {name: f"formats.{name}" for name in ("archives", "arrow", "json_rows", "workbook")}
_PATHS |= {"notebook": "notebook.reader"}
_PATHS |= {name: f"notebook.{name}" for name in ("chat", "recognition")}
_PATHS |= {"tables": "tables.read", "refusals": "tables.refusals"}
"""Where those are that do not lie beside this module."""


def __getattr__(name: str) -> ModuleType:
    if name not in __all__:
        raise AttributeError(name)
    return import_module(f"{__package__}.{_PATHS.get(name, name)}")
