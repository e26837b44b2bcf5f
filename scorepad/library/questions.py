"""The questions of `stats`, and what a reader needs beside an answer."""

from decimal import Decimal

import pyarrow as pa

from scorepad.schemas import arrays, results
from scorepad.schemas.margins import FEWEST_IN_WORDS
from scorepad.schemas.remarks import remarks_of
from scorepad.store import cuts, sql_files
from scorepad.store.filters import stake_text

CUTS = tuple(cuts.CUTS)
"""The ways in which an answer can be split."""
_QUESTIONS = pa.schema({"question": pa.string(), "answers": pa.string()})


def questions() -> pa.Table:
    """Each question, and what it answers."""
    rows = [{"question": name, "answers": sql_files.about(name)} for name in sql_files.QUESTIONS]
    return results.from_rows(_QUESTIONS, rows)


def notes(question: str, answer: pa.Table) -> list[str]:
    """What stands below an answer: its legend, why some cells are empty, and its remarks."""
    lines = [sql_files.legend(question)] if len(answer) else []
    if "deals_needed" in answer.column_names and answer["deals_needed"].null_count:
        lines.append(f"deals_needed takes {FEWEST_IN_WORDS} deals, and a net that is not zero.")
    if "margin" in answer.column_names and answer["margin"].null_count:
        lines.append(f"From fewer than {FEWEST_IN_WORDS} deals there is no margin.")
    lines += remarks_of(answer)
    return [line for line in lines if line] if lines else ["No deal bears on this question."]


def with_cuts_in_words(answer: pa.Table) -> pa.Table:
    """A missing cut becomes "none", since a blank would read as "the same as above"."""
    for place, name in enumerate(answer.column_names):
        if name in CUTS:
            words = arrays.strings([_in_words(value) for value in answer[name].to_pylist()])
            answer = answer.set_column(place, name, words)
    return answer


def _in_words(value: object) -> str:
    if value is None:
        return "none"
    return stake_text(value) if isinstance(value, Decimal) else str(value)
