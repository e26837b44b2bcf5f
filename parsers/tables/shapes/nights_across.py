"""A row for each player and a column for each night, perhaps beside columns that sum them up."""

import re
from collections import Counter
from collections.abc import Iterator
from fractions import Fraction

import numpy as np

from scorepad.cells.dates import is_date, lacks_year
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
    our_name,
)
from scorepad.parsers.tables.doubts import columns as unread_columns
from scorepad.parsers.tables.doubts.results import question_results
from scorepad.parsers.tables.layout import Header, Layout
from scorepad.parsers.tables.results import Results
from scorepad.parsers.tables.rows import Rows, trimmed
from scorepad.parsers.tables.section import Section
from scorepad.parsers.tables.tally import TallyKey
from scorepad.schemas import arrays
from scorepad.schemas.arrays import Array, Mask, Words
from scorepad.schemas.deals import LEDGER_LABEL
from scorepad.schemas.errors import UnreadableFile, quoted
from scorepad.schemas.money import NO_AMOUNT, amount_text
from scorepad.schemas.names import clean
from scorepad.schemas.rules import WHOLE_POINT

NAME = "nights-across"
_SUMMARY = re.compile(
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
    nights, candidates = _without_sums(section, chunk, nights), nights
    others = [index for index in layout.others if index not in nights]
    summaries = [i for i in others if i in candidates or _SUMMARY.search(layout.header[i])]
    meanings = dict.fromkeys(nights, "a night") | dict.fromkeys(summaries, "a summary, not read")
    section.explain_columns(meanings, [index for index in others if index not in summaries])
    section.reading.has_ledger = True

    rows = section.rows(chunk, layout.columns | {str(index): index for index in nights})
    plays = {index: ~rows.match(SITS_OUT, str(index)) for index in nights}
    is_total = rows.match(totals.SAYS_TOTAL, "player")
    if not section.reading.options.labelled_totals:
        is_total |= ~rows.filled("player") & (np.arange(len(rows)) > _last(rows.filled("player")))
    _tally(section, rows, is_total & ~rows.spoiled, nights)
    if len(players := np.flatnonzero(~is_total & rows.filled("player"))) and nights:
        _question(section, chunk.select(players), nights)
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
    says_total = {index: our_name(layout.header[index]) == "result" for index in nights}
    kept: list[int] = []
    since_last_sum: list[int] = []
    for index in nights:
        in_doubt = patterns[index] not in usual and index not in layout.named
        in_doubt &= says_total[index] or not section.reading.options.labelled_totals
        rivals = (kept, since_last_sum, [] if kept else nights[1:]) if in_doubt else ()
        sums = (
            np.sum([amounts[each] for each in some], axis=0) for some in rivals if len(some) > 1
        )
        if amounts[index].any() and any((each == amounts[index]).all() for each in sums):
            title, since_last_sum = clean(layout.header[index]), []
            cause = f"the column {quoted(title)} adds up other nights, and was not counted"
            fix = f"pass --column '{title}=result' if it is a night, or else '{title}=ignore'"
            code = "total-row" if says_total[index] else "maybe-total"
            section.warn(layout.line, cause, fix, code)
        else:
            kept.append(index)
            since_last_sum.append(index)
    return kept


def _last(where: Mask) -> int:
    return int(np.flatnonzero(where).max(initial=-1))


def _tally(section: Section, rows: Rows, is_total: Mask, nights: list[int]) -> None:
    rough = section.reading.amounts.rough
    amounts = {
        TallyKey("", str(index)): rough(rows.cells[str(index)], NO_AMOUNT) for index in nights
    }
    names = {key: clean(section.layout.header[int(key.column)]) for key in amounts}
    is_average = rows.match(totals.IS_AVERAGE, "player")
    totals.tally_columns(section, rows, amounts, names, is_total, is_average)


def _question(section: Section, chunk: Chunk, nights: list[int]) -> None:
    """Raise the doubts about the players' rows."""
    layout, rough = section.layout, section.reading.amounts.rough
    amounts = np.array([rough(trimmed(chunk.column(index))) for index in nights])
    players = Words.of(trimmed(chunk.column(layout.columns["player"])))
    titles = [clean(layout.header[index]) for index in nights]
    is_day = [is_date(title) or lacks_year(title) for title in titles]
    keys = {
        name: arrays.strings(
            [t if day == (name == "date") else "" for t, day in zip(titles, is_day, strict=True)]
        )
        for name in ("session", "date")
    }
    # A column that the user calls a result is no total, and so is left out of this.
    amounts_in_doubt = amounts * [[index not in layout.named] for index in nights]
    night_of, row = np.nonzero(amounts_in_doubt)
    nothing = np.zeros(len(nights), bool)
    lines = np.full(len(nights), layout.line)
    results = Results(
        lines, keys, [], nothing, nothing, night_of, players.select(row), amounts[night_of, row]
    )
    question_results(section, results, "column")
    sums = amounts.sum(axis=0)
    unread_columns.question_amounts(section, chunk, np.zeros(len(chunk), int), sums)
    unread_columns.question_settings_and_remarks(section, chunk, players.words)
    _question_totals(section, chunk, players, sums)


def _question_totals(section: Section, chunk: Chunk, players: Words, sums: Array) -> None:
    """One of the columns of totals must agree with the nights. The others may be in any terms."""
    layout, scale, wrong = section.layout, section.reading.options.scale, []
    for index in (i for i in layout.others if bare(layout.header[i]) in totals.NET_TITLES):
        written = section.reading.amounts.rough(trimmed(chunk.column(index)), NO_AMOUNT)
        stakes = (1, scale, Fraction(totals.stake_of(layout), WHOLE_POINT))
        rows = np.flatnonzero(written != NO_AMOUNT).tolist()
        off = min(
            ([r for r in rows if int(written[r]) != int(sums[r]) * s] for s in stakes), key=len
        )
        if not off:
            return
        wrong.append((index, off[0], written[off[0]]))
    for index, row, amount in wrong[:1]:
        title = clean(layout.header[index])
        amounts = f"{amount_text(amount)}, and the nights {amount_text(sums[row])}"
        cause = f"the column {quoted(title)} gives {players.at(row)} {amounts}"
        fix = f"the nights count, so mend whichever is wrong, or pass --column '{title}=ignore'"
        section.warn(chunk.lines[row], cause, fix, "total-differs")
