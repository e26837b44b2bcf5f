"""Files that are packed with gzip or zip."""

import gzip
import re
import tempfile
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import IO

from scorepad.schemas import limits
from scorepad.schemas.errors import UnreadableFile

_NAME_IS_UTF8 = 1 << 11
_WORKBOOK_PARTS = {"[Content_Types].xml", "xl/workbook.xml", "content.xml"}
_DAMAGE = zipfile.BadZipFile, gzip.BadGzipFile, zlib.error, EOFError, RuntimeError, ValueError
"""What the libraries raise for a damaged archive."""


def starts_with(stream: IO[bytes], mark: bytes) -> bool:
    stream.seek(0)
    start = stream.read(len(mark))
    stream.seek(0)
    return start == mark


def is_gzip(stream: IO[bytes]) -> bool:
    return starts_with(stream, b"\x1f\x8b")


def is_zip(stream: IO[bytes]) -> bool:
    """By how it begins. An old Excel file may have a zip inside it, near its end."""
    return starts_with(stream, b"PK\x03\x04")


def check_unpacked_size(file: str, size: int) -> None:
    """Refuse what is over the limit once it is unpacked."""
    if size > limits.UNPACKED_BYTES:
        cause = f"it unpacks to more than the limit of {limits.UNPACKED_BYTES >> 20} MB"
        raise UnreadableFile(file, cause, "unpack it yourself, or save a workbook as CSV")


def zip_members(file: str, stream: IO[bytes]) -> dict[str, str] | None:
    """The files in a zip archive: each one's name as the library has it, and as it was meant.

    None for a workbook, and for whatever is no whole archive.
    """
    if not is_zip(stream):
        return None
    try:
        entries = zipfile.ZipFile(stream).infolist()
    except _DAMAGE:
        return None
    if _WORKBOOK_PARTS & {entry.filename for entry in entries}:
        return None
    check_unpacked_size(file, sum(entry.file_size for entry in entries))
    return {
        entry.filename: _name_meant(entry.filename, bool(entry.flag_bits & _NAME_IS_UTF8))
        for entry in entries
        if not entry.is_dir()
    }


def _name_meant(name: str, is_marked_utf8: bool) -> str:
    """Without the mark, the format says that a name is in DOS's code page 437.

    Yet macOS and Linux write UTF-8 there, and a Russian Windows writes its code page 866.

    >>> [_name_meant(name, False) for name in ("Zo├½.txt", "Zoë.txt", "Å∩Γ¡¿µá.txt")]
    ['Zoë.txt', 'Zoë.txt', 'Пятница.txt']
    """
    with suppress(UnicodeError):
        written = b"" if is_marked_utf8 else name.encode("cp437")
        with suppress(UnicodeError):
            return written.decode() or name
        # No word of a language with Latin letters has three accented ones in a row.
        if re.search(rb"[\x80-\xaf\xe0-\xf1]{3}", written):
            return written.decode("cp866")
    return name


@contextmanager
def unpacked(file: str, stream: IO[bytes], member: str | None = None) -> Iterator[IO[bytes]]:
    """A temporary copy of a gzipped file, or of one member of a zip archive."""
    with tempfile.SpooledTemporaryFile(1 << 24) as copy:
        try:
            with zipfile.ZipFile(stream).open(member) if member else gzip.open(stream) as packed:
                while block := packed.read(1 << 20):
                    copy.write(block)
                    check_unpacked_size(file, copy.tell())
        except _DAMAGE as error:
            cause, fix = f"it cannot be unpacked ({error})", "pack it again, without a password"
            raise UnreadableFile(file, cause, fix) from None
        copy.seek(0)
        yield copy
