"""A night in progress. Each change is checked before it is kept, and can be taken back."""

from collections.abc import Sequence
from typing import NamedTuple

from scorepad.games import registry
from scorepad.games.recorder import Answer, OpenDeal, Recorder
from scorepad.library.recording import answers, reading
from scorepad.library.recording.draft import (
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
from scorepad.library.recording.notebook_file import NotebookFile
from scorepad.library.recording.reading import Books
from scorepad.library.recording.seating import listed_players, near_name, with_names_listed
from scorepad.schemas.errors import InvalidValue
from scorepad.schemas.names import player_key
from scorepad.schemas.problems import Problem

_AS_IT_IS = "If it is right as it is, type it again"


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

    def enter(self, typed: str, entry: Answer, is_confirmed: bool = False) -> list[Problem]:
        """Add to the open deal. This and the other changes give the warnings that are new."""
        draft, coming, before, _ = self.state
        verdict = judge(draft.with_entry(entry), coming)
        if (tidied := self.recorder.tidied(entry, before.read, verdict.read)) != entry:
            entry, verdict = tidied, judge(draft.with_entry(tidied), coming)
        if (fault := verdict.fault) and not before.fault and _is_to_blame(entry, fault):
            raise InvalidValue(fault.cause, fault.fix)
        for warning in self._new(verdict):
            if warning.code in registry.BY_NAME[coming.game].breaches and not is_confirmed:
                raise Doubt(warning.cause, "if it was so played, type it again")
        draft, known = draft.with_entry(entry), [(old.code, old.player) for old in before.doubts]
        # A doubt that a word on this line would answer is asked now, and any other at the end.
        for doubt in verdict.doubts:
            if (
                (doubt.code, doubt.player) not in known
                and doubt.player
                and _is_to_blame(entry, doubt)
            ):
                tries = answers.in_the_hand(draft, coming, doubt)
                if answered := answers.first_that_answers(tries, coming, verdict):
                    if not is_confirmed:
                        raise Doubt(doubt.cause, f"{doubt.fix}. {_AS_IT_IS}")
                    return self._keep(typed, answered, coming, judge(answered, coming))
        return self._keep(typed, draft, coming, verdict)

    @property
    def open_doubts(self) -> Sequence[Problem]:
        """Those that keep a complete deal from being saved."""
        return self.state.verdict.doubts if self.state.verdict.books else ()

    @property
    def last_typed(self) -> str | None:
        return self._steps[-1].typed if self._steps else None

    def confirm(self, typed: str) -> list[str]:
        """Save the deal as it stands. Gives the lines that answer its doubts above it."""
        before, coming, verdict, _ = self.state
        draft, verdict = answers.confirmed(before, coming, verdict)
        self._keep(typed, draft, coming, verdict)
        return [line for line in draft.settings if line not in before.settings]

    def change(self, typed: str, draft: Draft, is_confirmed: bool = False) -> list[Problem]:
        """Go on with other settings or players, which hold for the open deal too."""
        coming = upcoming(draft)
        if not coming.game:
            raise InvalidValue("a game is needed", f"use one of {', '.join(registry.BY_NAME)}")
        if coming.game != self.state.coming.game:
            if draft.deal.entries:
                raise InvalidValue("the game cannot change within a deal", "finish it, or undo it")
            draft = draft._replace(deal=OpenDeal(draft.deal.players))
        if draft.deal.players != self.deal.players:
            draft = with_names_settled(self.state.draft, draft, self.state.books, is_confirmed)
        return self._keep(typed, draft, coming, judge(draft, coming))

    def write_now(self, typed: str, line: str, is_confirmed: bool = False) -> list[Problem]:
        """Save a payment or a note, which need not wait for a deal."""
        draft, before = self.state.draft, self.state.books
        settings = draft.settings if not before.deal_count else _about_the_night(draft)
        waiting = tuple(each for each in draft.settings if each not in settings)
        text, books = _with_line(draft._replace(settings=settings), line)
        reading.raise_first_error(books.problems)
        if len(books.payments) == len(before.payments):
            for unread in (
                p for p in books.problems if p.line == line_count(text) and line[0] != "#"
            ):
                raise InvalidValue(unread.cause, "write a payment as in 'Bob paid Ann 3'")
        if doubts := reading.doubts_among(books.problems):
            # Whoever sits at the table is a player, even before their first deal is saved.
            names = books.names() if is_confirmed else []
            listed = with_names_listed(draft._replace(settings=settings), names)
            text, books = _with_line(listed, line)
            doubts = reading.doubts_among(books.problems)
        if doubts and not is_confirmed:
            raise Doubt(doubts[0].cause, f"{doubts[0].fix}. {_AS_IT_IS}")
        if doubts:
            text, books = _with_line(answers.allowing(listed, doubts), line)
        self._move_to(_ready(draft._replace(saved=text, settings=waiting), books), typed)
        return [p for p in books.problems if p.line == line_count(text)]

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
        for error in reading.errors_among(books.problems) + reading.doubts_among(books.problems):
            cause = f"{draft.file} was changed from outside, and has an error: {error}"
            raise InvalidValue(cause, "mend it, and then type the entry again")
        self.state, self._steps = _ready(draft._replace(saved=text), books), []
        if self.state.verdict.books:
            self._keep("", self.state.draft, self.state.coming, self.state.verdict)
            self._steps.clear()
        return True

    def _new(self, verdict: Verdict) -> list[Problem]:
        told = {warning.cause for warning in self.state.verdict.warnings}
        return [warning for warning in verdict.warnings if warning.cause not in told]

    def _keep(self, typed: str, draft: Draft, coming: Upcoming, verdict: Verdict) -> list[Problem]:
        warnings = self._new(verdict)
        if verdict.books and not verdict.doubts:
            next_deal = draft.deal._replace(entries=())
            saved = draft._replace(saved=whole_text(draft, coming), settings=(), deal=next_deal)
            self._move_to(_ready(saved, verdict.books), typed)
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


def with_names_settled(before: Draft, draft: Draft, books: Books, is_confirmed: bool) -> Draft:
    """A newcomer whose name is near to one of tonight's must be confirmed, and is then listed."""
    tonight = books.names_in(upcoming(draft).sample.identify(0))
    if not (cause := near_name(draft.deal.players, [*tonight, *listed_players(before)])):
        return draft
    if not is_confirmed:
        raise Doubt(cause, "mend the name, or type it again if they are two players")
    return draft if listed_players(draft) else with_names_listed(draft, tonight)


def _with_line(draft: Draft, line: str) -> tuple[str, Books]:
    text = extended(draft.saved, draft.settings, [line])
    return text, reading.books_of(draft.file, text)


def _about_the_night(draft: Draft) -> tuple[str, ...]:
    """The unsaved lines that a payment belongs below. With no deal to follow, a rule is a doubt."""
    return tuple(
        each for each in draft.settings if each.startswith(("date:", "session:", "players:"))
    )


def _is_to_blame(entry: Answer, fault: Problem) -> bool:
    """Whether a deal's last entry is itself wrong. If another may be, this one is worth keeping."""
    if entry.player and fault.player:
        return player_key(entry.player) == player_key(fault.player)
    return entry.topic == "result"


def _begins_a_deal(before: State, after: State) -> bool:
    began = after.draft.deal.entries or after.books.deal_count > before.books.deal_count
    return not before.draft.deal.entries and bool(began)
