"""The payments of a notebook: those after `paid:`, and those in words."""

from contextlib import suppress

from scorepad.cells.entries import read_payment
from scorepad.parsers.deals.payments import PaidLine
from scorepad.parsers.notebook.cast import Cast
from scorepad.parsers.notebook.deals import DealCollector
from scorepad.parsers.notebook.notes import Note, Notes
from scorepad.parsers.notebook.settings import NotebookSettings, SettingsInForce
from scorepad.parsers.notebook.written import read_debt
from scorepad.schemas.deals import Payment
from scorepad.schemas.errors import InvalidValue, closest, quoted
from scorepad.schemas.money import to_decimal
from scorepad.schemas.names import Roster, player_key


class NotebookPayments:
    """A payment is `waiting` as text until the next batch is made, and is then `read`."""

    def __init__(
        self, file: int, settings: NotebookSettings, deals: DealCollector, notes: Notes
    ) -> None:
        self._file, self._settings, self._deals, self._notes = file, settings, deals, notes
        self.waiting: list[tuple[PaidLine, SettingsInForce]] = []
        self.read: list[Payment] = []
        self._worded: list[tuple[PaidLine, Note]] = []
        self._strangers: list[tuple[Note, str]] = []
        """Each name in a worded payment that is no player's."""
        self._deal_above: dict[int, int] = {}
        """For each payment's line, the last line of a deal above it."""

    def add(self, text: str, number: int, in_words: Note | None = None) -> None:
        """`in_words` is a line such as `Bob paid Ann 3`. It waits until all the names are known."""
        standing = self._settings.standing()
        paid = PaidLine(text, self._file, number, standing.game, standing.players.full_name)
        self._notes.last_marked, self._deal_above[number] = number, self._deals.last_line
        if in_words:
            self._worded.append((paid, in_words))
        else:
            self.waiting.append((paid, standing))

    def take_the_worded(self, cast: Cast, roster: Roster) -> None:
        """Both must be players here, or look like names: "Bob paid for pizza 12" is no payment."""
        for paid, note in self._worded:
            with suppress(InvalidValue):
                payer, payee, _, is_owed = read_payment(paid.text, roster)
                strangers = [name for name in (payer, payee) if not cast.is_known(name)]
                if is_owed or all(map(_looks_like_a_name, strangers)):
                    self.waiting.append((paid, note.standing))
                    if not (is_owed and _is_to_a_new_creditor(paid.text, cast)):
                        self._strangers += [(note, name) for name in strangers]
                    continue
            cause = f"{quoted(note.text)} was not read as a payment between two players"
            self._notes.pass_over(note, cause, "if it is one, write it as in 'paid: Bob to Cy 2'")

    def question_repeats(self) -> None:
        """In a chat, both the payer and the payee may tell of one payment."""
        first_lines: dict[tuple[object, ...], int] = {}
        for paid in self.read:
            same = paid.payer, paid.payee, paid.amount, self._deal_above[paid.line]
            if (first := first_lines.setdefault(same, paid.line)) != paid.line and paid.amount > 0:
                amount = to_decimal(paid.amount)
                cause = f"line {first} also says that {paid.payer} paid {paid.payee} {amount}"
                fix = f"take one out, or write one payment of {2 * amount} if both were made"
                self._notes.doubt(paid.line, cause, fix, "paid-twice")

    def question_strangers(self, listed: set[str]) -> None:
        """A sentence such as "Bob paid Dominos 12" names no player, unless another line does."""
        worded = {note.number for _, note in self._worded}
        named = [n for p in self.read if p.line not in worded for n in (p.payer, p.payee)]
        known = set(map(player_key, [*listed, *named]))
        for note, name in self._strangers:
            if self._deals.last_line and player_key(name) not in known:
                kind, how = "a payment", "it as in 'paid: Bob to Cy 2'"
                if read_debt(note.text):
                    kind, how = "a debt", "'debt:' before it"
                what = f"was read as {kind}, but {name} is in no deal"
                fix = f"if it counts, write {how}, and else start it with #"
                self._notes.question(note, what, fix, "not-a-player")


def _looks_like_a_name(word: str) -> bool:
    return word.istitle() and word.isalpha() and word != "I"


def _is_to_a_new_creditor(text: str, cast: Cast) -> bool:
    """A player may owe someone who is not playing, if that is no other spelling of one who is."""
    debt = read_debt(text)
    if not debt or not cast.is_known(debt.debtor) or not _looks_like_a_name(debt.creditor):
        return False
    key, names = player_key(debt.creditor), cast.mentions()
    return not closest(key, names, 0.6) and not any(key in name or name in key for name in names)
