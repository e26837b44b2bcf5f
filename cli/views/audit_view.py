"""An audit for the terminal: the findings deal by deal, and the summary."""

import textwrap
from collections import Counter
from itertools import groupby
from typing import Any

import click
import numpy as np

from scorepad.analysis.audit import Audit
from scorepad.cli.inputs.files import LISTED_IN_FULL
from scorepad.cli.output.terminal import bold, dim, grid
from scorepad.schemas import arrays
from scorepad.schemas.arrays import Array, Words
from scorepad.schemas.errors import counted
from scorepad.schemas.money import decimal_text, to_decimal
from scorepad.schemas.names import player_key, printable

_MOST_SESSIONS = 3
_MOST_PLAYERS = 40


def _column(result: Audit, name: str) -> Words:
    return Words.of(arrays.fill_nulls(result.findings[name].combine_chunks()))


def _finding_starts(result: Audit) -> Array:
    """The rows of one deal's mismatched results are one finding."""
    kinds = _column(result, "kind")
    is_mismatch = kinds.spread([kind == "mismatch" for kind in kinds.words], bool)
    is_mismatch &= arrays.to_numpy(result.findings["recorded"].combine_chunks().is_valid())
    goes_on = is_mismatch & np.roll(is_mismatch, 1) & (np.diff(result.numbers, prepend=-2) == 0)
    return ~goes_on


def findings(result: Audit, in_full: bool) -> list[str]:
    """Mismatches that house rules explain are left to the summary, which says so once."""
    kinds = _column(result, "kind")
    explained = np.concatenate([result.numbers[:0], *(h.explained for h in result.house_rules)])
    hidden = np.isin(result.numbers, explained) & kinds.spread(
        [k == "mismatch" for k in kinds.words], bool
    )
    shown = ~hidden | in_full
    finding = np.cumsum(_finding_starts(result) & shown)
    count = int(finding.max(initial=0))
    most = count if in_full or count <= LISTED_IN_FULL else 20
    rows = np.flatnonzero(shown & (finding <= most))
    lines = []
    numbered = zip(finding[rows], arrays.take(result.findings, rows).to_pylist(), strict=True)
    for _, group in groupby(numbered, lambda entry: entry[0]):
        lines += [*_finding([row for _, row in group]), ""]
    if count > most:
        lines += [f"... and {count - most:,} more. --all-problems or -o FILE.csv gives all.", ""]
    return lines


def _finding(rows: list[dict[str, Any]]) -> list[str]:
    first = rows[0]
    place = first["file"] + (f":{first['line']}" if first["line"] else "")
    place += f": deal {first['deal']}" if first["deal"] else ""
    what = first["kind"] + (f" ({first['cause']})" if first["cause"] else "")
    lines = [f"{bold(printable(place))}: {click.style(what, fg='yellow')}"]
    lines += textwrap.wrap(
        printable(first["detail"]), 78, initial_indent="  ", subsequent_indent="  "
    )
    if first["recorded"] is not None:
        cells = [
            [
                row["player"],
                dim("recorded"),
                decimal_text(row["recorded"], signed=True),
                dim("computed"),
                decimal_text(row["computed"], signed=True),
            ]
            for row in rows
        ]
        lines += grid(cells, [False, False, True, False, True], "  ")
    return lines


def summary(result: Audit) -> list[str]:
    counts = [f"{counted(result.compared, 'deal')} checked against a recorded result"]
    counts.append(f"{result.without_result:,} with no recorded result")
    if result.without_cards:
        counts.append(f"{result.without_cards:,} with a result and no cards")
    lines = [bold("; ".join(counts) + ".")]
    starts = np.flatnonzero(_finding_starts(result))
    kinds, causes = (_column(result, name).select(starts) for name in ("kind", "cause"))
    tally = Counter(zip(kinds.codes.tolist(), causes.codes.tolist(), strict=True))
    if not result.compared:
        lines.append("No result was compared, so this says nothing about who was paid what.")
    elif not tally:
        lines.append("Nothing is wrong.")
    if tally:
        rows = [
            [f"{n:,}", kinds.words[k], causes.words[c].replace(" ", " or ")]
            for (k, c), n in tally.most_common()
        ]
        lines += ["", bold("Findings by cause"), *grid(rows, [True], "  ")]
    if any(result.overpaid.values()):
        lines += ["", bold("In money, by the rules in force"), *_overpaid(result.overpaid)]
    return lines + _house_rules(result)


def _overpaid(overpaid: dict[str, int]) -> list[str]:
    names = sorted(filter(overpaid.get, overpaid), key=lambda n: (-abs(overpaid[n]), player_key(n)))
    rows = [
        [
            name,
            "overpaid" if overpaid[name] > 0 else "underpaid",
            str(to_decimal(abs(overpaid[name]))),
        ]
        for name in sorted(names[:_MOST_PLAYERS], key=lambda name: -overpaid[name])
    ]
    lines = grid(rows, [False, False, True], "  ")
    if len(names) > _MOST_PLAYERS:
        lines.append(f"  ... and {len(names) - _MOST_PLAYERS:,} with less")
    return lines


def _house_rules(result: Audit) -> list[str]:
    lines = []
    for flags, group in groupby(
        sorted(result.house_rules, key=lambda h: h.flags), lambda h: h.flags
    ):
        found = list(group)
        names = [
            h.session + (f" ({h.date})" if h.date and str(h.date) != h.session else "")
            for h in found
        ]
        where = ", ".join(names[:_MOST_SESSIONS])
        if len(names) > _MOST_SESSIONS:
            where += f" and {len(names) - _MOST_SESSIONS:,} more"
        explained, total = sum(len(h.explained) for h in found), sum(h.mismatches for h in found)
        lines += [
            "",
            f"{bold('House rules')} seem to be played in {where}.",
            f"{explained:,} of the {total:,} mismatched deals there are right with: {bold(flags)}",
        ]
    return lines
