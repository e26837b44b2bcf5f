"""The forms that may take several lines, or must see the lines below. They are tried first.

Each is a function that gives how many lines it took, and 0 if they are not of its form.
"""

import re

from scorepad.cells.cards import ONLY_CARDS
from scorepad.cells.entries import unquote
from scorepad.parsers.deals.vocabulary import key_of
from scorepad.parsers.notebook import cash_games, colon_lines, grids, runs, written
from scorepad.parsers.notebook.ahead import LinesAhead, NumberedLine
from scorepad.parsers.notebook.lines import deal_label
from scorepad.parsers.notebook.notebook import Notebook
from scorepad.parsers.notebook.notes import Figures
from scorepad.schemas.errors import InvalidValue, quoted
from scorepad.schemas.names import player_key

_ROW = re.compile(r"(?:(top|front)|(mid|middle)|(bot|bottom|back))\s*[:\s]\s*(.+)", re.I)
_PLAINLY_OTHER = re.compile(
    r"deal \d+|(result|vela|last bet): .+|round \d: .* (calls|checks|folds)"
    r"|\w+: ((?:[2-9TJQKA][hdcs]|\?\?)[ /]*){5,},.*"
)
"""The commonest lines of other kinds, which need no closer look."""
_MOST_IN_FRONT = 4
"""A slip may add a card. With more, Top is a player."""


def take_passage(book: Notebook, ahead: LinesAhead, line: NumberedLine) -> int:
    """`line` is the next of those ahead, and is not blank."""
    if line.text[0] == "#" or colon_lines.is_plainly_a_hand(book, line.text):
        return 0
    if _PLAINLY_OTHER.fullmatch(line.text):
        return 0
    forms = (_debt, _entries, _date, _grid, _hand_in_rows)
    return next(filter(None, (form(book, ahead, line) for form in forms)), 0)


def _entries(book: Notebook, ahead: LinesAhead, line: NumberedLine) -> int:
    """Results, or a cash game."""
    if line.number <= book.is_no_run_until:
        return 0
    heading = written.plain(line.text)[0].rstrip(":")
    if written.block_of(heading) and not book.cast.is_known(heading):
        return cash_games.take_cash(book, ahead, written.WrittenLine(heading, []))
    if not (first := runs.line_at(book, ahead, 0)):
        return 0
    if not first.entries and (deal_label(line.text) is not None or written.only_a_date(line.text)):
        return 0
    below = first if first.entries else runs.line_at(book, ahead, 1)
    if written.block_of(first.label) or (below and any(e.is_cash for e in below.entries)):
        return cash_games.take_cash(book, ahead, first)
    if written.only_a_date(first.label):
        book.set_date(first.label, line.number)
        first = first._replace(label="")
    return runs.take_runs(book, ahead, first)


def _date(book: Notebook, ahead: LinesAhead, line: NumberedLine) -> int:
    """In a chat, a date is talk unless play follows in its message."""
    if not (date := written.only_a_date(line.text)):
        return 0
    below = (runs.line_at(book, ahead, place) for place in (1, 2) if ahead.text(place))
    if book.in_chat and not any(below):
        return 0
    book.set_date(date, line.number)
    return 1


def _grid(book: Notebook, ahead: LinesAhead, line: NumberedLine) -> int:
    return grids.take_grid(book, ahead)


def _debt(book: Notebook, ahead: LinesAhead, line: NumberedLine) -> int:
    """Below a result of both players it may only repeat that, unless it says that it is old."""
    if not (debt := written.read_debt(line.text)):
        return 0
    names = [book.cast.meant_by(name, book.message.sender) for name in debt[:2]]
    note, last = book.unread(line.text, line.number), book.deals.last_of_the_night()
    are_known = [book.cast.may_be_named(unquote(name)) for name in names]
    are_names = all(known or written.is_name(n) for known, n in zip(are_known, names, strict=True))
    if not debt.is_declared and not (all(are_known) if book.in_chat else are_names):
        return 0
    text = f"{names[0]} owes {names[1]} {debt.amount}"
    have_played = all(book.deals.may_have_played(unquote(name)) for name in names)
    if debt.is_declared:
        book.payments.add(text, line.number, book.deals.last_line)
    elif last and (last.seats or last.lines) and have_played and not debt.is_old:
        cause = f"{quoted(line.text)} may only repeat the result above it, and was not counted"
        fix = f"if it is an older debt, write 'debt: {text}', and else put a # before it"
        book.notes.mark(line.number, "note", cause)
        book.notes.doubt(line.number, cause, fix, "unread-line")
    else:
        book.payments.add(text, line.number, book.deals.last_line, note)
        debtor, creditor = (player_key(unquote(name)) for name in names)
        amount = written.value_of(debt.amount)
        book.notes.figures.append(Figures("debt", note, {debtor: -amount, creditor: amount}))
    return 1


def hand_of_rows(lines: list[str]) -> str:
    """The hand that three lines such as `Top: JJ5` make, in any order; empty if they make none."""
    rows = {}
    for found in filter(None, map(_ROW.fullmatch, lines)):
        rows[[bool(word) for word in found.groups()].index(True)] = found[4]
    if len(rows) < 3 or not ONLY_CARDS.fullmatch(rows[0]):
        return ""
    is_a_front = len(re.findall("[2-9tjqkaткдв]|10", rows[0], re.I)) <= _MOST_IN_FRONT
    return " / ".join(rows[place] for place in range(3)) if is_a_front else ""


def is_row(line: str) -> bool:
    """Whether a line is one row of a hand, with its name."""
    return bool((found := _ROW.fullmatch(line)) and ONLY_CARDS.fullmatch(found[4]))


def is_written_play(line: str) -> bool:
    """Whether a line may be part of a result, a cash game or a hand in these forms."""
    found = written.read_line(line, lambda name: False)
    is_a_row = line[:1] != "#" and ":" not in line and written.row_of_amounts(line)
    is_a_setting = key_of(line.partition(":")[0]) and not (found and found.label)
    return bool((found and found.entries and not is_a_setting) or is_a_row or is_row(line))


def _hand_in_rows(book: Notebook, ahead: LinesAhead, line: NumberedLine) -> int:
    """A name with `Top:`, `Mid:` and `Bot:` below it. In a chat, the sender needs no name."""
    if not _ROW.match(ahead.text(1)):
        return 0
    has_name = not (book.in_chat and _ROW.match(line.text))
    name = written.plain(line.text)[0].rstrip(":") if has_name else book.message.sender
    is_a_name = written.is_name(name) and not key_of(name) and deal_label(name) is None
    size = 3 + has_name
    hand = hand_of_rows([ahead.text(place) for place in range(has_name, size)])
    if not hand or not (is_a_name or book.cast.is_known(name)):
        return 0
    try:
        book.add_hand(unquote(name), hand, line.number)
    except InvalidValue as bad:
        book.deals.spoil(line.number, bad)
    if book.deals.open:
        book.deals.open.line_numbers += range(line.number, line.number + size)
    return size
