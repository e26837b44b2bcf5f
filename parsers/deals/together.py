"""Builds the raw deals of many small files at once."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import pyarrow as pa

from scorepad.parsers.cells.batch import DealCells
from scorepad.parsers.deals.build import Built, build
from scorepad.parsers.deals.raw import RawDeals, Setting
from scorepad.parsers.options import Reading
from scorepad.schemas.arrays import Array
from scorepad.schemas.deals import Deals
from scorepad.schemas.frame import Frame
from scorepad.schemas.problems import DealProblem, Problems


def build_together(reading: Reading, parts: Sequence[tuple[RawDeals, Array]]) -> Built:
    """Each part comes with the file of each of its deals, as a place among the accounts.

    The deals are numbered anew, file by file, from the reading's count on.
    """
    if not parts:
        return Built([], Problems())
    alike: dict[object, list[tuple[RawDeals, Array]]] = defaultdict(list)
    for raw, files in parts:
        alike[_columns(raw)].append((raw, files))
    every_file = np.concatenate([files for own in alike.values() for _, files in own])
    numbers = reading.deals_read + np.argsort(np.argsort(every_file, kind="stable"))

    by_game: dict[str, list[Deals]] = defaultdict(list)
    problems, left_out, start = Problems(), list[Deals](), 0
    for own in alike.values():
        raw = _concat([each for each, _ in own])
        rows = np.s_[start : start + len(raw.deals)]
        start = rows.stop
        placed = raw.deals.deals.replace(number=numbers[rows], source=every_file[rows])
        built = build(reading, replace(raw, deals=replace(raw.deals, deals=placed)))
        problems += built.problems
        left_out += built.left_out
        for batch in built.batches:
            by_game[batch.game].append(batch)
    batches = [Deals.concat(own).in_order() for own in by_game.values()]
    return Built(sorted(batches, key=lambda batch: batch.deals["game"][0]), problems, left_out)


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
