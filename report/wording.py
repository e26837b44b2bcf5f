"""The stakes, the filters, the remarks and the verdicts of luck, in words for a page."""

import shlex
from collections.abc import Sequence
from decimal import Decimal
from typing import NamedTuple

from scorepad.analysis.luck import Luck
from scorepad.games import registry
from scorepad.report.queries import Row
from scorepad.schemas.errors import listed
from scorepad.store.filters import stake_text
from scorepad.store.remarks import remarks
from scorepad.store.selection import Selection

_MOST_STAKES = 3


class VerdictWords(NamedTuple):
    """A verdict of luck as the group's page and a player's own word it."""

    label: str
    to_the_player: str


VERDICTS = {
    "better": VerdictWords(
        "plays better", "You played better than your opponents, by more than noise explains."
    ),
    "worse": VerdictWords(
        "plays worse", "You played worse than your opponents, by more than noise explains."
    ),
    "ahead": VerdictWords(
        "clearly ahead", "You are up by more than noise explains, whether from skill or from cards."
    ),
    "behind": VerdictWords(
        "clearly behind",
        "You are down by more than noise explains, whether from skill or from cards.",
    ),
    "unclear": VerdictWords("may be noise", "What you won or lost by play may be noise."),
    "too few deals": VerdictWords("too few deals", "There are too few deals to judge your play."),
}
"""By the words of the column `verdict` of `luck`."""


def luck_remarks(luck: Luck) -> list[str]:
    """A page's net has every deal in it, unlike the net of `luck`."""
    return luck.remarks(unjudged_are="left out of this section")


def stakes(amounts: Sequence[Decimal], game: str) -> str:
    """A game's stakes, which come lowest first.

    >>> stakes([Decimal("0.5"), Decimal(1)], "chinese")
    '0.50 and 1.00 a unit'
    >>> stakes([Decimal(n) for n in (1, 2, 5, 10)], "telesina")
    '4 stakes from 1.00 to 10.00 a chip'
    """
    point = registry.BY_NAME[game].points.removesuffix("s")
    if len(amounts) <= _MOST_STAKES:
        return f"{listed(map(stake_text, amounts))} a {point}"
    lowest, highest = stake_text(amounts[0]), stake_text(amounts[-1])
    return f"{len(amounts):,} stakes from {lowest} to {highest} a {point}"


def filters(selection: Selection) -> list[str]:
    """What the filters keep. A player's own page has the name as its heading."""
    players = tuple(dict.fromkeys(selection.named_players))
    return selection.filters._replace(players=players if len(players) > 1 else ()).in_words()


def night_command(night: Row, is_of_files: bool) -> str:
    """The command that makes the page of one row of `queries.NIGHTS`."""
    words = ["scorepad", "report", *(night["files"] if is_of_files else ())]
    if night["shares_day"] or not night["day"]:
        words += ["--session", night["session"]]
    if night["day"]:
        words += ["--since", str(night["day"]), "--until", str(night["day"])]
    return shlex.join([*words, "-o", "night.html"])


def money_remarks(selection: Selection, by: Sequence[str] = ()) -> list[str]:
    """What `stats` says under figures of money per deal, without its advice on options.

    They are those of `risk`, as the leaderboard's also speak of units, which no page shows.
    """
    return remarks(selection, "risk", by, advises=False)
