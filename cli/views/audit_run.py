"""Runs an audit over files or the database, and writes what was asked for."""

import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any

import click

from scorepad.analysis.audit import Audit, Terms, audit, is_finding, read_tolerance
from scorepad.analysis.auditing.accepted import Accepted
from scorepad.analysis.auditing.scope import Scope
from scorepad.cli.inputs.files import Files
from scorepad.cli.output import terminal
from scorepad.cli.output.destination import SUFFIXES, Output
from scorepad.cli.views import audit_view
from scorepad.pipeline import Batch
from scorepad.schemas.errors import ScorepadError
from scorepad.store.filters import chosen_date, chosen_game

_PAGE = {".html": "html", ".htm": "html"}


def run_audit(names: Sequence[str], chosen: Mapping[str, Any]) -> None:
    files = Files(names, chosen) if names else None
    scope = Scope(
        chosen_game(chosen["game"]),
        chosen["player"],
        chosen["session"],
        chosen_date("--since", chosen["since"]),
        chosen_date("--until", chosen["until"]),
    )
    inputs = [*(files.inputs if files else ()), *chosen["accepted"]]
    output = Output(chosen, inputs, SUFFIXES | _PAGE)
    corrected = _corrected_output(chosen["corrected"], inputs, output)
    terms = Terms(
        scope,
        chosen["strict"],
        read_tolerance(chosen["tolerance"] or "0"),
        Accepted(chosen["accepted"]),
        files.sources.passed_over if files else (),
        checks_names=files is not None,
    )
    with _batches(files, scope, chosen) as (batches, scope):
        if corrected or output.format == "html":
            batches = list(batches)
        result = audit(batches, terms._replace(scope=scope))
    _write(result, batches, output, chosen, is_stored=not files)
    if corrected:
        _write_corrected(result, batches, corrected)
    if files:
        files.finish()
    if len(result.findings):
        raise click.exceptions.Exit(1)


def _corrected_output(path: str | None, inputs: list[str], output: Output) -> Output | None:
    if path is None:
        return None
    if path == "-" or (output.path and os.path.realpath(output.path) == os.path.realpath(path)):
        raise ScorepadError(f"--corrected {path}: the findings go there; name a file of its own")
    return Output({"output": path}, inputs, SUFFIXES | {".txt": "notebook"}, "--corrected")


@contextmanager
def _batches(
    files: Files | None, scope: Scope, chosen: Mapping[str, Any]
) -> Iterator[tuple[Iterable[Batch], Scope]]:
    """Every deal, and the scope with its players named as they are stored."""
    if files:
        yield files.batches(told=is_finding), scope
        return
    from scorepad.cli.inputs.history import Archive
    from scorepad.store import database, restoring
    from scorepad.store.filters import Filters
    from scorepad.store.selection import Selection

    archive = Archive((), chosen)
    with database.opened(archive.path) as connection:
        players = tuple(Selection(connection, archive.filters).players)
        yield (
            restoring.stored_batches(Selection(connection, Filters())),
            scope._replace(players=players),
        )


def _write(
    result: Audit,
    batches: Iterable[Batch],
    output: Output,
    chosen: Mapping[str, Any],
    is_stored: bool,
) -> None:
    by, summary = chosen["by"], audit_view.summary(result, is_stored)
    if output.format == "html":
        from scorepad.report.audit_page import render

        with output.stream() as stream:
            stream.write(render(result, batches).encode(errors="replace"))
    elif by == "finding" and output.for_reading:
        in_full = chosen["all_problems"] or output.path is not None
        output.lines(audit_view.findings(result, in_full) + summary)
    elif by == "finding":
        output.table(result.findings)
    else:
        # The table is the summary's money, so only what qualifies it is left to say.
        summary = audit_view.caveats(result, by, is_stored)
        if by == "player":
            output.table(result.by_player())
        elif output.for_reading:
            output.lines(audit_view.payments(result))
        else:
            output.table(result.by_payment())
    if output.path or not output.for_reading or by != "finding":
        terminal.say("\n".join(summary), err=True)


def _write_corrected(result: Audit, batches: Iterable[Batch], output: Output) -> None:
    from scorepad.store import database, export
    from scorepad.store.filters import Filters
    from scorepad.store.importing import load
    from scorepad.store.selection import Selection
    from scorepad.store.staging import stage

    with database.in_memory() as connection:
        load(connection, stage(result.corrections.applied(batches, result.scope)))
        history = Selection(connection, Filters())
        table, count = export.as_table(history), history.count()
    if output.format == "notebook":
        with output.stream() as stream:
            stream.writelines(f"{line}\n".encode() for line in export.as_notebook(table))
    else:
        output.table(table)
    terminal.complain("\n".join(audit_view.corrected(result, str(output.path), count)))
