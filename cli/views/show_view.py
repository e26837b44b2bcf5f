"""Finds the deal that `show` was asked for, and prints it."""

from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

import click
import numpy as np
import pyarrow.compute as pc

from scorepad.cli.inputs.choosing import chosen_date, chosen_game
from scorepad.cli.inputs.files import Files, tell
from scorepad.cli.output import terminal
from scorepad.cli.output.terminal import bold, dim, grid, signed
from scorepad.games.chinese import explain as show_chinese
from scorepad.games.chinese.scoring import ChineseOutcome
from scorepad.games.rule_sets import describe
from scorepad.games.scorer import score
from scorepad.games.telesina import explain as show_telesina
from scorepad.games.telesina.scoring import TelesinaOutcome
from scorepad.pipeline import Batch
from scorepad.schemas import arrays
from scorepad.schemas.arrays import Mask
from scorepad.schemas.deals import EPOCH, Deals
from scorepad.schemas.errors import ScorepadError, listed
from scorepad.schemas.money import amount_text, to_decimal
from scorepad.schemas.names import clean, session_key
from scorepad.schemas.problems import NO_DEAL, Problem, about_deal
from scorepad.schemas.rules import GAME_NAMES, Game
from scorepad.scoring.outcome import Outcome

_MOST_LISTED = 6


class _Found(NamedTuple):
    place: Problem
    """Who and when, in the fields that a problem has for them."""
    deal: Deals | None
    problems: list[Problem]


class _Wanted:
    def __init__(self, chosen: Mapping[str, Any]) -> None:
        self.label = None if chosen["deal"] is None else clean(chosen["deal"]).removeprefix("#")
        self.names = {n: session_key(chosen[n]) for n in ("session", "table") if chosen[n]}
        self.date, self.game = chosen_date("--date", chosen["date"]), chosen_game(chosen["game"])

    def deals(self, batch: Deals) -> Mask:
        table, wanted = batch.deals, np.ones(len(batch), bool)
        if self.label is not None:
            label = arrays.strings([self.label])[0]
            wanted &= arrays.to_numpy(pc.equal(table.arrow("deal"), label))
        for name, key in self.names.items():
            words = table.words(name)
            wanted &= words.spread([session_key(word) == key for word in words.words], bool)
        if self.date:
            wanted &= table["date"] == (self.date - EPOCH).days
        return wanted & (table["game"] == self.game) if self.game else wanted

    def problem(self, problem: Problem) -> bool:
        return (
            self.label in (None, problem.deal)
            and all(session_key(getattr(problem, n) or "") == key for n, key in self.names.items())
            and self.date in (None, problem.date)
            and (not self.game or GAME_NAMES[self.game] == problem.game)
        )

    def search(self, batches: Iterator[Batch]) -> list[_Found]:
        """The last few deals that fit, whether or not they could be scored."""
        found: list[_Found] = []
        for batch in batches:
            problems = [p for p in batch.scored.problems if p.number != NO_DEAL and self.problem(p)]
            found += [_Found(p, None, [p]) for p in problems if p.level == "error"]
            for part in batch.scored.parts:
                for row in np.flatnonzero(self.deals(part.deals))[-_MOST_LISTED - 1 :]:
                    place = about_deal(part.deals, row, Problem("warning", "", None, "", ""))
                    one = part.deals.only(np.arange(len(part.deals)) == row)
                    found.append(
                        _Found(place, one, [p for p in problems if p.number == place.number])
                    )
            found = sorted(found, key=lambda each: each.place.number)[-_MOST_LISTED - 1 :]
        return found


def show(file: str | None, chosen: Mapping[str, Any]) -> None:
    wanted = _Wanted(chosen)
    if file is None:
        from scorepad.cli.inputs.history import Archive
        from scorepad.store.export import rescore

        sessions = [chosen["session"]] if chosen["session"] else []
        with Archive((), {**chosen, "session": sessions}).opened() as history:
            found = rescore(history, wanted.search, wanted.label)
    else:
        run = Files([file], chosen)
        found = run.run(wanted.search)
        tell(
            p for p in run.problems if p.level == "unreadable" or p.code in ("thousands", "unsplit")
        )
    if not found:
        asked = [
            f"{name} {chosen[name]}"
            for name in ("deal", "session", "date", "table", "game")
            if chosen[name]
        ]
        fix = "'scorepad score FILE --by deal'" if file else "'scorepad sql \"from deals\"'"
        raise ScorepadError(
            f"there is no deal{' with ' * bool(asked)}{listed(asked)}; {fix} lists them"
        )
    if wanted.label is not None and len({(_title(f.place), f.place.game) for f in found}) > 1:
        choices = [
            f"  {_title(each.place)} ({each.place.game or 'no game'})"
            for each in found[-_MOST_LISTED:]
        ]
        ask = "several deals have that label; choose with --session, --date, --table or --game:"
        raise ScorepadError("\n".join([ask, *["  ..."] * (len(found) > _MOST_LISTED), *choices]))
    same = found if wanted.label is not None else found[-1:]
    for each in same:
        if each.deal:
            terminal.say("\n".join(_lines(each.place, score(each.deal).parts[0])))
        tell(each.problems)
    if len(found) > len(same):
        terminal.say(dim("\nThis is the last deal. --deal LABEL shows another."))
    if not all(each.deal for each in same):
        raise click.exceptions.Exit(1)


def _title(place: Problem) -> str:
    date = [str(place.date)] * bool(place.date and str(place.date) != place.session)
    table = [f"table {place.table}"] * bool(place.table)
    return ", ".join([f"Deal {place.deal}", str(place.session), *date, *table])


def _lines(place: Problem, outcome: Outcome) -> list[str]:
    batch = outcome.deals
    lines = [
        bold(_title(place)),
        dim(describe(batch.rules_of(0), Game(batch.deals["game"][0]))),
        "",
    ]
    if isinstance(outcome, ChineseOutcome):
        lines += show_chinese.lines(outcome)
    elif isinstance(outcome, TelesinaOutcome):
        lines += show_telesina.lines(outcome)
    else:
        lines.append("Only the result was recorded, and it counts as given.")
    rows, differs = [], outcome.differs()
    for seat in batch.seats_of(0):
        points = amount_text(outcome.points[seat], signed=True)
        kind = (
            "units" if outcome.units is not None else "chips" * isinstance(outcome, TelesinaOutcome)
        )
        recorded = batch.seats["result"][seat]
        remark = (
            click.style(f"recorded as {amount_text(recorded, True)}", fg="yellow")
            if differs[seat]
            else ""
        )
        money = signed(f"{to_decimal(outcome.net[seat]):+}" if outcome.net[seat] else "0.00")
        rows.append([batch.player(seat), f"{points} {kind}" * bool(kind), money, remark])
    return [*lines, "", bold("Result"), *grid(rows, [False, True, True], "  ")]
