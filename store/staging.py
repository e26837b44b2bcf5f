"""Scored batches as the rows of the stored tables, before they have ids."""

import os
from collections.abc import Iterable
from dataclasses import dataclass, field

import numpy as np
import pyarrow as pa

from scorepad.cells.times import DAY
from scorepad.games import fingerprints, registry
from scorepad.games.protocol import StoredRows
from scorepad.parsers.formats.sources import Source
from scorepad.pipeline.batches import ScoredBatch
from scorepad.pipeline.intake import RunPlayers
from scorepad.schemas import arrays
from scorepad.schemas.arrays import Words, to_arrow
from scorepad.schemas.catalogue import DOUBTS
from scorepad.schemas.deals import NO_TIME, Deals, Payment, first_seats
from scorepad.schemas.money import distinct_currencies
from scorepad.schemas.names import session_key
from scorepad.schemas.notices import LEFT_OUT
from scorepad.schemas.problems import Problem
from scorepad.schemas.results import amounts_to_arrow
from scorepad.schemas.rules import POINT_VALUE_PLACES
from scorepad.scoring import tables
from scorepad.scoring.outcome import Columns, Outcome, ResultRows

_STAKE = pa.decimal128(18, POINT_VALUE_PLACES)
_NOTED = DOUBTS | {LEFT_OUT}


@dataclass
class StagedDeals:
    """A run's deals. `number` stands for a deal's id, and an index into `names` for a player's."""

    tables: dict[str, list[pa.Table]] = field(default_factory=dict)
    names: dict[str, int] = field(default_factory=dict)
    payments: list[tuple[str, Payment]] = field(default_factory=list)
    """Each with its file's name."""
    players: RunPlayers = field(default_factory=RunPlayers)
    files: dict[str, list[str]] = field(default_factory=dict)
    """Their names, in order. A dataset has the names of its parts."""
    with_errors: set[str] = field(default_factory=set)
    """The files in which something could not be read, and from which nothing is taken for gone."""
    currencies: dict[str, tuple[str, int]] = field(default_factory=dict)
    """Each that the files name, with a place where they do."""
    allowed: dict[str, frozenset[str]] = field(default_factory=dict)
    """By the path that a problem names, the doubts that the options or that file answer."""
    noted: list[Problem] = field(default_factory=list)
    """What was left out, now or before a backup was made, and the doubts that were allowed."""
    paths: dict[str, str] = field(default_factory=dict)
    """The file's name, by each path that a problem may name."""
    default_sessions: dict[str, str] = field(default_factory=dict)
    """By path, the session of a deal that has neither a session nor a date."""


def stage(batches: Iterable[ScoredBatch]) -> StagedDeals:
    """Gather a run's batches. No database is needed for that."""
    staged = StagedDeals()
    for batch in batches:
        if not staged.files:
            staged.players = batch.players
        _note_the_file(staged, batch)
        _add_rows(staged, batch)
    return staged


def _note_the_file(staged: StagedDeals, batch: ScoredBatch) -> None:
    file, problems = batch.source.base_name, batch.scored.problems
    if file not in staged.files:
        staged.files[file] = [part.base_name for part in batch.source.parts]
    paths = [each.file for each in batch.payments] + [path for path, _ in batch.currencies.values()]
    for outcome in batch.scored.outcomes:
        paths += outcome.batch.deals.words("file").words
    staged.paths |= dict.fromkeys([*paths, batch.file, batch.source.name], file)
    staged.allowed |= dict.fromkeys(paths, batch.allowed)
    staged.currencies |= batch.currencies
    staged.default_sessions |= {each.file: each.session for each in batch.accounts}
    staged.noted += problems.only(
        lambda level, code: level == "error" or (level == "warning" and code in _NOTED)
    )
    if len(problems.of_level("error")):
        staged.with_errors.add(file)


def _add_rows(staged: StagedDeals, batch: ScoredBatch) -> None:
    staged.payments += [(batch.source.base_name, payment) for payment in batch.payments]
    for first in first_seats([outcome.batch for outcome in batch.scored.outcomes]):
        staged.names.setdefault(first.player, len(staged.names))
    for outcome in batch.scored.outcomes:
        players = outcome.batch.seats.words("player")
        who = players.spread([staged.names.get(name, -1) for name in players.words], np.int32)
        for name, rows in _stored_tables(outcome, batch).items():
            ids = {f"{role}_id": who[seats] for role, seats in rows.seats.items()}
            ids["number"] = outcome.batch.deals["number"][rows.deal]
            columns = rows.columns | {key: to_arrow(each) for key, each in ids.items()}
            table = pa.Table.from_arrays(list(columns.values()), list(columns))
            staged.tables.setdefault(name, []).append(table)


def _stored_tables(outcome: Outcome, read: ScoredBatch) -> dict[str, ResultRows]:
    batch, own = outcome.batch, StoredRows({}, {}, {})
    if not outcome.result_only:
        own = registry.BY_NAME[batch.game].engine.stored_rows(outcome)
    deals = ResultRows(np.arange(len(batch)), {}, _deal_columns(batch, read.source) | own.deals)
    currency = min(distinct_currencies(read.currencies), default="")
    deals.columns["currency"] = Words.constant(currency, len(batch)).to_text()
    seats = tables.seat_rows(outcome)
    seats.columns.update(own.seats)
    seats.columns.setdefault("cards", pa.nulls(len(batch.seats), pa.string()))
    seats.columns["result"] = amounts_to_arrow(batch.seats["result"])
    if batch.seats.has("rake"):
        seats.columns["written_rake"] = amounts_to_arrow(batch.seats["rake"])
    if batch.deals.has("deal_rake"):
        deals.columns["deal_rake"] = amounts_to_arrow(batch.deals["deal_rake"])
    seats.columns["digest"] = to_arrow(fingerprints.seat_records(batch))
    return {"deals": deals, "seats": seats, **own.others}


def _deal_columns(batch: Deals, source: Source) -> Columns:
    """`part` is the file's name even in a dataset, and `written_date` that of a deal's time."""
    paths = batch.deals.words("file")
    files = Words.constant(source.base_name, len(batch))
    parts = paths.mapped(os.path.basename) if source.parts else files
    times = batch.deals["time"]
    stakes = batch.rule(lambda rules: rules.point_value, np.int64)
    deals, cards = batch.deals, fingerprints.holdings(batch, by_name=False)
    return tables.deal_columns(deals, np.arange(len(batch))) | {
        "session_key": deals.words("session").mapped(session_key).to_text(),
        "table_key": deals.words("table").mapped(session_key).to_text(),
        "rules": arrays.fill_nulls(fingerprints.rule_texts(batch).to_text()),
        "result_only": to_arrow(deals["result_only"], pa.bool_()),
        "cards_hash": to_arrow(cards, valid=cards != 0),
        "file": arrays.fill_nulls(files.to_text()),
        "path": paths.to_text(),
        "part": parts.to_text(),
        "written_date": to_arrow(times // DAY, pa.date32(), valid=times != NO_TIME),
        "time": to_arrow(times, pa.timestamp("s"), valid=times != NO_TIME),
        "stake": to_arrow(stakes, _STAKE, valid=np.full(len(batch), bool(batch.game))),
        "line": to_arrow(deals["line"]),
    }
