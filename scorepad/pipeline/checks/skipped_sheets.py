"""Whether a sheet that was not read holds money of its own, or only sums up the others."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from scorepad.cells.amounts import AmountReader
from scorepad.parsers.account import Account
from scorepad.parsers.deals.build import ParsedBatch
from scorepad.parsers.deals.vocabulary import is_notebook_line
from scorepad.parsers.formats.table import SkippedSheet
from scorepad.parsers.options import ReadOptions
from scorepad.parsers.tables.columns import holds_money_or_cards, looks_like_amount
from scorepad.schemas import arrays
from scorepad.schemas.money import amount_text
from scorepad.schemas.names import player_key
from scorepad.schemas.problems import Problem
from scorepad.scoring.outcome import ScoredDeals
from scorepad.scoring.tables import Totals


class SkippedSheetCheck:
    """`accounts` has those of each file of the run."""

    def __init__(self, options: ReadOptions, accounts: Sequence[Sequence[Account]]) -> None:
        self._options = options
        self._skipped = [
            (source, account)
            for source, own in enumerate(accounts)
            for account in own
            if isinstance(account, SkippedSheet)
        ]
        self._totals = {source: Totals() for source, _ in self._skipped}

    def add(self, parsed: ParsedBatch, scored: ScoredDeals) -> None:
        if parsed.source in self._totals:
            for outcome in scored.outcomes:
                self._totals[parsed.source].add(outcome)

    def problems(self) -> Iterator[Problem]:
        for source, sheet in self._skipped:
            yield _judged(sheet, self._totals[source], self._options)


def _judged(sheet: SkippedSheet, others: Totals, options: ReadOptions) -> Problem:
    """The warning that it was passed over, or a doubt. `others` are the sheets that count."""
    width = max(len(row.cells) for row in sheet.rows)
    texts = [[*row.cells, *[""] * (width - len(row.cells))] for row in sheet.rows]
    cells = arrays.strings([cell.strip() for row in texts for cell in row])
    amounts = AmountReader("", options.decimal_mark).rough(cells).reshape(-1, width).tolist()
    players = {player_key(row["player"]): row for row in others.table().to_pylist()}
    keys = [[player_key(cell) for cell in row] for row in texts]

    shown = _figures_shown(keys, amounts, players)
    differing = [players[key] for key in shown if not _agrees(players[key], shown[key], options)]
    if len(shown) > 1 and not differing:
        return sheet.why
    if _has_results(texts, amounts):
        what = "it has results that the other sheets do not bear out"
        for player in differing[:1]:
            what += f" (they give {player['player']} {amount_text(int(100 * player['net']))})"
    elif any(_is_payment(*row, players) for row in zip(keys, amounts, strict=True)):
        what = "it has what may be payments"
    else:
        return sheet.why
    fix = f"{sheet.why.fix}; to leave it out, name the others with --sheet"
    return sheet.why._replace(cause=f"{sheet.why.cause}, but {what}", fix=fix, code="skipped-sheet")


def _agrees(player: Mapping[str, Any], figures: set[int], options: ReadOptions) -> bool:
    """A summary may give the net, or the units. The figures are in hundredths."""
    in_money = {figure * options.scale for figure in figures} | figures
    has_units = player["units"] is not None and 100 * player["units"] in figures
    return int(100 * player["net"]) in in_money or has_units


def _figures_shown(
    keys: list[list[str]], amounts: list[list[int]], players: Mapping[str, object]
) -> dict[str, set[int]]:
    """For each player whom the sheet names, the figures that it may give as their net."""
    rows: dict[str, list[list[int]]] = defaultdict(list)
    columns: dict[str, dict[int, list[int]]] = defaultdict(dict)
    for n, row in enumerate(keys):
        for index, key in enumerate(row):
            if key in players and any(amounts[n]):
                rows[key].append(amounts[n][index + 1 :])
            elif key in players and index not in columns[key]:
                columns[key][index] = [below[index] for below in amounts[n + 1 :]]
    shown: dict[str, set[int]] = defaultdict(set)
    for key, own in rows.items():
        shown[key] |= {*map(sum, own), *map(sum, zip(*own, strict=False)), *own[-1]}
    for key, by_index in columns.items():
        shown[key] |= {figure for column in by_index.values() for figure in _sums_of(column)}
    return shown


def _sums_of(column: list[int]) -> Iterator[int]:
    """A column's sum, and any cell that is the sum of those above it or stands at its foot."""
    total = 0
    for amount in column:
        if amount and amount == total:
            yield amount
        total += amount
    yield from (total, *column[-1:])


def _has_results(texts: list[list[str]], amounts: list[list[int]]) -> bool:
    """Wins and losses, a ledger's two columns with the same sum, cards, or a notebook's lines."""
    if any(is_notebook_line(cell) and _has_digits(cell) for row in texts for cell in row):
        return True
    every = [amount for row in amounts for amount in row]
    columns = {each for each in zip(*amounts, strict=True) if sum(map(bool, each)) > 1}
    is_ledger = len({sum(each) for each in columns}) < len(columns)
    with_cards = sum(any(map(_is_cards, row)) for row in texts)
    return min(every) < 0 < max(every) or is_ledger or with_cards > 1


def _has_digits(cell: str) -> bool:
    return any(map(str.isdigit, cell))


def _is_cards(cell: str) -> bool:
    has_ranks = len(cell) >= 5 and _has_digits(cell)
    return has_ranks and not looks_like_amount(cell) and holds_money_or_cards(cell)


def _is_payment(keys: Sequence[str], amounts: Sequence[int], players: Mapping[str, object]) -> bool:
    """Two players, and then an amount."""
    named = [index for index, key in enumerate(keys) if key in players]
    return len(named) == 2 and any(amounts[named[1] :])
