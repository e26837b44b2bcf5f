"""Makes the page of some deals: it gathers the figures, which the templates lay out and word."""

from collections.abc import Callable, Iterable, Iterator, Sequence, Set
from itertools import chain, islice
from typing import NamedTuple

from scorepad.analysis.audit.auditor import Auditor, AuditTerms
from scorepad.analysis.luck import Luck
from scorepad.analysis.settle import Transfer, plan
from scorepad.library.database import scope_of
from scorepad.library.scored_files import ScoredFiles
from scorepad.pipeline.batches import ScoredBatch
from scorepad.report import charts, queries
from scorepad.report.deals import PageDeals
from scorepad.report.queries import Row
from scorepad.report.templates import MOST_PLAYERS, MOST_ROWS, fitted_page
from scorepad.schemas.names import clean
from scorepad.schemas.notices import allowed_in_words, left_out_in_words
from scorepad.schemas.problems import Problem
from scorepad.store import restoring
from scorepad.store.filters import Filters
from scorepad.store.remarks import remarks
from scorepad.store.selection import Selection

_MOST_DOUBTS = 3
_MOST_MISTAKES = 6
_FEWEST_SESSIONS_CHARTED = 5
"""With fewer, the group's running net goes deal by deal."""


class Report(NamedTuple):
    """A page, and what its maker should be told."""

    html: str
    findings: int
    """How many findings an audit of these deals has, beside its errors and doubts."""
    doubts: list[Problem]
    """Those that the filters raise, which no file has told of."""


def build_report(
    selection: Selection,
    files: ScoredFiles | None = None,
    *,
    title: str | None = None,
    with_luck: bool = True,
    skip_bad: bool = False,
    allowed: Set[str] = frozenset(),
    progress: Callable[[int], None] = lambda deals: None,
) -> Report:
    """The group's page, or a player's own where the filters name just one.

    `files` are given if the selection's database was just made of them. With `skip_bad`, payments
    are shown despite their errors. `allowed` are the doubts that the user has answered.
    `progress` hears of the deals whose luck has been judged.
    """
    is_own_page = len(set(selection.named_players)) == 1
    is_of_files, files = files is not None, files or ScoredFiles()
    batches = files.kept() if is_of_files else restoring.stored_batches(selection)
    auditor, luck = Auditor(AuditTerms(scope_of(selection))), Luck(())
    if with_luck:
        outcomes = restoring.chosen_outcomes(selection, _audited(batches, auditor))
        mistakes = _MOST_MISTAKES if is_own_page else 0
        luck = Luck(outcomes, selection.players, mistakes, progress, by_deal=is_own_page)
    else:
        for batch in batches:
            auditor.add(batch)
    found = auditor.finish().findings
    findings = int((found.starts() & ~found.where("kind", "error", "doubt", "unchecked")).sum())

    of_files = (each for batch in files.kept() for each in batch.scored.problems.of_level("doubt"))
    of_filters = selection.doubts(files.allowed | allowed) if selection.filters.can_settle else []
    # A page's luck is the cards and the chance together.
    rows = [row | {"luck": (row["cards"] or 0) + row["chance"]} for row in luck.table().to_pylist()]
    figures = _shared_figures(selection) | {
        "title": clean(title or ""),
        "may_settle": files.may_settle(skip_bad),
        "unreadable_files": files.counts["unreadable"],
        "is_of_files": is_of_files,
        "findings": findings,
        "doubts": files.counts["doubt"] + len(of_filters),
        "first_doubts": list(islice(chain(of_files, of_filters), _MOST_DOUBTS)),
        "luck": rows if with_luck else None,
        # A page's net has every deal in it, unlike the net of `luck`.
        "luck_remarks": list(luck.remarks(unjudged_are="left out of this section")),
    }
    page = _player_page if is_own_page else _group_page
    return Report(page(selection, figures, luck), findings, of_filters)


def _audited(batches: Iterable[ScoredBatch], auditor: Auditor) -> Iterator[ScoredBatch]:
    """Each batch is audited on its way to luck, so a stored deal is restored and scored once."""
    for batch in batches:
        auditor.add(batch)
        yield batch


def _shared_figures(selection: Selection) -> Row:
    """What the database gives to both pages, by the names that the files in sections/ use."""
    figures = queries.nights(selection, MOST_ROWS)
    summary = figures["summary"]
    has_cards = summary["result_only"] < summary["deals"]
    settlement = plan(selection.nets(), [Transfer(*each) for each in selection.payments()])
    records = queries.records(selection) if summary["deals"] > 1 else []
    notices = selection.notices()
    # A player's own page has the name as its heading.
    players = tuple(dict.fromkeys(selection.named_players))
    filters = selection.filters._replace(players=players if len(players) > 1 else ())
    return figures | {
        "noun": "night" if summary["is_ledgers"] else "deal",
        "has_cards": has_cards,
        "filters": filters.in_words(),
        "remarks": _money_remarks(selection, summary),
        "warnings": selection.warnings(),
        "left_out": [each for each in notices if not each.doubt],
        "left_out_in_words": left_out_in_words(notices),
        "allowed_in_words": allowed_in_words(notices),
        "leaders": selection.answer("leaderboard").to_pylist(),
        "meetings": selection.answer("head-to-head").to_pylist() if has_cards else [],
        "deals": PageDeals(selection, figures["nights"], records),
        "can_settle": selection.filters.can_settle,
        "owed": settlement.part_of(players),
        "is_fewest": settlement.is_fewest,
        "is_some_deals": selection.everyone().filters != Filters(),
        "is_part": bool(players),
        "payment_warnings": selection.payment_warnings(),
        "paid": queries.rows(selection, queries.PAID, most=MOST_ROWS),
        "records": records,
    }


def _money_remarks(selection: Selection, summary: Row, by: Sequence[str] = ()) -> list[str]:
    """What `stats` says under figures of money per deal, without its advice on options.

    They are those of `risk`, as the leaderboard's also speak of units, which no page shows.
    """
    return [] if summary["is_ledgers"] else remarks(selection, "risk", by, advises=False)


def _group_page(selection: Selection, figures: Row, luck: Luck) -> str:
    """The page for the whole group, or for several of its players."""
    charted = opponents = _most_active(figures["leaders"])
    if selection.players:
        opponents = _most_active(selection.everyone().answer("leaderboard").to_pylist())
    by_session = figures["summary"]["sessions"] >= _FEWEST_SESSIONS_CHARTED
    steps = _steps(selection, figures, luck, charted, by_session)
    return fitted_page(
        "group.html",
        **figures,
        by_session=by_session,
        running=charts.running(steps, {name: (name, "net") for name in charted}),
        opponents=opponents,
        heat=charts.heat_map(figures["meetings"], charted, opponents),
    )


def _most_active(leaders: list[Row]) -> list[str]:
    """In the order of the leaderboard."""
    by_deals = sorted(leaders, key=lambda row: -row["deals"])
    active = {row["player"] for row in by_deals[:MOST_PLAYERS]}
    return [row["player"] for row in leaders if row["player"] in active]


def _player_page(selection: Selection, figures: Row, luck: Luck) -> str:
    (total,), (risk,) = figures["leaders"], selection.answer("risk").to_pylist()
    player, months = total["player"], selection.answer("leaderboard", by="month").to_pylist()
    lines = {"Net": (player, "net")}
    if figures["luck"]:
        lines["Expected"] = player, "expected"
    return fitted_page(
        "player.html",
        **figures,
        player=player,
        total=total,
        risk=risk,
        curve=charts.running(_steps(selection, figures, luck, [player]), lines),
        # The newest comes first, and the deals with no date last.
        months=sorted(months, key=lambda row: row["month"] or "", reverse=True),
        month_remarks=_money_remarks(selection, figures["summary"], ["month"]),
        by_stake=selection.answer("leaderboard", by=("game", "stake")).to_pylist(),
        mistakes=luck.mistakes().to_pylist(),
    )


def _steps(
    selection: Selection, figures: Row, luck: Luck, players: list[str], by_session: bool = False
) -> list[Row]:
    """What each of the players won at each point of a chart."""
    return queries.rows(
        selection,
        queries.RUNNING,
        {"judged": luck.deals()},
        names=players,
        by_session=by_session,
        one_session=figures["summary"]["sessions"] == 1,
        points=charts.MOST_POINTS,
    )
