"""Opens a file by its contents, whatever its name: as a table under its header, or as text."""

import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from functools import cache
from typing import IO

import pyarrow as pa

from scorepad.parsers import formats, readers
from scorepad.parsers.formats import format_of
from scorepad.parsers.formats.table import Meaning
from scorepad.parsers.formats.text import CODE_PAGES, TextFile
from scorepad.parsers.options import Reading
from scorepad.parsers.table_or_notebook import find_table
from scorepad.parsers.tables.columns import IGNORE, meaning_of, our_name
from scorepad.schemas.errors import UnreadableFile
from scorepad.schemas.names import keyword

_JSON = re.compile(r'(?:(?:#|//|```).*\n)*\s*(\{\s*["}]|\[\s*[{\]])')


def open_file(
    reading: Reading, file: int, stream: IO[bytes], constants: Mapping[str, str]
) -> "readers.tables.FoundTable | TextFile | None":
    """None is for a table with no rows. `constants` are the columns that its folders give."""
    account, meaning = reading.accounts[file], key_meanings(reading)
    reading.amounts.separator = ""
    if (kind := format_of(stream)) in ("parquet", "arrow", "arrow stream"):
        table = formats.arrow.file_table(account.file, stream, reading.options, meaning)
        account.format = "Parquet" if kind == "parquet" else "Arrow"
    else:
        text = _open_text(reading, file, stream)
        if is_hand_history(text):
            return text
        if not _JSON.match(text.start()):
            return find_table(reading, file, text, constants) or text
        table = formats.json_rows.json_table(reading, file, text.whole(), meaning)
        account.format = "JSON"
    return readers.tables.under_own_header(reading, file, table.with_constants(constants))


def _open_text(reading: Reading, file: int, stream: IO[bytes]) -> TextFile:
    account = reading.accounts[file]
    text = TextFile(account.file, stream, reading.options.encoding)
    account.encoding = text.encoding
    if text.is_guess:
        account.guess(f"the encoding is {text.encoding}", "--encoding")
        if page := CODE_PAGES.get(text.encoding):
            cause = f"this is not UTF-8, so it was read as {page} ({text.encoding})"
            reading.warn(file, None, cause, "if names look wrong, pass --encoding", "encoding")
    return text


def is_hand_history(text: TextFile) -> bool:
    return bool(re.match(r'\s*\{.*"handData"\s*:', text.start(), re.S))


def key_meanings(reading: Reading) -> Meaning:
    """What the keys of objects stand for. `--column` wins over the usual words."""
    renames = {keyword(theirs): ours for theirs, ours in reading.options.columns.items()}

    @cache
    def meaning(key: str) -> str | None:
        if ours := renames.get(keyword(key)):
            return our_name(ours) or IGNORE
        return meaning_of(key)

    return meaning


@contextmanager
def refusing_damage(name: str) -> Iterator[None]:
    """What Arrow or a decoder raises becomes a refusal of the file."""
    try:
        yield
    except MemoryError:
        raise
    except (pa.ArrowException, UnicodeError) as error:
        cause = f"it is damaged or too large ({str(error).splitlines()[0][:200]})"
        raise UnreadableFile(name, cause, "write it again, or in smaller files") from None
