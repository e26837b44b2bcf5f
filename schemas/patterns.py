"""Regular expressions that are compiled when first used.

Compiling all of them at import would add a tenth to the time of a short run, which uses few.
"""

import re
from typing import Any, cast


class _LatePattern:
    def __init__(self, pattern: str, flags: int) -> None:
        self.pattern, self._flags = pattern, flags

    def __getattr__(self, name: str) -> Any:
        """Python asks only for what is missing, so each method is looked up once and then kept."""
        method = getattr(re.compile(self.pattern, self._flags), name)
        setattr(self, name, method)
        return method


def compiled_late(pattern: str, flags: int = 0) -> re.Pattern[str]:
    """As `re.compile`. Call its methods, and do not hand it to a function of `re`."""
    return cast(re.Pattern[str], _LatePattern(pattern, flags))
