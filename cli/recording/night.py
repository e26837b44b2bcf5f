"""A night in progress. Each change is checked before it is kept, and can be taken back."""

from typing import NamedTuple

from scorepad.cli.recording import reading
from scorepad.cli.recording.draft import (
    Draft,
    Upcoming,
    Verdict,
    extended,
    judge,
    line_count,
    recorder_of,
    upcoming,
    whole_text,
)
from scorepad.cli.recording.notebook_file import NotebookFile
from scorepad.cli.recording.reading import Books
from scorepad.games import registry
from scorepad.games.recorder import Entry, OpenDeal, Recorder
from scorepad.schemas.errors import InvalidValue
from scorepad.schemas.names import player_key
from scorepad.schemas.problems import Problem


class Doubt(InvalidValue):
    """An entry that is probably a slip, such as a breach. It is taken if it is typed again."""


class State(NamedTuple):
    draft: Draft
    coming: Upcoming
    verdict: Verdict
    books: Books
    """Of what is saved."""


class Step(NamedTuple):
    typed: str
    before: State


class Night:
    def __init__(self, file: NotebookFile, draft: Draft, books: Books) -> None:
        self.file = file
        self.state = _ready(draft, books)
        self._steps: list[Step] = []

    @property
    def deal(self) -> OpenDeal:
        return self.state.draft.deal

    @property
    def recorder(self) -> Recorder:
        return recorder_of(self.state.coming.game)

    def enter(self, typed: str, entry: Entry, despite_breach: bool = False) -> list[Problem]:
        """Add to the open deal. This and the other changes give the warnings that are new."""
        draft, coming, before, _ = self.state

        def with_entry(new: Entry) -> Draft:
            return draft._replace(deal=self.deal._replace(entries=(*self.deal.entries, new)))

        verdict = judge(with_entry(entry), coming)
        if (tidied := self.recorder.tidied(entry, before.read, verdict.read)) != entry:
            entry, verdict = tidied, judge(with_entry(tidied), coming)
        if (fault := verdict.fault) and not before.fault and _is_to_blame(entry, fault):
            raise InvalidValue(fault.cause, fault.fix)
        for warning in self._new(verdict):
            if warning.code in registry.BY_NAME[coming.game].breaches and not despite_breach:
                raise Doubt(warning.cause, "if it was so played, type it again")
        return self._keep(typed, with_entry(entry), coming, verdict)

    def change(self, typed: str, draft: Draft) -> list[Problem]:
        """Go on with other settings or players, which hold for the open deal too."""
        coming = upcoming(draft)
        if not coming.game:
            raise InvalidValue("a game is needed", f"use one of {', '.join(registry.BY_NAME)}")
        if coming.game != self.state.coming.game:
            if draft.deal.entries:
                raise InvalidValue("the game cannot change within a deal", "finish it, or undo it")
            draft = draft._replace(deal=OpenDeal(draft.deal.players))
        return self._keep(typed, draft, coming, judge(draft, coming))

    def write_now(self, typed: str, line: str) -> list[Problem]:
        """Save a payment or a note, which need not wait for a deal."""
        draft = self.state.draft
        settings = draft.settings if not self.state.books.deal_count or _is_dated(draft) else ()
        text = extended(draft.saved, settings, [line])
        books = reading.books_of(draft.file, text)
        reading.raise_first_error(books.problems)
        warnings = [problem for problem in books.problems if problem.line == line_count(text)]
        if warnings and len(books.payments) == len(self.state.books.payments):
            raise InvalidValue(warnings[0].cause, warnings[0].fix)
        state = _ready(draft._replace(saved=text, settings=draft.settings[len(settings) :]), books)
        self._move_to(state, typed)
        return warnings

    def undo(self, whole_deal: bool) -> list[str]:
        """Take back the last entry, or all back to a deal's first. Gives what had been typed."""
        kept = len(self._steps) - 1
        if whole_deal:
            states = [*(step.before for step in self._steps), self.state]
            while kept >= 0 and not _begins_a_deal(states[kept], states[kept + 1]):
                kept -= 1
        if kept < 0:
            fix = f"to change what was saved earlier, edit {self.file.name}"
            raise InvalidValue("there is nothing to take back since record began", fix)
        undone = self._steps[kept:]
        self._move_to(undone[0].before)
        del self._steps[kept:]
        return [step.typed for step in undone]

    def follow_the_file(self) -> bool:
        """Take up any change that was made from outside, so that no save overwrites it."""
        text, draft = self.file.read(), self.state.draft
        if text == draft.saved:
            return False
        books = reading.books_of(draft.file, text)
        for error in reading.errors_among(books.problems):
            cause = f"{draft.file} was changed from outside, and has an error: {error}"
            raise InvalidValue(cause, "mend it, and then type the entry again")
        self.state, self._steps = _ready(draft._replace(saved=text), books), []
        if self.state.verdict.finished:
            self._keep("", self.state.draft, self.state.coming, self.state.verdict)
            self._steps.clear()
        return True

    def _new(self, verdict: Verdict) -> list[Problem]:
        told = {warning.cause for warning in self.state.verdict.warnings}
        return [warning for warning in verdict.warnings if warning.cause not in told]

    def _keep(self, typed: str, draft: Draft, coming: Upcoming, verdict: Verdict) -> list[Problem]:
        warnings = self._new(verdict)
        if verdict.finished:
            next_deal = draft.deal._replace(entries=())
            saved = draft._replace(saved=whole_text(draft, coming), settings=(), deal=next_deal)
            self._move_to(_ready(saved, verdict.finished), typed)
        else:
            self._move_to(State(draft, coming, verdict, self.state.books), typed)
        return warnings

    def _move_to(self, state: State, typed: str | None = None) -> None:
        if state.draft.saved != self.state.draft.saved:
            self.file.write(state.draft.saved)
        if typed is not None:
            self._steps.append(Step(typed, self.state))
        self.state = state


def _ready(draft: Draft, books: Books) -> State:
    """The state in which the draft's deal follows the last one of the books."""
    coming, last = upcoming(draft), books.last_outcome()
    if not coming.game:
        raise InvalidValue(f"{draft.file} no longer names the game", "put its 'game:' line back")
    carried = {}
    if last and last.deals.identify(0)[:4] == coming.sample.identify(0)[:4]:
        carried = dict(recorder_of(coming.game).carried(last))
    draft = draft._replace(deal=draft.deal._replace(carried=carried))
    return State(draft, coming, judge(draft, coming), books)


def _is_dated(draft: Draft) -> bool:
    """Whether the night's date is still unsaved. A payment belongs below it."""
    return any(line.startswith("date:") for line in draft.settings)


def _is_to_blame(entry: Entry, fault: Problem) -> bool:
    """Whether a deal's last entry is itself wrong. If another may be, this one is worth keeping."""
    if entry.player and fault.player:
        return player_key(entry.player) == player_key(fault.player)
    return entry.topic == "result"


def _begins_a_deal(before: State, after: State) -> bool:
    began = after.draft.deal.entries or after.books.deal_count > before.books.deal_count
    return not before.draft.deal.entries and bool(began)
