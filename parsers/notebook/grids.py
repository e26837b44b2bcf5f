"""A score sheet that is parted by spaces: names across the top, and a row for each deal."""

import re

import numpy as np

from scorepad.parsers.deals.ledger import CARRIED, RUNNING_TOTALS, change_little
from scorepad.parsers.notebook import runs, written
from scorepad.parsers.notebook.ahead import LinesAhead
from scorepad.parsers.notebook.notebook import Notebook
from scorepad.parsers.notebook.written import Entry, is_cell, value_of
from scorepad.schemas.errors import InvalidValue, counted, listed
from scorepad.schemas.names import player_key

_LABEL_HEADER = re.compile(
    r"(date|session|no|nr|rd|rnd|runde|spiel|mano|partita|раунд|игра)\.?", re.I
)


def take_grid(book: Notebook, ahead: LinesAhead) -> int:
    """Gives how many lines it has. Its first row has a loss or only zeros, as a deal's has."""
    header, place = ahead.at(0), 1
    if (rule := ahead.at(1)) and not re.search(r"\w", rule.text):
        place = 2
    first = written.row_of_amounts(ahead.text(place))
    amounts = [value_of(cell) for cell in first if is_cell(cell)]
    if not header or not amounts or (min(amounts) >= 0 and any(amounts[1:])):
        return 0
    names, has_labels = _columns(book, header.text, first)
    if not names:
        return 0
    book.reading.mark(book.file, range(header.number, header.number + place), "header")
    rows: list[list[int]] = []
    before: dict[str, str] = {}
    while line := ahead.at(place):
        if not re.search(r"\w", line.text) and written.row_of_amounts(ahead.text(place + 1)):
            book.reading.mark(book.file, [line.number] if line.text else [], "note", "it is a rule")
        elif (
            written.only_a_date(line.text)
            or not (cells := written.row_of_amounts(line.text))
            or (not is_cell(cells[0]) and len(cells) == 2)
        ):
            break
        else:
            label = cells.pop(0).rstrip(":.)") if has_labels or not is_cell(cells[0]) else ""
            if _add_row(book, names, label, cells, line.number, before):
                rows.append(list(map(value_of, cells)))
        place += 1
    if not book.reading.options.shape and change_little(np.array(rows)):
        cause = "the rows change far less than their size, as running totals do"
        fix = f"pass --shape {RUNNING_TOTALS}, or --shape scores to add the rows up"
        book.notes.doubt(header.number, cause, fix, "running-totals")
    return place


def _columns(book: Notebook, header: str, first: list[str]) -> tuple[list[str], bool]:
    """The names, and whether each row begins with a label.

    The header may have a word such as Round for that. Any other word is a player, since it may as
    well be that the row has a blank cell.
    """
    amounts = list(map(value_of, first))
    is_labelled = not is_cell(first[0]) or (amounts[0] == 100 and not sum(amounts[1:]))
    for names in (re.split(r"\s{2,}|\t", header.rstrip(":")), header.rstrip(":").split()):
        has_labels = is_labelled or len(names) == len(first) - 1
        if has_labels and len(names) == len(first) and _heads_the_labels(book, names[0]):
            names = names[1:]
        known = sum(map(book.cast.may_be_named, names))
        are_names = all(written.is_name(name) or book.cast.may_be_named(name) for name in names)
        is_talk = book.in_chat and known < 2 and sum(amounts[int(has_labels) :]) != 0
        fits = len(set(map(player_key, names))) == len(names) and len(first) - has_labels > 1
        if (
            fits
            and len(names) in (len(first), len(first) - has_labels)
            and are_names
            and not is_talk
        ):
            return [book.cast.meant_by(name, book.message.sender) for name in names], has_labels
    return [], False


def _heads_the_labels(book: Notebook, word: str) -> bool:
    is_ours = written.is_numbered(f"{word}1") or _LABEL_HEADER.fullmatch(word)
    return not book.cast.may_be_named(word) and bool(is_ours or not written.is_name(word))


def _add_row(
    book: Notebook,
    names: list[str],
    label: str,
    cells: list[str],
    line: int,
    before: dict[str, str],
) -> bool:
    """Gives whether it is a deal. `before` has each player's last cell above."""
    if len(cells) != len(names):
        cause = f"this row has {counted(len(cells), 'amount')} for {listed(names)}"
        fix = "write one for each, and - for a player who sat out; only players' names go on top"
        book.deals.begin("", line).line_numbers.append(line)
        book.deals.spoil(line, InvalidValue(cause, fix))
        book.deals.close()
        return False
    pairs = zip(names, cells, strict=True)
    run = [Entry(name, cell, line=line) for name, cell in pairs if re.search(r"\d", cell)]
    if written.only_a_date(label):
        book.set_date(label, line)
        label = ""
    if not run or not (deal := runs.add_run(book, run, label, [line], is_label=False)):
        book.reading.mark(book.file, [line], "note", "nobody has an amount in it")
        return False
    book.deals.close()
    if book.reading.options.shape == RUNNING_TOTALS:
        for seat in deal.seats:
            seat.cells[CARRIED] = before.get(seat.name, "")
            before[seat.name] = seat.cells.get("result", "")
    return True
