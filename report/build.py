"""Makes the page of some deals. This is all that `scorepad report` calls."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from scorepad.analysis.audit import Auditor, Terms
from scorepad.analysis.auditing.findings import Findings
from scorepad.analysis.auditing.scope import Scope
from scorepad.analysis.luck import Luck
from scorepad.pipeline import Batch
from scorepad.report import group_page, player_page
from scorepad.report.figures import Choices
from scorepad.schemas.arrays import Array, Mask, numbers_of
from scorepad.scoring.outcome import Outcome
from scorepad.store import restoring
from scorepad.store.selection import Selection


class Report(NamedTuple):
    html: str
    findings: int
    """How many findings an audit of these deals has, beside the deals that could not be read."""


def build_report(
    selection: Selection,
    file_batches: Sequence[Batch] | None = None,
    *,
    title: str | None = None,
    with_luck: bool = True,
    left_out: int = 0,
    settle: bool = True,
    progress: Callable[[int], None] = lambda deals: None,
) -> Report:
    """The group's page, or a player's own where the filters name just one.

    `file_batches` are the scored files, if the selection's database was just made of them.

    `left_out` is how many deals and files could not be read, and `settle` is whether payments
    may be shown. `progress` hears of the deals whose luck has been judged.
    """
    # A stored deal's number is its id. The deals of files count from 0, and their ids from 1.
    id_offset = 0 if file_batches is None else 1
    batches = restoring.stored_batches(selection) if file_batches is None else file_batches
    is_own_page = len(set(selection.named_players)) == 1

    auditor, luck = Auditor(Terms(_scope(selection), checks_names=False)), None
    if with_luck:
        chosen = _numbers(selection, "chosen", id_offset)
        luck = Luck(
            _audit_and_pass_on(batches, auditor, chosen),
            selection.players,
            player_page.MOST_MISTAKES if is_own_page else 0,
            progress,
            by_deal=is_own_page,
        )
    else:
        for batch in batches:
            auditor.add(batch)

    others = _numbers(selection, "stored.deals anti join chosen using (deal_id)", id_offset)
    findings = _count(auditor.finish().found, others)
    render = player_page.render if is_own_page else group_page.render
    choices = Choices(title, settle, left_out, findings, id_offset)
    return Report(render(selection, choices, luck), findings)


def _numbers(selection: Selection, deals: str, id_offset: int) -> Array:
    """The numbers that the deals of a table have among the scored deals."""
    return numbers_of(selection.select(f"select deal_id from {deals}")[0]) - id_offset


def _audit_and_pass_on(
    batches: Iterable[Batch], auditor: Auditor, chosen: Array
) -> Iterator[tuple[Outcome, Mask]]:
    """Luck hears of each batch after the audit, so a stored deal is restored and scored once."""
    for batch in batches:
        auditor.add(batch)
        for outcome in batch.scored.outcomes:
            yield outcome, np.isin(outcome.deals.deals["number"], chosen)


def _scope(selection: Selection) -> Scope:
    """The filters as far as an audit knows them. They alone can place a deal that was left out."""
    filters, sessions = selection.filters, []
    if filters.sessions or filters.last:
        sessions = selection.select("select distinct session from chosen")[0].to_pylist()
    players = tuple(selection.named_players)
    return Scope(filters.game, players, tuple(sessions), filters.since, filters.until)


def _count(found: Findings, other_deals: Array) -> int:
    """The findings, but for errors, and for those in the deals that the filters leave out."""
    elsewhere = np.isin(found.numbers, other_deals) & found.has("deal")
    return int((found.starts() & ~found.where("kind", "error", "unchecked") & ~elsewhere).sum())
