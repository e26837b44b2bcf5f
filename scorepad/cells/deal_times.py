"""Reads `deal_time`, which gives a deal its time and leaves its session and date as they are."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from scorepad.cells.batch import Cells
from scorepad.schemas import arrays
from scorepad.schemas.arrays import Array
from scorepad.schemas.errors import quoted

_TO_THE_MINUTE = r"^(\d{4}-\d\d-\d\d)[ T](\d\d:\d\d)"


def deal_times(cells: Cells) -> Array:
    """Each deal's seconds since 1970. Where the cell gives none, the deal keeps what it had.

    No money rests on a time, so one that cannot be read is only a warning.
    """
    written, lines = cells.of_deals["deal_time"]
    texts = pc.replace_substring_regex(written, rf"{_TO_THE_MINUTE}\s*$", r"\1 \2:00")
    texts = pc.replace_substring_regex(texts, rf"{_TO_THE_MINUTE}(:\d\d)(\.\d+)?\s*$", r"\1 \2\3")
    times = pc.strptime(texts, "%Y-%m-%d %H:%M:%S", "s", error_is_null=True)
    # strptime takes 30 February for a day in March, so the time must spell its own text.
    spelled = arrays.fill_nulls(pc.cast(times, pa.string()))
    is_filled = arrays.lengths(written) > 0
    is_read = is_filled & arrays.to_numpy(pc.equal(spelled, texts))

    def wording(deal: int) -> tuple[str, str]:
        cause = f"its deal_time {quoted(written[deal].as_py())} was not read"
        return cause, "write it as 2026-03-20 21:15"

    cells.checker.in_deals(is_filled & ~is_read, wording, lines, "time")
    return np.where(is_read, arrays.to_numpy(times), cells.checker.deals.deals["time"])
