"""An audit as a page for a manager: what to pay, what was not checked, and each finding's cards."""

from collections.abc import Iterable, Iterator

import numpy as np

from scorepad.analysis.audit import Audit
from scorepad.analysis.audit import summary as audit_summary
from scorepad.games import registry
from scorepad.games.explainer import as_written, explain
from scorepad.games.explanation import Explanation
from scorepad.games.scorer import score
from scorepad.pipeline.batches import Batch
from scorepad.report.templates import template
from scorepad.schemas.deals import Deals

MOST_FINDINGS = 200


def render(result: Audit, batches: Iterable[Batch]) -> str:
    """`batches` are those that were audited."""
    shown = result.found.only(~result.explained())
    findings = list(shown.first(MOST_FINDINGS))
    numbers = [number for number, rows in findings if rows[0]["deal"]]
    deals = dict(_explained(batches, numbers))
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
            (rows, deals.get(number) if rows[0]["deal"] else None) for number, rows in findings
        ],
        more=int(shown.starts().sum()) - len(findings),
        games=registry.BY_NAME,
    )


def _explained(batches: Iterable[Batch], numbers: list[int]) -> Iterator[tuple[int, Explanation]]:
    """Each of these deals that has cards, by its number."""
    for batch in batches:
        for outcome in batch.scored.outcomes:
            if not outcome.result_only:
                for number, deal in _one_by_one(outcome.deals, numbers):
                    yield number, explain(score(deal).outcomes[0])
        for left_out in batch.left_out:
            if left_out.seats.has("cards"):
                for number, deal in _one_by_one(left_out, numbers):
                    yield number, as_written(deal)


def _one_by_one(batch: Deals, numbers: list[int]) -> Iterator[tuple[int, Deals]]:
    wanted = batch.only(np.isin(batch.deals["number"], numbers))
    for number in wanted.deals["number"].tolist():
        yield number, wanted.only(wanted.deals["number"] == number)
