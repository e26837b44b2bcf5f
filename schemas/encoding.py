"""Which encoding some bytes are in."""

from typing import NamedTuple

_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252", "cp1251"]


class Encoding(NamedTuple):
    """A text encoding, by Python's name for it."""

    name: str
    has_mark: bool
    """The bytes begin with a byte order mark, so the name is no guess."""


def detect(data: bytes) -> Encoding | None:
    """The library's answer, or None for what is not text.

    Cards and amounts look untidy to it, so no reading is ruled out for that. Of its readings we
    take UTF-8 where there is one: it ranks a code page higher for a sheet that is full of € signs.
    """
    if not data:
        return Encoding("utf_8", False)
    from charset_normalizer import from_bytes

    found = from_bytes(data, cp_isolation=_ENCODINGS, threshold=10, preemptive_behaviour=False)
    readings = [each for each in found if "\0" not in str(each).rstrip("\0")]
    for each in readings:
        if "utf_8" in each.could_be_from_charset:
            return Encoding("utf_8", each.bom)
    return Encoding(readings[0].encoding, readings[0].bom) if readings else None
