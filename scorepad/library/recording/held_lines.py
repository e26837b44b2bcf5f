"""Takes what is typed as people write it down. Several lines are held until they are whole."""

import re

from scorepad.cells.entries import unquote
from scorepad.games.recorder import OWN_LINE, Answer
from scorepad.library.recording import notebook_text
from scorepad.library.recording.errors import NeedsConfirming
from scorepad.library.recording.night import Night
from scorepad.library.recording.seating import find_player, require_player
from scorepad.parsers.notebook import written
from scorepad.parsers.notebook.passages import hand_of_rows, is_row
from scorepad.parsers.notebook.written import Entry, WrittenLine
from scorepad.schemas.errors import InvalidValue, counted, listed
from scorepad.schemas.money import amount_text
from scorepad.schemas.problems import Problem


class Jottings:
    """The lines of a result, a cash game or a hand that have been typed so far."""

    def __init__(self, night: Night) -> None:
        self._night = night
        self._columns: list[str] = []
        """The names across the top, once they have been typed."""
        self.drop()

    def drop(self) -> None:
        """Forget what is held."""
        self._run: list[Entry] = []
        self._cash: list[str] = []
        self._rows: list[str] = []
        self._player = ""

    @property
    def prompt(self) -> str:
        """What the held lines still lack; empty if none is held."""
        if self._run:
            total = amount_text(written.sum_of(self._run), signed=True)
            return f"The result sums to {total} so far. Next player, or undo"
        if self._cash:
            return "The cash game does not balance yet. Next line, or undo"
        return "Next row, or undo" if self._rows or self._player else ""

    def take(self, typed: str, confirmed: bool) -> list[Problem] | None:
        """Gives the new warnings, or None for a line of another kind."""
        line = written.read_line(typed, self._is_player)
        heading = written.plain(typed)[0].rstrip(":")
        is_cash = line and (written.block_of(line.label) or any(e.is_cash for e in line.entries))
        if written.block_of(heading) or is_cash or (self._cash and line):
            return self._add_to_the_cash_game(typed, confirmed)
        if line and line.entries and (self._run or any(entry.sign for entry in line.entries)):
            return self._add_to_the_run(line, typed, confirmed)
        if is_row(typed) and not self._is_player(typed.partition(":")[0]):
            return self._add_a_row(typed, confirmed)
        if self.prompt and typed:
            raise InvalidValue("the lines above are not whole yet", "go on with them, or undo")
        return [] if self.prompt else self._take_one_line(typed, confirmed)

    def _take_one_line(self, typed: str, confirmed: bool) -> list[Problem] | None:
        night, cells = self._night, written.row_of_amounts(typed)
        names = [find_player(word, night.deal.players) for word in typed.rstrip(":").split()]
        if debt := written.read_debt(typed):
            if night.books.deal_count and not (debt.is_old or confirmed):
                cause = "this would be owed on top of what the deals come to"
                raise NeedsConfirming(cause, right_if="it is an older debt")
            text = f"{written.DEBT_KEY}: {debt.debtor} owes {debt.creditor} {debt.amount}"
            return night.pay(text, confirmed)
        if date := written.only_a_date(typed):
            return night.set("date", date)
        if self._columns and any(written.value_of(cell) < 0 for cell in cells):
            if len(cells) != len(self._columns):
                cause = f"this row has {counted(len(cells), 'amount')} for {listed(self._columns)}"
                raise InvalidValue(cause, "write one for each, and - for a player who sat out")
            pairs = zip(self._columns, cells, strict=True)
            return self._enter([Entry(n, c) for n, c in pairs if re.search(r"\d", c)], confirmed)
        player = find_player(typed.rstrip(":"), night.deal.players)
        if player and not night.recorder.ways:
            self._player = player
        elif len(names) > 1 and all(names):
            self._columns = list(map(str, names))
        else:
            return None
        return []

    def _is_player(self, name: str) -> bool:
        return bool(find_player(unquote(name), self._night.deal.players))

    def _add_to_the_run(self, line: WrittenLine, typed: str, confirmed: bool) -> list[Problem]:
        if written.is_total(line.label):
            return self._night.write_down([typed], confirmed)
        players = self._night.deal.players
        entries = [each._replace(name=require_player(each.name, players)) for each in line.entries]
        run, names = [*self._run, *entries], {entry.name for entry in self._run}
        comes_again = any(entry.name in names for entry in entries)
        is_short = len(run) < 2 or (written.sum_of(run) and len(run) < len(players))
        if len(entries) == 1 and is_short and not comes_again:
            self._run = run
            return []
        return self._enter(run, confirmed)

    def _enter(self, run: list[Entry], confirmed: bool) -> list[Problem]:
        text = ", ".join(f"{notebook_text.written(entry.name)} {entry.amount}" for entry in run)
        warnings = self._night.enter(Answer("result", None, text), confirmed)
        self.drop()
        return warnings

    def _add_to_the_cash_game(self, typed: str, confirmed: bool) -> list[Problem]:
        lines = [*self._cash, typed]
        if not self._night.is_a_whole_deal(lines):
            self._cash = lines
            return []
        warnings = self._night.write_down(lines, confirmed)
        self.drop()
        return warnings

    def _add_a_row(self, typed: str, confirmed: bool) -> list[Problem]:
        rows = [*self._rows, typed]
        if len(rows) < 3:
            self._rows = rows
            return []
        player = self._player
        self.drop()
        if not (hand := hand_of_rows(rows)):
            raise InvalidValue("these rows make no hand", "type a top, a middle and a bottom")
        if player:
            return self._night.enter(Answer(OWN_LINE, player, hand), confirmed)
        return self._night.answer(hand, confirmed)
