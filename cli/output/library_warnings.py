"""Tells the warnings of a library call in the way of the command line."""

import warnings
from collections.abc import Iterator
from contextlib import contextmanager

from scorepad.cli.output.terminal import complain
from scorepad.schemas.errors import ScorepadWarning


@contextmanager
def warnings_told() -> Iterator[None]:
    """Each `ScorepadWarning` that is given inside becomes a line on standard error."""
    with warnings.catch_warnings(record=True, action="always", category=ScorepadWarning) as heard:
        yield
    for warning in heard:
        complain(f"warning: {warning.message}", "yellow")
