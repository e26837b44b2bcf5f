"""A row that may be a table's header, and what its columns are once a shape has taken it."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from scorepad.games import registry
from scorepad.parsers.deals.vocabulary import is_setting_value
from scorepad.parsers.tables.columns import IGNORE, PLAY_COLUMNS
from scorepad.schemas.errors import UnreadableFile, listed, listed_briefly, quoted
from scorepad.schemas.names import clean
from scorepad.schemas.rules import WHOLE_POINT

NAMED, OURS, USUAL, VAGUE = range(4)
"""How sure a claim is, surest first: by `--column`, by our own name, or by a synonym."""


class ColumnClaim(NamedTuple):
    """A header's claim to be one of our columns."""

    rank: int
    column: int


@dataclass(eq=False)
class Layout:
    """Where each of our columns stands."""

    header: list[str]
    row_per_player: bool
    """Each row is one player's. Otherwise it is a whole deal's, with the players in `others`:
    a row with values in two of those is data, and any other is looked at by itself."""
    columns: dict[str, int] = field(default_factory=dict)
    others: list[int] = field(default_factory=list)
    """The columns that are not ours. In some shapes they are the players', or the nights'."""
    named: dict[int, str] = field(default_factory=dict)
    """What `--column` made of some columns."""
    settings: dict[str, str] = field(default_factory=dict)
    """From above the header, or from a row of their own."""
    in_money: bool = False
    """The shape says that results are money, unless a setting says otherwise."""
    shape: str = ""
    line: int = 0
    other_shapes: list[str] = field(default_factory=list)
    """Those that fit its header too."""
    summary: Sequence[str] = ()
    """Where the rows only sum up the players of the table above, their own header."""

    def title(self, index: int) -> str:
        return clean(self.header[index])

    @property
    def fullness(self) -> tuple[bool, int]:
        """Of two readings of one text, the fuller is the likelier."""
        return self.row_per_player, sum(map(bool, self.header))

    @property
    def has_hands(self) -> bool:
        """Its deals are scored from their play, whatever results stand beside that."""
        return self.shape == "deals" or bool(self.columns.keys() & PLAY_COLUMNS)

    @property
    def stake(self) -> int:
        """The stake that its settings give, in millionths."""
        for game in registry.GAMES:
            if is_setting_value(game.stake, text := self.settings.get(game.stake, "")):
                value = registry.KEYS[game.stake].parse(game.stake, text)
                return game.rules().changed({game.stake: value}).point_value
        return WHOLE_POINT


@dataclass
class Header:
    """What a shape is shown, to say whether it fits."""

    file: str
    cells: Sequence[str]
    body: Sequence[Sequence[str]]
    """The first few rows below it that are not empty."""
    shape_chosen: bool = False
    """The user named the shape, so it should take what it can."""
    row_chosen: bool = False
    """The user said that this row is the header."""
    claims: dict[str, list[ColumnClaim]] = field(default_factory=dict)

    def __str__(self) -> str:
        return listed_briefly([quoted(title) for title in self.cells if title.strip()], 8)

    def below(self, index: int) -> list[str]:
        """The filled cells at the top of a column."""
        return [cell for row in self.body if index < len(row) and (cell := row[index].strip())]

    @property
    def has_play(self) -> bool:
        """A ledger may have a column of stacks or statuses, and none of cards or stakes."""
        return bool(self.claims.keys() & PLAY_COLUMNS)

    @property
    def has_only_players(self) -> bool:
        """The only one of our columns that it has is that of the players."""
        return self.claims.keys() - {IGNORE} == {"player"}

    def laid_out(self, row_per_player: bool, without: Sequence[str] = ()) -> Layout:
        """Give each of our columns to its surest claim, but for the columns `without`."""
        layout, taken = Layout(list(self.cells), row_per_player), set()
        for name, claims in self.claims.items():
            layout.named |= {claim.column: name for claim in claims if claim.rank == NAMED}
            first, *rest = sorted(claims)
            if name == IGNORE:
                taken |= {claim.column for claim in claims}
            elif name not in without:
                if rest and rest[0].rank == first.rank:
                    both = listed(quoted(self.cells[claim.column]) for claim in (first, rest[0]))
                    fix = f"rename one, or pass --column THEIRS={IGNORE}"
                    raise UnreadableFile(self.file, f"the columns {both} would both be {name}", fix)
                layout.columns[name] = first.column
                taken.add(first.column)
        layout.others = [index for index in range(len(self.cells)) if index not in taken]
        return layout

    def require(self, layout: Layout, *names: str) -> None:
        """Refuse the table unless it has these columns."""
        for name in names:
            if name not in layout.columns:
                spares = [quoted(self.cells[i]) for i in layout.others if self.cells[i].strip()]
                fix = f"if it is {listed(spares[:8], 'or')}, pass --column THEIRS={name}"
                if "player" in layout.named.values():
                    fix += ", or --shape scores if each column is a player's"
                what = "cards or result" if name == "result" else name
                cause = f"the table has no {what} column, only {self}"
                raise UnreadableFile(self.file, cause, fix if spares else "add one")
