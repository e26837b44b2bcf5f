"""What can still be read of the deals that could not be: who played, and for how much."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from scorepad.cells.batch import Cells
from scorepad.parsers.deals import ledger
from scorepad.parsers.deals.raw import RawDeals
from scorepad.parsers.deals.settings import under_their_rules
from scorepad.parsers.options import Reading
from scorepad.schemas.deals import Deals
from scorepad.schemas.problems import Checker


def roughly_read(reading: Reading, raw: RawDeals) -> Iterator[Deals]:
    """A batch for each game. An amount that cannot be read is taken as not recorded."""
    # These deals do not count, so nothing that is found here may change how others are read.
    amounts = reading.amounts.aside()
    aside = replace(reading, amounts=amounts, problems=[])
    games = raw.deals.deals["game"]
    for code in np.unique(games):
        own = raw.only(games == code)
        batch = under_their_rules(aside, own).deals
        cells = Cells(Checker(batch), dict(own.cells), own.deal_cells, amounts)
        columns = {"put_in": cells.amounts("put_in")} if "put_in" in own.cells else {}
        if (result := ledger.results(cells)) is not None:
            columns["result"] = result
        yield replace(batch, seats=batch.seats.replace(**columns))
