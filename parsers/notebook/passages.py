"""The forms that may take several lines, or must see the lines below. They are tried first.

Each gives how many lines it took, and 0 if they are not of its form. `runs.py` has the results.
"""

import re
from collections import Counter

import numpy as np

from scorepad.cells.cards import ONLY_CARDS
from scorepad.cells.entries import unquote
from scorepad.parsers.deals.ledger import CARRIED, IN_LEDGER, RUNNING_TOTALS, change_little
from scorepad.parsers.deals.vocabulary import DEAL_KEYS, key_of
from scorepad.parsers.notebook import runs, written
from scorepad.parsers.notebook.deals import Seat, TypedDeal
from scorepad.parsers.notebook.lines import deal_label
from scorepad.parsers.notebook.notebook import Notebook, OpenCashGame
from scorepad.parsers.notebook.notes import OR_A_NOTE, PlayClaim
from scorepad.parsers.notebook.written import Entry, WrittenLine, is_cell, terms, value_of
from scorepad.schemas.deals import LEDGER_LABEL
from scorepad.schemas.errors import InvalidValue, counted, listed, quoted
from scorepad.schemas.money import amount_text, currency_of
from scorepad.schemas.names import player_key

_LABEL_HEADERS = (
    "date", "session", "no", "nr", "rd", "rnd", "runde", "spiel", "mano", "partita", "раунд", "игра"
)  # fmt: skip
_ROW = re.compile(r"(?:(top|front)|(mid|middle)|(bot|bottom|back))\s*[:\s]\s*(.+)", re.I)
_MOST_IN_FRONT = 4
"""A slip may add a card. With more, Top is a player."""


def take_passage(book: Notebook, line: str, number: int) -> int:
    """`line` is the next of those ahead, and is not blank."""
    return (
        _debt(book, line, number)
        or _entries(book, line, number)
        or _date(book, line, number)
        or _grid(book, line, number)
        or _hand_in_rows(book, line, number)
    )


def _debt(book: Notebook, line: str, number: int) -> int:
    """Below a result of both players it may only repeat that, unless it says that it is old."""
    if not (debt := written.read_debt(line)):
        return 0
    names = book.meant_by(debt.debtor), book.meant_by(debt.creditor)
    unknown = [name for name in names if not book.cast.may_be_named(unquote(name))]
    if not debt.is_declared and any(book.in_chat or not written.is_name(n) for n in unknown):
        return 0
    text, last = f"{names[0]} owes {names[1]} {debt.amount}", book.deals.last_of_the_night()
    have_played = all(book.deals.may_have_played(unquote(name)) for name in names)
    if debt.is_declared:
        book.payments.add(text, number)
    elif last and (last.seats or last.lines) and have_played and not debt.is_old:
        cause = f"{quoted(line)} may only repeat the result above it, and was not counted"
        fix = f"if it is an older debt, write 'debt: {text}', {OR_A_NOTE}"
        book.notes.warn(number, cause, fix, "unread-line")
    else:
        note, amount = book.note(line, number), value_of(debt.amount)
        book.payments.add(text, number, note)
        debtor, creditor = (player_key(unquote(name)) for name in names)
        book.notes.claims.append(PlayClaim("debt", note, {debtor: -amount, creditor: amount}))
    return 1


def _entries(book: Notebook, line: str, number: int) -> int:
    """Results, or a cash game."""
    if number <= book.is_no_run_until:
        return 0
    heading = written.as_heading(line)
    if written.block_of(heading) and not book.cast.is_known(heading):
        return _cash_game(book, WrittenLine(heading, [], number=number))
    if not (first := book.entries_at(0)):
        return 0
    if not first.entries and (deal_label(line) is not None or written.only_a_date(line)):
        return 0
    below = first if first.entries else book.entries_at(1)
    if written.block_of(first.label) or (below and below.has_cash):
        return _cash_game(book, first)
    if written.only_a_date(first.label):
        book.set_date(first.label, number)
        first = first._replace(label="")
    return runs.take_runs(book, first)


def _date(book: Notebook, line: str, number: int) -> int:
    """In a chat, a date is talk unless play follows in its message."""
    date = written.only_a_date(line)
    if not date or (book.in_chat and not (book.entries_at(1) or book.entries_at(2))):
        return 0
    book.set_date(date, number)
    return 1


def _hand_in_rows(book: Notebook, line: str, number: int) -> int:
    """A name with `Top:`, `Mid:` and `Bot:` below it. In a chat, the sender needs no name."""
    if not _ROW.match(book.ahead.text(1)):
        return 0
    has_name = not (book.in_chat and _ROW.match(line))
    name, size = written.as_heading(line) if has_name else book.line.sender, 3 + has_name
    is_a_name = written.is_name(name) and not key_of(name) and deal_label(name) is None
    hand = hand_of_rows([book.ahead.text(place) for place in range(has_name, size)])
    if not hand or not (is_a_name or book.cast.is_known(name)):
        return 0
    try:
        book.add_hand(unquote(name), hand)
    except InvalidValue as bad:
        book.deals.spoil(number, bad)
    if book.deals.open:
        book.deals.open.line_numbers += range(number, number + size)
    return size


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


def _grid(book: Notebook, header: str, number: int) -> int:
    """Names across the top, and a row for each deal. The first has a loss or only zeros."""
    place = 1 if re.search(r"\w", book.ahead.text(1)) else 2
    first = written.row_of_amounts(book.ahead.text(place))
    amounts = [value_of(cell) for cell in first if is_cell(cell)]
    if len(amounts) < 2 or (min(amounts) >= 0 and any(amounts[1:])):
        return 0
    names, has_labels = _columns(book, header.rstrip(":"), first)
    if not names:
        return 0
    book.reading.mark(book.file, range(number, number + place), "header")
    rows: list[list[int]] = []
    before: dict[str, str] = {}
    """Each player's last cell above."""
    while line := book.ahead.at(place):
        cells = written.row_of_amounts(line.text)
        if not re.search(r"\w", line.text) and written.row_of_amounts(book.ahead.text(place + 1)):
            book.reading.mark(book.file, [line.number] if line.text else [], "note", "it is a rule")
        elif not cells or written.only_a_date(line.text) or sum(map(is_cell, cells)) < 2:
            break
        else:
            label = cells.pop(0).rstrip(":.)") if has_labels or not is_cell(cells[0]) else ""
            if deal := _add_row(book, names, label, cells, line.number):
                rows.append(list(map(value_of, cells)))
                for seat in deal.seats if book.reading.options.shape == RUNNING_TOTALS else ():
                    seat.cells[CARRIED] = before.get(seat.name, "")
                    before[seat.name] = seat.cells.get("result", "")
        place += 1
    if not book.reading.options.shape and change_little(np.array(rows)):
        cause = "the rows change far less than their size, as running totals do"
        fix = f"pass --shape {RUNNING_TOTALS}, or --shape scores to add the rows up"
        book.notes.doubt(number, cause, fix, "running-totals")
    return place


def _columns(book: Notebook, header: str, first: list[str]) -> tuple[list[str], bool]:
    """The names across the top, and whether each row begins with a label.

    The header may have a word such as Round for that. Any other word is a player, since it may as
    well be that the row has a blank cell.
    """
    amounts, may_be_named = list(map(value_of, first)), book.cast.may_be_named
    is_labelled = not is_cell(first[0]) or (amounts[0] == 100 and not sum(amounts[1:]))
    for names in (re.split(r"\s{2,}|\t", header), header.split()):
        has_labels = is_labelled or len(names) == len(first) - 1
        if has_labels and len(names) == len(first) and _heads_the_labels(book, names[0]):
            names = names[1:]
        row = amounts[1:] if has_labels else amounts
        fits = len(row) > 1 and len(names) in (len(first), len(row))
        are_distinct = len(set(map(player_key, names))) == len(names)
        are_names = all(written.is_name(name) or may_be_named(name) for name in names)
        is_talk = book.in_chat and sum(map(may_be_named, names)) < 2 and sum(row) != 0
        if fits and are_distinct and are_names and not is_talk:
            return list(map(book.meant_by, names)), has_labels
    return [], False


def _heads_the_labels(book: Notebook, word: str) -> bool:
    is_ours = written.is_numbered(f"{word}1") or word.lower().removesuffix(".") in _LABEL_HEADERS
    return not book.cast.may_be_named(word) and (is_ours or not written.is_name(word))


def _add_row(
    book: Notebook, names: list[str], label: str, cells: list[str], line: int
) -> TypedDeal | None:
    """Gives the row's deal, if it makes a good one."""
    if len(cells) != len(names):
        cause = f"this row has {counted(len(cells), 'amount')} for {listed(names)}"
        fix = "write one for each, and - for a player who sat out; only players' names go on top"
        book.deals.begin("", line).line_numbers.append(line)
        book.deals.spoil(line, InvalidValue(cause, fix))
        book.deals.close()
        return None
    pairs = zip(names, cells, strict=True)
    run = [Entry(name, cell, line=line) for name, cell in pairs if re.search(r"\d", cell)]
    if written.only_a_date(label):
        book.set_date(label, line)
        label = ""
    if not run or not (deal := runs.add_run(book, run, label, line)):
        book.reading.mark(book.file, [line], "note", "nobody has an amount in it")
        return None
    book.deals.close()
    return deal


def _cash_game(book: Notebook, first: WrittenLine) -> int:
    """Lines such as `Ann in 20 out 45`, or a block of buy-ins or cash-outs under its heading."""
    block, game = written.block_of(first.label), book.cash_game
    playing = {entry.name for entry in game.entries} if game else set()
    entries, lines = list[Entry](), []
    found: WrittenLine | None = first
    place = size = 0
    while found and (line := book.ahead.at(place)):
        own = [entry.under(block) for entry in found.entries]
        # `May 20` is a player's among the buy-ins, and among the cash-outs if May bought in.
        is_a_stranger = block != "ins" and any(entry.name not in playing for entry in own)
        is_a_date = is_a_stranger and written.only_a_date(line.text)
        if not all(entry.is_cash for entry in own) or (place and (found.label or is_a_date)):
            break
        entries += own
        lines.append(line)
        runs.question_aside(book, found)
        size = place = place + 1
        if not entries and not book.ahead.text(place):
            place += 1
        found = book.entries_at(place)
    if not entries and not (block and game):
        return 0
    if game and game.standing.place != book.settings.standing().place:
        finish_cash_game(book)
    game = book.cash_game = book.cash_game or OpenCashGame(book.settings.standing(), [], [])
    game.entries.extend(entries)
    game.lines.extend(lines)
    size += runs.passes_a_sum(book, size)
    has_more = key_of(book.ahead.text(size).partition(":")[0]) in set(DEAL_KEYS) - {"result"}
    if any(e.outs for e in entries) and (has_more or not sum(e.net for e in game.entries)):
        finish_cash_game(book, stays_open=has_more)
    return size


def finish_cash_game(book: Notebook, stays_open: bool = False) -> None:
    """Make the cash game the night's ledger, as it balances or as its night has ended."""
    game, book.cash_game = book.cash_game, None
    if not game:
        return
    has_ins, has_outs = any(e.ins for e in game.entries), any(e.outs for e in game.entries)
    if not _is_a_ledger(book, game, has_ins and has_outs):
        for line in game.lines:
            cause = f"{quoted(line.text)} was passed over, as it is part of no whole cash game"
            book.pass_over(line.text, line.number, cause, "start a note with #")
        return
    earlier = book.deals.ledgers.setdefault(game.standing.place, [])
    label = f"{LEDGER_LABEL} {len(earlier) + 1}" if earlier else LEDGER_LABEL
    deal = TypedDeal(label, game.lines[0].number, game.standing.in_money(), is_ledger=True)
    deal.line_numbers, nets = [line.number for line in game.lines], Counter[str]()
    for entry in game.entries:
        _add_seats(book, deal, entry)
        nets[player_key(entry.name)] += entry.net
    if not has_outs:
        cause = "the night is still open: it has buy-ins, and no cash-outs yet"
        deal.spoil(deal.line, InvalidValue(cause, "add them below a line 'Cash outs'"))
    elif not has_ins:
        cause = "the night has cash-outs, and no buy-ins"
        deal.spoil(deal.line, InvalidValue(cause, "add them below a line 'Buy ins'"))
    if has_outs and earlier and (book.in_chat or dict(nets) in earlier):
        cause = "this night has a cash game above, which this one may repeat, and both count"
        fix = "take one out, or write a date above this one"
        book.notes.doubt(deal.line, cause, fix, "posted-twice")
    earlier.append(dict(nets))
    has_currency = any(currency_of(term) for entry in game.entries for term in terms(entry.ins))
    book.may_have_cash_in_chips |= not (has_currency or game.standing.text("result_in"))
    book.notes.run_lines.update(deal.line_numbers)
    book.reading.has_ledger = True
    book.cast.add_run(game.entries)
    book.deals.add_whole(deal, game.lines[-1].number, stays_open)


def _is_a_ledger(book: Notebook, game: OpenCashGame, is_whole: bool) -> bool:
    """Beside the night's deals, buy-ins alone move no net. In a chat they may be talk."""
    names = {player_key(entry.name): entry.name for entry in game.entries}.values()
    if len(names) < 2 or (not is_whole and book.deals.has_deals_at(game.standing.place)):
        return False
    is_balanced = is_whole and not sum(entry.net for entry in game.entries)
    return not book.in_chat or is_balanced or sum(map(book.cast.may_be_named, names)) > 1


def _add_seats(book: Notebook, deal: TypedDeal, entry: Entry) -> None:
    """A seat for each amount, since a player's rows in a ledger add up."""
    name = entry.name
    try:
        name = deal.standing.players.full_name(name)
    except InvalidValue as bad:
        deal.spoil(entry.line, bad)
    for column, amounts in ("buy_in", entry.ins), ("cash_out", entry.outs):
        for amount in terms(amounts):
            cells = {"buy_in": "", "cash_out": "", IN_LEDGER: "true"} | {column: amount}
            deal.seats.append(Seat(name, entry.line, cells))
    if entry.amount and (given := value_of(entry.amount)) != entry.net:
        cause = f"{name}'s net is given as {amount_text(given)}, but the line's other amounts come"
        fix = "the buy-in and the cash-out count, so mend whichever is wrong"
        book.notes.doubt(entry.line, f"{cause} to {amount_text(entry.net)}", fix, "total-differs")
