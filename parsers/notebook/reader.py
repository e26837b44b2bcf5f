"""Reads a notebook: plain text, as typed at the table or into a chat.

`grammar.py` tells what kind each line is, `deals.py` gathers the lines into deals, and `batches.py`
makes raw deals of those. When all is read, `doubts.py` questions what was counted, and `unread.py`
and `unused_settings.py` what was not.
"""

from collections.abc import Callable, Iterable, Iterator
from itertools import groupby

from scorepad.parsers.deals.raw import RawDeals
from scorepad.parsers.notebook import doubts, grammar, passages, unread, unused_settings, written
from scorepad.parsers.notebook.batches import as_raw_deals, on_the_side, scores_of
from scorepad.parsers.notebook.deals import TypedDeal
from scorepad.parsers.notebook.notebook import Notebook
from scorepad.parsers.options import Reading
from scorepad.schemas.errors import UnreadableFile, quoted

_ROWS_TO_A_DEAL = 8
"""A batch of a notebook holds as many deals as so many rows of a table would make."""


class NotANotebook(UnreadableFile):
    """No line of a text was understood."""


def read_notebook(
    reading: Reading, file: int, text: Callable[[], Iterable[str]]
) -> Iterator[RawDeals]:
    """`file` is the notebook's place among the accounts. `text` gives its lines from the start."""
    book, players = Notebook(reading, file, text), reading.players
    reading.accounts[file].format = "a chat" if book.in_chat else "a notebook"
    payments, players_before, suspects = book.payments, len(players), list[TypedDeal]()
    for deals in _deals(book):
        batch = as_raw_deals(reading, file, deals, payments.waiting)
        payments.waiting = []
        payments.read += batch.payments
        reading.listed_players |= {players(n) if n in players else n for n in book.cast.listed}
        suspects += [deal for deal in deals if book.in_chat or doubts.has_an_odd_label(book, deal)]
        yield batch

    def deals_again() -> Iterator[list[TypedDeal]]:
        aside = on_the_side(reading)
        aside.players.cut(players_before)
        return _deals(Notebook(aside, file, text))

    for line, bad in book.settings.refused():
        book.notes.error(line, bad.cause, bad.fix)
    payments.read.sort(key=lambda payment: payment.line)
    book.notes.passed.sort(key=lambda note: note.number)
    doubts.question_deals(book, suspects)
    if book.in_chat:
        payments.question_repeats()
    payments.question_strangers(book.cast.listed)
    for line, cause, fix in book.cast.doubts(payments.read):
        reading.warn(file, line, cause, fix, "not-a-player")
    _hold_against_the_deals(book, deals_again)
    unused_settings.question_chip_prices(book)
    book.notes.tell()


def _deals(book: Notebook) -> Iterator[list[TypedDeal]]:
    """Hand each line to the grammar, and give the deals a batch at a time."""
    deals, has_text = book.deals, False
    batch_size = max(book.reading.options.batch_rows // _ROWS_TO_A_DEAL, 1)
    while line := book.next_line():
        has_text = has_text or not (line.text[:1] in ("", "#") or line.is_notice)
        book.ahead.skip(grammar.take(book, line.text, line.number))
        if len(deals.closed) >= batch_size:
            yield from _closed_deals(book)
    passages.finish_cash_game(book)
    deals.close()
    last_batches = _closed_deals(book)
    book.payments.take_the_worded(book.cast, book.reading.players)
    if has_text and not (deals.last_closed or book.payments.waiting or book.notes.has_settings):
        raise _refusal(book)
    yield from last_batches or [[]]


def _closed_deals(book: Notebook) -> list[list[TypedDeal]]:
    """Take them out. Ledgers have columns of their own, so they share no batch with others."""
    deals, book.deals.closed = book.deals.closed, []
    for deal in deals:
        book.cast.add_deal(deal)
    return [list(some) for _, some in groupby(deals, lambda deal: deal.is_ledger)]


def _refusal(book: Notebook) -> UnreadableFile:
    """Nothing was understood. Name the line that comes nearest to a result, if one does."""
    name = book.reading.accounts[book.file].file
    for note in book.notes.unsigned:
        cause = f"{quoted(note.text)} does not say who won and who lost"
        fix = "write signs, as in 'Ann +12' and 'Bob -12', or a cash game as 'Ann in 20 out 32'"
        return UnreadableFile(name, cause, fix, note.number)
    passed = [] if book.in_chat else book.notes.passed
    lines = {note.number: written.read_line(note.text, book.cast.is_known) for note in passed}
    good = {number for number, line in lines.items() if line and line.shows_money}
    for note in passed:
        is_beside = good & {note.number - 1, note.number + 1}
        if is_beside and not lines[note.number] and written.begins_as_an_entry(note.text):
            cause = f"{quoted(note.text)} cannot be read as part of the result beside it"
            fix = "write only a name and its amounts, as in 'Bob -7' or 'Bob in 20+20 out 15'"
            return UnreadableFile(name, cause, fix, note.number)
    return NotANotebook(name, "this is no notebook", "write lines such as 'Ann +12' and 'Bob -12'")


def _hold_against_the_deals(
    book: Notebook, deals_again: Callable[[], Iterable[list[TypedDeal]]]
) -> None:
    """The deals are read and scored a second time only if a claim or a setting needs them."""
    claims = [*unread.question_notes(book), *book.notes.claims]
    judge, unused = doubts.ClaimJudge(book, claims), unused_settings.find(book)
    for deals in deals_again() if claims or unused else ():
        scores = scores_of(book, deals)
        judge.add(deals, scores)
        for each in unused:
            each.try_on(book, deals, scores)
    judge.finish()
    for each in unused:
        each.tell(book)
