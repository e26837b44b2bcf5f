"""Prints the answer to a question, with its legend and its remarks."""

from collections.abc import Sequence
from decimal import Decimal

import pyarrow as pa

from scorepad.cli.output import terminal
from scorepad.cli.output.destination import Output
from scorepad.schemas import arrays, results
from scorepad.schemas.margins import FEWEST_IN_WORDS
from scorepad.store.cuts import CUTS
from scorepad.store.filters import stake_text
from scorepad.store.sql_files import QUESTIONS, about, legend


def write_questions(output: Output) -> None:
    rows = [{"question": name, "answers": about(name)} for name in QUESTIONS]
    schema = pa.schema(dict.fromkeys(rows[0], pa.string()))
    output.table(results.from_rows(schema, rows))


def write_answer(output: Output, question: str, answer: pa.Table, remarks: Sequence[str]) -> None:
    """Beside a table for a program, the remarks go to standard error."""
    if not output.for_reading:
        output.table(answer)
        for remark in remarks:
            terminal.complain(remark)
        return
    cuts = [name for name in answer.column_names if name in CUTS]
    for place, name in enumerate(cuts):
        words = arrays.strings([_cut_text(value) for value in answer[name].to_pylist()])
        answer = answer.set_column(place, name, words)
    if "margin" in answer.column_names and answer["margin"].null_count:
        remarks = [f"From fewer than {FEWEST_IN_WORDS} deals there is no margin.", *remarks]
    if "deals_needed" in answer.column_names and answer["deals_needed"].null_count:
        remarks = [
            f"deals_needed takes {FEWEST_IN_WORDS} deals, and a net that is not zero.",
            *remarks,
        ]
    if len(answer):
        remarks = [legend(question), *remarks]
    elif not remarks:
        remarks = ["No deal bears on this question."]
    output.table(answer, [terminal.dim(remark) for remark in remarks if remark], cuts)


def _cut_text(value: object) -> str:
    """A blank would read as "the same as above"."""
    if value is None:
        return "none"
    return stake_text(value) if isinstance(value, Decimal) else str(value)
