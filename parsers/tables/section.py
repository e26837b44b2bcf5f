"""The rows of a table that stand under one header and one set of settings."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np

from scorepad.cells.backup_entries import LEFT_OUT_KEY, MERGE
from scorepad.parsers.account import HeaderAccount
from scorepad.parsers.deals.ledger import LEDGER_COLUMNS
from scorepad.parsers.deals.raw import Setting
from scorepad.parsers.formats.table import Chunk, Row, Table
from scorepad.parsers.options import Reading
from scorepad.parsers.tables.columns import (
    ALLOW,
    IGNORE,
    bare,
    is_ours,
    is_remark,
    is_row_total,
    may_mean,
)
from scorepad.parsers.tables.doubts.unread_text import Trials, UnreadSetting
from scorepad.parsers.tables.layout import Layout
from scorepad.parsers.tables.notes import Note
from scorepad.parsers.tables.rows import Rows, first_bytes, trimmed, unguarded
from scorepad.parsers.tables.tally import Tally
from scorepad.parsers.tables.titles import game_in, stakes_in
from scorepad.schemas import arrays
from scorepad.schemas.arrays import Mask
from scorepad.schemas.errors import InvalidValue, UnreadableFile, listed_briefly, quoted
from scorepad.schemas.names import SPREADSHEET_ERROR, clean, keyword, player_key
from scorepad.schemas.problems import Problem

_ONE_VALUE = ("player", "player_id", "session", "table", "deal", "result", *LEDGER_COLUMNS)


@dataclass
class TableReading:
    """What is kept while one table is read, whatever headers it has."""

    reading: Reading
    file: int
    table: Table
    trials: Trials
    """The parts of a dataset share these."""
    tally: Tally = field(default_factory=Tally)
    counted_labels: Counter[tuple[object, ...]] = field(default_factory=Counter)
    """How many deals each session has had, where they are labelled by counting."""
    unfollowed: list[Setting] = field(default_factory=list)
    """The settings below the header that no deal has followed yet."""

    def allow(self, text: str, line: int) -> None:
        """Take the codes of the doubts that the table answers."""
        try:
            self.reading.allow(text)
        except InvalidValue as bad:
            error = Problem("error", self.table.file, line, f"{ALLOW}: {bad.cause}", bad.fix)
            self.reading.problems.append(error)

    def pass_over(self, row: Row, values: list[str], why: str, fix: str) -> None:
        """Leave a row uncounted. `values` are those of its cells in which an amount is odd."""
        self.reading.mark(self.file, [row.line], "note", why)
        if any(values) or any(cell and not cell.isdigit() for cell in row.cells):
            self.trials.notes.append(Note(self.file, row, values, why, fix))
            self.look_for_hints(" ".join(filter(None, row.cells)), row.line)

    def look_for_hints(self, text: str, line: int | None) -> None:
        """Free text may name the game or the stake."""
        if game := game_in(text):
            cause, fix = f"{quoted(text)} names a game", "write 'game: NAME' above the header"
            self.hint(line, [Setting("game", game)], cause, fix, "game-in-title")
        if stakes := stakes_in(text):
            fix = f"write '{stakes[0].name}: {stakes[0].text}' above the header"
            self.hint(line, stakes, f"{quoted(text)} names a stake", fix, "unused-stake")

    def try_setting(
        self, line: int, readings: list[Setting], cause: str, fix: str, code: str
    ) -> None:
        """A doubt, if one of the readings would change the money, and else a warning."""
        self.trials.settings.append(UnreadSetting(self.file, line, readings, cause, fix, code))

    def hint(
        self, line: int | None, readings: list[Setting], cause: str, fix: str, code: str
    ) -> None:
        """A doubt, if one of the readings would change the money where the table sets no other."""
        unread = UnreadSetting(self.file, line, readings, cause, fix, code, is_hint=True)
        self.trials.settings.append(unread)


@dataclass
class Section:
    """What a shape is given to read."""

    of_table: TableReading
    layout: Layout
    chunks: Iterator[Chunk]
    """Without empty rows, headers, settings or comments."""
    ignored: tuple[str, ...] = ()
    """The headers of the columns that were not read."""
    unread: Sequence[int] = ()
    doubted_lines: set[int] = field(default_factory=set)
    """Those whose results are in doubt already."""

    @property
    def reading(self) -> Reading:
        return self.of_table.reading

    @property
    def may_be_unbalanced(self) -> bool:
        """Whether a rule or a rake might let results count that do not sum to zero."""
        chosen = (key for rules in self.reading.options.overrides for key in rules.values)
        keys = (*self.layout.columns, *self.layout.settings, *chosen)
        return any(key in ("unbalanced", "rules") or "rake" in key for key in keys)

    def warn(self, line: int | None, cause: str, fix: str, code: str) -> None:
        self.reading.warn(self.of_table.file, line, cause, fix, code)

    def vouches_for(self, name: str) -> bool:
        """The user has said that this is a player."""
        chosen = [self.layout.header[index] for index in self.layout.named]
        return player_key(name) in map(player_key, [*self.reading.listed_players, *chosen])

    def guess(self, what: str, override: str) -> None:
        self.reading.accounts[self.of_table.file].guess(what, override)

    def rows(self, chunk: Chunk, columns: Mapping[str, int]) -> Rows:
        """Some columns of a chunk under our names. An error cell among them spoils its row.

        A column is left untrimmed unless some cell begins with a blank. Whatever reads a cell
        passes over blanks at its end, so only a cell that is all blank must become empty.
        """
        table, cells = self.of_table.table, {}
        errors: dict[int, InvalidValue] = {}
        for name, index in columns.items():
            if table.nested:
                self._refuse_objects(name, self.layout.header[index])
            column = chunk.column(index)
            first = first_bytes(column)
            if first.view(np.int8).min(initial=127) <= ord(" "):
                first = first_bytes(column := trimmed(column))
            if table.from_spreadsheet and (first == ord("#")).any():
                for row in np.flatnonzero(arrays.matches(column, f"^{SPREADSHEET_ERROR}")).tolist():
                    errors.setdefault(row, self._error_cell(index, column[row].as_py()))
            cells[name] = (
                unguarded(column) if table.guarded and (first == ord("'")).any() else column
            )
        if table.from_spreadsheet:
            self._warn_of_errors(chunk, {*self.layout.others} - {*columns.values()})
        files = np.full(len(chunk), self.of_table.file, np.int32)
        return Rows(cells, chunk.lines, files, chunk.errors).with_errors(errors)

    def _refuse_objects(self, name: str, title: str) -> None:
        """Cards may come as a list. A name or an amount may not."""
        table, ours = self.of_table.table, name.partition(" ")[0]
        if title in table.nested and ours in _ONE_VALUE:
            cause = f"{quoted(title)} holds an object or a list, which cannot be a {ours}"
            fix = "give one value" + (", or an object with a 'name'" if ours == "player" else "")
            fix += f", or pass --column {quoted(f'{title}={IGNORE}')}"
            raise UnreadableFile(table.file, cause, fix, table.nested[title] or None)

    def _warn_of_errors(self, chunk: Chunk, unread: Iterable[int]) -> None:
        """An error in a column that is not read can change no money, so it costs no deal."""
        for index in sorted(unread):
            column = chunk.column(index)
            if (first_bytes(column) == ord("#")).any():
                for row in np.flatnonzero(arrays.matches(column, f"^{SPREADSHEET_ERROR}"))[:1]:
                    bad = self._error_cell(index, column[row].as_py())
                    self.warn(chunk.lines[row], bad.cause, "that column is not read", "error-cell")

    def _error_cell(self, index: int, text: str) -> InvalidValue:
        cause = f"the cell under {quoted(self.layout.header[index])} is {quoted(text)}"
        return InvalidValue(cause, "mend it in the spreadsheet, and save that again")

    def pass_over(self, chunk: Chunk, where: Mask, columns: Sequence[int], why: str) -> None:
        """These rows are notes. An amount is odd in `columns`."""
        if where.any():
            for row in chunk.select(np.flatnonzero(where)).rows():
                values = [row.cells[index] for index in columns if index < len(row.cells)]
                self.of_table.pass_over(row, values, why, "if it should count, fill that in")

    def explain_columns(self, meanings: Mapping[int, str], unread: Sequence[int]) -> None:
        """Say what each column became. `meanings` has those that are not simply ours."""
        layout, account = self.layout, self.reading.accounts[self.of_table.file]
        titles = [clean(title) for title in layout.header]
        answers = {i: bare(titles[i]) for i in unread if bare(titles[i]) in (ALLOW, MERGE)}
        answers |= {i: LEFT_OUT_KEY for i in unread if titles[i] == LEFT_OUT_KEY}
        self.unread = sorted({*unread} - {*answers})
        self.ignored = tuple(titles[index] for index in self.unread if titles[index])
        if account.headers and account.headers[-1].line == layout.line:
            return
        ours = {index: name for name, index in reversed(layout.columns.items())}
        left_out = {i: "ignored, by --column" for i, n in layout.named.items() if n == IGNORE}
        became = left_out | ours | answers | dict(meanings)
        columns = [(t, became.get(n, "not read")) for n, t in enumerate(titles) if t or n in became]
        account.headers.append(HeaderAccount(layout.line, layout.shape, columns))
        self.reading.renames_used |= {keyword(titles[index]) for index in layout.named}
        for index, name in ours.items():
            if index not in layout.named and not is_ours(titles[index]):
                self.guess(f"{quoted(titles[index])} is {name}", f"--column '{titles[index]}=...'")
        if unexpected := [t for t in self.ignored if not is_remark(t) and not is_row_total(t)]:
            self._warn_of_unread(unexpected)

    def _warn_of_unread(self, titles: list[str]) -> None:
        shown = listed_briefly([quoted(title) for title in titles], 8)
        cause = f"the columns {shown} were" if len(titles) > 1 else f"the column {shown} was"
        fix = f"to read one as player, date, result or the like, pass --column '{titles[0]}=NAME'"
        for title in titles[:20]:
            if meant := may_mean(title):
                fix = f"did you mean '{meant}'? Pass --column '{title}={meant}'"
                break
        self.warn(None, f"{cause} not read", fix, "ignored-columns")
