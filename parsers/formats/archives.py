"""Files that are packed with gzip or zip."""

import gzip
import os
import re
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import IO

from scorepad.schemas import limits
from scorepad.schemas.errors import UnreadableFile
from scorepad.writing import spool

_NAME_IS_UTF8 = 1 << 11
_WORKBOOK_PARTS = {"[Content_Types].xml", "xl/workbook.xml", "content.xml"}
_DAMAGE = zipfile.BadZipFile, gzip.BadGzipFile, zlib.error, EOFError, RuntimeError, ValueError
"""What the libraries raise for a damaged archive."""


def check_unpacked_size(file: str, size: int) -> None:
    """Refuse what is over the limit once it is unpacked."""
    if size > limits.UNPACKED_BYTES:
        cause = f"it unpacks to more than the limit of {limits.UNPACKED_BYTES >> 20} MB"
        raise UnreadableFile(file, cause, "unpack it yourself, or save a workbook as CSV")


def zip_members(file: str, stream: IO[bytes]) -> dict[str, str]:
    """The files in a zip archive: each one's path below `file`, and the library's name for it.

    A workbook has none, and nor has whatever is no whole archive.
    """
    try:
        entries = zipfile.ZipFile(stream).infolist()
    except _DAMAGE:
        return {}
    if _WORKBOOK_PARTS & {entry.filename for entry in entries}:
        return {}
    check_unpacked_size(file, sum(entry.file_size for entry in entries))
    members: dict[str, str] = {}
    for entry in entries:
        name = entry.filename
        meant = name if entry.flag_bits & _NAME_IS_UTF8 else _name_meant(name)
        path = os.path.join(file, *meant.split("/"))
        if not entry.is_dir() and members.setdefault(path, name) != name:
            cause = "two of its files have the same name"
            raise UnreadableFile(file, cause, "unpack it, and rename one")
    return members


def _name_meant(name: str) -> str:
    """Without the mark of UTF-8, the format says that a name is in DOS's code page 437.

    Yet macOS and Linux write UTF-8 there, and a Russian Windows writes its code page 866.

    >>> [_name_meant(name) for name in ("Zo├½.txt", "Zoë.txt", "Å∩Γ¡¿µá.txt")]
    ['Zoë.txt', 'Zoë.txt', 'Пятница.txt']
    """
    with suppress(UnicodeError):
        written = name.encode("cp437")
        with suppress(UnicodeError):
            return written.decode()
        # No word of a language with Latin letters has three accented ones in a row.
        if re.search(rb"[\x80-\xaf\xe0-\xf1]{3}", written):
            return written.decode("cp866")
    return name


@contextmanager
def unpacked(file: str, stream: IO[bytes], member: str | None = None) -> Iterator[IO[bytes]]:
    """A temporary copy of a gzipped file, or of one member of a zip archive."""
    with spool() as copy:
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
