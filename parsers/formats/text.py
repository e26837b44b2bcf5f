"""A text file as lines of UTF-8 that end in a line feed, whatever it was saved as."""

import codecs
import re
from collections.abc import Iterator
from io import BytesIO
from typing import IO

from scorepad.schemas import limits
from scorepad.schemas.encoding import detect
from scorepad.schemas.errors import ScorepadError, UnreadableFile
from scorepad.schemas.problems import Problem

_SAMPLE_BYTES = 1 << 18
_FIRST_BLOCK = 1 << 20
_CODE_PAGES = {"cp1252": "Windows-1252", "cp1251": "Windows-1251"}


def check_encoding(encoding: str) -> None:
    try:
        b"a".decode(encoding, "ignore")
    except (LookupError, ValueError):
        fix = "use a name such as utf-8, windows-1252 or koi8-r"
        raise ScorepadError(f"--encoding {encoding}: there is no such encoding; {fix}") from None


class Text:
    """UTF-8 is read from the file as it is wanted. Any other encoding is converted in memory."""

    def __init__(self, file: str, stream: IO[bytes], chosen: str | None) -> None:
        self.file, self._stream = file, stream
        found = detect(_sample(stream))
        self.is_guess = not chosen and not (found and found.has_mark)
        name = found.name if found and (found.has_mark or not chosen) else chosen
        if not name:
            raise self._not_text()
        self.encoding = codecs.lookup(name).name
        if self.encoding != "utf-8":
            stream.seek(0)
            self._stream = BytesIO(self.decode(stream.read(), 1, name).encode(errors="replace"))

    def warnings(self) -> list[Problem]:
        if not self.is_guess or self.encoding not in _CODE_PAGES:
            return []
        cause = (
            f"this is not UTF-8, so it was read as {_CODE_PAGES[self.encoding]} ({self.encoding})"
        )
        return [Problem("warning", self.file, None, cause, "if names look wrong, pass --encoding")]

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
        rest = self._stream.readline()
        self._stream.seek(start)
        return self._stream.read(size + len(rest))

    def lines(self, size: int = _SAMPLE_BYTES) -> Iterator[str]:
        number = 1
        for block in self.blocks(size):
            lines = self.decode(block, number).split("\n")[:-1]
            number += len(lines)
            yield from lines

    def whole(self) -> str:
        """The file in one piece, with no limit on a line: a JSON document may be one line."""
        self._stream.seek(0)
        return self.decode(_line_feeds(self._stream.read()), 1).lstrip("\ufeff").rstrip("\0\x1a")

    def start(self) -> str:
        self._stream.seek(0)
        return self._stream.read(4096).decode("utf-8-sig", "ignore")

    def decode(self, data: bytes, first_line: int, encoding: str = "utf-8") -> str:
        try:
            return data.decode(encoding)
        except UnicodeError as error:
            line = first_line + data.count(b"\n", 0, getattr(error, "start", 0))
            fix = "save it as UTF-8, or name its encoding with --encoding"
            raise UnreadableFile(
                self.file, f"this is not {self.encoding} text", fix, line
            ) from None

    def _check_lengths(self, block: bytes, start: int) -> None:
        """A line that is too long leaves some stretch of half the limit without a line end."""
        step = limits.LINE_LENGTH // 2
        if all(block.find(b"\n", at, at + step) >= 0 for at in range(0, len(block) - step, step)):
            return
        for index, line in enumerate(block.decode(errors="replace").split("\n")):
            if len(line) > limits.LINE_LENGTH:
                self._stream.seek(0)
                number = self._stream.read(start).count(b"\n") + index + 1
                cause = f"the line is over the limit of {limits.LINE_LENGTH:,} characters"
                raise UnreadableFile(self.file, cause, "check that this is a file of deals", number)

    def _not_text(self) -> UnreadableFile:
        fix = "give a notebook, or a table as CSV, JSON Lines, Parquet or a workbook"
        return UnreadableFile(self.file, "this is not a text file", fix)


def _sample(stream: IO[bytes]) -> bytes:
    """The first block that says something of the encoding: plain ASCII could be any of them."""
    stream.seek(0)
    while block := stream.read(_SAMPLE_BYTES):
        if b"\0" in block:
            return block
        if not block.isascii():
            return block + stream.readline()
    return b""


def _line_feeds(data: bytes) -> bytes:
    """A file that went through Windows twice ends its lines with two returns and a line feed."""
    data = data.replace(b"\r\n", b"\n")
    return re.sub(b"\r{1,7}\n|\r", b"\n", data) if b"\r" in data else data
