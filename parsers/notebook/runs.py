"""A result that needs no `result:`: a run of names with amounts, on one line or on several."""

import re
from collections.abc import Iterator, Sequence
from math import gcd
from typing import NamedTuple

from scorepad.cells.entries import quote
from scorepad.parsers.deals.vocabulary import DEAL_KEYS, key_of
from scorepad.parsers.notebook import casual, written
from scorepad.parsers.notebook.ahead import LinesAhead
from scorepad.parsers.notebook.deals import Line, TypedDeal
from scorepad.parsers.notebook.notebook import Notebook
from scorepad.parsers.notebook.notes import Figures, FiguresKind
from scorepad.parsers.notebook.outline import outline_of
from scorepad.parsers.notebook.written import Entry, WrittenLine, sum_of, value_of
from scorepad.schemas.errors import quoted
from scorepad.schemas.money import currency_of
from scorepad.schemas.names import player_key

_NO_CHANCE = 200
"""A sum speaks for itself where a result could have been one of so many others."""
_PAID = re.compile(r"\b(paid|pays?|settled|owes?|sent|venmo\w*)\b", re.I)
_COUNTER = re.compile(
    r"\d+(st|nd|rd|th)?|\b(first|second|third|(mon|tues?|wed(nes)?|thu(rs)?|fri|sat(ur)?|sun)(day)?)\b"
)
"""The part of a label that changes from one result to the next."""


class Stretch(NamedTuple):
    """Lines of entries that follow each other, under one label."""

    label: str
    entries: list[Entry]
    size: int
    """How many lines it has."""
    asides: list[Line]


def line_at(book: Notebook, ahead: LinesAhead, place: int) -> WrittenLine | None:
    """A line's entries, under the names that the notebook has for these players."""
    line = ahead.at(place)
    found = line and written.read_line(line.text, book.cast.may_be_named, line.number)
    if not found:
        return None
    names = (book.cast.meant_by(entry.name, book.message.sender) for entry in found.entries)
    entries = [entry._replace(name=name) for entry, name in zip(found.entries, names, strict=True)]
    return found._replace(entries=entries)


def take_runs(book: Notebook, ahead: LinesAhead, first: WrittenLine) -> int:
    """Take the results that begin at the next line. Gives how many lines they have."""
    start = ahead.at(0)
    assert start
    stretch = _stretch(book, ahead, first)
    runs = list(_runs(stretch.entries))
    if not runs:
        return 0
    may_be_a_date = written.only_a_date(start.text) and not book.cast.may_be_named(runs[0][0].name)
    if may_be_a_date and sum_of(runs[0]):
        return 0
    if not _are_results(book, runs):
        if len(stretch.entries) > 1:
            _remember(book, stretch, start.number)
        return 0
    title = stretch.label or book.notes.title_above(start.number, book.message.sender)
    for aside in stretch.asides:
        question_aside(book, aside)
    _question_a_star(book, [ahead.text(place) for place in range(stretch.size)], start.number)
    below = ahead.text(stretch.size) if book.in_chat and not title else ""
    last = book.deals.last_of_the_night()
    if re.fullmatch(r"[^\d:#]*[^\W\d][^\d:#]*", below) and not (
        book.deals.open or line_at(book, ahead, stretch.size)
    ):
        _question_the_words(book, below, runs[0], last, start.number, is_label=True)
    for place, run in enumerate(runs):
        lines = sorted({run[0].line if place else start.number, *(entry.line for entry in run)})
        add_run(book, run, "" if place else title, lines, is_label=bool(stretch.label))
    close_unless_it_goes_on(book, ahead.text(stretch.size))
    return stretch.size + passes_a_sum(book, ahead, stretch.size)


def _stretch(book: Notebook, ahead: LinesAhead, first: WrittenLine) -> Stretch:
    """A blank line or a date ends it, unless the amounts so far call for more."""
    entries, asides, size, place, total = list[Entry](), list[Line](), 0, 0, 0
    found: WrittenLine | None = first
    while found and (line := ahead.at(place)):
        asides += [Line(found.aside, line.number)] if found.aside else []
        if found.entries:
            entries += found.entries
            size, total = place + 1, total + sum_of(found.entries)
        place += 1
        is_open = not entries or (total and any(entry.sign for entry in entries[-20:]))
        if is_open and (gap := ahead.at(place)) and not gap.text:
            place += 1
        found = line_at(book, ahead, place)
        if found and (found.label or any(entry.is_cash for entry in found.entries)):
            break
        if found and not is_open and written.only_a_date(ahead.text(place)):
            break
    return Stretch(first.label, entries, size, asides)


def _runs(entries: Sequence[Entry]) -> Iterator[list[Entry]]:
    """A run ends where a name comes again, or before that where it last summed to zero."""
    run: list[Entry] = []
    names: set[str] = set()
    total = balanced = 0
    for entry in entries:
        while player_key(entry.name) in names:
            end = balanced if total and balanced > 1 else len(run)
            yield run[:end]
            run, balanced = run[end:], 0
            names, total = {player_key(each.name) for each in run}, sum_of(run)
        run.append(entry)
        names.add(player_key(entry.name))
        total += value_of(entry.amount)
        balanced = balanced if total else len(run)
    if run:
        yield run


def _are_results(book: Notebook, runs: list[list[Entry]]) -> bool:
    """Signs tell a result from a shopping list. Where there is talk, the names must bear it out."""
    entries = [entry for run in runs for entry in run]
    signs = {entry.sign for entry in entries} - {""}
    if max(map(len, runs)) < 2:
        return False
    known = {player_key(entry.name) for entry in entries if book.cast.may_be_named(entry.name)}
    if not signs:
        return len(known) > 1 and not any(value_of(entry.amount) for entry in entries)
    if book.in_chat:
        return len(known) > 1 or ("mark" in signs and not any(map(sum_of, runs)))
    return "mark" in signs or bool(known) or not book.deals.last_of_the_night()


def _remember(book: Notebook, stretch: Stretch, start: int) -> None:
    """Its lines are left to the rest of the grammar, and it is judged when all names are known."""
    book.is_no_run_until = stretch.entries[-1].line
    text = ", ".join(f"{entry.name} {entry.amount}" for entry in stretch.entries)
    if not any(entry.sign for entry in stretch.entries):
        book.notes.unsigned.append(book.unread(text, start))
    elif stretch.size > 1:
        book.notes.passed.append(book.unread(text, start))


def add_run(
    book: Notebook, run: list[Entry], title: str, numbers: list[int], is_label: bool
) -> TypedDeal | None:
    """Make a run a deal, the result of the hands above it, or a total.

    `title` is its label, or the note above it. `numbers` are its lines.
    """
    deals, start = book.deals, numbers[0]
    book.understood = book.has_runs = True
    book.run_lines.update(numbers)
    last, is_numbered = deals.last_of_the_night(), written.is_numbered(title)
    shown = ", ".join(f"{entry.name} {entry.amount}" for entry in run)

    def note(kind: FiguresKind) -> None:
        amounts = {player_key(entry.name): value_of(entry.amount) for entry in run}
        book.notes.figures.append(Figures(kind, book.unread(shown, start), amounts))

    awaits = last is not None and last is deals.open and "result" not in last.lines
    is_begun = awaits and last is not None and not last.seats
    follows_hands = awaits and not is_begun
    if written.is_total(title) and not is_begun and deals.last_line:
        note("total")
        book.reading.mark(book.file, numbers, "total", "it is checked against the results above")
        return None
    # Among deals that are written out in full, other words may as well lead the standings.
    has_words = is_label and not is_numbered and key_of(title) != "result"
    is_aside = has_words or (last and follows_hands and _has_strangers(last, run))
    if last and not (is_begun or last.is_a_run or last.is_ledger) and is_aside:
        note("aside")
        book.reading.mark(book.file, numbers, "note", "it may only repeat the deals above")
        return None

    follows_a_blank = deals.after_blank
    if follows_hands and (follows_a_blank or is_numbered):
        note("recorded")
    elif not awaits:
        deals.begin("", start).is_numbered = is_numbered
    result = ", ".join(f"{quote(entry.name)} {entry.amount}" for entry in run)
    book.add_key("result", "result", result, run[0].line)
    deal = deals.open
    assert deal and deal.standing
    deal.line_numbers += numbers
    deal.is_a_run, deal.title = not follows_hands, title
    deal.has_one_line, deal.follows_a_blank = run[0].line == run[-1].line, follows_a_blank
    if any(currency_of(entry.amount) for entry in run):
        deal.standing = deal.standing.in_money()
    book.cast.add_run([entry.name for entry in run], run[0].line)
    if not awaits and (kind := _in_question(book, deal, run, last)):
        note(kind)
    if title and not awaits and not is_numbered and key_of(title) != "result":
        _question_the_words(book, title, run, last, start, is_label)
    if title and last:
        _question_the_title(book, title, last, start)
    return deal


def _has_strangers(deal: TypedDeal, run: list[Entry]) -> bool:
    seated = {player_key(seat.name) for seat in deal.seats}
    return any(player_key(entry.name) not in seated for entry in run)


def _in_question(
    book: Notebook, deal: TypedDeal, run: list[Entry], last: TypedDeal | None
) -> FiguresKind | None:
    """A sum alone proves little. It must look unlike the result above, or be unlikely by chance."""
    if book.reading.options.labelled_totals or deal.is_numbered:
        return None
    if written.is_total(deal.title):
        return "first total"
    looks = (True, deal.title, deal.has_one_line)
    if last and (last.is_a_run, last.title, last.has_one_line) != looks:
        return "unlike"
    sizes = [abs(value_of(entry.amount)) for entry in run]
    others = (2 * max(sizes) // (gcd(*sizes) or 1) + 1) ** min(len(run) - 1, 9)
    is_set_apart = deal.follows_a_blank > last.follows_a_blank if last else deal.title
    return "rare" if others >= _NO_CHANCE or is_set_apart else None


def _question_the_words(
    book: Notebook, title: str, run: list[Entry], last: TypedDeal | None, line: int, is_label: bool
) -> None:
    """Words that break the pattern of the labels above may lead a total, a quote or a correction.

    In a chat they may also be the sender's last message, unless a pause has followed it.
    """
    seated = {player_key(seat.name) for seat in last.seats} if last else set()
    is_again = sum(player_key(entry.name) in seated for entry in run) > 1
    patterns = {_COUNTER.sub("#", each.casefold()) for each in (title, last.title if last else "")}
    breaks = is_again and len(patterns) > 1
    is_in_the_message = is_label or book.message.goes_on
    is_no_fact = is_in_the_message and "X" in outline_of(title, {}, "").letters
    is_recent = is_in_the_message or not book.message.after_pause
    number_it = "and else number it in place of the words, as in 'R3:'"
    if is_again and re.search(r"\bafter\b", title, re.I):
        what, fix, code = "a running total", "if it is, keep only the last", "running-totals"
    elif book.in_chat and (is_no_fact or (breaks and is_recent)):
        what, fix = "a correction or a quotation", "take out any result that should not count"
        code = "posted-twice"
    elif breaks and not book.in_chat and not book.reading.options.labelled_totals:
        what, fix, code = "a total", "if it is, call it 'Total:'", "maybe-total"
    else:
        return
    cause = f"the result with {quoted(title)} may be {what}, and counts as one more"
    book.notes.doubt(line, cause, f"{fix}, {number_it}", code)


def _question_the_title(book: Notebook, title: str, last: TypedDeal, number: int) -> None:
    """It may say that this result takes the place of the one above."""
    if written.is_numbered(title) and title == last.title:
        cause = f"the result above is also called {quoted(title)}, and both count"
        book.notes.doubt(number, cause, "take one out, or number them apart", "posted-twice")
    elif not written.is_numbered(title):
        book.notes.passed.append(book.unread(title, number)._replace(is_within_a_deal=True))


def question_aside(book: Notebook, aside: Line) -> None:
    """Words in brackets may change what a result means, unless they tell of coming or going."""
    if _PAID.search(aside.text):
        cause = f"{quoted(aside.text)} may tell of a payment, and was not counted"
        fix = "write a payment on its own line, as in 'Bob paid Ann 3', and take this out"
        book.notes.doubt(aside.number, cause, fix, "unread-line")
    elif aside.text and not casual.is_coming_or_going(aside.text):
        cause = f"{quoted(aside.text)} stands beside a result, which counts as it is written"
        fix = "mend the result or take it out, or else put a # before the brackets"
        book.notes.doubt(aside.number, cause, fix, "deal-label")


def _question_a_star(book: Notebook, lines: list[str], number: int) -> None:
    """A star that is no bullet, and not one of a pair for bold type, marks a correction."""
    lines = [line for line in lines if re.search(r"\d|\*", line)]
    may_be_a_list = len(lines) > 1 or not book.in_chat
    are_bullets = may_be_a_list and all(line.rfind("*") == 0 for line in lines)
    if "".join(line.partition(" # ")[0] for line in lines).count("*") % 2 and not are_bullets:
        cause = "this result has a *, as a correction has, and every result counts as it is written"
        fix = "take out the star, and any result that should not count"
        book.notes.doubt(number, cause, fix, "posted-twice" if book.in_chat else "deal-label")


def close_unless_it_goes_on(book: Notebook, following: str) -> None:
    """A bare result is whole, but for a line such as `deal_rake: 2` directly below it."""
    deal, key = book.deals.open, key_of(following.partition(":")[0])
    goes_on = key in DEAL_KEYS and key != "result" and not written.is_numbered(str(key))
    if deal and deal.is_a_run and not (goes_on or deal.written_label):
        book.deals.close()


def passes_a_sum(book: Notebook, ahead: LinesAhead, place: int) -> bool:
    """Whether this line is one such as `Total: 0`, which only adds up the column above it."""
    line = ahead.at(place)
    if line and re.fullmatch(r"(total|sum|=)[\s:=]*\W?[\d.,]+\W?", line.text, re.I):
        book.notes.mark(line.number, "total", "it adds up the amounts above")
        return True
    return False
