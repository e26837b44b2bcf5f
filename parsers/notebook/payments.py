"""The payments of a notebook: those after `paid:`, and those in words."""

from collections.abc import Iterable
from contextlib import suppress

from scorepad.cells.entries import read_payment
from scorepad.parsers.deals.payments import PaidLine
from scorepad.parsers.notebook.cast import Cast
from scorepad.parsers.notebook.notes import Notes, UnreadWords
from scorepad.parsers.notebook.settings import NotebookSettings, SettingsInForce
from scorepad.parsers.notebook.written import Debt, read_debt
from scorepad.schemas.deals import Payment
from scorepad.schemas.errors import InvalidValue, closest, quoted
from scorepad.schemas.money import to_decimal
from scorepad.schemas.names import Roster, player_key


class Payments:
    """A notebook's payments. `ready` has those that wait for the next batch."""

    def __init__(self, file: int, settings: NotebookSettings, notes: Notes) -> None:
        self._file, self._settings, self._notes = file, settings, notes
        self.ready: list[tuple[PaidLine, SettingsInForce]] = []
        self._worded: list[tuple[UnreadWords, PaidLine]] = []
        self._strangers: list[tuple[UnreadWords, str]] = []
        self.read: list[Payment] = []
        """Those of the batches so far."""
        self._deal_above: dict[int, int] = {}
        """For each payment's line, the last line of a deal above it."""

    def add(
        self, text: str, number: int, deal_above: int, in_words: UnreadWords | None = None
    ) -> None:
        """`in_words` is a line such as `Bob paid Ann 3`. It waits until all the names are known."""
        standing, self._notes.last_marked = self._settings.standing(), number
        paid = PaidLine(text, self._file, number, standing.game, standing.players.full_name)
        self._deal_above[number] = deal_above
        if in_words:
            self._worded.append((in_words, paid))
        else:
            self.ready.append((paid, standing))

    def judge_the_worded(self, cast: Cast, names_met: Roster) -> None:
        """Both must be players here, or look like names: "Bob paid for pizza 12" is no payment."""
        for note, paid in self._worded:
            with suppress(InvalidValue):
                payer, payee, _, is_owed = read_payment(paid.text, names_met)
                names = payer, payee
                if is_owed or all(cast.is_known(n) or _looks_like_a_name(n) for n in names):
                    self.ready.append((paid, note.standing))
                    is_old = is_owed and _is_a_new_creditor(read_debt(paid.text), cast)
                    strangers = [name for name in names if not (is_old or cast.is_known(name))]
                    self._strangers += [(note, name) for name in strangers]
                    continue
            cause = f"{quoted(note.text)} was not read as a payment between two players"
            self._notes.pass_over(note, cause, "if it is one, write it as in 'paid: Bob to Cy 2'")

    def doubt_the_strangers(self, listed: Iterable[str]) -> None:
        """A sentence such as "Bob paid Dominos 12" names no player, unless another line does."""
        worded = {note.number for note, _ in self._worded}
        named = [n for p in self.read if p.line not in worded for n in (p.payer, p.payee)]
        known = set(map(player_key, [*listed, *named]))
        for note, name in self._strangers:
            if player_key(name) not in known:
                what, how = "a payment", "it as in 'paid: Bob to Cy 2'"
                if read_debt(note.text):
                    what, how = "a debt", "'debt:' before it"
                cause = f"{quoted(note.text)} was read as {what}, but {name} is in no deal"
                fix = f"if it counts, write {how}, and else start it with #"
                self._notes.doubt(note.number, cause, fix, "not-a-player")

    def doubt_the_repeated(self) -> None:
        """In a chat, both the payer and the payee may tell of one payment."""
        first_lines: dict[tuple[object, ...], int] = {}
        for paid in sorted(self.read, key=lambda payment: payment.line):
            same = paid.payer, paid.payee, paid.amount, self._deal_above[paid.line]
            if (first := first_lines.setdefault(same, paid.line)) != paid.line and paid.amount > 0:
                amount = to_decimal(paid.amount)
                cause = f"line {first} also says that {paid.payer} paid {paid.payee} {amount}"
                fix = f"take one out, or write one payment of {2 * amount} if both were made"
                self._notes.doubt(paid.line, cause, fix, "paid-twice")


def _is_a_new_creditor(debt: Debt | None, cast: Cast) -> bool:
    """A player may owe someone who is not playing, if that is no other spelling of one who is."""
    if not debt or not cast.is_known(debt.debtor) or not _looks_like_a_name(debt.creditor):
        return False
    key, names = player_key(debt.creditor), cast.mentions()
    return not closest(key, names, 0.6) and not any(key in name or name in key for name in names)


def _looks_like_a_name(word: str) -> bool:
    return word.istitle() and word.isalpha() and word != "I"
