"""Telesina, as the rest of the program sees it."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np
import pyarrow as pa

from scorepad.cells.batch import Cells
from scorepad.games.protocol import Engine, ExportedRow, StoredRows, StoredTables
from scorepad.games.stored_cards import cards_from_text, cards_to_text
from scorepad.games.telesina import doubts, reading, scoring
from scorepad.games.telesina.codes import HAND_SIZE, MAX_PLAYERS, ROUNDS, STATUS_NAMES, VERB_NAMES
from scorepad.games.telesina.hands import lowest_ranks, not_in_deck
from scorepad.games.telesina.rules import TITLE
from scorepad.games.telesina.scoring import TelesinaOutcome, chip_rate, chips_to_cents
from scorepad.schemas import arrays, hashing
from scorepad.schemas.arrays import Array, Mask, Words, to_arrow
from scorepad.schemas.cards import NO_CARD, UNSEEN
from scorepad.schemas.deals import ACTIONS, Deals
from scorepad.schemas.frame import Frame
from scorepad.schemas.money import decimal_text
from scorepad.schemas.problems import Checker
from scorepad.schemas.results import AMOUNT, amounts_from_arrow, amounts_to_arrow
from scorepad.schemas.rules import POINT_VALUE_PLACES, Need
from scorepad.scoring.deck import check_deck
from scorepad.scoring.outcome import Outcome, ResultRows
from scorepad.scoring.refusals import check_players


class TelesinaEngine(Engine):
    """Five-card stud with a short deck and one shared card, the Vela."""

    def read(self, cells: Cells) -> Deals:
        return reading.read(cells)

    def check(self, checker: Checker) -> None:
        check_players(checker, MAX_PLAYERS, TITLE)
        _check_deck_size(checker)
        check_deck(checker, checker.batch.seats["cards"][:, :HAND_SIZE])
        if not all(rules.velas for rules in checker.batch.rules):
            _check_no_vela(checker)

    def score(self, checker: Checker) -> TelesinaOutcome:
        return scoring.score(checker)

    def question(self, checker: Checker, outcome: TelesinaOutcome) -> None:
        doubts.question(checker, outcome)

    def score_result(self, checker: Checker, result: Array) -> Outcome:
        return Outcome(checker.batch, None, result, chips_to_cents(checker, result))

    def needs(self, batch: Deals) -> Iterator[Need]:
        keys, has_rounds = ["limit", "opener", "bring_in", "min_bet"], len(batch.actions) > 0
        lack = "where no deal has its betting written down"
        yield Need(keys, has_rounds, lack, "write the rounds to have them checked")

    def card_hashes(self, batch: Deals) -> list[Array]:
        """The order of the cards does not count, but for which lay face up in round 1."""
        cards = batch.seats["cards"]
        nothing = np.zeros(len(cards), np.uint64)
        return [hashing.of_cards(cards[:, :HAND_SIZE]), nothing, nothing, cards[:, 1]]

    def stored_rows(self, outcome: TelesinaOutcome) -> StoredRows:
        batch, seats = outcome.batch, outcome.batch.seats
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

    def restore(self, batch: Deals, stored: StoredTables) -> Deals:
        seats = batch.seats.replace(
            cards=cards_from_text(stored.seats["cards"], batch.seats["cards"].shape[1]),
            status=arrays.codes_of(stored.seats["status"], STATUS_NAMES),
            last_bet=arrays.flags_of(stored.seats["last_bet"]),
            put_in=amounts_from_arrow(stored.seats["stake"]),
            stack=amounts_from_arrow(stored.seats["stack"]),
        )
        deals = batch.deals.replace(vela=cards_from_text(stored.deals["vela"], 1)[:, 0])
        moves = {n: arrays.numbers_of(stored.actions[n]) for n in ("deal", "round", "position")}
        moves["line"] = batch.deals["line"][moves["deal"]]
        moves["verb"] = arrays.codes_of(stored.actions["written"], VERB_NAMES)
        moves["amount"] = amounts_from_arrow(stored.actions["written_amount"])
        actions = Frame(ACTIONS, len(stored.actions), **moves)
        return replace(batch, deals=deals, seats=seats, actions=actions)

    def player_line(self, row: ExportedRow) -> list[str]:
        parts = [row["cards"]] if row.get("cards") else []
        statuses = row["status"].split(", ") if row.get("status") else []
        if row.get("put_in") is not None:
            word = statuses.pop(0) if "all-in" in statuses else "in"
            parts.append(f"{word} {decimal_text(row['put_in'])}")
        parts += statuses
        if row.get("stack") is not None:
            parts.append(f"stack {decimal_text(row['stack'])}")
        return parts


def _check_deck_size(checker: Checker) -> None:
    """No card is below the deck's lowest rank."""
    batch, lowest = checker.batch, lowest_ranks(checker.batch).astype(np.uint8)
    cards, vela = batch.seats["cards"][:, :HAND_SIZE], batch.deals["vela"]

    def outside(codes: Array, lowest: Array) -> Mask:
        return (codes < UNSEEN) & (codes & 15 < lowest)

    def wording(whose: str, code: int, deal: int) -> tuple[str, str]:
        fix = "check the card, or set lowest_rank; a stake is written as ', in 3'"
        return f"{whose} {not_in_deck(code, lowest[deal])}", fix

    def of_hand(seat: int) -> tuple[str, str]:
        stray = cards[seat][strays[:, seat]][0]
        return wording(f"{batch.player(seat)}'s", stray, batch.deal_of[seat])

    strays = outside(np.ascontiguousarray(cards.T), lowest.take(batch.deal_of))
    checker.in_seats(np.logical_or.reduce(strays), of_hand)
    checker.in_deals(outside(vela, lowest), lambda deal: wording("the Vela", vela[deal], deal))


def _check_no_vela(checker: Checker) -> None:
    batch, fix = checker.batch, "take it out, or set 'velas: 1'"
    has_none = batch.rule(lambda rules: not rules.velas)
    has_vela, has_round_5 = batch.deals["vela"] != NO_CARD, np.zeros(len(batch), bool)
    has_round_5[batch.actions["deal"][batch.actions["round"] == ROUNDS]] = True
    checker.refuse(has_none & has_vela, "it has a Vela, but velas is 0", fix)
    checker.refuse(has_none & has_round_5, "it has a round 5, but velas is 0", fix)


def _action_rows(outcome: TelesinaOutcome) -> ResultRows:
    actions, played = outcome.batch.actions, outcome.stakes.played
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
    return ResultRows(deal, {"player": outcome.batch.starts[deal] + actions["position"]}, columns)


def _pair_nets(outcome: TelesinaOutcome) -> ResultRows:
    """Each pair of each deal once, with what the first player gains from the second.

    Each pot's contributors pay its winners in proportion.

    A share of a split pot need not be whole cents. What rounding leaves over goes into each
    player's pair with the main pot's first winner, so that a player's pairs sum to their net
    before rake.
    """
    grid, batch = outcome.grid, outcome.batch
    gains = np.zeros((grid.width, grid.width, grid.count), np.int64)
    anchor = np.zeros(grid.count, int)
    for pots in reversed(outcome.pots):
        takes = pots.wins[:, None] * pots.paid[None]
        split = np.flatnonzero(pots.wins.sum(axis=0) > 1)
        won = pots.won[:, None, split].astype(object)
        takes[:, :, split] = won * pots.paid[None, :, split] // pots.amount[split]
        gains[:, :, pots.deals] += takes - takes.transpose(1, 0, 2)
        anchor[pots.deals] = pots.wins.argmax(axis=0)

    times, over = (part[batch.starts] for part in chip_rate(batch))
    if (times != over).any():
        sizes = np.abs(gains).astype(object) * times * 2 + over
        gains = np.sign(gains) * (sizes // (2 * over)).astype(np.int64)
    left = grid.spread(outcome.before_rake) - gains.sum(axis=1)
    deals = np.arange(grid.count)
    gains[:, anchor, deals] += left
    gains[anchor, :, deals] -= left.T

    first, second = np.triu_indices(grid.width, 1)
    deal, pair = np.nonzero(grid.present[second].T)
    first, second = first[pair], second[pair]
    seats = {"player": batch.starts[deal] + first, "opponent": batch.starts[deal] + second}
    return ResultRows(deal, seats, {"net": to_arrow(gains[first, second, deal], AMOUNT)})
