"""A cash game's buy-ins and cash-outs, which make the night's ledger."""

from decimal import Decimal

from scorepad.parsers.deals.ledger import IN_LEDGER
from scorepad.parsers.deals.stakes import ledger_fix
from scorepad.parsers.deals.vocabulary import DEAL_KEYS, key_of
from scorepad.parsers.notebook import runs, written
from scorepad.parsers.notebook.ahead import LinesAhead
from scorepad.parsers.notebook.deals import Line, Seat, TypedDeal
from scorepad.parsers.notebook.notebook import CashGame, Notebook
from scorepad.parsers.notebook.unused_settings import stakes_in_words
from scorepad.parsers.notebook.written import Entry, WrittenLine, terms, value_of
from scorepad.schemas.deals import LEDGER_LABEL
from scorepad.schemas.errors import InvalidValue, quoted
from scorepad.schemas.money import amount_text, currency_of
from scorepad.schemas.names import player_key

_MOST_TITLES = 20


def take_cash(book: Notebook, ahead: LinesAhead, first: WrittenLine) -> int:
    """Take lines such as `Ann in 20 out 45`, or a block under its heading. Gives how many."""
    block, entries, lines = written.block_of(first.label), list[Entry](), list[Line]()
    found: WrittenLine | None = first
    place = size = 0
    while found and (line := ahead.at(place)):
        own = [_in_block(entry, block) for entry in found.entries]
        if not all(entry.is_cash for entry in own) or (place and found.label):
            break
        if place and written.only_a_date(line.text) and _is_a_stranger(book, own, block):
            break
        entries += own
        lines.append(Line(line.text, line.number))
        runs.question_aside(book, Line(found.aside, line.number))
        size = place = place + 1
        if not entries and (gap := ahead.at(place)) and not gap.text:
            place += 1
        found = runs.line_at(book, ahead, place)
    if not entries and not (block and book.cash_game):
        return 0
    if book.cash_game and book.cash_game.standing.place != book.settings.standing().place:
        finish(book)
    game = book.cash_game = book.cash_game or CashGame(book.settings.standing(), [], [])
    game.entries.extend(entries)
    game.lines.extend(lines)
    size += runs.passes_a_sum(book, ahead, size)
    has_more = key_of(ahead.text(size).partition(":")[0]) in set(DEAL_KEYS) - {"result"}
    if any(e.outs for e in entries) and (has_more or not sum(map(_net, game.entries))):
        finish(book, stays_open=has_more)
    return size


def _in_block(entry: Entry, block: str) -> Entry:
    if not block or entry.is_cash or entry.sign:
        return entry
    amount = entry.amount.lstrip("-–— ")
    ins, outs = (amount, "") if block == "ins" else ("", amount)
    return entry._replace(amount="", ins=ins, outs=outs)


def _is_a_stranger(book: Notebook, own: list[Entry], block: str) -> bool:
    """`May 20` is a player's among the buy-ins, and among the cash-outs if May bought in."""
    names = {entry.name for entry in book.cash_game.entries} if book.cash_game else set()
    return block != "ins" and any(entry.name not in names for entry in own)


def _net(entry: Entry) -> int:
    return value_of(entry.outs) - value_of(entry.ins)


def finish(book: Notebook, stays_open: bool = False) -> None:
    """Make the cash game a deal, as it balances or as its night has ended."""
    game, book.cash_game = book.cash_game, None
    if not game:
        return
    has_ins, has_outs = any(e.ins for e in game.entries), any(e.outs for e in game.entries)
    if not _is_a_ledger(book, game, has_ins and has_outs):
        for text, number in game.lines:
            cause = f"{quoted(text)} was passed over, as it is part of no whole cash game"
            book.pass_over(text, number, cause, "start a note with #")
        return
    earlier = book.ledgers.setdefault(game.standing.place, [])
    label = f"{LEDGER_LABEL} {len(earlier) + 1}" if earlier else LEDGER_LABEL
    deal = TypedDeal(label, game.lines[0].number, game.standing.in_money(), is_ledger=True)
    deal.line_numbers = [line.number for line in game.lines]
    for entry in game.entries:
        _add_seats(book, deal, entry)
    if not has_outs:
        cause = "the night is still open: it has buy-ins, and no cash-outs yet"
        deal.spoil(deal.line, InvalidValue(cause, "add them below a line 'Cash outs'"))
    elif not has_ins:
        cause = "the night has cash-outs, and no buy-ins"
        deal.spoil(deal.line, InvalidValue(cause, "add them below a line 'Buy ins'"))
    nets = {player_key(entry.name): 0 for entry in game.entries}
    for entry in game.entries:
        nets[player_key(entry.name)] += _net(entry)
    if has_outs and earlier and (book.in_chat or nets in earlier):
        cause = "this night has a cash game above, which this one may repeat, and both count"
        fix = "take one out, or write a date above this one"
        book.notes.doubt(deal.line, cause, fix, "posted-twice")
    earlier.append(nets)
    _question_the_chips(book, game)
    book.run_lines.update(deal.line_numbers)
    book.understood = book.has_runs = book.reading.has_ledger = True
    book.cast.add_run([entry.name for entry in game.entries], game.entries[0].line)
    book.deals.add_whole(deal, game.lines[-1].number, stays_open)


def _question_the_chips(book: Notebook, game: CashGame) -> None:
    """A title may say what a chip is worth, and the amounts may then be chips."""
    is_answered = game.standing.text("result_in") or book.reading.options.scale != 1
    if is_answered or any(currency_of(term) for e in game.entries for term in terms(e.ins)):
        return
    for note in book.notes.passed[-_MOST_TITLES:]:
        stake = next(stakes_in_words(note.text), "1")
        if note.is_title and "chip" in note.text.casefold() and Decimal(stake) != 1:
            cause = f"{quoted(note.text)} names a stake, but buy-ins and cash-outs count as money"
            book.notes.doubt(note.number, cause, ledger_fix(stake), "unused-stake")


def _is_a_ledger(book: Notebook, game: CashGame, is_whole: bool) -> bool:
    """Beside the night's deals, buy-ins alone move no net. In a chat they may be talk."""
    names = {player_key(entry.name): entry.name for entry in game.entries}.values()
    if len(names) < 2 or (not is_whole and book.deals.has_deals_at(game.standing.place)):
        return False
    is_balanced = is_whole and not sum(map(_net, game.entries))
    return not book.in_chat or is_balanced or sum(map(book.cast.may_be_named, names)) > 1


def _add_seats(book: Notebook, deal: TypedDeal, entry: Entry) -> None:
    """A seat for each amount, since a player's rows in a ledger add up."""
    assert deal.standing
    name = entry.name
    try:
        name = deal.standing.players.full_name(name)
    except InvalidValue as bad:
        deal.spoil(entry.line, bad)
    amounts = [(term, "") for term in terms(entry.ins)] + [("", term) for term in terms(entry.outs)]
    for buy_in, cash_out in amounts:
        cells = {"buy_in": buy_in, "cash_out": cash_out, IN_LEDGER: "true"}
        deal.seats.append(Seat(name, entry.line, cells))
    if entry.amount and value_of(entry.amount) != _net(entry):
        cause = (
            f"{name}'s net is given as {amount_text(value_of(entry.amount))}, but the line's other "
            f"amounts come to {amount_text(_net(entry))}"
        )
        fix = "the buy-in and the cash-out count, so mend whichever is wrong"
        book.notes.doubt(entry.line, cause, fix, "total-differs")
