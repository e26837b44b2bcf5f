"""The rows of a table that stand under one header and one set of settings."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import islice

import numpy as np
import pyarrow as pa

from scorepad.parsers.account import Account, HeaderAccount, Role
from scorepad.parsers.deals.ledger import LEDGER_COLUMNS
from scorepad.parsers.deals.prices import price_in
from scorepad.parsers.deals.raw import Setting
from scorepad.parsers.deals.vocabulary import STAKES
from scorepad.parsers.formats.table import Chunk, Row, Table
from scorepad.parsers.options import Reading
from scorepad.parsers.tables import columns as names
from scorepad.parsers.tables.doubts.unread_text import SCALE, UnreadRow, UnreadSetting, UnreadText
from scorepad.parsers.tables.layout import Layout
from scorepad.parsers.tables.rows import Rows, first_bytes, trimmed, unguarded
from scorepad.parsers.tables.titles import game_in, readings_of
from scorepad.parsers.tables.totals import Tally
from scorepad.schemas import arrays
from scorepad.schemas.arrays import Array, Mask
from scorepad.schemas.errors import InvalidValue, UnreadableFile, listed_briefly, quoted
from scorepad.schemas.names import SPREADSHEET_ERROR, keyword, player_key

_ONE_VALUE = ("player", "player_id", "session", "table", "deal", "result", *LEDGER_COLUMNS)


@dataclass
class Section:
    """What a shape is given to read. Only the layout and the last two fields are its own."""

    reading: Reading
    file: int
    """Its table's place among the accounts."""
    table: Table
    layout: Layout
    unread_text: UnreadText
    tally: Tally = field(default_factory=Tally)
    counted_labels: Counter[tuple[str, ...]] = field(default_factory=Counter)
    """How many deals each session has had, where they are labelled by counting."""
    late_settings: list[Setting] = field(default_factory=list)
    """Those below the header that no deal has followed yet."""
    doubted_lines: set[int] = field(default_factory=set)
    """Those whose results are in doubt already."""
    chunks: Iterable[Chunk] = ()
    """Without empty rows, headers, settings or comments."""
    unread: Sequence[int] = ()
    """The columns that are not read, once they have been explained."""

    @property
    def account(self) -> Account:
        return self.reading.accounts[self.file]

    @property
    def ignored(self) -> tuple[str, ...]:
        """The headers of the columns that are not read."""
        return tuple(filter(None, map(self.layout.title, self.unread)))

    @property
    def keys_set(self) -> set[str]:
        """Those that a column, a setting or an option gives a value."""
        chosen = (key for rules in self.reading.options.overrides for key in rules.values)
        return {*self.layout.columns, *self.layout.settings, *chosen}

    @property
    def may_be_unbalanced(self) -> bool:
        """Whether a rule or a rake might let results count that do not sum to zero."""
        return any(key in ("unbalanced", "rules") or "rake" in key for key in self.keys_set)

    def vouches_for(self, name: str) -> bool:
        """The user has said that this is a player."""
        chosen = [self.layout.header[index] for index in self.layout.named]
        return player_key(name) in map(player_key, [*self.reading.listed_players, *chosen])

    def warn(self, line: int | None, cause: str, fix: str, code: str) -> None:
        self.reading.warn(self.file, line, cause, fix, code)

    def guess(self, what: str, override: str) -> None:
        self.account.guesses[what] = override

    def mark(self, lines: Array | Sequence[int], role: Role, why: str) -> None:
        self.reading.mark(self.file, lines, role, why)

    def allow(self, text: str, line: int) -> None:
        """Take the codes of the doubts that the table answers."""
        try:
            self.reading.allow(text)
        except InvalidValue as bad:
            self.reading.error(self.file, line, f"{names.ALLOW}: {bad.cause}", bad.fix)

    def whole(self, chunks: Sequence[Chunk] = ()) -> Chunk:
        """All the rows, or those of some `chunks`, at once and without blanks round the cells."""
        chunk = Chunk.concat(chunks or list(self.chunks))
        columns = [trimmed(chunk.column(index)) for index in range(len(self.layout.header))]
        return Chunk(columns, chunk.lines, chunk.errors)

    def amounts(self, column: pa.Array, blank: int = 0) -> Array:
        """The hundredths in each cell, for checking sums. Any other cell is `blank`."""
        return self.reading.amounts.rough(column, blank)

    def total_of(self, rows: Rows, *columns: str) -> Array:
        """Each row's amounts in those of these columns that it has, added up."""
        return sum(map(self.amounts, rows.columns(*columns)), np.zeros(len(rows), np.int64))

    def rows(self, chunk: Chunk, columns: Mapping[str, int]) -> Rows:
        """Some columns of a chunk under our names. An error cell among them spoils its row.

        A column is left untrimmed unless some cell begins with a blank. Whatever reads a cell
        passes over blanks at its end, so only a cell that is all blank must become empty.
        """
        cells = {}
        errors: dict[int, InvalidValue] = {}
        for name, index in columns.items():
            self._refuse_objects(name.partition(" ")[0], self.layout.header[index])
            column = chunk.column(index)
            first = first_bytes(column)
            if first.view(np.int8).min(initial=127) <= ord(" "):
                first = first_bytes(column := trimmed(column))
            errors = dict(self._error_cells(index, column, first)) | errors
            is_guarded = self.table.from_spreadsheet and (first == ord("'")).any()
            cells[name] = unguarded(column) if is_guarded else column
        # An error in a column that is not read can change no money, so it costs no deal.
        for index in sorted({*self.layout.others} - {*columns.values()}):
            column = chunk.column(index)
            for row, bad in islice(self._error_cells(index, column, first_bytes(column)), 1):
                self.warn(chunk.lines[row], bad.cause, "that column is not read", "error-cell")
        files = np.full(len(chunk), self.file, np.int32)
        return Rows(cells, chunk.lines, files, chunk.errors).with_errors(errors)

    def _refuse_objects(self, ours: str, title: str) -> None:
        """Cards may come as a list. A name or an amount may not."""
        if title in self.table.nested and ours in _ONE_VALUE:
            cause = f"{quoted(title)} holds an object or a list, which cannot be a {ours}"
            fix = "give one value" + (", or an object with a 'name'" if ours == "player" else "")
            fix += f", or pass --column {quoted(f'{title}={names.IGNORE}')}"
            raise UnreadableFile(self.table.file, cause, fix, self.table.nested[title] or None)

    def _error_cells(
        self, index: int, column: pa.Array, first: Array
    ) -> Iterator[tuple[int, InvalidValue]]:
        """Each row with a cell such as #REF!. `first` has the cells' first bytes."""
        if self.table.from_spreadsheet and (first == ord("#")).any():
            title = quoted(self.layout.header[index])
            for row in np.flatnonzero(arrays.matches(column, f"^{SPREADSHEET_ERROR}")).tolist():
                cause = f"the cell under {title} is {quoted(column[row].as_py())}"
                yield row, InvalidValue(cause, "mend it in the spreadsheet, and save that again")

    def explain_columns(self, meanings: Mapping[int, str]) -> None:
        """Say what each column became. One that is not ours, nor among `meanings`, is not read."""
        layout, account = self.layout, self.account
        titles = [layout.title(index) for index in range(len(layout.header))]
        ours = {index: name for name, index in reversed(layout.columns.items())}
        became = {i: "ignored, by --column" for i, n in layout.named.items() if n == names.IGNORE}
        became |= {i: name for i in layout.others if (name := names.of_whole_file(titles[i]))}
        became |= ours | dict(meanings)
        self.unread = [index for index in layout.others if index not in became]
        if account.headers and account.headers[-1].line == layout.line:
            return
        columns = [(t, became.get(n, "not read")) for n, t in enumerate(titles) if t or n in became]
        account.headers.append(HeaderAccount(layout.line, layout.shape, columns))
        self.reading.renames_used |= {keyword(titles[index]) for index in layout.named}
        for index, name in ours.items():
            if index not in layout.named and not names.is_ours(titles[index]):
                self.guess(f"{quoted(titles[index])} is {name}", f"--column '{titles[index]}=...'")
        if unexpected := [t for t in self.ignored if not names.is_aside(t)]:
            self._warn_of_unread(unexpected)

    def _warn_of_unread(self, titles: list[str]) -> None:
        shown = listed_briefly([quoted(title) for title in titles], 8)
        cause = f"the columns {shown} were" if len(titles) > 1 else f"the column {shown} was"
        fix = f"to read one as player, date, result or the like, pass --column '{titles[0]}=NAME'"
        for title in titles[:20]:
            if meant := names.may_mean(title):
                fix = f"did you mean '{meant}'? Pass --column '{title}={meant}'"
                break
        self.warn(None, f"{cause} not read", fix, "ignored-columns")

    def pass_over(self, chunk: Chunk, where: Mask, columns: Sequence[int], why: str) -> None:
        """These rows are notes. An amount is odd in `columns`."""
        for row in chunk.select(np.flatnonzero(where)).rows() if where.any() else ():
            values = [row.cells[index] for index in columns if index < len(row.cells)]
            self.take_note(row, values, why, "if it should count, fill that in")

    def take_note(self, row: Row, values: list[str], why: str, fix: str) -> None:
        """Leave a row uncounted. `values` are those of its cells in which an amount is odd."""
        self.mark([row.line], "note", why)
        if any(values) or any(cell and not cell.isdigit() for cell in row.cells):
            self.unread_text.notes.append(UnreadRow(self.file, row, values, why, fix))
            self.look_for_hints(" ".join(filter(None, row.cells)), row.line)

    def look_for_hints(self, text: str, line: int | None) -> None:
        """Free text may name the game or the stake."""
        if game := game_in(text):
            cause, fix = f"{quoted(text)} names a game", "write 'game: NAME' above the header"
            self.hint(line, [Setting("game", game)], cause, fix, "game-in-title")
        if price := price_in(text):
            stakes = readings_of(STAKES[0], price)
            fix = f"write '{STAKES[0]}: {price}' above the header"
            # No stake reaches a ledger, and none is finer than a cent.
            is_of_chips = "chip" in text.lower() and not self.layout.has_hands
            if is_of_chips or not (stakes or self.layout.in_money):
                stakes = [Setting(SCALE, price)]
                fix = f"pass --scale {price} if the amounts are chips, or else --scale 1"
            self.hint(line, stakes, f"{quoted(text)} names a stake", fix, "unused-stake")

    def try_setting(
        self, line: int, readings: list[Setting], cause: str, fix: str, code: str
    ) -> None:
        """A doubt, if one of the readings would change the money, and else a warning."""
        self.unread_text.settings.append(UnreadSetting(self.file, line, readings, cause, fix, code))

    def hint(
        self, line: int | None, readings: list[Setting], cause: str, fix: str, code: str
    ) -> None:
        """A doubt, if one of the readings would change the money where the table sets no other."""
        unread = UnreadSetting(self.file, line, readings, cause, fix, code, is_hint=True)
        self.unread_text.settings.append(unread)
