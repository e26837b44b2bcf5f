"""A night in progress. Each change is checked before it is kept, and can be taken back."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple

from scorepad.games import registry
from scorepad.games.recorder import Answer, OpenDeal, Question, Recorder
from scorepad.library.recording import corrections
from scorepad.library.recording import doubts as answers
from scorepad.library.recording.cash_game import CashGame
from scorepad.library.recording.errors import NeedsConfirming, Unfinished, Unscorable
from scorepad.library.recording.notebook_file import NotebookFile
from scorepad.library.recording.notebook_text import (
    PLAN_NOTE,
    Draft,
    Upcoming,
    Verdict,
    extended,
    judge,
    line_count,
    recorder_of,
    upcoming,
    whole_text,
    with_setting,
    without_plans,
)
from scorepad.library.recording.scored_notebook import (
    Books,
    books_of,
    doubts_among,
    errors_among,
    raise_first_error,
)
from scorepad.library.recording.seating import (
    SEATS_NOTE,
    dealt_in,
    noted_seats,
    require_player,
    seated,
    seats_note,
    with_names_listed,
    with_names_settled,
)
from scorepad.schemas.cards import UNSEEN
from scorepad.schemas.deals import Deals
from scorepad.schemas.errors import InvalidValue
from scorepad.schemas.names import player_key
from scorepad.schemas.problems import Problem
from scorepad.schemas.rules import Rules
from scorepad.scoring.result_only import UNBALANCED


class _State(NamedTuple):
    draft: Draft
    coming: Upcoming
    verdict: Verdict
    books: Books


class Night:
    """A night being recorded, as an `Opening` begins it.

    It always waits for one of three things: the answer to a `question`, a word on its `doubts`,
    or the mending of a `fault`. A deal is in the file as soon as it is whole and has no doubts.

    A method that changes the night gives the warnings that are new. If it raises `InvalidValue`,
    nothing has changed (see `errors.py`).
    """

    def __init__(self, file: NotebookFile, draft: Draft, books: Books) -> None:
        self.file = file
        self._now = _ready(draft, books)
        self._earlier: list[_State] = []

    @property
    def books(self) -> Books:
        """What is saved: the standings, who pays whom, and the last deal's outcome."""
        return self._now.books

    @property
    def deal(self) -> OpenDeal:
        """The open deal, with its players and its entries so far."""
        return self._now.draft.deal

    @property
    def label(self) -> str:
        """The open deal's."""
        return self._now.coming.label

    @property
    def game(self) -> str:
        return self._now.coming.game

    @property
    def rules(self) -> Rules:
        return self._now.coming.sample.rules_of(0)

    @property
    def banker(self) -> str:
        return self._now.coming.banker

    @property
    def text(self) -> str:
        """What is saved."""
        return self._now.draft.saved

    @property
    def sample(self) -> Deals:
        """A deal with no cards that has the open one's session, date and rules."""
        return self._now.coming.sample

    @property
    def as_read(self) -> Deals:
        """The open deal, with something harmless in place of what is still to come."""
        return self._now.verdict.read

    @property
    def recorder(self) -> Recorder:
        return recorder_of(self.game)

    @property
    def question(self) -> Question | None:
        """What the open deal lacks next."""
        return self._now.verdict.question

    @property
    def doubts(self) -> Sequence[Problem]:
        """Those that keep a whole deal from being saved, until it is mended or confirmed."""
        return self._now.verdict.doubts if self._now.verdict.books else ()

    @property
    def fault(self) -> Problem | None:
        """Why a whole deal cannot be scored."""
        return self._now.verdict.fault

    @property
    def steps(self) -> int:
        """How many changes `undo` can take back."""
        return len(self._earlier)

    def has_unsaved_entries(self) -> bool:
        """It looks at the file, since a run may be stopped just after that got the deal."""
        is_just_saved = self.file.read() == self.file.last_written != self._now.draft.saved
        return bool(self.deal.entries) and not is_just_saved

    def answer(self, text: str, confirmed: bool = False) -> list[Problem]:
        """Answer the `question`, in the game's shorthand or in full."""
        if not self.question:
            raise InvalidValue("the open deal must be mended first", "correct one of its entries")
        entry = self.recorder.entry(self.question, text, self._now.verdict.read)
        return self.enter(entry, confirmed)

    def enter(self, entry: Answer, confirmed: bool = False) -> list[Problem]:
        """Add to the open deal, in turn or out of it, or correct an earlier entry."""
        draft, coming, before, _ = self._now
        if entry.topic == "result" and not confirmed:
            self._doubt_a_late_result()
        verdict = judge(draft.with_entry(entry), coming)
        if (tidied := self.recorder.tidied(entry, before.read, verdict.read)) != entry:
            entry, verdict = tidied, judge(draft.with_entry(tidied), coming)
        if (fault := verdict.fault) and not before.fault and _is_to_blame(entry, fault):
            raise InvalidValue(fault.cause, fault.fix)
        for warning in self._new_warnings(verdict):
            if warning.code in registry.BY_NAME[coming.game].breaches and not confirmed:
                raise NeedsConfirming(warning.cause, right_if="it was so played")
        draft, known = draft.with_entry(entry), [(old.code, old.player) for old in before.doubts]
        # A doubt that a word on this line would answer is asked now, and any other at the end.
        for doubt in verdict.doubts:
            is_new = (doubt.code, doubt.player) not in known
            if is_new and doubt.player and _is_to_blame(entry, doubt):
                tries = answers.in_the_hand(draft, coming, doubt)
                if answered := answers.first_that_answers(tries, coming, verdict):
                    if not confirmed:
                        raise NeedsConfirming(doubt.cause, doubt.fix)
                    return self._keep(answered, coming, judge(answered, coming))
        return self._keep(draft, coming, verdict)

    def confirm(self) -> list[str]:
        """Save a deal with `doubts` as it stands. Gives the lines that answer them above it."""
        if not self.doubts:
            raise InvalidValue("the open deal is in no doubt", "go on with its entries")
        before, coming, verdict, _ = self._now
        draft, verdict = answers.with_every_answer(before, coming, verdict)
        self._keep(draft, coming, verdict)
        return [line for line in draft.settings if line not in before.settings]

    def check_alone(self, entries: Sequence[Answer]) -> Deals:
        """Refuse entries that are wrong whatever the others hold. Gives the deal as it is read."""
        return judge(self._with_only(entries), self._now.coming).read

    def add_deal(self, entries: Sequence[Answer], confirmed: bool = False) -> None:
        """Save the open deal with these entries in place of its own, or else change nothing."""
        draft, coming = self._with_only(entries), self._now.coming
        verdict = judge(draft, coming)
        while question := verdict.question:
            # A shared card is waited for wherever a player has shown cards.
            is_awaited = not question.player and (verdict.read.seats["cards"] < UNSEEN).any()
            if is_awaited or not question.may_be_empty:
                raise Unfinished(question)
            draft = draft.with_entry(Answer(question.topic, question.player, ""))
            verdict = judge(draft, coming)
        if fault := verdict.fault:
            raise Unscorable(fault.cause, fault.fix, fault.player)
        if confirmed:
            draft, verdict = answers.with_every_answer(draft, coming, verdict)
        if verdict.doubts:
            raise NeedsConfirming(". And ".join(doubt.cause for doubt in verdict.doubts))
        self._keep(draft, coming, verdict)

    def correct(self, line: int, entries: Sequence[Answer], confirmed: bool = False) -> None:
        """Put these entries in place of their like in the saved deal that begins on a line."""
        self._rewrite(corrections.corrected(self._now.draft, self.books, line, entries, confirmed))

    def take_back(self, line: int, confirmed: bool = False) -> None:
        """Make notes of the saved deal or payment that begins on a line."""
        self._rewrite(corrections.taken_back(self._now.draft, self.books, line, confirmed))

    def seat(
        self, players: Sequence[str], confirmed: bool = False, banker: str | None = None
    ) -> list[Problem]:
        """Seat these players, in this order, from the open deal on.

        The `banker` is a value for that setting, which may have to change with them.
        """
        before = self._now.draft
        draft = seated(with_setting(before, "banker", banker) if banker else before, players)
        if draft.deal.table != self.deal.table:
            draft = with_names_settled(before, draft, self.books, confirmed)
            draft = draft._replace(deal=draft.deal._replace(button=""))
        return self._change(draft)

    def leave(self, name: str, confirmed: bool = False) -> list[Problem]:
        leaver = require_player(name, self.deal.table)
        return self.seat([player for player in self.deal.table if player != leaver], confirmed)

    def sit_out(self, names: Sequence[str]) -> list[Problem]:
        """Leave these players out of the open deal, in place of those whose turn it was."""
        resting = tuple(require_player(name, self.deal.table) for name in names)
        for player in filter(self.deal.about, resting):
            raise InvalidValue(f"{player} is in the open deal", "finish it, or undo it")
        return self._change(self._now.draft._replace(deal=self.deal._replace(resting=resting)))

    def give_button(self, name: str) -> list[Problem]:
        if not self.recorder.has_button:
            raise InvalidValue("this game has no button that moves", "change the seats instead")
        deal = self.deal._replace(button=require_player(name, self.deal.players))
        return self._change(self._now.draft._replace(deal=deal))

    def save_plans(self, *notes: str) -> None:
        """Save the seats and the settings, which would else wait for the next deal, and notes."""
        draft = self._now.draft
        text, settings = without_plans(draft.saved), draft.settings
        seats = [seats_note(draft)] if noted_seats(text, self.books) != draft.deal.table else []
        if self.books.deal_count or self.books.payments:
            text = extended(text, [*seats, *notes], [PLAN_NOTE + line for line in settings])
        else:
            text, settings = extended(text, [*settings, *seats, *notes]), ()
        books = books_of(draft.file, text)
        self._move_to(_ready(draft._replace(saved=text, settings=settings), books))

    def save_cash_game(self, game: CashGame, confirmed: bool = False) -> None:
        """Save tonight's buy-ins and cash-outs. The file must be a `FileWithCashGame`."""
        draft = self._now.draft
        settings = _about_the_night(draft)
        waiting = tuple(each for each in draft.settings if each not in settings)
        text = game.written_in(extended(without_plans(draft.saved), settings))
        text = extended(text, [PLAN_NOTE + line for line in waiting])
        draft, books = corrections.sound(draft._replace(saved=text, settings=waiting), confirmed)
        nets = {player: purse.net for player, purse in game.purses.items()}
        is_scored = nets in (result.nets for result in books.results(books.lines()))
        if CashGame.of(text) != game or (nets and not game.is_open and not is_scored):
            raise InvalidValue("the cash game would not be read as entered", f"edit {draft.file}")
        self._move_to(_ready(draft, books))

    @contextmanager
    def all_or_nothing(self) -> Iterator[None]:
        """If one of several changes is refused, those before it are taken back."""
        now, steps = self._now, self.steps
        try:
            yield
        except InvalidValue:
            self._move_to(now)
            del self._earlier[steps:]
            raise

    def set(self, key: str, text: str) -> list[Problem]:
        """Give any setting of a notebook, which holds from the open deal on."""
        return self._change(with_setting(self._now.draft, key, text))

    def allow(self, codes: str) -> list[Problem]:
        """Take the doubts with these codes as they stand, in the whole file."""
        return self._change(self._now.draft.with_lines(f"allow: {codes}"))

    def take_down(self, way: str) -> list[Problem]:
        """Go on in another of the recorder's ways."""
        if self.deal.entries:
            raise InvalidValue("this deal has begun", "finish it, or undo it")
        return self._change(self._now.draft._replace(deal=self.deal._replace(way=way)))

    def pay(self, line: str, confirmed: bool = False) -> list[Problem]:
        """Save a payment at once. It is in a notebook's words, such as `Bob paid Ann 3`."""
        return self._write_now(line, confirmed)

    def write_down(self, lines: Sequence[str], confirmed: bool = False) -> list[Problem]:
        """Save some lines of a notebook at once, such as a cash game's or a total."""
        if self.deal.entries:
            raise InvalidValue("this deal has begun", "finish it, or undo it")
        return self._write_now("\n".join(lines), confirmed, is_a_payment=False)

    def is_a_whole_deal(self, lines: Sequence[str]) -> bool:
        """Whether they would be scored. Any error but that they do not balance yet is raised."""
        _, books = _with_line(self._now.draft, "\n".join(lines))
        errors = errors_among(books.problems)
        raise_first_error([e for e in errors if e.code != UNBALANCED and "buy-ins" not in e.cause])
        return books.deal_count > self.books.deal_count

    def note(self, text: str, confirmed: bool = False) -> list[Problem]:
        """Save a note at once."""
        return self._write_now(f"# note: {text}", confirmed, is_a_payment=False)

    def undo(self, whole_deal: bool = False) -> None:
        """Take back the last change, or all back to a deal's first entry, from the file too."""
        kept, states = self.steps - 1, [*self._earlier, self._now]
        while whole_deal and kept >= 0 and not _begins_a_deal(states[kept], states[kept + 1]):
            kept -= 1
        if kept < 0:
            fix = f"to change what was saved earlier, edit {self.file.name}"
            raise InvalidValue("there is nothing to take back since record began", fix)
        self._move_to(states[kept])
        del self._earlier[kept:]

    def follow_the_file(self) -> bool:
        """Take up a change that was made from outside, if there is one. It cannot be undone."""
        text, draft = self.file.read(), self._now.draft
        if text == draft.saved:
            return False
        books = books_of(draft.file, text)
        for error in errors_among(books.problems) + doubts_among(books.problems):
            cause = f"{draft.file} was changed from outside, and has an error: {error}"
            raise InvalidValue(cause, "mend it, and then make the entry again")
        self._now, self._earlier = _ready(draft._replace(saved=text), books), []
        if self._now.verdict.books:
            self._keep(self._now.draft, self._now.coming, self._now.verdict)
            self._earlier.clear()
        return True

    def _with_only(self, entries: Sequence[Answer]) -> Draft:
        """Such entries say all that there is to say, so nothing is carried over to them."""
        return self._now.draft._replace(deal=self.deal._replace(entries=tuple(entries), carried={}))

    def _rewrite(self, revision: tuple[Draft, Books]) -> None:
        draft, books = revision
        if books.deal_count != self.books.deal_count:
            draft = draft._replace(deal=draft.deal._replace(button=""))
        self._move_to(_ready(draft, books))

    def _doubt_a_late_result(self) -> None:
        """In a notebook a result follows the cards. Here it would count that deal twice."""
        last = self.books.last_outcome()
        if last and not last.result_only and not self.deal.entries:
            label = last.deals.identify(0).deal
            cause = f"this would be a new deal, and not the result of deal {label}"
            raise NeedsConfirming(cause, right_if="it is a new one")

    def _change(self, draft: Draft) -> list[Problem]:
        """Go on with other settings or players, which hold for the open deal too."""
        coming = upcoming(draft)
        if not coming.game:
            raise InvalidValue("a game is needed", f"use one of {', '.join(registry.BY_NAME)}")
        if coming.game != self.game:
            if draft.deal.entries:
                raise InvalidValue("the game cannot change within a deal", "finish it, or undo it")
            draft = draft._replace(deal=OpenDeal(table=draft.deal.table))
        draft = dealt_in(draft, coming, self.books.last_outcome())
        return self._keep(draft, coming, judge(draft, coming))

    def _write_now(self, line: str, confirmed: bool, is_a_payment: bool = True) -> list[Problem]:
        """Save a line that need not wait for a deal."""
        draft, before = self._now.draft, self.books
        settings = draft.settings if not before.deal_count else _about_the_night(draft)
        waiting = tuple(each for each in draft.settings if each not in settings)
        draft = draft._replace(settings=settings)
        text, books = _with_line(draft, line)
        raise_first_error(books.problems)
        if is_a_payment and len(books.payments) == len(before.payments):
            for unread in _on_the_last_line(text, books):
                raise InvalidValue(unread.cause, "write a payment as in 'Bob paid Ann 3'")
        if doubts_among(books.problems):
            # Whoever sits at the table is a player, even before their first deal is saved.
            draft = with_names_listed(draft, books.names() if confirmed else [])
            text, books = _with_line(draft, line)
        if doubts := doubts_among(books.problems):
            if not confirmed:
                raise NeedsConfirming(doubts[0].cause, doubts[0].fix)
            text, books = _with_line(answers.allowing(draft, doubts), line)
        self._move_to(_ready(draft._replace(saved=text, settings=waiting), books))
        return _on_the_last_line(text, books)

    def _new_warnings(self, verdict: Verdict) -> list[Problem]:
        told = {warning.cause for warning in self._now.verdict.warnings}
        return [warning for warning in verdict.warnings if warning.cause not in told]

    def _keep(self, draft: Draft, coming: Upcoming, verdict: Verdict) -> list[Problem]:
        warnings = self._new_warnings(verdict)
        if verdict.books and not verdict.doubts:
            next_deal = draft.deal._replace(entries=(), resting=(), button="")
            text = whole_text(_with_seats_noted(draft, self.books), coming)
            books = verdict.books
            if text != whole_text(draft, coming):
                books = books_of(draft.file, text)
            saved = draft._replace(saved=text, settings=(), deal=next_deal)
            # With no new setting, the reader need not be asked what is in force.
            following = coming._replace(label=str(int(coming.label) + 1))
            self._move_to(_ready(saved, books, None if draft.settings else following))
        else:
            self._move_to(_State(draft, coming, verdict, self.books))
        return warnings

    def _move_to(self, state: _State) -> None:
        if state.draft.saved != self._now.draft.saved:
            if self.file.read() != self._now.draft.saved:
                cause = f"{self.file.name} was changed from outside"
                raise InvalidValue(cause, "make the entry again")
            self.file.write(state.draft.saved)
        self._earlier.append(self._now)
        self._now = state


def _with_seats_noted(draft: Draft, books: Books) -> Draft:
    """A deal that somebody sits out does not show the table, and an old note would mislead."""
    is_needed = draft.deal.sitting_out or SEATS_NOTE in draft.saved
    if is_needed and noted_seats(draft.saved, books) != draft.deal.table:
        return draft.with_lines(seats_note(draft))
    return draft


def _ready(draft: Draft, books: Books, coming: Upcoming | None = None) -> _State:
    """The state in which the draft's deal follows the last one of the books."""
    coming = coming or upcoming(draft)
    if not coming.game:
        raise InvalidValue(f"{draft.file} no longer names the game", "put its 'game:' line back")
    draft = dealt_in(draft, coming, books.last_outcome())
    return _State(draft, coming, judge(draft, coming), books)


def _with_line(draft: Draft, line: str) -> tuple[str, Books]:
    text = extended(draft.saved, draft.settings, line.split("\n"))
    return text, books_of(draft.file, text)


def _on_the_last_line(text: str, books: Books) -> list[Problem]:
    return [problem for problem in books.problems if problem.line == line_count(text)]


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


def _begins_a_deal(before: _State, after: _State) -> bool:
    began = after.draft.deal.entries or after.books.deal_count > before.books.deal_count
    return not before.draft.deal.entries and bool(began)
