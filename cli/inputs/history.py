"""The deals that a command asks about: its files, or else the database."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any

import click

from scorepad.cli.inputs.files import Files, Progress, Told, given_options
from scorepad.cli.output import terminal
from scorepad.library.archive import Archive, Listener
from scorepad.library.arguments import FILTERS, Options, database_path
from scorepad.library.history import History, history_of
from scorepad.library.scored_files import Refusal, ScoredFiles
from scorepad.schemas.errors import ScorepadError
from scorepad.schemas.problems import Problem

_FOR_FILES_ONLY = Options.__annotations__.keys() - {"allow"}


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


class Request:
    """The deals of the files that are named, or with none those of the database.

    `told` are the problems of the files that the command tells in its own way.
    """

    def __init__(
        self, names: Sequence[str], chosen: Mapping[str, Any], told: Told | None = None
    ) -> None:
        for option in click.get_current_context().command.params:
            if option.name in _FOR_FILES_ONLY and chosen[option.name] and not names:
                cause = f"{option.opts[0]} is for files, and stored deals keep their rules"
                raise ScorepadError(f"{cause}; name a file, or import it again with --replace")
        self.files, path = Files(names, chosen), database_path(chosen["db"])
        self.inputs = [path, *self.files.inputs]
        self.filters = given_options(chosen, FILTERS)
        """As the keywords that a `History` takes."""
        if names:
            scored = ScoredFiles(self.files.batches(told), self.files.sources.passed_over)
            self.archive = Archive(None, scored, Terminal())
        else:
            self.archive = Archive(path, listener=Terminal())

    @contextmanager
    def answering(self) -> Iterator[History]:
        """When the answer is out, this gives the warnings and exits with the files' status."""
        try:
            yield history_of(self.archive)
        except Refusal as refusal:
            self.files.refuse(refusal)
        for text in self.archive.listener.warnings:
            terminal.warn(text)
            cause, _, fix = text.partition("; ")
            problem = Problem("warning", "", None, cause, fix or "check the filters", "chosen")
            self.files.write_down([problem])
        self.files.finish()
