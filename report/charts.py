"""The geometry of the page's charts, in percent of their boxes. Their text is left to HTML."""

from collections.abc import Iterable, Mapping, Sequence
from decimal import Decimal
from itertools import accumulate
from math import ceil, floor
from typing import Any, NamedTuple

Row = Mapping[str, Any]
MOST_POINTS = 200


class ChartLine(NamedTuple):
    name: str
    total: Decimal
    points: str


class RunningChart(NamedTuple):
    """The players' nets over time, ready to be drawn."""

    lines: list[ChartLine]
    ticks: list[tuple[str, str]]
    """The height and the label of each."""
    zero: str
    first: str
    last: str
    """These two are the labels under its left and its right."""


def running(steps: Sequence[Row], columns: Mapping[str, tuple[str, str]]) -> RunningChart:
    """Running totals of the rows of `queries.RUNNING`. All start from zero and share a scale.

    `columns` has the player and the column of each line, by its name.
    """
    totals, whole, last = {}, steps[0], steps[0]["points"]
    for name, (player, column) in columns.items():
        won = {row["point"]: row[column] for row in steps if row["player"] == player}
        totals[name] = list(accumulate(won.get(at, Decimal(0)) for at in range(last + 1)))
    ticks = _ticks([total for each in totals.values() for total in each])

    def height(value: Decimal) -> str:
        return f"{100 * (ticks[-1] - value) / (ticks[-1] - ticks[0]):.2f}"

    def points(values: list[Decimal]) -> str:
        return " ".join(f"{100 * at / last:.2f},{height(value)}" for at, value in enumerate(values))

    lines = [ChartLine(name, each[-1], points(each)) for name, each in totals.items()]
    labelled = [(height(tick), short(tick, exact=True)) for tick in ticks]
    return RunningChart(lines, labelled, height(Decimal(0)), whole["first"], whole["last"])


def _ticks(values: list[Decimal]) -> list[Decimal]:
    """Round numbers that span the values and zero."""
    low, high = min([*values, Decimal(0)]), max([*values, Decimal(0)])
    rough = max((high - low) / 7, Decimal("0.01"))
    step = next(s for n in (1, 2, 5, 10) if (s := Decimal(n).scaleb(rough.adjusted())) >= rough)
    first, last = floor(low / step), ceil(high / step)
    return [step * n for n in range(first, max(last, first + 1) + 1)]


def short(amount: Decimal, exact: bool = False) -> str:
    """An amount in few characters.

    >>> [short(Decimal(text)) for text in ("0.50", "-12.25", "1250", "0")]
    ['+0.5', '−12', '+1.2k', '0']
    """
    size, suffix = abs(amount), ""
    for larger in "kMBT":
        if size >= 1000:
            size, suffix = size / 1000, larger
    digits = size if exact else round(size, 2 if size < 1 else 1 if size < 10 else 0)
    sign = "+" if amount > 0 else "−"
    return f"{sign}{digits.normalize():f}{suffix}" if amount else "0"


def heat_map(
    rows: Iterable[Row], players: Sequence[str], opponents: Sequence[str]
) -> dict[str, list[Row]]:
    """Each player's row of head to head against each opponent, with its `shade` in the style sheet.

    There are four shades each way, by the share of the largest amount.
    """
    met = {(row["player"], row["opponent"]): row for row in rows}
    most = largest(met.values(), "net")

    def cell(player: str, opponent: str) -> Row:
        if not (row := met.get((player, opponent))):
            return {"deals": 0, "shade": "none"}
        if not (net := row["net"]):
            return {**row, "shade": "even"}
        return {**row, "shade": f"{'up' if net > 0 else 'down'}{min(int(4 * abs(net) / most), 3)}"}

    return {player: [cell(player, opponent) for opponent in opponents] for player in players}


def largest(rows: Iterable[Row], *columns: str) -> Decimal:
    """The amount that fills a bar, where these columns share a scale."""
    sizes = [abs(row[name]) for row in rows for name in columns if row[name]]
    return max(sizes, default=Decimal(0))


def bar(amount: Decimal, most: Decimal) -> str:
    """The style of a bar that grows from the middle of its box."""
    size = 50 * abs(amount) / most if most else 0
    return f"left:{50 - size if amount < 0 else 50:.1f}%;width:{size:.1f}%"
