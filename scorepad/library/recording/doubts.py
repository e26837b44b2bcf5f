"""What is written when the host confirms a doubt, so that the file never raises it again.

Each answer is the narrowest that ends the doubt and leaves the money as it was shown. Only the
last resort, an `allow:` line, answers other doubts of its kind too.
"""

import re
from collections.abc import Iterable
from contextlib import suppress

from scorepad.games.recorder import OWN_LINE, Answer
from scorepad.library.recording.checking import NightState, check
from scorepad.library.recording.errors import NeedsConfirming
from scorepad.library.recording.notebook_text import Draft
from scorepad.library.recording.scored_notebook import raise_first_error
from scorepad.library.recording.seating import find_player
from scorepad.schemas.errors import InvalidValue
from scorepad.schemas.problems import Problem


def answered_in_the_hand(state: NightState, doubt: Problem) -> NightState | None:
    """With a word on the player's own line, if one answers the doubt."""
    deal = state.draft.deal
    if not (player := find_player(doubt.player or "", deal.players)):
        return None
    line = state.terms.recorder.player_text(deal, player)
    texts = re.sub(r"(?<![\w-])in(?= ?\d)", "all-in", line), f"{line}, foul"
    tries = ((*deal.entries, Answer(OWN_LINE, player, text)) for text in texts)
    return _first_that_answers(state, (state.draft.with_deal(entries=each) for each in tries))


def all_answered(state: NightState) -> NightState:
    """A whole deal with the answer to each of its doubts."""
    terms, stake = state.terms, state.terms.game.stake
    for _ in state.doubts:
        if state.doubts and state.scores:
            draft, doubt = state.draft, state.doubts[0]
            names = draft.with_names_listed(state.scores.names())
            staked = draft.with_setting(stake, terms.rules.text(stake))
            state = (
                answered_in_the_hand(state, doubt)
                or _first_that_answers(state, [names, staked])
                or check(draft.with_lines(f"allow: {doubt.code}"), terms)
            )
    return state


def without_doubts(draft: Draft, confirmed: bool) -> Draft:
    """Refuse a saved text that has an error. Its doubts are allowed once they are confirmed."""
    raise_first_error(draft.scores.problems)
    if not (doubts := draft.scores.doubts):
        return draft
    if not confirmed:
        raise NeedsConfirming(doubts[0].cause, doubts[0].fix)
    codes = dict.fromkeys(str(doubt.code) for doubt in doubts)
    return draft.saving([], [f"allow: {', '.join(codes)}"])


def _first_that_answers(before: NightState, tries: Iterable[Draft]) -> NightState | None:
    """The first that has fewer doubts and the same money."""
    for draft in tries:
        with suppress(InvalidValue):
            after = check(draft, before.terms)
            old, new = (each.scores and each.scores.nets() for each in (before, after))
            if len(after.doubts) < len(before.doubts) and new == old:
                return after
    return None
