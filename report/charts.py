"""The geometry of the page's charts, in percent of their boxes. Their text is left to HTML."""

from collections.abc import Iterable, Mapping, Sequence
from decimal import Decimal
from itertools import accumulate
from typing import Any, NamedTuple

MOST_IN_ONE_CHART = 8
"""With more players than there are safe colours, each gets a small chart of their own."""


class ChartLine(NamedTuple):
    name: str
    total: Decimal
    points: str


class AxisLabels(NamedTuple):
    """The labels under the left and the right of a chart."""

    first: str
    last: str


class RunningChart(NamedTuple):
    """The players' nets over time, ready to be drawn."""

    lines: list[ChartLine]
    ticks: list[tuple[str, str]]
    """The height and the label of each."""
    zero: str
    ends: AxisLabels

    @property
    def together(self) -> bool:
        return len(self.lines) <= MOST_IN_ONE_CHART


def running(steps: Mapping[str, Sequence[Decimal]], ends: AxisLabels) -> RunningChart:
    """A line for the running total of each name's steps. All start from zero and share a scale."""
    totals = {name: list(accumulate(each, initial=Decimal(0))) for name, each in steps.items()}
    ticks = _ticks([total for each in totals.values() for total in each])

    def height(value: Decimal) -> str:
        return f"{100 * (ticks[-1] - value) / (ticks[-1] - ticks[0]):.2f}"

    def points(values: list[Decimal]) -> str:
        last = len(values) - 1
        return " ".join(f"{100 * at / last:.2f},{height(value)}" for at, value in enumerate(values))

    lines = [ChartLine(name, each[-1], points(each)) for name, each in totals.items()]
    labelled = [(height(tick), short(tick, exact=True)) for tick in ticks]
    return RunningChart(lines, labelled, height(Decimal(0)), ends)


def _ticks(values: list[Decimal]) -> list[Decimal]:
    """Round numbers that span the values and zero."""
    low, high = min([*values, Decimal(0)]), max([*values, Decimal(0)])
    rough = max((high - low) / 7, Decimal("0.01"))
    step = next(s for n in (1, 2, 5, 10) if (s := Decimal(n).scaleb(rough.adjusted())) >= rough)
    first, last = -(-low // step + bool(low % step)), high // step + bool(high % step)
    return [step * n for n in range(int(first), max(int(last), int(first) + 1) + 1)]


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


class GridCell(NamedTuple):
    """What a player took from one opponent, in the head-to-head grid."""

    opponent: str
    net: Decimal | None
    deals: int
    shade: str
    """A class of the style sheet."""


def heat_map(
    rows: Iterable[Mapping[str, Any]], players: Sequence[str], opponents: Sequence[str]
) -> list[tuple[str, list[GridCell]]]:
    """Four shades each way, by the share of the largest amount."""
    met = {(row["player"], row["opponent"]): row for row in rows}
    most = max((abs(row["net"]) for row in met.values()), default=0)

    def cell(player: str, opponent: str) -> GridCell:
        if not (row := met.get((player, opponent))):
            return GridCell(opponent, None, 0, "none")
        net = row["net"]
        shade = (
            f"{'up' if net > 0 else 'down'}{min(int(4 * abs(net) / most), 3)}" if net else "even"
        )
        return GridCell(opponent, net, row["deals"], shade)

    return [(player, [cell(player, opponent) for opponent in opponents]) for player in players]


def largest(rows: Iterable[Mapping[str, Any]], *columns: str) -> Decimal:
    """The amount that fills a bar, where these columns share a scale."""
    sizes = [abs(row[name]) for row in rows for name in columns if row[name]]
    return max(sizes, default=Decimal(0))


def bar(amount: Decimal, most: Decimal) -> str:
    """The style of a bar that grows from the middle of its box."""
    size = 50 * abs(amount) / most if most else 0
    return f"left:{50 - size if amount < 0 else 50:.1f}%;width:{size:.1f}%"
