"""Score recorded deals of Chinese Poker and Telesina.

The names in `__all__` are the whole public API. Every submodule is internal.
"""

from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from scorepad.api import Scores, audit, score
    from scorepad.schemas.errors import ScorepadError

__all__ = ["ScorepadError", "Scores", "audit", "score"]


def __getattr__(name: str) -> Any:
    # Loaded on first use, so that `scorepad --help` does not wait for pyarrow.
    if name not in __all__:
        raise AttributeError(f"module 'scorepad' has no attribute '{name}'")
    from scorepad import api

    return getattr(api, name)


def __dir__() -> list[str]:
    return __all__
