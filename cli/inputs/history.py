"""The deals that a command asks about: its files, or else the database."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any

import click

from scorepad.cli.inputs.files import READING_OPTIONS, Files, Progress, Told, none_told, tell
from scorepad.cli.output import terminal
from scorepad.library.archive import Archive, Listener
from scorepad.library.arguments import FILTERS, database_path
from scorepad.library.history import History, history_of
from scorepad.library.scored_files import Refusal, ScoredFiles
from scorepad.schemas.errors import ScorepadError
from scorepad.schemas.problems import Problem


class Terminal(Listener):
    """Shows progress, and leaves the warnings until the answer has been printed."""

    def __init__(self) -> None:
        super().__init__()
        self._progress = Progress("judged")

    def waiting(self, text: str) -> None:
        terminal.complain(text)

    def judged(self, deals: int) -> None:
        self._progress.add(deals)

    def finished(self) -> None:
        self._progress.clear()


def given_options(chosen: Mapping[str, Any], names: Iterable[str]) -> dict[str, Any]:
    """Those of `names` that the user gave. click has () for a repeatable one that was left out."""
    return {name: chosen[name] for name in names if chosen.get(name, ()) != ()}


class Request:
    """The deals of the files that are named, or with none those of the database.

    `told` are the problems of the files that the command tells in its own way.
    """

    def __init__(
        self, names: Sequence[str], chosen: Mapping[str, Any], told: Told = none_told
    ) -> None:
        for name, flag in READING_OPTIONS.items():
            if chosen.get(name) and not names:
                cause = f"{flag} is for files, and stored deals keep their rules"
                raise ScorepadError(f"{cause}; name a file, or import it again with --replace")
        self._files = Files(names, chosen) if names else None
        self._terminal, path = Terminal(), database_path(chosen["db"])
        self._problem_file = chosen.get("problems")
        self.inputs = [path, *(self._files.inputs if self._files else ())]
        self.filters = given_options(chosen, FILTERS)
        """As the keywords that a `History` takes."""
        if self._files:
            files = ScoredFiles(self._files.batches(told), self._files.sources.passed_over)
            self.archive = Archive(None, files, self._terminal)
        else:
            self.archive = Archive(path, listener=self._terminal)

    @contextmanager
    def answering(self) -> Iterator[History]:
        """When the answer is out, this gives the warnings and exits with the files' status."""
        try:
            yield history_of(self.archive)
        except Refusal as refusal:
            if self._files:
                self._files.add_found(refusal.problems)
                self._files.finish(refusal.verdict)
            if self._problem_file:
                self._problem_file.add(refusal.problems)
            tell(refusal.problems)
            terminal.complain(refusal.verdict)
            raise click.exceptions.Exit(1) from None
        for text in self._terminal.warnings:
            terminal.complain(f"warning: {text}", "yellow")
        if self._problem_file:
            self._problem_file.add(map(_of_the_filters, self._terminal.warnings))
        if self._files:
            self._files.finish()


def _of_the_filters(warning: str) -> Problem:
    """An archive warns only of what the filters leave out, and the user chose those."""
    cause, _, fix = warning.partition("; ")
    return Problem("warning", "", None, cause, fix or "check the filters", "chosen")
