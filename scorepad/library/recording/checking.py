"""What the reader and the scorer make of the open deal, after each of its entries."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from scorepad.games import registry
from scorepad.games.protocol import Game
from scorepad.games.recorder import Answer, OpenDeal, Question, Recorder, players_of
from scorepad.library.recording import notebook_text
from scorepad.library.recording.notebook_text import Draft, extended, lines_of, name_text
from scorepad.library.recording.scored_notebook import (
    ScoredNotebook,
    doubts_among,
    raise_first_error,
    read_text,
    score_text,
)
from scorepad.schemas.deals import DealId, Deals
from scorepad.schemas.errors import InvalidValue, listed
from scorepad.schemas.names import player_key
from scorepad.schemas.problems import Checker, Problem
from scorepad.schemas.rules import Rules


class DealTerms(NamedTuple):
    """What the open deal is played under."""

    game: Game
    recorder: Recorder
    rules: Rules
    place: DealId
    """It gives the session, the date and the table."""
    label: str
    banker: str
    settings: Sequence[str]
    """Lines that put the same in force, so that an entry is checked without the whole file."""


class NightState(NamedTuple):
    """A draft that has no error so far, with what it waits for. It is all that `undo` puts back."""

    draft: Draft
    terms: DealTerms
    read: Deals
    """The open deal, with something harmless in place of what is still to come."""
    question: Question | None = None
    """What it lacks next."""
    fault: Problem | None = None
    """Why it cannot be scored, though every question has been answered."""
    scores: ScoredNotebook | None = None
    """The notebook's with the deal in it, once that is whole."""
    doubts: Sequence[Problem] = ()
    """A whole deal is not saved until they are answered."""
    warnings: Sequence[Problem] = ()

    @property
    def is_in_doubt(self) -> bool:
        """Whether only its doubts keep the deal from being saved."""
        return bool(self.scores and self.doubts)

    def with_entry(self, entry: Answer) -> "NightState":
        entries = (*self.draft.deal.entries, entry)
        return check(self.draft.with_deal(entries=entries), self.terms)

    def with_only(self, entries: Sequence[Answer]) -> "NightState":
        """Such entries say all that there is to say, so nothing is carried over to them."""
        return check(self.draft.with_deal(entries=tuple(entries), carried={}), self.terms)


def recorder_of(game: str) -> Recorder:
    if not game:
        raise InvalidValue("a game is needed", f"use {listed(registry.BY_NAME, 'or')}")
    if recorder := registry.BY_NAME[game].recorder():
        return recorder
    cause = f"{registry.title(game)} cannot be recorded"
    raise InvalidValue(cause, "write its deals in a notebook")


def sample_deal(draft: Draft) -> Deals:
    """A next deal with no cards. The reader says what is in force, as any line may bear on that."""
    sample = read_text(draft.file, draft.sample_text()).last_deal(len(lines_of(draft.saved)))
    if not sample:
        raise InvalidValue("a deal cannot be added to this file", "record into a new one")
    return sample


def terms_of(draft: Draft) -> DealTerms:
    """For a deal of everyone at the table."""
    draft = draft._replace(deal=OpenDeal(draft.deal.table))
    sample, whole = sample_deal(draft), read_text(draft.file, draft.sample_text())
    recorder, rules, place = recorder_of(sample.game), sample.rules_of(0), sample.identify(0)
    deals = (batch.identify(deal) for batch in whole.batches for deal in range(len(batch)))
    labels = [deal.deal or "" for deal in deals if deal[:2] == place[:2]]
    numbers = [int(label) for label in labels if re.fullmatch("[0-9]{1,9}", label)]
    label = str(max(len(labels) - 1, *numbers) + 1)
    banker = _banker(draft, recorder) if "banker" in rules.declared_keys() else ""

    values = {"game": sample.game, "notation": rules.notation, **rules.differences()}
    settings = [f"{key}: {text}" for key, text in values.items()]
    settings += [f"allow: {code}" for code in whole.allowed]
    if names := draft.listed_players():
        settings.append(notebook_text.players_line(names))
    if banker:
        settings.append(f"banker: {name_text(banker)}")
    return DealTerms(registry.BY_NAME[sample.game], recorder, rules, place, label, banker, settings)


def _banker(draft: Draft, recorder: Recorder) -> str:
    """The reader marks the banker only in a deal that has hands."""
    if "banker" not in draft.text_with([]).casefold():
        return ""
    whole = read_text(draft.file, draft.text_with(draft.deal_lines("0", recorder)))
    deal = whole.last_deal(len(lines_of(draft.saved)))
    return "".join(players_of(deal, marked="banker")) if deal else ""


def check(draft: Draft, terms: DealTerms) -> NightState:
    """Raises `InvalidValue` for an error that no later answer could put right."""
    deal, lines = draft.deal, draft.deal_lines(terms.label, terms.recorder)
    alone = read_text(draft.file, extended("", terms.settings, lines))
    if not (read := alone.last_deal()):
        raise InvalidValue("that would not be read as a deal", "type help for examples")
    _check_players(deal, players_of(read))
    state = NightState(draft, terms, read)
    if deal.is_bare_result:
        return _check_whole(state, lines)
    checker = Checker(read)
    terms.recorder.check(checker, deal)
    raise_first_error(checker.problems)
    if not (question := terms.recorder.question(deal, read)):
        return _check_whole(state, lines)
    answered = {player_key(entry.player) for entry in deal.entries if entry.player}
    found = [
        problem.judged(alone.allowed)
        for problem in checker.problems
        if problem.code in terms.game.breaches or player_key(problem.player or "") in answered
    ]
    warnings = [problem for problem in found if problem.level == "warning"]
    return state._replace(question=question, doubts=doubts_among(found), warnings=warnings)


def _check_whole(state: NightState, deal_lines: Sequence[str]) -> NightState:
    """A deal that lacks nothing is scored below the rest of the file."""
    draft = state.draft.without_plans()
    scores, above = score_text(draft.file, draft.text_with(deal_lines)), len(lines_of(draft.saved))
    if scores.errors:
        return state._replace(fault=scores.errors[0])
    names = set(map(player_key, players_of(state.read)))
    if [set(map(player_key, deal.nets)) for deal in scores.deals if deal.line > above] != [names]:
        cause = "below the rest of the file, that would not be read as this deal"
        raise InvalidValue(cause, "write it as in a notebook")
    own = [each for each in scores.problems if each.level == "warning" and (each.line or 0) > above]
    return state._replace(scores=scores, doubts=scores.doubts, warnings=own)


def _check_players(deal: OpenDeal, found: Sequence[str]) -> None:
    """The reader may have passed an answer over as a note, or taken it for someone else's."""
    found_keys, keys = list(map(player_key, found)), list(map(player_key, deal.from_the_button))
    if found_keys == keys or (deal.is_bare_result and set(found_keys) <= set(keys)):
        return
    if set(found_keys) < set(keys):
        raise InvalidValue("that is not understood", "type help for examples")
    fix = f"the players are {listed(deal.players)}, and 'join NAME' adds one"
    raise InvalidValue(f"that would be read as a deal of {listed(found)}", fix)
