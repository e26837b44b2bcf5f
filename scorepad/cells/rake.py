"""The part of a player's line that says what rake they paid."""

import re

from scorepad.cells.entries import AMOUNT
from scorepad.schemas.errors import InvalidValue

_PART = re.compile(rf"(?:^|[\s,;]+)rake[\s:=]*({AMOUNT})(?=\.?\s*$|\s*[,;]|\s+[^\W\d_]{{2}})", re.I)


def split_rake(text: str) -> tuple[str, str]:
    """The line without its rake, and the rake.

    >>> split_rake("Ah Kd, rake 0.50, in 12")
    ('Ah Kd, in 12', '0.50')
    """
    amounts = set(_PART.findall(text)) if "rake" in text.lower() else ()
    if len(amounts) > 1:
        raise InvalidValue("the line gives two amounts for rake", "keep one")
    return (_PART.sub("", text).strip(" ,;."), min(amounts)) if amounts else (text, "")


def without_rake(text: str) -> str:
    """A rake that stands alone is left, as it does not make a line a player's."""
    return (_PART.sub("", text) or text) if "rake" in text.lower() else text
