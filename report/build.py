"""Makes the page of some deals. This is all that `scorepad report` calls."""

from collections.abc import Callable, Iterable, Iterator, Sequence, Set
from itertools import chain, islice
from typing import NamedTuple

from scorepad.analysis.audit import Auditor, AuditTerms
from scorepad.analysis.luck import Luck
from scorepad.library.database import scope_of
from scorepad.pipeline.batches import Batch
from scorepad.report import group_page, player_page
from scorepad.report.figures import PageOptions
from scorepad.schemas.problems import Problem
from scorepad.store import restoring
from scorepad.store.selection import Selection

_MOST_DOUBTS = 3


class Report(NamedTuple):
    """A page, and what its maker should be told."""

    html: str
    findings: int
    """How many findings an audit of these deals has, beside its errors and doubts."""
    doubts: list[Problem]
    """Those that the filters raise, which no file has told of."""


def build_report(
    selection: Selection,
    file_batches: Sequence[Batch] | None = None,
    *,
    title: str | None = None,
    with_luck: bool = True,
    unreadable_files: int = 0,
    settle: bool = True,
    allowed: Set[str] = frozenset(),
    progress: Callable[[int], None] = lambda deals: None,
) -> Report:
    """The group's page, or a player's own where the filters name just one.

    `file_batches` are the scored files, if the selection's database was just made of them.

    `settle` is whether payments may be shown. `allowed` are the doubts that the user has answered.
    `progress` hears of the deals whose luck has been judged.
    """
    is_of_files = file_batches is not None
    is_own_page = len(set(selection.named_players)) == 1
    batches = restoring.stored_batches(selection) if file_batches is None else file_batches

    auditor, luck = Auditor(AuditTerms(scope_of(selection, is_of_files), checks_names=False)), None
    if with_luck:
        outcomes = restoring.chosen_outcomes(selection, _audited(batches, auditor), is_of_files)
        mistakes = player_page.MOST_MISTAKES if is_own_page else 0
        luck = Luck(outcomes, selection.players, mistakes, progress, by_deal=is_own_page)
    else:
        for batch in batches:
            auditor.add(batch)
    found = auditor.finish().found
    findings = int((found.starts() & ~found.where("kind", "error", "doubt", "unchecked")).sum())

    doubts = [batch.scored.problems.of_level("doubt") for batch in file_batches or ()]
    allowed = set(allowed).union(*(batch.allowed for batch in file_batches or ()))
    of_filters = selection.doubts(allowed) if selection.filters.can_settle else []
    choices = PageOptions(
        title,
        settle,
        unreadable_files=unreadable_files,
        findings=findings,
        is_of_files=is_of_files,
        doubts=sum(map(len, doubts)) + len(of_filters),
        first_doubts=list(islice(chain(*doubts, of_filters), _MOST_DOUBTS)),
    )
    render = player_page.render if is_own_page else group_page.render
    return Report(render(selection, choices, luck), findings, of_filters)


def _audited(batches: Iterable[Batch], auditor: Auditor) -> Iterator[Batch]:
    """Each batch is audited on its way to luck, so a stored deal is restored and scored once."""
    for batch in batches:
        auditor.add(batch)
        yield batch
