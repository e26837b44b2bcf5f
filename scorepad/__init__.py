"""Score recorded deals of Chinese Poker and Telesina.

The names in `__all__` are the whole public API. Every submodule is internal.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from scorepad.library.api import Scores, advise, audit, odds, score
    from scorepad.library.history import History
    from scorepad.schemas.errors import ScorepadError, ScorepadWarning

__all__ = [
    "History",
    "ScorepadError",
    "ScorepadWarning",
    "Scores",
    "advise",
    "audit",
    "odds",
    "score",
]
_HOMES = {
    "History": "library.history",
    "ScorepadError": "schemas.errors",
    "ScorepadWarning": "schemas.errors",
}
"""The others are in `library.api`."""


def __getattr__(name: str) -> Any:
    # Loaded on first use, so that `scorepad --help` does not wait for pyarrow.
    if name not in __all__:
        raise AttributeError(f"module 'scorepad' has no attribute '{name}'")
    return getattr(import_module(f"scorepad.{_HOMES.get(name, 'library.api')}"), name)


def __dir__() -> list[str]:
    return __all__
