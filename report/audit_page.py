"""An audit as a page for a manager: what to pay, what was not checked, and each finding's cards."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

import numpy as np

from scorepad.analysis.audit import ledgers, summary
from scorepad.analysis.audit.auditor import NO_FINDINGS
from scorepad.analysis.audit.result import Audit
from scorepad.analysis.audit.scope import Scope
from scorepad.games import registry
from scorepad.games.explainer import as_written, explain
from scorepad.games.explanation import Explanation
from scorepad.games.scorer import score
from scorepad.pipeline.batches import ScoredBatch
from scorepad.report.templates import environment
from scorepad.schemas.catalogue import DOUBTS
from scorepad.schemas.deals import Deals
from scorepad.schemas.folders import FolderRemover
from scorepad.schemas.notices import Notice, allowed_in_words
from scorepad.schemas.rules import Rules
from scorepad.store.filters import read_filters

MOST_FINDINGS = 200
_MONEY = "money"


def render(
    result: Audit, batches: Sequence[ScoredBatch], filters: Mapping[str, Any], paths: Sequence[str]
) -> str:
    """`batches` are those that were audited, and `paths` all the files that the user named."""
    shown = result.unexplained()
    first = list(shown.first(MOST_FINDINGS))
    deals = _explained(batches, [number for number, rows in first if rows[0]["deal"]])
    allowed = [*result.notices, *_allowed(batches, result.scope)]
    files = [*paths, *shown.words("file").words, *(batch.file for batch in batches)]
    files += [each.file for each in result.coverage.passed_over] + [each.file for each in allowed]
    without_folders = FolderRemover(files)
    findings = []
    for number, (row, *others) in first:
        deal, points = deals[number] if row["deal"] and number in deals else (None, _MONEY)
        row |= {name: without_folders(row[name] or "") for name in ("file", "detail")}
        findings.append(([row, *others], deal, _MONEY if row["cause"] == ledgers.CAUSE else points))
    is_whole = result.coverage.is_whole and all(each.doubt for each in result.notices)
    template = environment().get_template("audit.html")
    return template.render(
        audit=result,
        filters=read_filters(**filters).in_words(),
        counts=summary.counts(result),
        remarks=list(map(without_folders, summary.remarks(result))),
        allowed=list(map(without_folders, allowed_in_words(allowed))),
        is_whole=is_whole and not (result.doubts or result.coverage.is_empty),
        causes=summary.causes(result),
        suggestions=list(summary.suggestions(result)),
        in_force=_rules_in_force(batches, result.scope),
        findings=findings,
        more=shown.total() - len(findings),
    )


def _allowed(batches: Sequence[ScoredBatch], scope: Scope) -> Iterator[Notice]:
    """The doubts of files that were let through."""
    codes = DOUBTS.difference(NO_FINDINGS)
    for batch in batches:
        own = batch.scored.problems.of_level("warning").only(lambda _, code: code in codes)
        for each in filter(scope.has_problem, own):
            night, what = each.session or "", (each.game, each.table, each.deal, each.code)
            yield Notice(night, night, each.date, *what, each.cause, each.file, each.line)


def _results_in(game: str, rules: Rules) -> str:
    """What a recorded result counts: units, chips or money."""
    return registry.BY_NAME[game].points if game and rules.result_in != _MONEY else _MONEY


def _rules_in_force(
    batches: Sequence[ScoredBatch], scope: Scope
) -> list[tuple[str, Rules, str, Counter[str]]]:
    """Each game and rules of the chosen deals, the commonest first.

    With them come what their results count, and how many deals of each session they have.
    """
    sessions = defaultdict[tuple[str, Rules], Counter[str]](Counter)
    for played in (outcome.batch for batch in batches for outcome in batch.scored.outcomes):
        names = played.deals.words("session")
        pairs = np.stack([played.deals["rules"], names.codes])[:, scope.shown(played)]
        distinct, sizes = np.unique(pairs, axis=1, return_counts=True)
        for (rules, session), size in zip(distinct.T.tolist(), sizes.tolist(), strict=True):
            sessions[played.game, played.rules[rules]][names.words[session]] += size
    commonest = sorted(sessions.items(), key=lambda each: -each[1].total())
    return [(game, rules, _results_in(game, rules), own) for (game, rules), own in commonest]


def _explained(
    batches: Sequence[ScoredBatch], numbers: list[int]
) -> dict[int, tuple[Explanation, str]]:
    """Each of these deals that has cards, by its number, with what its results count."""
    left_out = (each for batch in batches for each in batch.left_out if each.seats.has("cards"))
    found = {n: (as_written(deal), _MONEY) for n, deal in _one_by_one(left_out, numbers)}
    played = (each.batch for b in batches for each in b.scored.outcomes if not each.result_only)
    for number, deal in _one_by_one(played, numbers):
        found[number] = explain(score(deal).outcomes[0]), _results_in(deal.game, deal.rules_of(0))
    return found


def _one_by_one(batches: Iterable[Deals], numbers: list[int]) -> Iterator[tuple[int, Deals]]:
    for batch in batches:
        own = batch.deals["number"]
        for number in own[np.isin(own, numbers)].tolist():
            yield number, batch.only(own == number)
