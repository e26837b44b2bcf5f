"""A row for each player and a column for each night, perhaps beside columns that sum them up."""

import re
from collections import Counter
from collections.abc import Iterator
from fractions import Fraction

import numpy as np

from scorepad.cells.dates import is_date, is_day
from scorepad.parsers.formats.table import Chunk
from scorepad.parsers.tables import columns as names
from scorepad.parsers.tables.columns import bare, is_full_date, looks_like_amount
from scorepad.parsers.tables.doubts.columns import question_amounts, question_remarks
from scorepad.parsers.tables.doubts.results import Results, question_results
from scorepad.parsers.tables.layout import Header, Layout
from scorepad.parsers.tables.rows import Rows, last_where
from scorepad.parsers.tables.section import Section
from scorepad.parsers.tables.totals import SAYS_TOTAL
from scorepad.schemas import arrays
from scorepad.schemas.arrays import Array, Words
from scorepad.schemas.deals import LEDGER_LABEL
from scorepad.schemas.errors import UnreadableFile, quoted
from scorepad.schemas.money import NO_AMOUNT, amount_text
from scorepad.schemas.rules import WHOLE_POINT

_SUMMARY = re.compile(
    r"\b(sum|net|overall|profit|winnings|average|avg|mean|per|rank|place|best|worst|wins|losses"
    r"|nights|games|sessions|played|ytd|season)\b|^#$",
    re.I,
)


def identify(header: Header) -> Layout | None:
    """Unless the shape was chosen, two or more headers must be full dates."""
    if not (header.shape_chosen or header.has_only_players or any(map(is_full_date, header.cells))):
        return None
    layout = header.laid_out(row_per_player=True, without=names.COLUMNS)
    players = [claim.column for claim in sorted(header.claims.get("player", []))]
    players += [index for index in layout.others if _holds_names(header.below(index))][:1]
    if not players or not header.body:
        return None
    layout.columns["player"] = players[0]
    layout.others.remove(players[0])
    every = _nights(layout)
    nights = [index for index in every if any(map(looks_like_amount, header.below(index)))]
    is_likely = nights and (header.row_chosen or len(every) > 1 or "player" in header.claims)
    full_dates = sum(is_full_date(header.cells[index]) for index in nights)
    if full_dates >= 2 or (header.shape_chosen and is_likely):
        return layout
    if header.has_only_players and len(nights) > 1:
        cause = "the players run down the side, and no column is a result"
        raise UnreadableFile(
            header.file, cause, "if each column is a night, pass --shape nights-across"
        )
    return None


def _holds_names(cells: list[str]) -> bool:
    return bool(cells) and not any(looks_like_amount(cell) or is_date(cell) for cell in cells[:3])


def _is_no_night(title: str) -> bool:
    return bool(_SUMMARY.search(title)) or names.is_aside(title) or bare(title) == names.ALLOW


def _nights(layout: Layout) -> list[int]:
    """The columns under dates if there are any, and else all but those that sum up."""
    titles = {index: layout.title(index) for index in layout.others}
    asked_for = [index for index in titles if layout.named.get(index) == "result"]
    dated = [i for i, title in titles.items() if is_day(title) or is_day(title.partition(" ")[0])]
    plain = [index for index, title in titles.items() if title and not _is_no_night(title)]
    return sorted({*(dated or plain), *asked_for})


def read(section: Section) -> Iterator[Rows]:
    layout, chunk, candidates = section.layout, section.whole(), _nights(section.layout)
    nights = _without_sums(section, chunk, candidates)
    others = [index for index in layout.others if index not in nights]
    summaries = [i for i in others if i in candidates or _SUMMARY.search(layout.header[i])]
    meanings = dict.fromkeys(nights, "a night") | dict.fromkeys(summaries, "a summary, not read")
    section.explain_columns(meanings)
    section.reading.has_ledger = True

    columns = {f"column {index + 1} ({layout.title(index)})": index for index in nights}
    rows = section.rows(chunk, layout.columns | columns)
    is_total = rows.match(SAYS_TOTAL, "player")
    if not section.reading.options.labelled_totals:
        is_total |= np.arange(len(rows)) > last_where(rows.filled("player"))[-1]
    amounts = {("", name): section.amounts(rows.cells[name], NO_AMOUNT) for name in columns}
    counts = ~is_total | rows.spoiled
    section.tally.add_rows(layout, rows.lines, amounts, ~counts, [rows.cells["player"]])
    if len(players := np.flatnonzero(~is_total & rows.filled("player"))):
        _question(section, chunk.select(players), nights)
    plays = [counts & ~rows.match(names.SITS_OUT, name) for name in columns]
    section.pass_over(chunk, counts & ~np.any(plays, axis=0), others, "it has no night")

    seen, parts = Counter[str](), []
    for (name, index), played in zip(columns.items(), plays, strict=True):
        title = layout.title(index)
        seen[title] += 1
        label = LEDGER_LABEL if seen[title] == 1 else f"{LEDGER_LABEL} {seen[title]}"
        session, date = ("", title) if is_day(title) else (title, "none")
        own = rows.narrowed("player").with_cells(result=rows.cells[name]).only(played)
        parts.append(own.with_texts(session=session, date=date, deal=label))
    yield Rows.concat(parts)


def _without_sums(section: Section, chunk: Chunk, nights: list[int]) -> list[int]:
    """A column that adds up two or more nights is no night, unless its header is like theirs."""
    layout = section.layout
    amounts = {index: section.amounts(chunk.columns[index]) for index in nights}
    patterns = {index: re.sub(r"\d+", "0", layout.title(index)) for index in nights}
    counts = Counter(patterns.values())
    usual = {pattern for pattern, count in counts.items() if count == max(counts.values()) > 1}
    kept: list[int] = []
    since_last_sum: list[int] = []
    for index in nights:
        title = layout.title(index)
        says_total = names.our_name(title) == "result"
        in_doubt = patterns[index] not in usual and index not in layout.named
        in_doubt &= says_total or not section.reading.options.labelled_totals
        rivals = (kept, since_last_sum, [] if kept else nights[1:]) if in_doubt else ()
        sums = (sum(amounts[each] for each in some) for some in rivals if len(some) > 1)
        if amounts[index].any() and any((amounts[index] == each).all() for each in sums):
            cause = f"the column {quoted(title)} adds up other nights, and was not counted"
            fix = f"pass --column '{title}=result' if it is a night, or else '{title}=ignore'"
            section.warn(layout.line, cause, fix, "total-row" if says_total else "maybe-total")
            since_last_sum = []
        else:
            kept.append(index)
            since_last_sum.append(index)
    return kept


def _question(section: Section, chunk: Chunk, nights: list[int]) -> None:
    """Raise the doubts about the players' rows."""
    layout, titles = section.layout, [section.layout.title(index) for index in nights]
    amounts = np.array([section.amounts(chunk.columns[index]) for index in nights])
    players, sums = Words.of(chunk.columns[layout.columns["player"]]), amounts.sum(axis=0)
    keys = {
        "session": arrays.strings(["" if is_day(title) else title for title in titles]),
        "date": arrays.strings([title if is_day(title) else "" for title in titles]),
    }
    # A column that the user calls a result is no total, and so is left out of this.
    amounts[[index in layout.named for index in nights]] = 0
    rows = Rows(keys, np.full(len(nights), layout.line), np.full(len(nights), section.file))
    results = Results.of_grid(rows, [], np.zeros(len(nights), bool), players, amounts)
    question_results(section, results, "column")
    question_amounts(section, chunk, np.zeros(len(chunk), int), sums)
    question_remarks(section, chunk, players.words)
    _question_totals(section, chunk, players, sums)


def _question_totals(section: Section, chunk: Chunk, players: Words, sums: Array) -> None:
    """One of the columns of totals must agree with the nights. The others may be in any terms."""
    layout, wrong = section.layout, []
    stakes = (1, section.reading.options.scale, Fraction(layout.stake, WHOLE_POINT))
    for index in (i for i in layout.others if bare(layout.header[i]) in names.TOTAL_TITLES):
        written = section.amounts(chunk.columns[index], NO_AMOUNT)
        rows = np.flatnonzero(written != NO_AMOUNT).tolist()
        offs = [[row for row in rows if int(written[row]) != int(sums[row]) * s] for s in stakes]
        if not all(offs):
            return
        row = min(offs, key=len)[0]
        wrong.append((layout.title(index), row, written[row]))
    for title, row, amount in wrong[:1]:
        amounts = f"{amount_text(amount)}, and the nights {amount_text(sums[row])}"
        cause = f"the column {quoted(title)} gives {players.at(row)} {amounts}"
        fix = f"the nights count, so mend whichever is wrong, or pass --column '{title}=ignore'"
        section.warn(chunk.lines[row], cause, fix, "total-differs")
