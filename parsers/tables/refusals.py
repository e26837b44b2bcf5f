"""Says of a file that cannot be read what was seen in it, and the nearest thing that we read."""

import re
from collections.abc import Collection, Iterable, Sequence
from itertools import islice

from scorepad.cells.dates import is_day
from scorepad.parsers.formats import delimited
from scorepad.parsers.formats.table import SAMPLE_ROWS, Row
from scorepad.parsers.tables.columns import KEY_COLUMNS, bare, looks_like_amount, meaning_of
from scorepad.parsers.tables.layout import Header
from scorepad.schemas.errors import UnreadableFile, quoted

_ORDINAL = r"\d\d?(?:st|nd|rd|th)"
_PLACE = re.compile(r"(final|finish|finishing)?(place|position|pos|rank)(ment|ing|s)?|finish(ed)?")
_WHO_CAME = re.compile(rf"({_ORDINAL}|first|second|third)(place)?|place\d|winner|runnerup")
_MONEY = re.compile(r"prize|pay|paid|winnings|won|amount|cash|money|earn")
_PLACED_LINE = re.compile(rf"(?:{_ORDINAL}(?: place)?\W+|#?\d\d?[.):] *)\D+|\D+ {_ORDINAL}", re.I)
_NO_RESULTS = "it holds no results between players"


def only_places(file: str, seen: str) -> UnreadableFile:
    fix = "write what each player won or lost, or their buy-in and their prize as the cash-out"
    return UnreadableFile(file, f"{_NO_RESULTS}, only finishing places ({seen})", fix)


def own_log(file: str, seen: str) -> UnreadableFile:
    fix = "a ledger has a row for everyone at the table, with date, player, buy-in and cash-out"
    return UnreadableFile(file, f"{_NO_RESULTS}, only one player's own log ({seen})", fix)


def without_results(header: Header) -> UnreadableFile | None:
    """The refusal of a table of finishing places or of one player's nights, if it is one."""
    columns = _columns(header)
    money = [title for title in columns if meaning_of(title) in ("result", "buy_in", "cash_out")]
    amounts = [title for title in columns if _are_amounts(columns[title])]
    signed = [title for title in amounts if not "".join(columns[title]).isdigit()]
    has_money = money or signed or any(_MONEY.search(bare(title)) for title in amounts)
    if not has_money and any(_has_places(title, cells) for title, cells in columns.items()):
        return only_places(header.file, _seen(header))
    days = next((cells for cells in columns.values() if _are_dates(cells)), [])
    names = (cells for title, cells in columns.items() if meaning_of(title) == "player")
    # Where several play, each night has several rows.
    if money and 2 * len(set(days)) > len(days) > 1 and all(len({*each}) < 2 for each in names):
        return own_log(header.file, _seen(header))
    return None


def unknown_table(file: str, rows: Sequence[Row], nested: Collection[str] = ()) -> UnreadableFile:
    """`rows` begin with the header. `nested` are the columns that hold objects or lists."""
    header = Header(file, rows[0].cells, [row.cells for row in rows[1 : SAMPLE_ROWS + 1]])
    if refusal := without_results(header):
        return refusal
    columns = _columns(header)
    found = {meaning_of(title) for title in columns}
    spare = {title: cells for title, cells in columns.items() if not meaning_of(title)}
    amounts = [title for title, cells in spare.items() if _are_amounts(cells)]
    dates = [title for title, cells in spare.items() if _are_dates(cells)]
    texts = [title for title in spare if title not in (*amounts, *dates, *nested)]
    if objects := [title for title in spare if title in nested and spare[title][0][0] == "{"]:
        fix = f"if {quoted(objects[0])} has each player's result by name, "
        fix += f"pass --column {quoted(objects[0] + '=result')}"
    elif (amounts or "result" in found) and (texts or "player" in found):
        guesses = {"player": texts[:1], "result": amounts[-1:], "date": dates[:1]}
        options = [
            f"--column {quoted(f'{title}={ours}')}"
            for ours, titles in guesses.items()
            for title in titles
            if ours not in found
        ]
        options += [] if dates or found & {*KEY_COLUMNS} else ["--shape ledger"]
        fix = "the nearest that we read is a ledger, with a row for each player's net in a night"
        fix += f": if it is one, pass {' '.join(options)}" if options else ""
    else:
        fix = (
            "the nearest that we read is a score sheet, with the players' names across the top "
            "and amounts below; or name the columns with --column THEIRS=OURS"
        )
    return UnreadableFile(file, f"{_seen(header)}, which make no table of deals", fix)


def unknown_text(file: str, text: Iterable[str]) -> UnreadableFile:
    """The refusal of a text that is neither a table nor a notebook."""
    start = list(islice(text, SAMPLE_ROWS))
    lines = [line.strip() for line in start if line.strip()]
    placed = [line for line in lines if _PLACED_LINE.fullmatch(line)]
    if len(placed) > 1 and 2 * len(placed) >= len(lines):
        return only_places(file, f"as in {quoted(placed[0])}")
    logged = [line for line in lines if _is_a_day_and_an_amount(line)]
    if len(logged) > 1 and 2 * len(logged) >= len(lines):
        return own_log(file, f"as in {quoted(logged[0])}")
    for separator in delimited.likely_separators(start):
        full = [row for row in delimited.first_rows(start, separator) if len(row.cells) > 1]
        even = [row for row in full if len(row.cells) == len(full[-1].cells)]
        if len(even) > 1 and 2 * len(even) > len(lines) and all(even[0].cells[1:2]):
            return unknown_table(file, even)
    cause = "this is neither a notebook nor a table of deals"
    cause += f", and begins with {quoted(lines[0])}" if lines else ""
    fix = (
        "the nearest that we read is a note with lines such as 'Ann +12' and 'Bob -12', or "
        "'deal 1' and 'Ann: QQ4 / 99952 / AAAKK'"
    )
    return UnreadableFile(file, cause, fix)


def _seen(header: Header) -> str:
    is_one = sum(bool(title.strip()) for title in header.cells) == 1
    return f"it has the column {header}" if is_one else f"it has the columns {header}"


def _columns(header: Header) -> dict[str, list[str]]:
    """The filled cells under each title that has some."""
    columns = {title.strip(): header.below(index) for index, title in enumerate(header.cells)}
    return {title: cells for title, cells in columns.items() if title and cells}


def _are_amounts(cells: list[str]) -> bool:
    return all(map(looks_like_amount, cells))


def _are_dates(cells: list[str]) -> bool:
    dates = [c for c in cells if is_day(c) and not looks_like_amount(c)]
    return 2 * len(dates) > len(cells)


def _has_places(title: str, cells: list[str]) -> bool:
    """A column of places, or of the names of those who took one."""
    if _PLACE.fullmatch(bare(title)):
        return any(re.fullmatch(rf"\d\d?\d?|{_ORDINAL}", cell) for cell in cells)
    is_ordinal = all(re.fullmatch(_ORDINAL, cell) for cell in cells)
    return is_ordinal or bool(_WHO_CAME.fullmatch(bare(title)))


def _is_a_day_and_an_amount(line: str) -> bool:
    day, _, amount = re.sub(r"[:,;\s]+", " ", line).rpartition(" ")
    return looks_like_amount(amount) and _are_dates([day])
