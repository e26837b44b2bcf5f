"""Tells which of a run's files are small, and gives their contents."""

import os
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import groupby

from scorepad.parsers.formats import archives
from scorepad.parsers.formats.sources import Source
from scorepad.schemas.errors import UnreadableFile


def small_contents(sources: Sequence[Source], limit: int) -> Iterator[bytes | None]:
    """For each source its bytes, if it is a file on disk of at most so many that can be read."""
    for archive, group in groupby(sources, lambda source: source.archive):
        if not archive:
            yield from (_of_file(source, limit) for source in group)
        elif archive.copy:
            yield from (None for _ in group)
        else:
            members = [str(source.member) for source in group]
            yield from archives.small_members(archive.name, members, limit)


def _of_file(source: Source, limit: int) -> bytes | None:
    if source.copy or source.parts or source.table is not None:
        return None
    with suppress(OSError, UnreadableFile):
        if os.path.getsize(source.name) <= limit:
            with source.open() as stream:
                # A gzipped file may be small only while it is packed.
                contents = stream.read(limit + 1)
            return contents if len(contents) <= limit else None
    return None
