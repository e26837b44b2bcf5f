"""Scored batches as the rows of the stored tables, before they have ids."""

from collections.abc import Iterator
from dataclasses import dataclass, field

import numpy as np
import pyarrow as pa

from scorepad.games.chinese.scoring import ChineseOutcome
from scorepad.games.telesina import flows
from scorepad.games.telesina.betting_table import least_bring_in
from scorepad.games.telesina.scoring import TelesinaOutcome
from scorepad.pipeline import Batch
from scorepad.schemas import arrays, fingerprints
from scorepad.schemas.arrays import Array, Words, to_arrow
from scorepad.schemas.cards import NO_CARD, ROWS, TELESINA_HAND_SIZE, card_text
from scorepad.schemas.deals import DECLARED_NAMES, STATUS_NAMES, VERB_NAMES, Deals, Payment
from scorepad.schemas.money import NO_AMOUNT
from scorepad.schemas.names import session_key
from scorepad.schemas.results import AMOUNT
from scorepad.schemas.rules import CHIP_VALUE_PLACES
from scorepad.scoring import tables
from scorepad.scoring.outcome import Outcome
from scorepad.scoring.tables import Columns

NO_FILE = "<stdin>"
_CARD_NAMES = [card_text(code) for code in range(NO_CARD + 1)]
_CARD_BYTES = np.array([name.encode() for name in _CARD_NAMES], "S2").view("<u2")


@dataclass
class Staged:
    """A run's deals. `number` stands for a deal's id, and an index into `names` for a player's."""

    tables: dict[str, list[pa.Table]] = field(default_factory=dict)
    names: dict[str, int] = field(default_factory=dict)
    payments: list[tuple[str, Payment]] = field(default_factory=list)
    """Each with its file's name."""
    with_errors: set[str] = field(default_factory=set)
    """The files in which something could not be read, and from which nothing is taken for gone."""


def stage(batches: Iterator[Batch]) -> Staged:
    staged = Staged()
    for batch in batches:
        file = batch.source.base_name
        staged.payments += [(file, payment) for payment in batch.payments]
        if len(batch.scored.problems.of_level("error")):
            staged.with_errors.add(file)
        for part in batch.scored.parts:
            players = part.deals.seats.words("player")
            index = [staged.names.setdefault(name, len(staged.names)) for name in players.words]
            for name, deal, columns in _rows(part, players.spread(index, np.int32), file):
                columns["number"] = to_arrow(part.deals.deals["number"][deal])
                table = pa.Table.from_arrays(list(columns.values()), list(columns))
                staged.tables.setdefault(name, []).append(table)
    return staged


def _rows(part: Outcome, who: Array, file: str) -> Iterator[tuple[str, Array, Columns]]:
    batch = part.deals
    yield "deals", np.arange(len(batch)), _deals(batch, file)
    yield "seats", batch.deal_of, _seats(part) | {"who": to_arrow(who)}
    if isinstance(part, ChineseOutcome):
        deal, pair, first, second = tables.pair_seats(part)
        compared = part.pairs.compared[pair, deal]
        columns = tables.pair_amounts(part, deal, pair) | {
            f"{row}_sign": to_arrow(signs[pair, deal], valid=compared)
            for row, signs in zip(ROWS, part.pairs.signs, strict=True)
        }
        columns["both_foul"] = to_arrow(part.hands.foul[first] & part.hands.foul[second])
        yield "pairs", deal, columns | {"who": to_arrow(who[first]), "whom": to_arrow(who[second])}
    if isinstance(part, TelesinaOutcome):
        deal, first, second, net = flows.pair_nets(part)
        columns = {"who": to_arrow(who[first]), "whom": to_arrow(who[second])}
        yield "pairs", deal, columns | {"net": to_arrow(net, AMOUNT)}
        deal, pot, amount, seat, won = tables.pot_winners(part)
        columns = {"who": to_arrow(who[seat]), "pot": to_arrow(pot)}
        yield "pots", deal, columns | {"amount": _amounts(amount), "won": _amounts(won)}
        if len(batch.actions):
            yield "actions", batch.actions["deal"], _actions(part, who)


def _amounts(hundredths: Array) -> pa.Array:
    return to_arrow(hundredths, AMOUNT, hundredths != NO_AMOUNT)


def _deals(batch: Deals, file: str) -> Columns:
    deals = batch.deals
    keys = {f"{n}_key": deals.words(n).mapped(session_key).to_text() for n in ("session", "table")}
    rules = fingerprints.rule_texts(batch)
    cards = fingerprints.holdings(batch, by_name=False)
    chip_value = batch.rule(lambda rules: rules.chip_value)
    return (
        tables.deal_columns(deals, np.arange(len(batch)))
        | keys
        | {
            "rules": arrays.fill_nulls(rules.to_text()),
            "result_only": to_arrow(deals["result_only"], pa.bool_()),
            "vela": Words(deals["vela"], _CARD_NAMES).to_text(),
            "bring_in": to_arrow(batch.rule(least_bring_in), AMOUNT, batch.has_rounds),
            "chip_value": to_arrow(chip_value, pa.decimal128(18, CHIP_VALUE_PLACES)),
            "cards_hash": to_arrow(cards, valid=cards != 0),
            "file": arrays.repeated(file, len(batch)),
            "path": deals.words("file").to_text(),
            "line": to_arrow(deals["line"]),
        }
    )


def _seats(part: Outcome) -> Columns:
    seats = part.deals.seats
    columns = tables.seat_rows(part)[1]
    del columns["player"]
    columns |= {
        "result": _amounts(seats["result"]),
        "digest": to_arrow(fingerprints.seat_records(part.deals)),
    }
    if isinstance(part, ChineseOutcome):
        columns["cards"] = _cards_text(seats["cards"], (3, 8))
        columns["declared"] = Words(seats["declared"], DECLARED_NAMES).to_text()
    if isinstance(part, TelesinaOutcome):
        columns |= {
            "cards": _cards_text(seats["cards"][:, :TELESINA_HAND_SIZE]),
            "status": Words(seats["status"], STATUS_NAMES).to_text(),
            "last_bet": to_arrow(seats["last_bet"], pa.bool_()),
            "stake": _amounts(seats["put_in"]),
            "stack": _amounts(seats["stack"]),
            "folded": to_arrow(part.stakes.folded),
        }
    return columns


def _cards_text(cards: Array, row_starts: tuple[int, ...] = ()) -> pa.Array:
    """Each seat's cards as they are typed, or null. Zero bytes stand for nothing, and go."""
    gaps = [b"" if not at else b" / " if at in row_starts else b" " for at in range(cards.shape[1])]
    text = np.zeros((sum(len(gap) + 2 for gap in gaps), len(cards)), np.uint8)
    at = 0
    for gap, codes in zip(gaps, cards.T, strict=True):
        text[at : at + len(gap)] = np.frombuffer(gap, np.uint8)[:, None] * (codes != NO_CARD)
        at += len(gap) + 2
        text[at - 2 : at] = _CARD_BYTES.take(codes).view(np.uint8).reshape(-1, 2).T
    sizes, data = (text != 0).sum(axis=0, dtype=np.uint8), text.T.ravel()
    offsets = np.concatenate([[0], np.cumsum(sizes)]).astype(np.int32)
    valid = np.packbits(sizes > 0, bitorder="little")
    buffers = [valid, offsets, data if data.all() else data[data != 0]]
    return pa.Array.from_buffers(pa.string(), len(cards), list(map(pa.py_buffer, buffers)))


def _actions(part: TelesinaOutcome, who: Array) -> Columns:
    actions, played = part.deals.actions, part.stakes.played
    deal = actions["deal"]
    return {
        "who": to_arrow(who[part.deals.starts[deal] + actions["position"]]),
        "step": to_arrow(np.arange(len(deal)) - np.searchsorted(deal, deal) + 1),
        "round": to_arrow(actions["round"]),
        "written": Words(actions["verb"], VERB_NAMES).to_text(),
        "written_amount": _amounts(actions["amount"]),
        "action": Words(played.verb, [name.removesuffix(" to") for name in VERB_NAMES]).to_text(),
        "amount": _amounts(played.total),
        "added": _amounts(played.added),
        "all_in": to_arrow(played.all_in, pa.bool_()),
    }
