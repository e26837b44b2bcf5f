"""Builds the raw deals of many small files at once."""

import math
from collections import defaultdict
from collections.abc import Sequence
from copy import deepcopy
from dataclasses import replace

import numpy as np
import pyarrow as pa

from scorepad.parsers.cells.amounts import AmountReader
from scorepad.parsers.cells.batch import DealCells
from scorepad.parsers.deals.build import Built, build
from scorepad.parsers.deals.raw import RawDeals, Setting
from scorepad.parsers.options import Reading
from scorepad.schemas.arrays import Array
from scorepad.schemas.deals import Deals
from scorepad.schemas.frame import Frame
from scorepad.schemas.problems import DealProblem, Problems

_PARTS = 32
"""Files that cannot be built together are tried again in so many parts."""


def build_together(
    readings: Sequence[Reading], parts: Sequence[tuple[RawDeals, Array]], deals_read: int
) -> Built:
    """Each file has a reading, which is told what is found of the file, as if it were built alone.

    Each part comes with the file of each of its deals, as a place among the readings. The deals
    are numbered anew, file by file, from `deals_read` on.
    """
    if not parts:
        return Built([], Problems())
    alike: dict[object, list[tuple[RawDeals, Array]]] = defaultdict(list)
    for raw, files in parts:
        alike[_columns(raw)].append((raw, files))
    every_file = np.concatenate([files for own in alike.values() for _, files in own])
    numbers = deals_read + np.argsort(np.argsort(every_file, kind="stable"))

    raws, start = [], 0
    for own in alike.values():
        raw = _concat([each for each, _ in own])
        rows = np.s_[start : start + len(raw.deals)]
        start = rows.stop
        placed = raw.deals.deals.replace(number=numbers[rows], source=every_file[rows])
        raws.append(replace(raw, deals=replace(raw.deals, deals=placed)))
    shared = replace(readings[0], accounts=[each.accounts[0] for each in readings])
    return _build(shared, dict(enumerate(readings)), raws)


def _build(shared: Reading, own: dict[int, Reading], raws: list[RawDeals]) -> Built:
    """Build the deals of the files in `own`, and in parts if they disagree about amounts."""
    if len(own) == 1:
        return _build_one(shared, next(iter(own.values())), raws)
    amounts = AmountReader("", shared.options.decimal_mark, shared.options.scale)
    trial = replace(shared, amounts=amounts, problems=[])
    built = [build(trial, raw) for raw in raws]
    currencies = set(amounts.currencies).union(*(each.amounts.currencies for each in own.values()))
    if not amounts.met_a_doubt and len(currencies) < 2:
        by_name = {each.accounts[0].file: each for each in own.values()}
        for warning in trial.problems:
            by_name[warning.file].problems.append(warning)
        return _merged(built)
    files, size = list(own), math.ceil(len(own) / _PARTS)
    parts = [files[start : start + size] for start in range(0, len(files), size)]
    return _merged(
        [_build(shared, {file: own[file] for file in part}, _of(part, raws)) for part in parts]
    )


def _build_one(shared: Reading, own: Reading, raws: list[RawDeals]) -> Built:
    """As in a file that is read alone, a late amount may overturn how an early one was read."""
    while True:
        trial = replace(shared, amounts=deepcopy(own.amounts), problems=[])
        built = [build(trial, raw) for raw in raws]
        if not trial.amounts.guessed_wrongly:
            own.amounts = trial.amounts
            own.problems += trial.problems
            return _merged(built)
        own.amounts.decimal_marks = trial.amounts.decimal_marks


def _of(files: list[int], raws: list[RawDeals]) -> list[RawDeals]:
    """The deals of some files, with their problems."""
    found = []
    for raw in raws:
        if (keep := np.isin(raw.deals.deals["source"], files)).any():
            some, places = raw.only(keep), np.cumsum(keep) - 1
            problems = (each for each in raw.deal_problems if keep[each.deal])
            some.deal_problems = [each._replace(deal=places[each.deal]) for each in problems]
            found.append(some)
    return found


def _merged(parts: Sequence[Built]) -> Built:
    by_game: dict[str, list[Deals]] = defaultdict(list)
    for batch in (batch for part in parts for batch in part.batches):
        by_game[batch.game].append(batch)
    batches = [own[0] if len(own) == 1 else Deals.concat(own) for own in by_game.values()]
    return Built(
        sorted((batch.in_order() for batch in batches), key=lambda batch: batch.deals["game"][0]),
        sum((part.problems for part in parts), Problems()),
        [batch for part in parts for batch in part.left_out],
    )


def _columns(raw: RawDeals) -> object:
    """A column that is missing may be read otherwise than one that is blank."""
    return (*raw.cells,), (*raw.deal_cells,), bool(raw.deals.deals["result_line"].any())


def _concat(raws: Sequence[RawDeals]) -> RawDeals:
    """Some raw deals that have the same columns, as one batch."""
    settings: dict[tuple[Setting, ...], int] = {}
    codes, problems, before = [], list[DealProblem](), 0
    for raw in raws:
        recode = np.array([settings.setdefault(each, len(settings)) for each in raw.settings])
        codes.append(recode[raw.deals.deals["rules"]])
        problems += [each._replace(deal=each.deal + before) for each in raw.deal_problems]
        before += len(raw.deals)
    deals = Frame.concat([raw.deals.deals for raw in raws]).replace(rules=np.concatenate(codes))
    cells = {name: pa.concat_arrays([raw.cells[name] for raw in raws]) for name in raws[0].cells}
    deal_cells = {
        name: DealCells.concat([raw.deal_cells[name] for raw in raws])
        for name in raws[0].deal_cells
    }
    batch = Deals(deals, Frame.concat([raw.deals.seats for raw in raws]))
    return RawDeals(0, batch, cells, deal_cells, list(settings), problems)
