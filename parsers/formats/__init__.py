"""File formats, each of which gives rows of text."""

from typing import IO, Literal

Format = Literal["gzip", "zip", "xls", "parquet", "arrow", "arrow stream", "rtf", "text"]
_FIRST_BYTES: dict[bytes, Format] = {
    b"\x1f\x8b": "gzip",
    b"PK\x03\x04": "zip",
    b"\xd0\xcf\x11\xe0": "xls",
    b"PAR1": "parquet",
    b"ARROW1": "arrow",
    b"\xff\xff\xff\xff": "arrow stream",
    b"{\\rtf": "rtf",
}


def format_of(stream: IO[bytes]) -> Format:
    """What its first bytes say that a file is. The stream is left at its start."""
    stream.seek(0)
    start = stream.read(8)
    stream.seek(0)
    return next((name for mark, name in _FIRST_BYTES.items() if start.startswith(mark)), "text")
