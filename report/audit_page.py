"""An audit as a page for a manager: what to pay, what was not checked, and each finding's cards."""

from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

import numpy as np

from scorepad.analysis.audit import Audit
from scorepad.analysis.audit import summary as audit_summary
from scorepad.games import registry
from scorepad.pipeline.batches import Batch
from scorepad.report.cards import Card, cards_of, rows_of
from scorepad.report.templates import template
from scorepad.schemas.arrays import Array
from scorepad.schemas.deals import Deals
from scorepad.schemas.money import decimal_text
from scorepad.schemas.problems import Problems
from scorepad.scoring import tables
from scorepad.scoring.outcome import Outcome, ScoredDeals

MOST_FINDINGS = 200


class Hand(NamedTuple):
    player: str
    rows: list[list[Card]]
    words: str


class DealPicture(NamedTuple):
    """The cards of one deal."""

    hands: list[Hand]
    shared: list[Card]


def render(result: Audit, batches: Iterable[Batch]) -> str:
    """`batches` are those that were audited."""
    shown = result.found.only(~result.explained())
    findings = list(shown.first(MOST_FINDINGS))
    cards = dict(_tables(batches, [number for number, rows in findings if rows[0]["deal"]]))
    plan = result.plan()
    return template("audit.html").render(
        counts=audit_summary.counts(result),
        remarks=list(audit_summary.remarks(result)),
        is_whole=result.coverage.is_whole and not (result.doubts or result.coverage.is_empty),
        causes=audit_summary.causes(result),
        suggestions=list(audit_summary.suggestions(result)),
        players=result.by_player().to_pylist(),
        doubts=result.doubts,
        payments=plan.payments,
        fewest=plan.is_fewest,
        findings=[
            (rows, cards.get(number) if rows[0]["deal"] else None) for number, rows in findings
        ],
        more=int(shown.starts().sum()) - len(findings),
        games=registry.BY_NAME,
    )


def _tables(batches: Iterable[Batch], numbers: list[int]) -> Iterator[tuple[int, DealPicture]]:
    for batch in batches:
        for outcome in batch.scored.outcomes:
            deals = np.flatnonzero(np.isin(outcome.deals.deals["number"], numbers))
            if len(deals) and not outcome.result_only:
                yield from _of_deals(outcome.deals, deals, outcome)
        for left_out in batch.left_out:
            if left_out.seats.has("cards"):
                deals = np.flatnonzero(np.isin(left_out.deals["number"], numbers))
                yield from _of_deals(left_out, deals, None)


def _of_deals(
    batch: Deals, deals: Array, outcome: Outcome | None
) -> Iterator[tuple[int, DealPicture]]:
    scored = tables.table(ScoredDeals([outcome], Problems()), "deal") if outcome else None
    for deal in deals.tolist():
        hands = [
            Hand(
                batch.player(seat),
                rows_of(batch.seats["cards"][seat]),
                _words(scored.slice(seat, 1).to_pylist()[0]) if scored else "",
            )
            for seat in batch.seats_of(deal)
        ]
        yield (
            int(batch.deals["number"][deal]),
            DealPicture(hands, cards_of([batch.deals["vela"][deal]])),
        )


def _words(row: dict[str, Any]) -> str:
    """What a row of `score --by deal` says of a hand."""
    parts = [row["hands"], "foul" if row["foul"] else None]
    names = {"put_in": "put in", "won": "won", "rake": "rake"}
    parts += [f"{words} {decimal_text(row[name])}" for name, words in names.items() if row[name]]
    return ", ".join(filter(None, parts))
