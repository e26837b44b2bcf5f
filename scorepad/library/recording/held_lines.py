"""Takes results, cash games and rows as people write them, and holds them until they are whole."""

import re

from scorepad.cells.entries import unquote
from scorepad.games.recorder import OWN_LINE, Answer
from scorepad.library.recording import notebook_text
from scorepad.library.recording.errors import NeedsConfirming
from scorepad.library.recording.night import Night
from scorepad.library.recording.scored_notebook import raise_first_error
from scorepad.library.recording.seating import find_player, require_player
from scorepad.library.recording.typed_lines import take_line
from scorepad.parsers.notebook import written
from scorepad.parsers.notebook.passages import hand_of_rows, is_row
from scorepad.parsers.notebook.written import Entry, WrittenLine
from scorepad.schemas.errors import InvalidValue, counted, listed
from scorepad.schemas.money import amount_text
from scorepad.scoring.result_only import UNBALANCED


class HeldLines:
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

    def take(self, typed: str, confirmed: bool) -> None:
        """Take any line. One of another kind goes on to `take_line`."""
        line = written.read_line(typed, self._is_player)
        heading = written.plain(typed)[0].rstrip(":")
        is_cash = line and (written.block_of(line.label) or any(e.is_cash for e in line.entries))
        if written.block_of(heading) or is_cash or (self._cash and line):
            self._add_to_the_cash_game(typed, confirmed)
        elif line and line.entries and (self._run or any(entry.sign for entry in line.entries)):
            self._add_to_the_run(line, typed, confirmed)
        elif is_row(typed) and not self._is_player(typed.partition(":")[0]):
            self._add_a_row(typed, confirmed)
        elif not self.prompt:
            self._take_one_line(typed, confirmed)
        elif typed:
            raise InvalidValue("the lines above are not whole yet", "go on with them, or undo")

    def _take_one_line(self, typed: str, confirmed: bool) -> None:
        night, cells, bare = self._night, written.row_of_amounts(typed), typed.rstrip(":")
        names = [find_player(word, night.deal.players) for word in bare.split()]
        if debt := written.read_debt(typed):
            if night.scores.deal_count and not (debt.is_old or confirmed):
                cause = "this would be owed on top of what the deals come to"
                raise NeedsConfirming(cause, right_if="it is an older debt")
            line = f"{written.DEBT_KEY}: {debt.debtor} owes {debt.creditor} {debt.amount}"
            night.pay(line, confirmed)
        elif date := written.only_a_date(typed):
            night.set("date", date)
        elif self._columns and any(written.value_of(cell) < 0 for cell in cells):
            if len(cells) != len(self._columns):
                cause = f"this row has {counted(len(cells), 'amount')} for {listed(self._columns)}"
                raise InvalidValue(cause, "write one for each, and - for a player who sat out")
            pairs = zip(self._columns, cells, strict=True)
            self._enter([Entry(*pair) for pair in pairs if re.search(r"\d", pair[1])], confirmed)
        elif (player := find_player(bare, night.deal.players)) and not night.terms.recorder.ways:
            self._player = player
        elif len(names) > 1 and all(names):
            self._columns = list(map(str, names))
        else:
            take_line(night, typed, confirmed)

    def _is_player(self, name: str) -> bool:
        return bool(find_player(unquote(name), self._night.deal.players))

    def _add_to_the_run(self, line: WrittenLine, typed: str, confirmed: bool) -> None:
        if written.is_total(line.label):
            self._night.refuse_within_a_deal()
            self._night.write_down([typed], confirmed)
            return
        players = self._night.deal.players
        entries = [each._replace(name=require_player(each.name, players)) for each in line.entries]
        run, names = [*self._run, *entries], {entry.name for entry in self._run}
        is_short = len(run) < 2 or (written.sum_of(run) and len(run) < len(players))
        if len(entries) == 1 and is_short and entries[0].name not in names:
            self._run = run
        else:
            self._enter(run, confirmed)

    def _enter(self, run: list[Entry], confirmed: bool) -> None:
        text = ", ".join(f"{notebook_text.written(entry.name)} {entry.amount}" for entry in run)
        self._night.enter(Answer("result", None, text), confirmed)
        self.drop()

    def _add_to_the_cash_game(self, typed: str, confirmed: bool) -> None:
        """Any error is raised, but that the lines do not balance yet."""
        night, lines = self._night, [*self._cash, typed]
        scores = night.draft.saving(night.draft.settings, lines).scores
        problems = (each for each in scores.problems if each.code != UNBALANCED)
        raise_first_error(each for each in problems if "buy-ins" not in each.cause)
        if scores.deal_count <= night.scores.deal_count:
            self._cash = lines
            return
        night.refuse_within_a_deal()
        night.write_down(lines, confirmed)
        self.drop()

    def _add_a_row(self, typed: str, confirmed: bool) -> None:
        self._rows.append(typed)
        if len(self._rows) < 3:
            return
        player, hand = self._player, hand_of_rows(self._rows)
        self.drop()
        if not hand:
            raise InvalidValue("these rows make no hand", "type a top, a middle and a bottom")
        if player:
            self._night.enter(Answer(OWN_LINE, player, hand), confirmed)
        else:
            self._night.answer(hand, confirmed)
