"""Corrects or takes back what is saved. The old lines stay as notes, so the file shows both."""

import re
from collections.abc import Sequence

from scorepad.games import registry
from scorepad.games.recorder import Answer, seat_of
from scorepad.library.recording.errors import NeedsConfirming, OutOfDate
from scorepad.library.recording.notebook_text import PLAN_NOTE, Draft, extended, written
from scorepad.library.recording.scored_notebook import (
    Books,
    books_of,
    doubts_among,
    raise_first_error,
)
from scorepad.parsers.deals.vocabulary import DEAL_KEYS, key_of
from scorepad.schemas.errors import InvalidValue
from scorepad.schemas.names import player_key

CORRECTED, TAKEN_BACK = "# corrected, was: ", "# taken back: "
_LINE = re.compile(r"[^\r\n]*(?:\r*\n|\r)|[^\r\n]+")


def lines_of(text: str) -> list[str]:
    """With their ends, and parted as the reader parts them."""
    return _LINE.findall(text)


def span_of(books: Books, line: int, count: int) -> range:
    """Of `count` lines, counted from 0, those from a deal's first to the next deal."""
    return range(line - 1, next((at - 1 for at in books.lines() if at > line), count))


def own_lines(lines: Sequence[str], books: Books, line: int) -> list[int]:
    """The places, from 0, of the lines of the deal or the payment that begins on a line."""
    if any(paid.line == line for paid in books.payments):
        return [line - 1]
    if not (outcome := books.outcome_at(line)):
        raise OutOfDate
    deal = outcome.deals
    known = [line, *deal.deals["result_line"], *deal.seats["line"], *deal.actions["line"]]
    keyed = [at for at in span_of(books, line, len(lines)) if _is_of_a_deal(_key(lines[at]))]
    own = sorted({*(int(number) - 1 for number in known if number), *keyed})
    if outcome.result_only:
        # A result may go on with a line for each player, and only its first line is known.
        names = [player_key(deal.player(seat)) for seat in deal.seats_of(0)]
        paid = [payment.line - 1 for payment in books.payments]
        for at in span_of(books, line, len(lines)):
            has_a_name = any(name in player_key(lines[at]) for name in names)
            is_other = lines[at].startswith(("#", "players")) or at in paid or _key(lines[at])
            if at == own[-1] + 1 and has_a_name and not is_other:
                own.append(at)
    return own


def corrected(
    draft: Draft, books: Books, line: int, entries: Sequence[Answer], confirmed: bool
) -> tuple[Draft, Books]:
    """The draft with each entry in place of its like in a saved deal, and its books."""
    lines, outcome = lines_of(draft.saved), books.outcome_at(line)
    if not outcome:
        raise OutOfDate
    own, deal = own_lines(lines, books, line), outcome.deals
    end, added = "\r\n" if "\r\n" in draft.saved else "\n", ""
    lines[-1] = lines[-1].rstrip("\r\n") + end
    for entry in entries:
        if entry.player:
            places = [int(deal.seats["line"][seat_of(deal, entry.player)]) - 1]
        elif entry.topic == "result":
            first = int(deal.seats["line"].min()) - 1
            places = [at for at in own if at >= first and _key(lines[at]) in (None, "result")]
        else:
            places = [at for at in own if _key(lines[at]) == entry.topic]
        head = written(entry.player) if entry.player else entry.topic.replace("_", " ")
        new = f"{head}: {entry.text}{end}" if entry.text else ""
        if not places:
            added += new
        elif [lines[at] for at in places] != [new]:
            for at in places:
                lines[at] = (new if at == places[0] else "") + CORRECTED + lines[at]
    if added:
        lines[own[-1]] += f"{added}{CORRECTED}nothing{end}"
    draft, after = _checked(draft._replace(saved="".join(lines)), books, line, 0, confirmed)
    # A result may be money only by the way in which it was written, as a ledger is.
    now = after.outcome_at(after.lines()[books.lines().index(line)])
    if deal.is_ledger().any() or not now or now.deals.rules_of(0) != deal.rules_of(0):
        raise InvalidValue("the way in which this is written would be lost", "edit the file")
    return draft, after


def taken_back(draft: Draft, books: Books, line: int, confirmed: bool) -> tuple[Draft, Books]:
    """The draft without a saved deal or payment, and its books."""
    lines, deals = lines_of(draft.saved), books.lines()
    for at in own_lines(lines, books, line):
        lines[at] = TAKEN_BACK + lines[at]
    if line in deals[-1:] and (len(deals) > 1 or books.payments):
        # A rule that no deal uses any longer would be a doubt, so it waits for the next one.
        first = own_lines(lines, books, deals[-2])[-1] + 1 if len(deals) > 1 else 0
        rules = [at for at in range(first, line) if _is_a_rule(_key(lines[at]))]
        draft = draft._replace(settings=(*(lines[at].strip() for at in rules), *draft.settings))
        for at in rules:
            lines[at] = PLAN_NOTE + lines[at]
    draft = draft._replace(saved="".join(lines))
    return _checked(draft, books, line, int(line in deals), confirmed)


def _checked(
    draft: Draft, before: Books, line: int, fewer: int, confirmed: bool
) -> tuple[Draft, Books]:
    """The file must still be without errors and doubts, and every other deal as it was."""
    draft, books = sound(draft, confirmed)
    old, new = before.lines(), books.lines()
    if line in old and not fewer and len(new) == len(old):
        del new[old.index(line)]
    others = before.results(at for at in old if at != line), books.results(new)
    were, are = ([(each.id.session, each.id.date, each.nets) for each in own] for own in others)
    if were != are or books.deal_count != before.deal_count - fewer:
        raise InvalidValue("that would change how other deals are read", f"edit {draft.file}")
    return draft, books


def sound(draft: Draft, confirmed: bool) -> tuple[Draft, Books]:
    """Refuse a saved text that has an error. Its doubts are answered once they are confirmed."""
    books = books_of(draft.file, draft.saved)
    raise_first_error(books.problems)
    if doubts := doubts_among(books.problems):
        if not confirmed:
            raise NeedsConfirming(doubts[0].cause)
        codes = dict.fromkeys(str(doubt.code) for doubt in doubts)
        draft = draft._replace(saved=extended(draft.saved, [f"allow: {', '.join(codes)}"]))
        books = books_of(draft.file, draft.saved)
    return draft, books


def _key(line: str) -> str | None:
    head, colon, _ = line.partition(":")
    return key_of(head) if colon and not line.startswith("#") else None


def _is_a_rule(key: str | None) -> bool:
    return key in ("game", "rules", *registry.KEYS)


def _is_of_a_deal(key: str | None) -> bool:
    return key in DEAL_KEYS and not _is_a_rule(key)
