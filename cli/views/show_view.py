"""Finds the deal that `show` was asked for, and prints it."""

from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

import click
import numpy as np
import pyarrow.compute as pc

from scorepad.cli.inputs.files import Files, tell
from scorepad.cli.output import terminal
from scorepad.cli.views.deal_view import deal_lines, deal_title
from scorepad.games.scorer import score
from scorepad.parsers.cells.dates import day_named
from scorepad.schemas import arrays
from scorepad.schemas.arrays import Mask
from scorepad.schemas.deals import EPOCH, NO_DATE, DealId, Deals
from scorepad.schemas.errors import ScorepadError, listed
from scorepad.schemas.names import clean, session_key
from scorepad.schemas.problems import NO_DEAL, Problem
from scorepad.scoring.outcome import Scored
from scorepad.store.filters import chosen_date, chosen_game

_MOST_LISTED = 6


class _Found(NamedTuple):
    id: DealId
    deal: Deals | None
    """None where it could not be scored."""
    problems: list[Problem]


class _Wanted:
    def __init__(self, chosen: Mapping[str, Any]) -> None:
        self.label = None if chosen["deal"] is None else clean(chosen["deal"]).removeprefix("#")
        self.names = {n: session_key(chosen[n]) for n in ("session", "table") if chosen[n]}
        if game := chosen_game(chosen["game"]):
            self.names["game"] = game
        self.date = chosen_date("--date", chosen["date"])

    def deals(self, batch: Deals) -> Mask:
        table, wanted = batch.deals, np.ones(len(batch), bool)
        if self.label is not None:
            wanted &= arrays.to_numpy(
                pc.equal(table.arrow("deal"), arrays.strings([self.label])[0])
            )
        for name, key in self.names.items():
            words = table.words(name)
            wanted &= words.spread([session_key(word) == key for word in words.words], bool)
        if self.date:
            sessions = table.words("session")
            is_named = sessions.spread([day_named(n) == self.date for n in sessions.words], bool)
            wanted &= np.where(
                table["date"] == NO_DATE, is_named, table["date"] == (self.date - EPOCH).days
            )
        return wanted

    def problem(self, problem: Problem) -> bool:
        return (
            problem.number != NO_DEAL
            and self.label in (None, problem.deal)
            and all(session_key(getattr(problem, n) or "") == key for n, key in self.names.items())
            and self.date in (None, problem.date or day_named(problem.session or ""))
        )

    def search(self, batches: Iterable[Scored]) -> list[_Found]:
        """The last few deals that fit, whether or not they could be scored."""
        found: list[_Found] = []
        for scored in batches:
            problems = list(filter(self.problem, scored.problems))
            found += [_Found(p.deal_id, None, [p]) for p in problems if p.level == "error"]
            for batch in (outcome.deals for outcome in scored.outcomes):
                for row in np.flatnonzero(self.deals(batch))[-_MOST_LISTED - 1 :]:
                    deal_id = batch.identify(row)
                    own = [problem for problem in problems if problem.number == deal_id.number]
                    found.append(_Found(deal_id, batch.only(np.arange(len(batch)) == row), own))
            found = sorted(found, key=lambda each: each.id.number)[-_MOST_LISTED - 1 :]
        return found


def show(file: str | None, chosen: Mapping[str, Any]) -> None:
    wanted = _Wanted(chosen)
    found = _in_file(file, wanted, chosen) if file else _in_database(wanted, chosen)
    if not found:
        options = ("deal", "session", "date", "table", "game")
        asked = listed(f"{name} {chosen[name]}" for name in options if chosen[name])
        cause = f"there is no deal with {asked}" if asked else "there is no deal"
        fix = "'scorepad score FILE --by deal'" if file else "'scorepad sql \"from deals\"'"
        raise ScorepadError(f"{cause}; {fix} lists them")
    if wanted.label is not None:
        _insist_on_one(found)
    same = found if wanted.label is not None else found[-1:]
    for each in same:
        if each.deal:
            terminal.say(terminal.fitted(deal_lines(score(each.deal).outcomes[0])))
        tell(each.problems)
    if len(found) > len(same):
        terminal.say(terminal.dim("\nThis is the last deal. --deal LABEL shows another."))
    if not all(each.deal for each in same):
        raise click.exceptions.Exit(1)


def _in_file(file: str, wanted: _Wanted, chosen: Mapping[str, Any]) -> list[_Found]:
    def is_about_a_deal(level: str, code: str | None) -> bool:
        return level != "unreadable" and code not in ("thousands", "unsplit")

    return wanted.search(batch.scored for batch in Files([file], chosen).batches(is_about_a_deal))


def _in_database(wanted: _Wanted, chosen: Mapping[str, Any]) -> list[_Found]:
    from scorepad.cli.inputs.history import Archive
    from scorepad.store.restoring import stored_deals

    sessions = [chosen["session"]] if chosen["session"] else []
    with Archive((), {**chosen, "session": sessions}).opened() as history:
        return wanted.search(map(score, stored_deals(history, wanted.label)))


def _insist_on_one(found: list[_Found]) -> None:
    choices = [f"  {deal_title(each.id)} ({each.id.game or 'no game'})" for each in found]
    if len(set(choices)) > 1:
        if len(choices) > _MOST_LISTED:
            choices = ["  ...", *choices[-_MOST_LISTED:]]
        ask = "several deals have that label; choose with --session, --date, --table or --game:"
        raise ScorepadError("\n".join([ask, *choices]))
