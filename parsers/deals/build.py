"""A raw of text cells to the deal tables, a column at a time."""

import re
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import numpy as np
import pyarrow.compute as pc

from scorepad.games.chinese.reading import HandReader
from scorepad.games.rule_sets import RuleSet
from scorepad.games.telesina.actions import read_rounds
from scorepad.parsers.cells.entries import ALL_IN
from scorepad.parsers.deals import settings
from scorepad.parsers.deals.raw import RawDeals
from scorepad.schemas import arrays, limits
from scorepad.schemas.arrays import Array, Mask, Words
from scorepad.schemas.cards import NO_CARD, ROWS
from scorepad.schemas.deals import Deals, Status
from scorepad.schemas.errors import InvalidValue, quoted, suggest
from scorepad.schemas.money import NO_AMOUNT
from scorepad.schemas.names import keyword
from scorepad.schemas.problems import Checker, Problem, Problems
from scorepad.schemas.rules import GAME_TITLES, Game, Rules

CHINESE_COLUMNS = (*ROWS, "declared")
TELESINA_COLUMNS = ("put_in", "status", "stack")

_STATUSES = {
    **dict.fromkeys(("", "live", "in", "active", "shown", "showed", "called"), Status.LIVE),
    **dict.fromkeys(("folded", "fold", "folds"), Status.FOLDED),
    **dict.fromkeys(("mucked", "muck", "mucks"), Status.MUCKED),
    **dict.fromkeys(("allin,mucked", "mucked,allin"), Status.ALL_IN_MUCKED),
    "allin": Status.ALL_IN,
}
_MARKS = {
    **dict.fromkeys(("", "false", "no", "n", "0", "00"), False),
    **dict.fromkeys(("true", "yes", "y", "x", "1", "10", "✓"), True),
}


class Built(NamedTuple):
    deals: Deals
    """Those that could be read."""
    deal_problems: Problems
    problems: list[Problem]


def build(raw: RawDeals, overrides: Sequence[RuleSet]) -> Built:
    if not len(raw.deals):
        return Built(raw.deals, Problems(), raw.problems)
    return _Builder(raw).build(overrides)


class _Builder:
    def __init__(self, raw: RawDeals) -> None:
        assert raw.amounts
        self.raw, self.batch, self.amounts = raw, raw.deals, raw.amounts
        self.cells = dict(raw.cells)
        self.checker, self.problems = Checker(raw.deals), list(raw.problems)

    def build(self, overrides: Sequence[RuleSet]) -> Built:
        raw, batch, checker = self.raw, self.batch, self.checker
        checker.listed(raw.deal_problems)
        self._check_names()
        index, rules = settings.resolve(
            checker, raw.settings, overrides, self.amounts, self.problems
        )
        seats = self._stakes()
        games, played = batch.deals["game"], self._played()
        deals: dict[str, Any] = {"rules": index, "result_only": ~played}

        notations = Words(index, [each.notation for each in rules]).mapped(str)
        hands = HandReader(checker, self.cells, notations)
        game_of_seat = games.repeat(batch.deals["size"])
        if (games == Game.CHINESE).any():
            hands.read_chinese(game_of_seat == Game.CHINESE)
        if "cards" in self.cells:
            hands.read_telesina(game_of_seat == Game.TELESINA)
        if "vela" in raw.deal_cells:
            deals["vela"] = hands.read_vela(*raw.deal_cells["vela"], games == Game.TELESINA)
        seats |= {"cards": hands.cards, "declared": hands.declared, "unsplit": hands.unsplit}
        actions = read_rounds(checker, raw.deal_cells, self.amounts, self.problems)

        built = Deals(batch.deals.replace(**deals), batch.seats.replace(**seats), actions, rules)
        self._note_guesses(built)
        built = built.only(~checker.bad)
        return Built(
            _add_rebuys(built) if "buy_in" in self.cells else built, checker.problems, self.problems
        )

    def _check_names(self) -> None:
        players = self.batch.seats.words("player")
        if all(0 < len(name) <= limits.NAME_LENGTH for name in players.words):
            return
        sizes = players.spread([len(name) for name in players.words], int)
        self.checker.in_seats(sizes == 0, lambda _: ("a player has no name", "fill it in"))
        cause = f"a name is over the limit of {limits.NAME_LENGTH} characters"
        self.checker.in_seats(sizes > limits.NAME_LENGTH, lambda _: (cause, "shorten it"))

    def _stakes(self) -> dict[str, Any]:
        """The columns of SEATS that hold amounts and marks."""
        seats: dict[str, Any] = {}
        if "status" in self.cells:
            seats["status"] = self._words("status", _STATUSES, ("folded", "mucked", "all-in"))
        if "last_bet" in self.cells:
            seats["last_bet"] = self._words("last_bet", _MARKS, ("true", "false"))
        if "put_in" in self.cells:
            self._take_all_in_from_stake(seats)
        for name in ("put_in", "stack", "result"):
            if name in self.cells:
                seats[name] = self._amounts(name)
        if "buy_in" in self.cells:
            seats["result"] = self._ledger()
        return seats

    def _take_all_in_from_stake(self, seats: dict[str, Any]) -> None:
        """A `put_in` cell may be spelled as in the notebook: `all-in 10`."""
        cells = self.cells["put_in"]
        if arrays.string_buffers(cells)[1].max(initial=0) >= ord("A"):
            status = seats.get("status", np.zeros(len(cells), np.uint8))
            all_in = arrays.matches(cells, f"^{ALL_IN}")
            status = np.where(all_in & (status == Status.MUCKED), Status.ALL_IN_MUCKED, status)
            seats["status"] = np.where(all_in & (status == Status.LIVE), Status.ALL_IN, status)
            self.cells["put_in"] = pc.replace_substring_regex(cells, f"(?i)^(?:{ALL_IN}|in\\b)", "")

    def _ledger(self) -> Array:
        *paid, taken = (
            self._amounts(n) for n in ("buy_in", "rebuy", "cash_out") if n in self.cells
        )
        amounts = np.stack([*paid, taken])
        amounts[amounts == NO_AMOUNT] = 0
        cause, fix = "a buy-in or cash-out is negative", "write both without a sign"
        self.checker.in_seats(amounts.min(axis=0) < 0, lambda _: (cause, fix))
        return amounts[-1] - amounts[:-1].sum(axis=0)

    def _amounts(self, name: str) -> Array:
        batch = self.batch
        lines = batch.seats["line"]
        if name == "result" and batch.deals["result_line"].any():
            lines = batch.deals["result_line"][batch.deal_of]
        values, wrong, why = self.amounts.column(self.cells[name], lines, self.problems)
        self._refuse(wrong, lines, name, why)
        return values

    def _words(self, name: str, meanings: dict[str, Any], offered: Sequence[str]) -> Array:
        cells = Words.of(self.cells[name])
        found = [meanings.get(re.sub("[–—]", "", keyword(word)), -1) for word in cells.words]
        values = cells.spread(found, np.int8)

        def why(seat: int) -> InvalidValue:
            return InvalidValue(
                f"{quoted(cells.at(seat))} is unknown", suggest(cells.at(seat), offered)
            )

        self._refuse(values < 0, self.batch.seats["line"], name, why)
        return np.maximum(values, 0)

    def _refuse(
        self, wrong: Mask, lines: Array, name: str, why: Callable[[int], InvalidValue]
    ) -> None:
        if not wrong.any():
            return
        seats, batch = np.flatnonzero(wrong), self.batch

        def wording(k: int) -> tuple[str, str]:
            bad = why(seats[k])
            return f"{batch.player(seats[k])}'s {name} {bad.cause}", bad.fix

        self.checker.at(batch.deal_of[seats], lines[seats], wording, seats=seats)

    def _played(self) -> Mask:
        """The deals that record more than a result. What they record must be of their game."""
        batch = self.batch

        def filled(names: Sequence[str]) -> Mask:
            found = np.zeros(len(batch), bool)
            for name in names:
                if name in self.cells:
                    edges = arrays.string_buffers(self.cells[name])[0]
                    found |= edges[batch.starts + batch.deals["size"]] > edges[batch.starts]
            return found

        chinese, telesina = filled(CHINESE_COLUMNS), filled(TELESINA_COLUMNS)
        for cell in self.raw.deal_cells.values():
            telesina |= arrays.lengths(cell.texts) > 0
        games = batch.deals["game"]
        self.checker.in_deals(
            np.where(games == Game.CHINESE, telesina, chinese),
            lambda deal: (
                f"it is a deal of {GAME_TITLES[games[deal]]}, but has "
                + ("stakes, a Vela or rounds" if games[deal] == Game.CHINESE else "rows of cards"),
                "check the game, or what belongs to this deal",
            ),
        )
        return chinese | telesina | filled(["cards"])

    def _note_guesses(self, built: Deals) -> None:
        """Say, once for the file, where the reading rests on a convention."""
        file, good = self.raw.origin.file, ~self.checker.bad
        unsplit = np.flatnonzero(built.seats["unsplit"] & (built.seats["cards"][:, 0] != NO_CARD))
        if len(unsplit):
            cause = "13 cards with no mark between the rows are read front first"
            line, fix = int(built.seats["line"][unsplit[0]]), "put / between the rows"
            self.problems.append(Problem("warning", file, line, cause, fix, "unsplit"))
        gameless = (built.deals["game"] == Game.NONE) & good
        if gameless.any():
            plain = Rules()
            staked = built.rule(
                lambda rules: (
                    rules.result_in != "money"
                    and (rules.unit, rules.chip_value) != (plain.unit, plain.chip_value)
                )
            )
            for line in built.deals["line"][gameless & staked][:1].tolist():
                cause = "a result with no game is money, so unit and chip_value do not apply"
                fix = "name the game if it counts units or chips"
                self.problems.append(Problem("warning", file, line, cause, fix, "no-game"))


def _add_rebuys(batch: Deals) -> Deals:
    """A ledger may give a player several rows. They add up to one result."""
    keys = batch.deal_of << 32 | batch.seats["player"]
    _, first, same = np.unique(keys, return_index=True, return_inverse=True)
    order = np.argsort(first)
    totals = arrays.sum_by(same, batch.seats["result"], len(first))[order]
    sizes = np.bincount(batch.deal_of[first], minlength=len(batch))
    seat = arrays.ranges(np.ones(len(batch), int), sizes)
    seats = batch.seats.take(first[order]).replace(result=totals, seat=seat)
    return Deals(batch.deals.replace(size=sizes), seats, batch.actions, batch.rules)
