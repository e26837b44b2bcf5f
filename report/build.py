"""Makes the page of some deals. This is all that `scorepad report` calls."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from scorepad.analysis.audit import Terms, audit
from scorepad.analysis.auditing.scope import Scope
from scorepad.analysis.luck import Luck
from scorepad.pipeline import Batch
from scorepad.report.page import Choices, render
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
    """`file_batches` are the scored files, if the selection's database was just made of them.

    `left_out` is how many deals and files could not be read, and `settle` is whether payments
    may be shown. `progress` hears of the deals whose luck has been judged.
    """
    batches: Iterable[Batch]
    if file_batches is None:
        batches = restoring.stored_batches(selection)
        outcomes = restoring.stored_outcomes(selection)
    else:
        batches = file_batches
        outcomes = restoring.chosen_outcomes(selection, file_batches)
    luck = Luck(outcomes, selection.players, progress=progress) if with_luck else None
    findings = _count_findings(selection, batches)
    return Report(render(selection, Choices(title, settle, left_out, findings), luck), findings)


def _count_findings(selection: Selection, batches: Iterable[Batch]) -> int:
    filters = selection.filters
    players = tuple(selection.players)
    scope = Scope(filters.game, players, filters.sessions, filters.since, filters.until)
    found = audit(batches, Terms(scope, checks_names=False)).found
    return int((found.starts() & ~found.where("kind", "error", "unchecked")).sum())
