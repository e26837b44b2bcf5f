"""An audit of an archive. It sees every deal, as a chosen one may repeat one that is not chosen."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, NamedTuple

from scorepad.analysis.audit import Audit, Terms, audit
from scorepad.analysis.audit.scope import Scope
from scorepad.cells.dates import is_date
from scorepad.library.archive import Archive
from scorepad.pipeline.batches import Batch
from scorepad.schemas.arrays import numbers_of
from scorepad.store.filters import Filters

if TYPE_CHECKING:
    from scorepad.store.selection import Selection

_NOT_CHOSEN = """
    select deal_id - $offset from stored.deals anti join chosen using (deal_id) order by deal_id
"""


class AuditWithDeals(NamedTuple):
    result: Audit
    batches: list[Batch]
    """The deals, if they were to be kept."""


def audit_archive(
    archive: Archive, filters: Filters, terms: Terms, keep: bool = False
) -> AuditWithDeals:
    terms = terms._replace(passed_over=archive.files.passed_over)
    if archive.is_only_files and not _needs_a_database(filters):
        scope = Scope(filters.game, filters.players, filters.sessions, filters.since, filters.until)
        return _audited(archive.files, terms._replace(scope=scope), keep)
    from scorepad.store import restoring
    from scorepad.store.selection import Selection

    with archive.connected() as connection:
        scope = scope_of(Selection(connection, filters), archive.is_only_files)
        batches: Iterable[Batch] = archive.files
        if not archive.is_only_files:
            batches = restoring.stored_batches(Selection(connection, Filters()))
        return _audited(batches, terms._replace(scope=scope, checks_names=False), keep)


def _audited(batches: Iterable[Batch], terms: Terms, keep: bool) -> AuditWithDeals:
    kept = list(batches) if keep else []
    return AuditWithDeals(audit(kept if keep else batches, terms), kept)


def _needs_a_database(filters: Filters) -> bool:
    """An audit of files streams, and by itself knows only names, games and spans of dates."""
    others = filters._replace(game="", players=(), sessions=(), since=None, until=None)
    return others != Filters() or any(map(is_date, filters.sessions))


def scope_of(selection: "Selection", is_of_files: bool) -> Scope:
    """What a selection chooses, for an audit of the stored deals or of the files behind them."""
    from scorepad.store.restoring import id_offset

    filters = selection.filters
    if filters == Filters():
        return Scope()
    sessions = [name for (name,) in selection.rows("select distinct session from chosen_sessions")]
    outside = selection.select(_NOT_CHOSEN, offset=id_offset(is_of_files))[0]
    return Scope(
        filters.game,
        tuple(selection.players),
        tuple(sessions) if filters.sessions else (),
        filters.since,
        filters.until,
        numbers_of(outside),
    )
