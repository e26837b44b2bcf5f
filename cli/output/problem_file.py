"""`--problems FILE`: every problem of a run, as a table."""

import os
from collections.abc import Callable, Iterable, Mapping
from functools import wraps
from itertools import islice
from typing import Any

import click
import pyarrow as pa

from scorepad.cli.output.destination import Output
from scorepad.library.arguments import database_path
from scorepad.schemas import results
from scorepad.schemas.errors import ScorepadError, UnreadableFile
from scorepad.schemas.problems import Problem
from scorepad.writing import spool

_ROWS_AT_ONCE = 10_000


class ProblemFile:
    """The problems wait in a temporary file until the run ends."""

    def __init__(self, options: Mapping[str, Any]) -> None:
        path = options["problems"]
        others = (options.get("output"), options.get("corrected"), database_path(options.get("db")))
        if path == "-" or os.path.realpath(path) in map(os.path.realpath, filter(None, others)):
            raise ScorepadError(f"--problems {path}: something else goes there; use another name")
        self._options = {"output": path, "force": options["force"]}
        self._inputs = [*options["rules"], *options.get("accepted", ())]
        self.spare(name for name in options.get("files") or [options.get("file")] if name)
        self._waiting = spool()
        self._writer = pa.ipc.new_stream(self._waiting, results.PROBLEMS)
        self.is_whole = False
        """Whether the files have been read to their end."""

    def spare(self, inputs: Iterable[str]) -> None:
        """Refuse the file now if it is one of these, or may not be replaced."""
        self._inputs += inputs
        self._output = Output(self._options, self._inputs, flag="--problems")
        self._output.expect(results.PROBLEMS)

    def add(self, problems: Iterable[Problem]) -> None:
        problems = iter(problems)
        while some := list(islice(problems, _ROWS_AT_ONCE)):
            self._writer.write_table(results.problems_table(some))

    def write(self) -> None:
        self._writer.close()
        self._waiting.seek(0)
        parts = (pa.Table.from_batches([each]) for each in pa.ipc.open_stream(self._waiting))
        with self._waiting:
            self._output.tables(results.PROBLEMS, parts)


def writing_problems(command: Callable[..., None]) -> Callable[..., None]:
    """The command gets a `ProblemFile` in the place of the path that `--problems` names.

    It is written however the run ends, unless a wrong call kept the files from being read.
    """

    @wraps(command)
    def run(**chosen: Any) -> None:
        if chosen["problems"] is None:
            return command(**chosen)
        file = ProblemFile(chosen)
        try:
            command(**chosen | {"problems": file})
        except BaseException as ending:
            if isinstance(ending, UnreadableFile):
                file.add([Problem.unreadable(ending)])
            if file.is_whole or isinstance(ending, UnreadableFile | click.exceptions.Exit):
                file.write()
            raise
        return file.write()

    return run
