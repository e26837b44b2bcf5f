"""Reads a notebook: plain text, as typed at the table or into a chat."""

from collections.abc import Callable, Iterable, Iterator
from itertools import groupby

from scorepad.parsers.deals.raw import RawDeals
from scorepad.parsers.notebook import cash_games, casual, chat, unused_settings, written
from scorepad.parsers.notebook.ahead import LinesAhead, NumberedLine
from scorepad.parsers.notebook.batches import as_raw_deals, on_the_side, scores_of
from scorepad.parsers.notebook.deals import TypedDeal
from scorepad.parsers.notebook.doubted_deals import DoubtedDeals
from scorepad.parsers.notebook.grammar import take_line
from scorepad.parsers.notebook.lines import deal_label, tidied
from scorepad.parsers.notebook.notebook import Notebook, Style
from scorepad.parsers.notebook.passages import take_passage
from scorepad.parsers.notebook.unread import UnreadLines
from scorepad.parsers.options import Reading
from scorepad.schemas.errors import InvalidValue, UnreadableFile, quoted

_ROWS_TO_A_DEAL = 8
"""A batch of a notebook holds as many deals as so many rows of a table would make."""


class NotANotebook(UnreadableFile):
    """No line of a text was understood."""


def read_notebook(
    reading: Reading, file: int, lines: Callable[[], Iterable[str]]
) -> Iterator[RawDeals]:
    """`file` is the notebook's place among the accounts. `lines` gives it from its start."""
    style, players = _style_of(lines), reading.players
    reading.accounts[file].format = "a chat" if style.is_chat else "a notebook"
    book, doubted = Notebook(reading, file, style), DoubtedDeals(reading, file)
    book.add_title(reading.accounts[file].session, 0)
    players_before = len(players)
    for deals in _deals(book, lines()):
        batch = as_raw_deals(reading, file, deals, book.payments.ready)
        book.payments.ready = []
        book.payments.read += batch.payments
        reading.listed_players |= {players(n) if n in players else n for n in book.cast.listed}
        doubted.add(deals, book.cast.is_known)
        yield batch

    def deals_again() -> Iterator[list[TypedDeal]]:
        aside = on_the_side(reading)
        aside.players.cut(players_before)
        return _deals(Notebook(aside, file, style), lines())

    for line, bad in book.settings.refused():
        book.notes.error(line, bad.cause, bad.fix)
    if style.is_chat:
        book.payments.doubt_the_repeated()
    if book.deals.last_line:
        book.payments.doubt_the_strangers(book.cast.listed)
    doubted.tell()
    book.cast.warn_of_doubts(book.payments.read)
    _question_what_was_not_used(book, deals_again)
    book.notes.tell()


def _style_of(lines: Callable[[], Iterable[str]]) -> Style:
    is_chat = chat.is_chat(lines())
    messages = list(chat.messages(lines())) if is_chat else []
    said, senders = [tidied(each.text) for each in messages], {each.sender for each in messages}
    labels = (deal_label(tidied(text), is_chat) for text in said or lines())
    has_deal_lines = any(label is not None for label in labels)
    return Style(is_chat, has_deal_lines, any(map(casual.shows_stakes, said)), frozenset(senders))


def _deals(book: Notebook, lines: Iterable[str]) -> Iterator[list[TypedDeal]]:
    """Hand each line to the grammar, and give the deals a batch at a time."""
    options, deals, has_text = book.reading.options, book.deals, False
    ahead = LinesAhead(chat.messages(lines) if book.in_chat else map(chat.TypedLine, lines))
    while line := ahead.at(0):
        if book.in_chat:
            book.begin_message(line.typed, line.number)
        if not line.text or line.typed.is_notice:
            deals.after_blank = True
            ahead.take(1)
            continue
        has_text = has_text or line.text[0] != "#"
        ahead.take(take_passage(book, ahead, line) or _take_one(book, line))
        if len(deals.closed) >= max(options.batch_rows // _ROWS_TO_A_DEAL, 1):
            book.cast.add_deals(deals.closed)
            yield from _of_one_kind(deals.closed)
            deals.closed = []
    cash_games.finish(book)
    deals.close()
    book.cast.add_deals(deals.closed)
    book.payments.judge_the_worded(book.cast, book.reading.players)
    if has_text and not (book.understood or deals.closed or book.payments.ready):
        raise _refusal(book)
    yield from _of_one_kind(deals.closed) or [[]]


def _refusal(book: Notebook) -> UnreadableFile:
    name = book.reading.accounts[book.file].file
    for note in book.notes.unsigned:
        cause = f"{quoted(note.text)} does not say who won and who lost"
        fix = "write signs, as in 'Ann +12' and 'Bob -12', or a cash game as 'Ann in 20 out 32'"
        return UnreadableFile(name, cause, fix, note.number)
    passed = [] if book.in_chat else book.notes.passed
    lines = {note.number: written.read_line(note.text, book.cast.is_known) for note in passed}
    good = {
        n for n, line in lines.items() if line and any(e.sign or e.is_cash for e in line.entries)
    }
    for note in passed:
        is_beside = good & {note.number - 1, note.number + 1}
        if is_beside and not lines[note.number] and written.begins_as_an_entry(note.text):
            cause = f"{quoted(note.text)} cannot be read as part of the result beside it"
            fix = "write only a name and its amounts, as in 'Bob -7' or 'Bob in 20+20 out 15'"
            return UnreadableFile(name, cause, fix, note.number)
    return NotANotebook(name, "this is no notebook", "write lines such as 'Ann +12' and 'Bob -12'")


def _take_one(book: Notebook, line: NumberedLine) -> int:
    deals, number = book.deals, line.number
    try:
        take_line(book, line.text, number)
    except InvalidValue as bad:
        deals.spoil(number, bad)
    if book.reading.options.keep_roles and deals.open and book.notes.last_marked != number:
        deals.open.line_numbers.append(number)
    return 1


def _of_one_kind(deals: list[TypedDeal]) -> list[list[TypedDeal]]:
    """Ledgers have columns of their own, so they share no batch with other deals."""
    return [list(some) for _, some in groupby(deals, lambda deal: deal.is_ledger)]


def _question_what_was_not_used(
    book: Notebook, deals_again: Callable[[], Iterable[list[TypedDeal]]]
) -> None:
    """The deals are read and scored a second time only if something has to be held against them."""
    reading, file, notes = book.reading, book.file, book.notes
    notes.passed.sort(key=lambda note: note.number)
    unread = UnreadLines(book)
    unused = [
        *unused_settings.cancelled(book.settings),
        *unused_settings.late(book.settings),
        *unused_settings.in_notes([*notes.passed, *notes.titles], book.cast.is_known),
    ]
    for deals in deals_again() if unused or unread.needs_the_deals else ():
        scores = scores_of(reading, file, deals)
        unread.add(deals, scores)
        for each in unused:
            each.try_on(reading, file, deals, scores)
    unread.finish()
    for each in unused:
        each.tell(reading, file)
