"""A text file as lines of UTF-8 that end in a line feed, whatever it was saved as."""

import codecs
import re
from collections.abc import Iterator
from io import BytesIO
from typing import IO

from scorepad.parsers.formats import format_of
from scorepad.schemas import limits
from scorepad.schemas.encoding import detect
from scorepad.schemas.errors import UnreadableFile

_SAMPLE_BYTES = 1 << 18
_FIRST_BLOCK = 1 << 20
_LONGEST_LINE = 4 * limits.LINE_LENGTH + 8
"""In bytes. No more of a line is read, as that many are over the limit in any encoding."""
CODE_PAGES = {"cp1252": "Windows-1252", "cp1251": "Windows-1251"}


class TextFile:
    """UTF-8 is read from the file as it is wanted. Any other encoding is converted in memory."""

    def __init__(self, file: str, stream: IO[bytes], chosen: str | None) -> None:
        self.file, self._stream = file, stream
        if format_of(stream) == "rtf":
            cause = "this is rich text (RTF), whatever its name says"
            fix = "save it as plain text; in TextEdit, choose Format > Make Plain Text"
            raise UnreadableFile(file, cause, fix)
        sample = _sample(stream)
        found = detect(sample)
        self.is_guess = not chosen and not (found and found.has_mark)
        # Next to no text in another encoding passes for UTF-8, unless it is plain ASCII.
        is_sure = found and (found.has_mark or (found.name == "utf_8" and not sample.isascii()))
        name = found.name if found and (is_sure or not chosen) else chosen
        if not name:
            raise self._not_text()
        self.encoding = codecs.lookup(name).name
        if self.encoding != "utf-8":
            self._stream = self._converted(name)

    def _converted(self, encoding: str) -> BytesIO:
        """It ends in the first line that is far too long, which is refused when it is reached."""
        copy = BytesIO()
        try:
            for text in codecs.iterdecode(_pieces(self._stream, 2 * _FIRST_BLOCK), encoding):
                copy.write(piece := text.encode(errors="replace"))
                if _is_endless(piece):
                    break
        except UnicodeError as error:
            raise self._not_in_encoding(error, 1 + copy.getvalue().count(b"\n")) from None
        return copy

    def blocks(self, size: int) -> Iterator[bytes]:
        """The whole file from its start, in blocks of whole lines.

        The first is short, as a table's reader copies it to cut the header off.
        """
        done = 0
        while block := self._whole_lines(done, size if done else min(size, _FIRST_BLOCK)):
            start, done = done, done + len(block)
            if not start:
                block = block.removeprefix(codecs.BOM_UTF8).removeprefix(codecs.BOM_UTF8)
            if not block.endswith(b"\n"):
                block = block.rstrip(b"\0\x1a") + b"\n"
            if b"\r" in block:
                block = _line_feeds(block)
            if b"\0" in block:
                raise self._not_text()
            self._check_lengths(block, start)
            yield block

    def _whole_lines(self, start: int, size: int) -> bytes:
        """So many bytes and the rest of their last line, in one read, which spares a copy."""
        self._stream.seek(start + size)
        rest = self._stream.readline(_LONGEST_LINE)
        if len(rest) == _LONGEST_LINE and b"\r" in rest:
            rest = rest[: rest.index(b"\r") + 1]  # The lines end in a return alone.
        self._stream.seek(start)
        return self._stream.read(size + len(rest))

    def lines(self) -> Iterator[str]:
        number = 1
        for block in self.blocks(_SAMPLE_BYTES):
            lines = self.decode(block, number).split("\n")[:-1]
            number += len(lines)
            yield from lines

    def whole(self) -> str:
        """The file in one piece. A JSON document may be one long line, if objects end in it."""
        for block in _pieces(self._stream, _FIRST_BLOCK):
            if _is_endless(block):
                raise self._too_long(self._stream.tell() - len(block))
        self._stream.seek(0)
        return self.decode(_line_feeds(self._stream.read()), 1).lstrip("\ufeff").rstrip("\0\x1a")

    def start(self) -> str:
        self._stream.seek(0)
        return self._stream.read(4096).decode("utf-8-sig", "ignore")

    def decode(self, data: bytes, first_line: int) -> str:
        try:
            return data.decode()
        except UnicodeError as error:
            raise self._not_in_encoding(error, first_line) from None

    def _not_in_encoding(self, error: UnicodeError, first_line: int) -> UnreadableFile:
        above = getattr(error, "object", b"").count(b"\n", 0, getattr(error, "start", 0))
        cause = f"this is not {self.encoding} text"
        fix = "save it as UTF-8, or name its encoding with --encoding"
        return UnreadableFile(self.file, cause, fix, first_line + above)

    def _check_lengths(self, block: bytes, start: int) -> None:
        """A line that is too long leaves some stretch of half the limit without a line end."""
        step = limits.LINE_LENGTH // 2
        if all(block.find(b"\n", at, at + step) >= 0 for at in range(0, len(block) - step, step)):
            return
        for index, line in enumerate(block.decode(errors="replace").split("\n")):
            if len(line) > limits.LINE_LENGTH:
                raise self._too_long(start, index)

    def _too_long(self, start: int, lines_further: int = 0) -> UnreadableFile:
        """The line is so many further down than the one that has the byte at `start`."""
        self._stream.seek(0)
        sizes = (min(_FIRST_BLOCK, start - at) for at in range(0, start, _FIRST_BLOCK))
        above = sum(self._stream.read(size).count(b"\n") for size in sizes)
        cause = f"the line is over the limit of {limits.LINE_LENGTH:,} characters"
        fix = "check that this is a file of deals"
        return UnreadableFile(self.file, cause, fix, above + lines_further + 1)

    def _not_text(self) -> UnreadableFile:
        fix = "give a notebook, or a table as CSV, JSON Lines, Parquet or a workbook"
        return UnreadableFile(self.file, "this is not a text file", fix)


def _pieces(stream: IO[bytes], size: int) -> Iterator[bytes]:
    stream.seek(0)
    return iter(lambda: stream.read(size), b"")


def _sample(stream: IO[bytes]) -> bytes:
    """The first block that says something of the encoding: plain ASCII could be any of them."""
    for block in _pieces(stream, _SAMPLE_BYTES):
        if b"\0" in block:
            return block
        if not block.isascii():
            block += (rest := stream.readline(_LONGEST_LINE))
            if len(rest) < _LONGEST_LINE:
                return block
            # The last character of UTF-8 may have been cut short.
            return block[:-4] + block[-4:].rstrip(bytes(range(0x80, 0xC0)))[:-1]
        if _is_endless(block, _SAMPLE_BYTES):
            break
    return b""


def _is_endless(block: bytes, length: int = _LONGEST_LINE) -> bool:
    """Whether it has this length, and neither a line nor an object of JSON ends in it."""
    return len(block) >= length and not any(end in block for end in (b"\n", b"\r", b"}"))


def _line_feeds(data: bytes) -> bytes:
    """A file that went through Windows twice ends its lines with two returns and a line feed."""
    data = data.replace(b"\r\n", b"\n")
    return re.sub(b"\r{1,7}\n|\r", b"\n", data) if b"\r" in data else data
