"""A result that needs no `result:`: a run of names with amounts, on one line or on several."""

import re
from collections.abc import Iterator, Sequence
from math import gcd

from scorepad.cells.entries import quote
from scorepad.parsers.deals.vocabulary import DEAL_KEYS, key_of
from scorepad.parsers.notebook import written
from scorepad.parsers.notebook.deals import TypedDeal
from scorepad.parsers.notebook.lines import is_coming_or_going
from scorepad.parsers.notebook.notebook import Notebook
from scorepad.parsers.notebook.notes import ClaimKind, PlayClaim
from scorepad.parsers.notebook.unread import outline_of
from scorepad.parsers.notebook.written import Entry, WrittenLine, sum_of, value_of
from scorepad.schemas.errors import quoted
from scorepad.schemas.money import currency_of
from scorepad.schemas.names import player_key

_NO_CHANCE = 200
"""A sum speaks for itself where a result could have been one of so many others."""
_COUNTER = re.compile(
    r"\d+(st|nd|rd|th)?|\b(first|second|third|(mon|tues?|wed(nes)?|thu(rs)?|fri|sat(ur)?|sun)(day)?)\b"
)
"""The part of a label that changes from one result to the next."""


def take_runs(book: Notebook, first: WrittenLine) -> int:
    """Take the results that begin at this line. Gives how many lines they have."""
    lines, start = _lines_of_entries(book, first), first.number
    entries = [entry for line in lines for entry in line.entries]
    if not (runs := list(_runs(entries))):
        return 0
    if sum_of(runs[0]) and _may_be_a_date(book, entries[0]):
        return 0
    if not _are_results(book, runs):
        _remember(book, entries, start)
        return 0
    size, title = lines[-1].number - start + 1, first.label or book.notes.title_above(book.line)
    for line in lines:
        question_aside(book, line)
    _question_a_star(book, [book.ahead.text(place) for place in range(size)], start)
    below = book.ahead.text(size)
    has_words_below = re.fullmatch(r"[^\d:#]*[^\W\d][^\d:#]*", below) and not book.entries_at(size)
    if book.in_chat and has_words_below and not (title or book.deals.open):
        _question_the_words(book, below, runs[0], book.deals.last_of_the_night(), start, True)
    add_run(book, runs[0], title, start, has_label=bool(first.label))
    for run in runs[1:]:
        add_run(book, run, "", run[0].line, has_label=bool(first.label))
    # A bare result is whole, but for a line such as `deal_rake: 2` directly below it.
    deal, key = book.deals.open, key_of(below.partition(":")[0])
    goes_on = key in DEAL_KEYS and key != "result" and not written.is_numbered(str(key))
    if deal and deal.is_a_run and not (goes_on or deal.written_label):
        book.deals.close()
    return size + passes_a_sum(book, size)


def _lines_of_entries(book: Notebook, first: WrittenLine) -> list[WrittenLine]:
    """Those under one label. A blank line or a date ends them, unless the amounts call for more."""
    lines, entries, total = [first], [*first.entries], sum_of(first.entries)
    while True:
        place = lines[-1].number - first.number + 1
        is_open = not entries or (total and any(entry.sign for entry in entries[-20:]))
        if is_open and not book.ahead.text(place):
            place += 1
        line = book.entries_at(place)
        is_a_date = not is_open and written.only_a_date(book.ahead.text(place))
        if not line or line.label or line.has_cash or is_a_date:
            return lines
        lines.append(line)
        entries += line.entries
        total += sum_of(line.entries)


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
            names, total = _keys(run), sum_of(run)
        run.append(entry)
        names.add(player_key(entry.name))
        total += value_of(entry.amount)
        balanced = balanced if total else len(run)
    if run:
        yield run


def _keys(run: list[Entry]) -> set[str]:
    return {player_key(entry.name) for entry in run}


def _shown(run: list[Entry]) -> str:
    return ", ".join(f"{entry.name} {entry.amount}" for entry in run)


def _may_be_a_date(book: Notebook, first: Entry) -> bool:
    """As `May 5` may, unless May plays."""
    return bool(written.only_a_date(book.line.text)) and not book.cast.may_be_named(first.name)


def _are_results(book: Notebook, runs: list[list[Entry]]) -> bool:
    """Signs tell a result from a shopping list. Where there is talk, the names must bear it out."""
    entries = [entry for run in runs for entry in run]
    signs = {entry.sign for entry in entries} - {""}
    if max(map(len, runs)) < 2:
        return False
    known = _keys([entry for entry in entries if book.cast.may_be_named(entry.name)])
    if not signs:
        return len(known) > 1 and not any(value_of(entry.amount) for entry in entries)
    if book.in_chat:
        return len(known) > 1 or ("mark" in signs and not any(map(sum_of, runs)))
    return "mark" in signs or bool(known) or not book.deals.last_of_the_night()


def _remember(book: Notebook, entries: list[Entry], start: int) -> None:
    """A list's lines are left to the rest of the grammar. It is judged when all names are known."""
    book.is_no_run_until = entries[-1].line
    if len(entries) > 1 and not any(entry.sign for entry in entries):
        book.notes.unsigned.append(book.note(_shown(entries), start))
    elif len(entries) > 1 and entries[-1].line > start:
        book.notes.passed.append(book.note(_shown(entries), start))


def add_run(
    book: Notebook, run: list[Entry], title: str, start: int, has_label: bool = False
) -> TypedDeal | None:
    """Make a run a deal, the result of the hands above it, or a total.

    `title` is its label, or the note above it. Of several runs under one label, only the first has
    a title. `start` is its first line.
    """
    deals, numbers = book.deals, sorted({start, *(entry.line for entry in run)})
    book.notes.run_lines.update(numbers)

    def claim(kind: ClaimKind) -> None:
        amounts = {player_key(entry.name): value_of(entry.amount) for entry in run}
        book.notes.claims.append(PlayClaim(kind, book.note(_shown(run), start), amounts))

    last, is_numbered = deals.last_of_the_night(), written.is_numbered(title)
    is_called_a_result = is_numbered or key_of(title) == "result"
    waiting = last if last and last is deals.open and "result" not in last.lines else None
    is_begun, follows_hands = waiting and not waiting.seats, waiting and waiting.seats
    if written.is_total(title) and not is_begun and deals.last_line:
        claim("total")
        book.reading.mark(book.file, numbers, "total", "it is checked against the results above")
        return None
    # Among deals that are written out in full, other words may as well lead the standings.
    has_strangers = last and follows_hands and not _keys(run) <= last.seat_by_key.keys()
    is_aside = (has_label and not is_called_a_result) or has_strangers
    if last and not (is_begun or last.is_a_run or last.is_ledger) and is_aside:
        claim("aside")
        book.reading.mark(book.file, numbers, "note", "it may only repeat the deals above")
        return None

    follows_a_blank = deals.after_blank
    if follows_hands and (follows_a_blank or is_numbered):
        claim("recorded")
    elif not waiting:
        deals.begin("", start).is_numbered = is_numbered
    result = ", ".join(f"{quote(entry.name)} {entry.amount}" for entry in run)
    book.add_key("result", "result", result, run[0].line)
    deal = deals.open
    assert deal
    deal.line_numbers += numbers
    deal.is_a_run, deal.title = not follows_hands, title
    deal.has_one_line, deal.follows_a_blank = run[0].line == run[-1].line, follows_a_blank
    if any(currency_of(entry.amount) for entry in run):
        deal.standing = deal.standing.in_money()
    book.cast.add_run(run)
    if not waiting and (kind := _like_a_total(book, deal, run, last)):
        claim(kind)
    if title and not (is_called_a_result or waiting):
        _question_the_words(book, title, run, last, start, has_label)
    # A title may say that this result takes the place of the one above.
    if last and is_numbered and title == last.title:
        cause = f"the result above is also called {quoted(title)}, and both count"
        book.notes.doubt(start, cause, "take one out, or number them apart", "posted-twice")
    elif last and title and not is_numbered:
        book.notes.passed.append(book.note(title, start)._replace(is_within_a_deal=True))
    return deal


def _like_a_total(
    book: Notebook, deal: TypedDeal, run: list[Entry], last: TypedDeal | None
) -> ClaimKind | None:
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
    is_again = last and len(_keys(run) & last.seat_by_key.keys()) > 1
    patterns = {_COUNTER.sub("#", each.casefold()) for each in (title, last.title if last else "")}
    breaks = is_again and len(patterns) > 1
    is_in_the_message = is_label or book.line.goes_on
    is_no_fact = is_in_the_message and "X" in outline_of(title, {}, "").letters
    is_recent = is_in_the_message or not book.line.after_pause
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


def question_aside(book: Notebook, line: WrittenLine) -> None:
    """Words in brackets may change what a result means, unless they tell of coming or going."""
    if not line.aside:
        return
    if re.search(r"\b(paid|pays?|settled|owes?|sent|venmo\w*)\b", line.aside, re.I):
        cause = f"{quoted(line.aside)} may tell of a payment, and was not counted"
        fix = "write a payment on its own line, as in 'Bob paid Ann 3', and take this out"
        book.notes.doubt(line.number, cause, fix, "unread-line")
    elif not is_coming_or_going(line.aside):
        cause = f"{quoted(line.aside)} stands beside a result, which counts as it is written"
        fix = "mend the result or take it out, or else put a # before the brackets"
        book.notes.doubt(line.number, cause, fix, "deal-label")


def _question_a_star(book: Notebook, lines: list[str], number: int) -> None:
    """A star that is no bullet, and not one of a pair for bold type, marks a correction."""
    lines = [line for line in lines if re.search(r"\d|\*", line)]
    may_be_a_list = len(lines) > 1 or not book.in_chat
    are_bullets = may_be_a_list and all(line.rfind("*") == 0 for line in lines)
    if "".join(line.partition(" # ")[0] for line in lines).count("*") % 2 and not are_bullets:
        cause = "this result has a *, as a correction has, and every result counts as it is written"
        fix = "take out the star, and any result that should not count"
        book.notes.doubt(number, cause, fix, "posted-twice" if book.in_chat else "deal-label")


def passes_a_sum(book: Notebook, place: int) -> bool:
    """Whether this line is one such as `Total: 0`, which only adds up the column above it."""
    if not re.fullmatch(r"(total|sum|=)[\s:=]*\W?[\d.,]+\W?", book.ahead.text(place), re.I):
        return False
    book.notes.mark(book.line.number + place, "total", "it adds up the amounts above")
    return True
