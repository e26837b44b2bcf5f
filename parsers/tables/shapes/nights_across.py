"""A row for each player and a column for each night, perhaps beside columns that sum them up."""

import re
from collections import Counter
from collections.abc import Iterator

import numpy as np

from scorepad.parsers.cells.dates import is_date, lacks_year
from scorepad.parsers.formats.table import Chunk
from scorepad.parsers.tables import totals
from scorepad.parsers.tables.columns import (
    ALLOW,
    COLUMNS,
    SITS_OUT,
    bare,
    is_remark,
    is_row_total,
    looks_like_amount,
)
from scorepad.parsers.tables.layout import Header, Layout
from scorepad.parsers.tables.rows import Rows, trimmed
from scorepad.parsers.tables.section import Section
from scorepad.parsers.tables.tally import Sum
from scorepad.schemas import arrays
from scorepad.schemas.arrays import Mask
from scorepad.schemas.deals import LEDGER_LABEL
from scorepad.schemas.errors import UnreadableFile, quoted
from scorepad.schemas.names import clean
from scorepad.schemas.patterns import compiled_late

NAME = "nights-across"
_SUMMARY = compiled_late(
    r"\b(sum|net|overall|profit|winnings|average|avg|mean|per|rank|place|best|worst|wins|losses"
    r"|nights|games|sessions|played|ytd|season)\b|^#$",
    re.I,
)


def identify(header: Header) -> Layout | None:
    """Unless the shape was chosen, two or more headers must be full dates."""
    has_only_players = header.claims.keys() - {"ignore"} == {"player"}
    if not (header.shape_chosen or has_only_players or any(map(_is_full_date, header.cells))):
        return None
    layout = header.laid_out(NAME, True, without=COLUMNS)
    names = [claim.column for claim in sorted(header.claims.get("player", []))]
    names += [index for index in layout.others if _holds_names(header.below(index))][:1]
    if not names or not header.body:
        return None
    layout.columns["player"] = names[0]
    layout.others.remove(names[0])
    nights = [
        index for index in _nights(layout) if any(map(looks_like_amount, header.below(index)))
    ]
    full_dates = sum(_is_full_date(header.cells[index]) for index in nights)
    if full_dates >= 2 or (
        header.shape_chosen
        and nights
        and (header.row_chosen or len(_nights(layout)) > 1 or "player" in header.claims)
    ):
        return layout
    if has_only_players and len(nights) > 1:
        cause = "the players run down the side, and no column is a result"
        fix = f"if each column is a night, pass --shape {NAME}"
        raise UnreadableFile(header.file, cause, fix)
    return None


def _holds_names(cells: list[str]) -> bool:
    return bool(cells) and not any(looks_like_amount(cell) or is_date(cell) for cell in cells[:3])


def _is_full_date(title: str) -> bool:
    """A number that a spreadsheet would take for a date is more likely an amount here."""
    return is_date(title) and not looks_like_amount(title)


def _begins_with_a_date(title: str) -> bool:
    return any(is_date(text) or lacks_year(text) for text in (title, title.partition(" ")[0]))


def _nights(layout: Layout) -> list[int]:
    """The columns under dates if there are any, and else all but those that sum up."""
    titles = {index: clean(layout.header[index]) for index in layout.others}
    asked_for = [index for index in titles if layout.named.get(index) == "result"]
    dated = [index for index, title in titles.items() if _begins_with_a_date(title)]
    plain = [
        i
        for i, t in titles.items()
        if t and not (_SUMMARY.search(t) or is_row_total(t) or is_remark(t) or bare(t) == ALLOW)
    ]
    return sorted({*(dated or plain), *asked_for})


def read(section: Section) -> Iterator[Rows]:
    layout, nights = section.layout, _nights(section.layout)
    chunk = Chunk.concat(list(section.chunks))
    nights = _without_sums(section, chunk, nights)
    others = [index for index in layout.others if index not in nights]
    summaries = [index for index in others if _SUMMARY.search(layout.header[index])]
    meanings = dict.fromkeys(nights, "a night") | dict.fromkeys(summaries, "a summary, not read")
    section.explain_columns(meanings, [index for index in others if index not in summaries])
    section.reading.has_ledger = True

    rows = section.rows(chunk, layout.columns | {str(index): index for index in nights})
    plays = {index: ~rows.match(SITS_OUT, str(index)) for index in nights}
    is_total = rows.match(totals.SAYS_TOTAL, "player")
    if not section.reading.options.labelled_totals:
        is_total |= ~rows.filled("player") & (np.arange(len(rows)) > _last(rows.filled("player")))
    _check_totals(section, rows, is_total & ~rows.spoiled, nights)
    counts = ~is_total | rows.spoiled
    section.pass_over(chunk, counts & ~np.any([*plays.values()], axis=0), others, "it has no night")

    seen, parts = Counter[str](), []
    for index in nights:
        title, own = clean(layout.header[index]), rows.only(counts & plays[index])
        seen[title] += 1
        is_day = is_date(title) or lacks_year(title)
        constants = {
            "session": "" if is_day else title,
            "date": title if is_day else "none",
            "deal": LEDGER_LABEL if seen[title] == 1 else f"{LEDGER_LABEL} {seen[title]}",
        }
        cells = {name: arrays.repeated(text, len(own)) for name, text in constants.items()}
        cells |= {"player": own.cells["player"], "result": own.cells[str(index)]}
        parts.append(Rows(cells, own.lines, own.files, own.errors))
    yield Rows.concat(parts)


def _without_sums(section: Section, chunk: Chunk, nights: list[int]) -> list[int]:
    """A column that adds up two or more nights is no night, unless its header is like theirs."""
    layout, rough = section.layout, section.reading.amounts.rough
    amounts = {index: rough(trimmed(chunk.column(index))) for index in nights}
    patterns = {index: re.sub(r"\d+", "0", clean(layout.header[index])) for index in nights}
    counts = Counter(patterns.values())
    usual = {p for p, count in counts.items() if count == max(counts.values()) > 1}
    kept: list[int] = []
    since_last_sum: list[int] = []
    for index in nights:
        in_doubt = patterns[index] not in usual and index not in layout.named
        rivals = (kept, since_last_sum, [] if kept else nights[1:]) if in_doubt else ()
        sums = (
            np.sum([amounts[each] for each in some], axis=0) for some in rivals if len(some) > 1
        )
        if amounts[index].any() and any((each == amounts[index]).all() for each in sums):
            title, since_last_sum = clean(layout.header[index]), []
            cause = f"the column {quoted(title)} adds up other nights, and was not counted"
            section.warn(layout.line, cause, f"if it is a night, pass --column '{title}=result'")
        else:
            kept.append(index)
            since_last_sum.append(index)
    return kept


def _last(where: Mask) -> int:
    return int(np.flatnonzero(where).max(initial=-1))


def _check_totals(section: Section, rows: Rows, is_total: Mask, nights: list[int]) -> None:
    rough = section.reading.amounts.rough
    amounts = {Sum("", str(index)): rough(rows.cells[str(index)]) for index in nights}
    names = {key: clean(section.layout.header[int(key.column)]) for key in amounts}
    totals.check_by_column(
        section, rows, amounts, names, is_total, rows.match(totals.IS_AVERAGE, "player")
    )
