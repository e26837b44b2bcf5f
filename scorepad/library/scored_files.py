"""Files that have been scored, and the refusal to move money on those that have faults."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

from scorepad.pipeline.batches import ScoredBatch
from scorepad.schemas.catalogue import Level
from scorepad.schemas.errors import ScorepadError, counted, listed
from scorepad.schemas.problems import Problem

_MOST_QUOTED = 10


class Refusal(ScorepadError):
    """Nothing was done, and the errors that are the reason follow the `verdict`.

    `problems` are those that the database found, as opposed to the files' own.
    """

    def __init__(
        self, verdict: str, errors: Sequence[Problem], problems: Sequence[Problem] = ()
    ) -> None:
        lines = [verdict, *map(str, errors[:_MOST_QUOTED])]
        if len(errors) > _MOST_QUOTED:
            lines.append("... and more.")
        super().__init__("\n".join(lines))
        self.verdict, self.problems = verdict, problems


def in_doubt(nothing: str, doubts: int) -> str:
    """The verdict, which begins by saying what was not done."""
    return f"{nothing}: the money depends on {counted(doubts, 'doubt')}, which only you can answer."


def faults_in_words(errors: int, doubts: int) -> str:
    """How a warning of the Python API begins. It is empty where there are none."""
    parts = [f"something was left out for {counted(errors, 'error')}"] if errors else []
    parts += [f"the money depends on {counted(doubts, 'doubt')}"] if doubts else []
    return listed(parts)


class ScoredFiles:
    """The batches of some files, with a count of their problems once they have been gone through.

    Batches that come from an iterator pass by only once, unless they are kept first.
    `passed_over` are the files of a folder that were not read.
    """

    def __init__(
        self, batches: Iterable[ScoredBatch] = (), passed_over: Sequence[Problem] = ()
    ) -> None:
        self._batches, self.passed_over = batches, passed_over
        self.counts: Counter[Level] = Counter()
        self.allowed: frozenset[str] = frozenset()
        """The doubts that the options or any of the files answer."""
        self.is_outdated = False
        """Whether the database that was made of them has been changed since."""
        self.first_errors: list[Problem] = []

    def __iter__(self) -> Iterator[ScoredBatch]:
        self.counts, self.first_errors = Counter(), []
        for batch in self._batches:
            problems, self.allowed = batch.scored.problems, self.allowed | batch.allowed
            errors = problems.of_level("error", "doubt")
            self.first_errors += islice(errors, _MOST_QUOTED + 1 - len(self.first_errors))
            for level in ("error", "doubt", "unreadable"):
                self.counts[level] += len(problems.of_level(level))
            yield batch

    def kept(self) -> list[ScoredBatch]:
        """All the batches, which from now on can be gone through again."""
        self._batches = list(self)
        return self._batches

    def problems(self) -> list[Problem]:
        return [problem for batch in self.kept() for problem in batch.scored.problems]

    def may_settle(self, skip_bad: bool) -> bool:
        """Money is not moved or stored on a doubt, nor on part of a record unless by choice."""
        if self.counts["unreadable"] or self.counts["doubt"]:
            return False
        return skip_bad or not self.counts["error"]

    def insist(self, skip_bad: bool, nothing: str) -> None:
        """Refuse unless they may settle. `nothing` says what is then not done."""
        if self.counts["unreadable"]:
            raise Refusal(f"{nothing}: mend the file, or leave it out.", [])
        if self.counts["doubt"]:
            raise Refusal(in_doubt(nothing, self.counts["doubt"]), self.first_errors)
        if not self.may_settle(skip_bad):
            verdict = f"{nothing}: mend the errors, or pass --skip-bad to go on without them."
            raise Refusal(verdict, self.first_errors)
