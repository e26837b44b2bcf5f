"""What is written when the host confirms a doubt, so that the file never raises it again.

Each answer is the narrowest that ends the doubt and leaves the money as it was shown. Only the
last resort, an `allow:` line, answers other doubts of its kind too.
"""

import re
from collections.abc import Iterable, Iterator

from scorepad.games import registry
from scorepad.games.recorder import OWN_LINE, Answer
from scorepad.library.recording.notebook_text import (
    Draft,
    Upcoming,
    Verdict,
    judge,
    recorder_of,
    with_setting,
)
from scorepad.library.recording.seating import find_player, with_names_listed
from scorepad.schemas.errors import InvalidValue
from scorepad.schemas.problems import Problem


def in_the_hand(draft: Draft, coming: Upcoming, doubt: Problem) -> Iterator[Draft]:
    """The answers that are a word on the player's own line."""
    if player := find_player(doubt.player or "", draft.deal.players):
        line = recorder_of(coming.game).player_text(draft.deal, player)
        for text in (re.sub(r"(?<![\w-])in(?= ?\d)", "all-in", line), f"{line}, foul"):
            yield draft.with_entry(Answer(OWN_LINE, player, text))


def above_the_deal(draft: Draft, coming: Upcoming, names: Iterable[str]) -> Iterator[Draft]:
    """The answers that say who plays, and for what stake."""
    yield with_names_listed(draft, names)
    stake = registry.BY_NAME[coming.game].stake
    yield with_setting(draft, stake, coming.sample.rules_of(0).text(stake))


def first_that_answers(tries: Iterable[Draft], coming: Upcoming, before: Verdict) -> Draft | None:
    """The first draft that has fewer doubts and the same money."""
    for draft in tries:
        try:
            after = judge(draft, coming)
        except InvalidValue:
            continue
        if len(after.doubts) < len(before.doubts) and _nets(after) == _nets(before):
            return draft
    return None


def allowing(draft: Draft, doubts: Iterable[Problem]) -> Draft:
    """The draft with an `allow:` line for these doubts."""
    codes = dict.fromkeys(str(doubt.code) for doubt in doubts)
    return draft.with_lines(f"allow: {', '.join(codes)}")


def with_every_answer(draft: Draft, coming: Upcoming, verdict: Verdict) -> tuple[Draft, Verdict]:
    """A whole deal with the answer to each of its doubts."""
    for _ in verdict.doubts:
        if verdict.doubts and verdict.books:
            doubt, names = verdict.doubts[0], verdict.books.names()
            tries = [*in_the_hand(draft, coming, doubt), *above_the_deal(draft, coming, names)]
            draft = first_that_answers(tries, coming, verdict) or allowing(draft, [doubt])
            verdict = judge(draft, coming)
    return draft, verdict


def _nets(verdict: Verdict) -> dict[str, int] | None:
    return verdict.books.nets() if verdict.books else None
