"""What became of every line of a run's files."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import NamedTuple, get_args

from scorepad.parsers.account import Account, LinesWithRole, Role
from scorepad.parsers.formats.sources import Source
from scorepad.parsers.formats.text import TextFile
from scorepad.pipeline.batches import ScoredBatch
from scorepad.schemas.errors import UnreadableFile
from scorepad.schemas.problems import NO_DEAL, Problem

_RANK = {role: rank for rank, role in enumerate(get_args(Role))}


class LineRole(NamedTuple):
    """What a line was taken for."""

    role: Role
    detail: str


class Inspection(NamedTuple):
    """How one file or sheet was read."""

    account: Account
    lines: dict[int, LineRole]
    """By number, in order."""
    refusal: Problem | None


def inspect(batches: Iterable[ScoredBatch]) -> Iterator[Inspection]:
    """The files must have been read with `keep_roles`."""
    fates: dict[int, LineRole] = {}
    problems: list[Problem] = []
    for batch in batches:
        for problem in batch.scored.problems:
            if problem.number == NO_DEAL or problem.level == "doubt":
                problems.append(problem)
            else:
                role: Role = "error" if problem.level == "error" else "note"
                fates[problem.number] = LineRole(role, f"deal {problem.deal}: {problem.cause}")
        for outcome in batch.scored.outcomes:
            table = outcome.batch.deals
            labels, sessions = table.arrow("deal").to_pylist(), table.arrow("session").to_pylist()
            for number, label, session in zip(table["number"], labels, sessions, strict=True):
                fates[int(number)] = LineRole("deal", f"deal {label} of {session}")
        if batch.accounts:
            yield from (_inspected(batch.source, each, fates, problems) for each in batch.accounts)
            fates, problems = {}, []


def _inspected(
    source: Source, account: Account, fates: dict[int, LineRole], problems: list[Problem]
) -> Inspection:
    """`fates` says of each deal, by its number, whether it was counted and why not.

    A doubt leaves nothing out, so its line keeps its role.
    """
    lines: dict[int, LineRole] = {}

    def give(number: int, line: LineRole) -> None:
        if number not in lines or _RANK[line.role] < _RANK[lines[number].role]:
            lines[number] = line

    own = [problem for problem in problems if problem.file == account.file]
    for problem in own:
        if problem.level in ("error", "unreadable") and problem.line:
            give(problem.line, LineRole("error", problem.cause))
    for some in account.roles:
        for number, line in _each_line(some, fates):
            give(number, line)
    for problem in own:
        if problem.level == "doubt" and problem.line:
            role, detail = lines.get(problem.line, LineRole("note", ""))
            doubt = f"in doubt ({problem.code}): {problem.cause}"
            lines[problem.line] = LineRole(role, f"{detail}; {doubt}" if detail else doubt)
    refusal = next((problem for problem in own if problem.level == "unreadable"), None)
    if refusal:
        for number in _filled_lines(source, account) or [refusal.line or 1]:
            give(number, LineRole("error", f"the file was refused: {refusal.cause}"))
    return Inspection(account, dict(sorted(lines.items())), refusal)


def _each_line(some: LinesWithRole, fates: dict[int, LineRole]) -> Iterator[tuple[int, LineRole]]:
    if some.deals is None:
        return ((number, LineRole(some.role, some.detail)) for number in some.lines.tolist())
    return zip(some.lines.tolist(), map(fates.__getitem__, some.deals.tolist()), strict=True)


def _filled_lines(source: Source, account: Account) -> list[int]:
    """The lines of a text file that are not empty, as far as it can be read."""
    numbers: list[int] = []
    if account.encoding and not source.parts:
        with suppress(UnreadableFile), source.open() as stream:
            lines = TextFile(account.file, stream, account.encoding).lines()
            numbers += (number for number, line in enumerate(lines, 1) if line.strip(" \t,;|"))
    return numbers
