"""Bytes to text: by the byte order mark, then as strict UTF-8, and only then by a guess."""

import codecs
import re

from scorepad.schemas import limits
from scorepad.schemas.errors import ScorepadError, UnreadableFile
from scorepad.schemas.problems import Problem

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8"),
)


def check_name(encoding: str) -> None:
    try:
        b"a".decode(encoding, "ignore")
    except (LookupError, ValueError):
        fix = "use a name such as utf-8, windows-1252 or koi8-r"
        raise ScorepadError(f"--encoding {encoding}: there is no such encoding; {fix}") from None


def decode(file: str, data: bytes, encoding: str | None) -> tuple[str, list[Problem]]:
    """The text, and a warning where its encoding was guessed."""
    problems = []
    known = next((name for mark, name in _MARKS if data.startswith(mark)), encoding)
    known = known or _bare_utf16(data[:2000])
    try:
        try:
            text = data.decode(known or "utf-8")
        except UnicodeDecodeError:
            if known:
                raise
            known = "windows-1251" if _looks_cyrillic(data) else "windows-1252"
            text = data.decode(known)
            cause = f"this is not UTF-8, so it was read as {known.capitalize()} (cp{known[-4:]})"
            fix = "if names look wrong, pass --encoding"
            problems.append(Problem("warning", file, None, cause, fix))
    except UnicodeError as error:
        line = data.count(b"\n", 0, getattr(error, "start", 0)) + 1
        fix = "save it as UTF-8, or name its encoding with --encoding"
        raise UnreadableFile(file, f"this is not {known} text", fix, line) from None
    if "\0" in text.rstrip("\0"):
        fix = "give a notebook, or a table as CSV, JSON Lines, Parquet or a workbook"
        raise UnreadableFile(file, "this is not a text file", fix)
    return text.lstrip("\ufeff").rstrip("\0\x1a"), problems


def _bare_utf16(start: bytes) -> str | None:
    even, odd = start[::2].count(0), start[1::2].count(0)
    if max(even, odd) > len(start) // 6 >= 4 * min(even, odd):
        return "utf-16-be" if even > odd else "utf-16-le"
    return None


def _looks_cyrillic(data: bytes) -> bool:
    """Cyrillic words are high bytes throughout; Western ones have an accent here and there."""
    words = re.findall(rb"[A-Za-z\xc0-\xff]{2,}", data)
    accented = [word for word in words if not word.isascii()]
    return 2 * sum(min(word) >= 0xC0 for word in accented) > len(accented)


def split_lines(file: str, text: str) -> list[str]:
    """The lines, whichever way they end."""
    if "\r" in text:
        text = re.sub("\r+\n|\r", "\n", text) if "\r" * 8 not in text else text.replace("\r", "\n")
    lines = text.split("\n")
    if max(map(len, lines)) > limits.LINE_LENGTH:
        number = next(n for n, line in enumerate(lines, 1) if len(line) > limits.LINE_LENGTH)
        cause = f"the line is over the limit of {limits.LINE_LENGTH:,} characters"
        raise UnreadableFile(file, cause, "check that this is a file of deals", number)
    return lines
