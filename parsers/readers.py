"""A format's reader is loaded when it is met: `readers.tables` is imported on first use, and so on.

So a notebook does not wait for the code that reads tables, nor a table for that of notebooks.
"""

from importlib import import_module
from types import ModuleType
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from scorepad.parsers import hand_history, sheets
    from scorepad.parsers.notebook import chat, written
    from scorepad.parsers.notebook import reader as notebook
    from scorepad.parsers.tables import read as tables
    from scorepad.parsers.tables import refusals

__all__ = ["chat", "hand_history", "notebook", "refusals", "sheets", "tables", "written"]

_MODULES = {
    "chat": "notebook.chat",
    "hand_history": "hand_history",
    "notebook": "notebook.reader",
    "refusals": "tables.refusals",
    "sheets": "sheets",
    "tables": "tables.read",
    "written": "notebook.written",
}


def __getattr__(name: str) -> ModuleType:
    if name not in _MODULES:
        raise AttributeError(name)
    return import_module(f"scorepad.parsers.{_MODULES[name]}")
