"""Reads the cells of raw deals into deal tables, a column at a time and a game at a time."""

from collections.abc import Iterator, Mapping, Sequence, Set
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from scorepad.cells.batch import Cells
from scorepad.cells.times import deal_times
from scorepad.games import registry
from scorepad.games.protocol import Game
from scorepad.parsers.account import Account
from scorepad.parsers.deals import ledger
from scorepad.parsers.deals.raw import RawDeals
from scorepad.parsers.deals.row_order import question_row_order
from scorepad.parsers.deals.settings import settings_named, under_their_rules
from scorepad.parsers.deals.stakes import question_results, question_stakes
from scorepad.parsers.deals.vocabulary import EXTRA_COLUMNS
from scorepad.parsers.options import Reading
from scorepad.schemas import arrays, limits
from scorepad.schemas.cards import ROWS
from scorepad.schemas.deals import Deals, Payment
from scorepad.schemas.problems import Checker, Problem, Problems
from scorepad.schemas.rules import Rules
from scorepad.scoring import rake


class ParsedBatch(NamedTuple):
    """One batch of one file, read and not yet scored."""

    file: str
    batches: Sequence[Deals] = ()
    """The deals that could be read, in one batch for each game."""
    left_out: Sequence[Deals] = ()
    """The others, as far as they could be read."""
    deal_problems: Problems = Problems()
    payments: Sequence[Payment] = ()
    games: Set[str] = frozenset()
    """Of all its deals, the bad ones too."""
    settings: Mapping[str, int] = {}
    """The rule keys and rule sets that it names, each with a line on which it does."""
    ignored: tuple[str, ...] = ()
    has_results: bool = False
    source: int = 0
    """The file's place among those of the run. The pipeline fills in this and all below."""
    problems: Sequence[Problem] = ()
    """Those that belong to no deal. These and the accounts come with a file's last batch."""
    accounts: Sequence[Account] = ()


def build(reading: Reading, raw: RawDeals) -> ParsedBatch:
    """Have each game read its deals' cells. A deal with an error is left out."""
    file = reading.amounts.file = reading.accounts[raw.file].file
    checker = Checker(raw.batch)
    checker.listed(raw.deal_problems)
    _check_names(checker)
    batches, problems, games = [], checker.problems, raw.batch.deals["game"]
    for code in arrays.distinct(games[~checker.bad]):
        own = raw.only((games == code) & ~checker.bad)
        own_checker = under_their_rules(reading, own)
        if len(batch := _read(reading, own, own_checker)):
            batches.append(batch)
        problems += own_checker.problems
    question_stakes(reading, raw)
    is_whole = sum(map(len, batches)) == len(raw.batch)
    return ParsedBatch(
        file,
        batches,
        [] if is_whole else list(_roughly_read(reading, raw.only(raw.batch.not_in(batches)))),
        problems,
        raw.payments,
        set(raw.batch.deals.words("game").in_use()),
        settings_named(raw),
        raw.ignored,
        has_results=bool(raw.fills("result", "buy_in").any()),
    )


def _check_names(checker: Checker) -> None:
    players = checker.batch.seats.words("player")
    if all(0 < len(name) <= limits.NAME_LENGTH for name in players.words):
        return
    sizes = players.spread([len(name) for name in players.words], int)
    checker.in_seats(sizes == 0, lambda _: ("a player has no name", "fill it in"))
    cause = f"a name is over the limit of {limits.NAME_LENGTH} characters"
    checker.in_seats(sizes > limits.NAME_LENGTH, lambda _: (cause, "shorten it"))


def _read(reading: Reading, raw: RawDeals, checker: Checker) -> Deals:
    """The good ones among some deals of one game."""
    batch, game = checker.batch, registry.BY_NAME.get(checker.batch.game)
    cells = Cells(checker, dict(raw.cells), raw.deal_cells, reading.amounts)
    _check_other_games(reading, raw, checker, game)
    played = np.zeros(len(batch), bool)
    if game:
        if game.is_guessed:
            cells.other_game_hint = registry.unnamed_game_hint
        played = raw.fills(*(column.name for column in game.columns if column.shows_play))
        batch = game.engine.read(cells)

    seats = batch.seats
    if (result := ledger.results(cells)) is not None:
        seats = seats.replace(result=result)
    if raw.fills("rake").any():
        seats = seats.replace(rake=cells.amounts("rake"))
    if raw.fills("deal_rake").any():
        batch = replace(batch, deals=batch.deals.replace(deal_rake=cells.deal_amounts("deal_rake")))
    if raw.fills("deal_time").any():
        batch = replace(batch, deals=batch.deals.replace(time=deal_times(cells)))

    batch = replace(batch, deals=batch.deals.replace(result_only=~played), seats=seats)
    question_results(reading, raw, batch, ~played & ~checker.bad)
    batch = batch.only(~checker.bad)
    if batch.seats.has("unsplit") and batch.seats["unsplit"].any():
        question_row_order(reading, raw.file, batch)
    if ledger.IN_LEDGER in raw.cells:
        batch = ledger.one_seat_each(batch)
    return _unbalanced_where_it_counts(batch)


def _unbalanced_where_it_counts(batch: Deals) -> Deals:
    """Keep `unbalanced` only for a result that is off, or that rake may put off.

    The rules are stored with each deal, and the option must not make the others differ.
    """
    default = Rules().unbalanced
    if all(rules.unbalanced == default for rules in batch.rules):
        return batch
    is_off = (batch.deals["result_only"] != 0) & (
        (batch.total(batch.seats["result"]) != 0) | rake.applies(batch)
    )
    codes = batch.deals["rules"] + np.where(is_off, 0, len(batch.rules))
    plain = tuple(rules.changed({"unbalanced": default}) for rules in batch.rules)
    return replace(batch, deals=batch.deals.replace(rules=codes), rules=batch.rules + plain)


def _check_other_games(
    reading: Reading, raw: RawDeals, checker: Checker, game: Game | None
) -> None:
    """What a deal records must be of its own game."""
    seen = {column.name for column in game.columns} if game else set()
    title = registry.title(checker.batch.game)
    for other in registry.GAMES:
        foreign = [column for column in other.columns if column.name not in seen]
        seen |= {column.name for column in foreign}
        cause = f"it is a deal of {title}, but has {other.recorded_with}"
        has_play = raw.fills(*(column.name for column in foreign if column.shows_play))
        checker.refuse(has_play, cause, "check the game, or what belongs to this deal")
        for name in (column.name for column in foreign if column.name in EXTRA_COLUMNS):
            if raw.fills(name).any():
                cause = f"the column '{name}' belongs to {other.title}, and was not read in {title}"
                fix = f"if these deals are of that game, set game to {other.name}"
                # A bet would multiply units. It cannot change a pot, or a result that is written.
                is_bet = name == "bet" and (raw.fills(name) & raw.fills(*ROWS, "cards")).any()
                code = "unused-bet" if is_bet and game and not game.has_pots else "ignored-columns"
                reading.warn(raw.file, None, cause, fix, code)


def _roughly_read(reading: Reading, raw: RawDeals) -> Iterator[Deals]:
    """Who played in the deals that are left out, and for how much, in a batch for each game."""
    aside = reading.aside()
    games = raw.batch.deals["game"]
    for code in arrays.distinct(games):
        own = raw.only(games == code)
        batch = under_their_rules(aside, own).batch
        cells = Cells(Checker(batch), dict(own.cells), own.deal_cells, aside.amounts)
        columns = {"put_in": cells.amounts("put_in")} if "put_in" in own.cells else {}
        if (result := ledger.results(cells)) is not None:
            columns["result"] = result
        yield replace(batch, seats=batch.seats.replace(**columns))
