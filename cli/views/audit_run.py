"""Runs an audit over files or the database, and writes what was asked for."""

import os
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import click

from scorepad.analysis.audit import NO_FINDINGS, Audit, is_told_by_audit, read_terms
from scorepad.cli.inputs.history import Request
from scorepad.cli.output import terminal
from scorepad.cli.output.destination import SUFFIXES, Output
from scorepad.cli.views import audit_view
from scorepad.cli.views.settle_view import write_payments
from scorepad.library.archive import Archive, Listener, ScoredFiles
from scorepad.library.archive_audit import audit_archive
from scorepad.pipeline.batches import Batch
from scorepad.schemas import results
from scorepad.schemas.errors import ScorepadError
from scorepad.store.filters import read_filters

_PAGE = {".html": "html", ".htm": "html"}
_TABLES = {"finding": results.AUDIT, "player": results.AUDIT_PLAYERS, "payment": results.SETTLEMENT}


def run_audit(names: Sequence[str], chosen: Mapping[str, Any]) -> None:
    asked = Request(
        names, {**chosen, "allow": (*chosen["allow"], *NO_FINDINGS)}, told=is_told_by_audit
    )
    filters, inputs = read_filters(**asked.filters), [*asked.inputs, *chosen["accepted"]]
    output = Output(chosen, inputs, SUFFIXES | _PAGE)
    output.expect(_TABLES[chosen["by"]])
    corrected = _corrected_output(chosen, inputs, output)
    terms = read_terms(chosen["strict"], chosen["tolerance"] or "0", chosen["accepted"])
    with asked.answering():
        needs_the_deals = corrected is not None or output.format == "html"
        result, batches = audit_archive(asked.archive, filters, terms, keep=needs_the_deals)
        _write(result, batches, output, chosen, is_stored=not names)
        if corrected:
            _write_corrected(result, batches, corrected, asked.archive)
    if len(result.findings) or result.coverage.is_empty:
        raise click.exceptions.Exit(1)


def _corrected_output(
    chosen: Mapping[str, Any], inputs: list[str], output: Output
) -> Output | None:
    if (path := chosen["corrected"]) is None:
        return None
    if path == "-" or (output.path and os.path.realpath(output.path) == os.path.realpath(path)):
        raise ScorepadError(f"--corrected {path}: the findings go there; name a file of its own")
    options, suffixes = {"output": path, "force": chosen["force"]}, SUFFIXES | {".txt": "notebook"}
    return Output(options, inputs, suffixes, "--corrected", of_deals=True)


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
        else:
            nothing = "There is nothing to pay for what was checked."
            if result.doubts:
                nothing = "No payments while a doubt is open: 'scorepad audit' lists them."
            write_payments(result.by_payment(), output, nothing)
    if output.path or not output.for_reading or by != "finding":
        terminal.say("\n".join(summary), err=True)


def _write_corrected(
    result: Audit, batches: Iterable[Batch], output: Output, audited: Archive
) -> None:
    from scorepad.cli.views.export_view import merges_in, write_deals

    output.merges = merges_in(audited)
    deals = ScoredFiles(result.corrections.applied(batches, result.scope))
    backup = write_deals(Archive(None, deals, Listener()), output)
    terminal.complain("\n".join(audit_view.corrected(result, str(output.path), backup)))
