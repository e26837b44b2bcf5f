"""Whether the files of a folder that were not read hold deals of their own."""

import os
from collections.abc import Iterator
from contextlib import suppress

from scorepad.parsers import readers
from scorepad.parsers.deals.vocabulary import is_notebook_line
from scorepad.parsers.formats.sources import Source, Sources, find
from scorepad.parsers.options import ReadOptions
from scorepad.pipeline.intake import read_alone
from scorepad.schemas.errors import UnreadableFile
from scorepad.schemas.names import printable
from scorepad.schemas.problems import Problem

_RICH_TEXT_BYTES = 1 << 16


def skipped_files(sources: Sources, options: ReadOptions) -> Iterator[Problem]:
    """A doubt for each that does. An editor's backup of a file that was read has none."""
    read = {os.path.splitext(each.name)[0]: each for each in sources.files if sources.skipped}
    names = {each.name for each in sources.files if sources.skipped}
    for source in sources.skipped:
        stem = os.path.splitext(source.name)[0]
        with suppress(UnreadableFile):
            if source.name.rstrip("~") in names or stem in names:
                continue
            if _holds_deals(source, options) and not _is_part_of(source, read.get(stem)):
                cause = "it holds deals or payments, but a folder is not read for such a name"
                fix = "if it counts, name it on the command line, and else move it out"
                yield Problem("warning", printable(source.name), None, cause, fix, "skipped-sheet")


def _holds_deals(source: Source, options: ReadOptions) -> bool:
    if os.path.isdir(source.name):
        return any(_holds_deals(each, options) for each in find([source.name]).files)
    batches, _ = read_alone(source, options)
    if any(parsed.batches or parsed.payments for parsed in batches):
        return True
    if not source.name.lower().endswith(".rtf"):
        return False
    with source.open() as stream:
        lines = stream.read(_RICH_TEXT_BYTES).decode("latin-1").splitlines()
    typed = (line.rstrip("\\}") for line in lines)
    return any(
        is_notebook_line(line) or readers.recognition.tells_of_a_gain(line) for line in typed
    )


def _is_part_of(source: Source, other: Source | None) -> bool:
    """Whether the other file has all its lines."""
    if other is None or other.parts or os.path.isdir(source.name):
        return False
    with source.open() as own, other.open() as theirs:
        return set(own.read().splitlines()) <= set(theirs.read().splitlines())
