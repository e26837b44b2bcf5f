"""What the database keeps of a Telesina deal, and the way back from it."""

from dataclasses import replace
from itertools import combinations

import numpy as np
import pyarrow as pa

from scorepad.games.protocol import ExportedRow, StoredRows, StoredTables
from scorepad.games.stored_cards import cards_from_text, cards_to_text
from scorepad.games.telesina.codes import HAND_SIZE, STATUS_NAMES, VERB_NAMES
from scorepad.games.telesina.scoring import TelesinaOutcome, chip_rate
from scorepad.schemas import arrays, cards
from scorepad.schemas.arrays import Words, to_arrow
from scorepad.schemas.deals import ACTIONS, Deals
from scorepad.schemas.frame import Frame
from scorepad.schemas.money import decimal_text
from scorepad.schemas.results import AMOUNT, amounts_from_arrow, amounts_to_arrow
from scorepad.schemas.rules import POINT_VALUE_PLACES
from scorepad.scoring.outcome import ResultRows


def stored_rows(outcome: TelesinaOutcome) -> StoredRows:
    """What the database keeps of the play."""
    batch, seats = outcome.deals, outcome.deals.seats
    bring_in = batch.rule(lambda rules: rules.least_bring_in)
    chip_value = batch.rule(lambda rules: rules.chip_value)
    of_deals = {
        "vela": cards_to_text(batch.deals["vela"][:, None]),
        "bring_in": to_arrow(bring_in, AMOUNT, batch.has_rounds),
        "chip_value": to_arrow(chip_value, pa.decimal128(18, POINT_VALUE_PLACES)),
    }
    of_seats = {
        "cards": cards_to_text(seats["cards"][:, :HAND_SIZE]),
        "status": Words(seats["status"], STATUS_NAMES).to_text(),
        "last_bet": to_arrow(seats["last_bet"], pa.bool_()),
        "stake": amounts_to_arrow(seats["put_in"]),
        "stack": amounts_to_arrow(seats["stack"]),
        "folded": to_arrow(outcome.stakes.folded),
    }
    others = {"pairs": _pair_nets(outcome), "pots": outcome.pot_rows()}
    if len(batch.actions):
        others["actions"] = _action_rows(outcome)
    return StoredRows(of_deals, of_seats, others)


def _action_rows(outcome: TelesinaOutcome) -> ResultRows:
    actions, played = outcome.deals.actions, outcome.stakes.played
    deal = actions["deal"]
    columns = {
        "step": to_arrow(np.arange(len(deal)) - np.searchsorted(deal, deal) + 1),
        "round": to_arrow(actions["round"]),
        "written": Words(actions["verb"], VERB_NAMES).to_text(),
        "written_amount": amounts_to_arrow(actions["amount"]),
        "action": Words(played.verb, [name.removesuffix(" to") for name in VERB_NAMES]).to_text(),
        "amount": amounts_to_arrow(played.total),
        "added": amounts_to_arrow(played.added),
        "all_in": to_arrow(played.all_in, pa.bool_()),
    }
    return ResultRows(deal, {"player": outcome.deals.starts[deal] + actions["position"]}, columns)


def restore(batch: Deals, stored: StoredTables) -> Deals:
    """The deals with the play filled in again from what `stored_rows` gave."""
    seats = batch.seats.replace(
        cards=cards_from_text(stored.seats["cards"], cards.HAND_SIZE),
        status=arrays.codes_of(stored.seats["status"], STATUS_NAMES),
        last_bet=arrays.flags_of(stored.seats["last_bet"]),
        put_in=amounts_from_arrow(stored.seats["stake"]),
        stack=amounts_from_arrow(stored.seats["stack"]),
    )
    deals = batch.deals.replace(vela=cards_from_text(stored.deals["vela"], 1)[:, 0])
    deal, position, number = (
        arrays.numbers_of(stored.actions[name]) for name in ("deal", "position", "round")
    )
    actions = Frame(
        ACTIONS,
        len(deal),
        deal=deal,
        line=batch.deals["line"][deal],
        round=number,
        position=position,
        verb=arrays.codes_of(stored.actions["written"], VERB_NAMES),
        amount=amounts_from_arrow(stored.actions["written_amount"]),
    )
    return replace(batch, deals=deals, seats=seats, actions=actions)


def player_line(row: ExportedRow) -> list[str]:
    """The parts of a player's line in an exported notebook."""
    parts = [row["cards"]] if row.get("cards") else []
    statuses = row["status"].split(", ") if row.get("status") else []
    if row.get("put_in") is not None:
        word = statuses.pop(0) if "all-in" in statuses else "in"
        parts.append(f"{word} {decimal_text(row['put_in'])}")
    parts += statuses
    if row.get("stack") is not None:
        parts.append(f"stack {decimal_text(row['stack'])}")
    return parts


def _pair_nets(outcome: TelesinaOutcome) -> ResultRows:
    """Each pair of each deal once, with what the first player gains from the second.

    Each pot's contributors pay its winners in proportion.

    A share of a split pot need not be whole cents. What rounding leaves over goes into each
    player's pair with the main pot's first winner, so that a player's pairs sum to their net
    before rake.
    """
    grid, batch = outcome.grid, outcome.deals
    gains = np.zeros((grid.width, grid.width, grid.count), np.int64)
    anchor = np.zeros(grid.count, int)
    for pots in reversed(outcome.pots):
        takes = pots.wins[:, None] * pots.paid[None]
        split = np.flatnonzero(pots.wins.sum(axis=0) > 1)
        won = pots.won[:, None, split].astype(object)
        takes[:, :, split] = won * pots.paid[None, :, split] // pots.amount[split]
        gains[:, :, pots.deals] += takes - takes.transpose(1, 0, 2)
        anchor[pots.deals] = pots.wins.argmax(axis=0)

    times, over = chip_rate(batch)
    if (times != over).any():
        sizes = np.abs(gains).astype(object) * times * 2 + over
        gains = np.sign(gains) * (sizes // (2 * over)).astype(np.int64)
    left = grid.spread(outcome.before_rake) - gains.sum(axis=1)
    deals = np.arange(grid.count)
    gains[:, anchor, deals] += left
    gains[anchor, :, deals] -= left.T

    first, second = np.array(list(combinations(range(grid.width), 2))).T
    deal, pair = np.nonzero(grid.present[second].T)
    first, second = first[pair], second[pair]
    seats = {"player": batch.starts[deal] + first, "opponent": batch.starts[deal] + second}
    return ResultRows(deal, seats, {"net": to_arrow(gains[first, second, deal], AMOUNT)})
