"""The part of a player's line that says what rake they paid."""

import re

from scorepad.cells.entries import AMOUNT
from scorepad.schemas.errors import InvalidValue

_PART = rf"(?i)(?:^|[\s,;]+)rake[\s:=]*({AMOUNT})(?=\.?\s*$|\s*[,;]|\s+[^\W\d_]{{2}})"


def split_rake(text: str) -> tuple[str, str]:
    """The line without its rake, and the rake.

    >>> split_rake("Ah Kd, rake 0.50, in 12")
    ('Ah Kd, in 12', '0.50')
    """
    amounts = set(re.findall(_PART, text)) if "rake" in text.lower() else ()
    if len(amounts) > 1:
        raise InvalidValue("the line gives two amounts for rake", "keep one")
    return (re.sub(_PART, "", text).strip(" ,;."), min(amounts)) if amounts else (text, "")


def without_rake(text: str) -> str:
    """A rake that stands alone is left, as it does not make a line a player's."""
    return (re.sub(_PART, "", text) or text) if "rake" in text.lower() else text
