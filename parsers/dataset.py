"""Reads the files of a dataset as one table, with the columns that their folders' names give."""

from collections.abc import Iterator

import numpy as np

from scorepad.parsers.deals.raw import RawDeals
from scorepad.parsers.formats import datasets
from scorepad.parsers.formats.sources import Source
from scorepad.parsers.options import Reading
from scorepad.parsers.read import open_file, refusing_damage
from scorepad.parsers.tables.columns import KEY_COLUMNS, may_mean, our_name
from scorepad.parsers.tables.read import read_parts
from scorepad.parsers.tables.section import Section
from scorepad.schemas.errors import UnreadableFile, listed, quoted
from scorepad.schemas.names import keyword, printable


def read_dataset(reading: Reading, file: int, dataset: Source) -> Iterator[RawDeals]:
    """A folder's name that is not read matters if it is near to one of ours, or parts a deal."""
    reading.accounts[file].format = f"a dataset of {len(dataset.parts):,} files"
    unread = {printable(part.name): _folder_columns(reading, part)[1] for part in dataset.parts}
    keys = list({key: None for values in unread.values() for key in values})
    for key in keys:
        if (meant := may_mean(key)) and meant not in KEY_COLUMNS:
            cause = f"the folders' {quoted(key)} was not read, and may be meant as {meant}"
            fix = f"pass --column '{key}={meant}', or --column '{key}=ignore'"
            reading.warn(file, None, cause, fix, "unread-column")
    joining: set[str] = set()
    for raw in read_parts(reading, file, _parts(reading, dataset)):
        if keys and raw.batch.seats.has("file"):
            files, deals = raw.batch.seats.words("file"), raw.batch.deal_of
            goes_on = (np.diff(files.codes) != 0) & (np.diff(deals) == 0)
            for seat in np.flatnonzero(goes_on).tolist():
                one, other = (unread.get(files.at(each), {}) for each in (seat, seat + 1))
                joining |= {key for key in keys if one.get(key) != other.get(key)}
        yield raw
    for key in sorted(joining):
        cause = f"rows from folders that differ in {quoted(key)} were read as one deal"
        fix = f"if they are two, pass --column '{key}=table', and else --column '{key}=ignore'"
        reading.warn(file, None, cause, fix, "unread-column")
    if keys and not joining:
        cause = f"the folders' {listed(map(quoted, keys))} was not read as a column"
        reading.warn(file, None, cause, "to read one, pass --column THEIRS=OURS", "folders")


def _folder_columns(reading: Reading, part: Source) -> tuple[dict[str, str], dict[str, str]]:
    """The values that a part's folders give: those that are read, and those that are not."""
    known = {"currency", *map(keyword, reading.options.columns)}
    values = datasets.partition_values(part.name)
    read = {key: text for key, text in values.items() if our_name(key) or keyword(key) in known}
    return read, {key: text for key, text in values.items() if key not in read}


def _parts(reading: Reading, dataset: Source) -> Iterator[Section]:
    """Each part stays open until the next is asked for."""
    for part in dataset.parts:
        file = reading.open_account(printable(part.name), dataset.stem)
        constants, _ = _folder_columns(reading, part)
        with refusing_damage(part.name), part.open() as stream:
            found = open_file(reading, file, stream, constants)
            if isinstance(found, Section):
                yield found
            elif found and any(map(str.strip, found.lines())):
                cause = "this part of a dataset is no table of deals"
                raise UnreadableFile(part.name, cause, "check its header, or move it out")
