"""What one line of a notebook is."""

import re

from scorepad.parsers.deals.vocabulary import DEAL_KEYS, is_hand, key_of

REMARKS = ("note", "notes", "comment", "venue", "location", "place", "host", "time")
"""Keys that people add and that cannot bear on the money."""

_DEAL = re.compile(r"(?:deal|hand(?=\s*#?\s*\d+:?$))(?![^\W\d])\s*:?\s*(?:#|№|no\.)?\s*(.*)", re.I)
_TIMED_ROW = re.compile(r'"?\d+[./-]\d+[./-]\d+[ T]\d+:\d\d[\d:.+Z-]*"?[,;\t|]')
"""The colon in a table's first cell may be that of a date with its time of day."""


def deal_label(line: str, in_chat: bool = False) -> str | None:
    """The label on a line that begins a deal; empty for a bare `deal`.

    In a chat, "deal me in" and "deal 3 was brutal" begin no deal.
    """
    match = _DEAL.fullmatch(line)
    if not match or re.match(r"rake\s*:\s*\W?\d|time\s*:\s*\d", match[1], re.I):
        return None
    if ":" in line and is_hand(line.rpartition(":")[2], or_empty=False):
        return None
    label = match[1].rstrip(":. ") if match[1][:-1].isdigit() else match[1].rstrip(": ")
    is_talk = in_chat and label and not re.match(r"(?!\d+ was\b)\S*\d", label)
    return None if is_talk else label


def is_notebook_line(line: str) -> bool:
    """Whether a line is a player's, a round's or a result, as no table's row is."""
    head, colon, text = line.partition(":")
    if not colon or re.search("[,;\t|]", head.strip()) or _TIMED_ROW.match(line):
        return False
    if key_of(head) in (*DEAL_KEYS, "paid"):
        return bool(re.match(r"\s*[^\s,;|]", text))
    return is_hand(text, or_empty=False)


def deal_number(line: str) -> str | None:
    """The number on a line such as `#2` or `2.`, which may begin a deal."""
    found = re.fullmatch(r"(?:# ?([0-9]{1,4})[.:]?|([0-9]{1,4}) ?[.)])(?:\s+#.*)?", line)
    return (found[1] or found[2]) if found else None


def tidied(raw: str) -> str:
    """A line without the blanks and the unseen marks round it."""
    line = raw.strip()
    if line.isascii():
        return line
    return line.replace("：", ":").strip("\ufeff\u200b\u200e\u200f \u00a0")
