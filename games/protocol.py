"""What every game offers. Code outside this folder asks the game, and never which game it is."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from pkgutil import resolve_name
from typing import TYPE_CHECKING, Any, Literal, NamedTuple, Protocol

import pyarrow as pa

from scorepad.cells.batch import Cells
from scorepad.schemas.arrays import Array
from scorepad.schemas.deals import Deals
from scorepad.schemas.problems import Checker
from scorepad.schemas.rules import Key, Need, Rules, RuleSet
from scorepad.scoring.outcome import Columns, Outcome, ResultRows
from scorepad.scoring.trials import SlipFinder

if TYPE_CHECKING:
    from scorepad.games.advice import Adviser
    from scorepad.games.explanation import Explanation
    from scorepad.games.recorder import Recorder
    from scorepad.scoring.fairness import ShuffleEvidence
    from scorepad.scoring.luck import LuckJudge

ExportedRow = Mapping[str, Any]
"""One player's row of the table that `export` writes."""
Part = Literal[
    "engine", "explainer", "odds", "recorder", "slip_finder", "adviser", "luck_judge",
    "shuffle_evidence",
]  # fmt: skip


class Column(NamedTuple):
    """A column that a game reads from a table."""

    name: str
    synonyms: tuple[str, ...] = ()
    """Other headers that people give it, in lower case and without spaces."""
    shows_play: bool = True
    """A deal that fills it records more than a result."""
    of_deal: bool = False
    """It belongs to the whole deal. In a notebook it is a line such as `vela: 7h`."""
    names_a_player: bool = False
    """It marks one player. In a notebook it is a line such as `last bet: Ann`."""


class StoredRows(NamedTuple):
    """What a game keeps in the database, beside what is kept of every deal."""

    deals: Columns
    seats: Columns
    others: dict[str, ResultRows]
    """The rows of other stored tables, by the table's name."""


class StoredTables(NamedTuple):
    """Some stored deals of one game, in the columns of store/schema.sql."""

    deals: pa.Table
    seats: pa.Table
    actions: pa.Table
    """Also with `deal` and `position`, which count from 0 as in the deal tables."""


class Engine(Protocol):
    """Reads, checks, scores and stores the deals of one game."""

    def read(self, cells: Cells) -> Deals:
        """The checker's deals, with this game's cells read into them."""

    def check(self, checker: Checker) -> None:
        """Find the deals that cannot be scored."""

    def score(self, checker: Checker) -> Outcome:
        """Score deals that passed `check`, before rake. It may still find errors."""

    def question(self, checker: Checker, outcome: Any) -> None:
        """Raise the doubts about deals that were scored. `outcome` has the rake taken off."""

    def score_result(self, checker: Checker, result: Array) -> Outcome:
        """Score deals of which only the result was recorded, in hundredths of a point."""

    def needs(self, batch: Deals) -> Iterator[Need]:
        """Each key that depends on something else, and whether these played deals have that."""

    def card_hashes(self, batch: Deals) -> list[Array]:
        """Four hashes of each seat's cards, which differ if the record does. They are stored."""

    def stored_rows(self, outcome: Any) -> StoredRows:
        """What the database keeps of the play."""

    def restore(self, batch: Deals, stored: StoredTables) -> Deals:
        """The deals with the play filled in again from what `stored_rows` gave."""

    def player_line(self, row: ExportedRow) -> list[str]:
        """The parts of a player's line in an exported notebook."""


@dataclass(frozen=True, kw_only=True, eq=False)
class Game:
    """A game's names, rule keys and words, which every reader needs, and where its code is."""

    code: int
    """It goes into stored hashes, so it never changes."""
    name: str
    title: str
    spellings: tuple[str, ...] = ()
    """Its other names, in lower case and without spaces."""
    rules: type[Rules]
    rule_sets: tuple[RuleSet, ...]
    """The built-in ones, with only the values that are not defaults. The first is the default."""
    stake: str = "unit"
    """The key that gives the money for one point."""
    points: str = "units"
    """What its results count: units or chips."""
    has_pots: bool = False
    """Its points are chips, and rake is taken from what a player draws from the pots."""
    columns: tuple[Column, ...]
    recorded_with: str
    """What its deals are recorded with, in words for a message."""
    is_guessed: bool = True
    """A deal that names no game is taken for this one if it fills this game's columns."""
    hand_words: str = ""
    """A pattern for the words that may stand among a player's cards."""
    amount_words: str = ""
    """The same for those that an amount follows."""
    special_hands: tuple[str, ...] = ()
    """What the column `hands` may hold, beside the categories of poker."""
    split_line: Callable[[str], Mapping[str, str] | None] | None = None
    """Parts a player's line into cells, where the line has more than cards. It is asked before
    the deal's game is known."""
    breaches: tuple[str, ...] = ()
    """The codes of the warnings that an audit counts as findings."""
    mismatches: tuple[str, ...] = ()
    """The codes of the warnings that the cards contradict something else that was recorded."""
    parts: Mapping[Part, str]
    """Where in games/ each part is, as `module:name`. Only `engine` and `explainer` are needed.
    A part is imported when first asked for, so a night loads only the game that it plays."""

    @property
    def keys(self) -> Mapping[str, Key]:
        """Its rule keys, by name."""
        return self.rules.declared_keys()

    @cached_property
    def engine(self) -> Engine:
        return self._load("engine")()

    def explain(self, outcome: Outcome, with_odds: bool) -> "Explanation":
        """How the play of one deal came to its result, and the `odds` as it went, if it has any."""
        play = self._load("explainer")(outcome).explain()
        if with_odds and "odds" in self.parts and (odds := self._load("odds")(outcome)):
            return play._replace(passages=[*play.passages, odds])
        return play

    def recorder(self) -> "Recorder | None":
        """What `record` asks for to take down a deal, if it can."""
        return kind(self.engine) if (kind := self._load("recorder")) else None

    def slip_finder(self) -> SlipFinder:
        """What an audit tries on mismatched deals. The plain one knows no slips of the game."""
        return (self._load("slip_finder") or SlipFinder)(self.engine)

    def adviser(self) -> "Adviser | None":
        """What lists the best plays of a decision, if they can be found."""
        return self._load("adviser")

    def luck_judge(self) -> "LuckJudge | None":
        """What splits nets into play and luck, if that can be done."""
        return self._load("luck_judge")

    def shuffle_evidence(self) -> "ShuffleEvidence | None":
        """The cards that can test the shuffle, or None if the play decides which are seen."""
        return self._load("shuffle_evidence")

    def _load(self, part: Part) -> Any:
        return resolve_name(f"scorepad.games.{self.parts[part]}") if part in self.parts else None
