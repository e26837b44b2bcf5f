"""A night in progress. Each change is checked before it is kept, and can be taken back."""

from collections import Counter
from collections.abc import Container, Iterator, Sequence
from contextlib import contextmanager

from scorepad.games.recorder import Answer, OpenDeal
from scorepad.library.recording import doubts, seating
from scorepad.library.recording.checking import DealTerms, NightState, check, sample_deal, terms_of
from scorepad.library.recording.errors import NeedsConfirming
from scorepad.library.recording.notebook_file import NotebookFile
from scorepad.library.recording.notebook_text import Draft
from scorepad.library.recording.scored_notebook import SavedDeal, ScoredNotebook
from scorepad.schemas.errors import InvalidValue
from scorepad.schemas.names import player_key
from scorepad.schemas.problems import Problem

_FINISH_IT = "finish it, or undo it"


class Night:
    """A night being recorded, as an `Opening` begins it.

    Its `state` waits for one of three things: the answer to a `question`, a word on its `doubts`,
    or the mending of a `fault`. A deal is in the file as soon as it is whole and has no doubts.
    Only a correction changes it after that. If a method raises `InvalidValue`, nothing has changed.
    """

    def __init__(self, file: NotebookFile, draft: Draft) -> None:
        self.file = file
        self.state = _dealt(draft)
        self.earlier: list[NightState] = []
        """One for each change that `undo` can take back."""
        self.warnings: list[Problem] = []
        """Those that the last change brought."""

    @property
    def draft(self) -> Draft:
        return self.state.draft

    @property
    def deal(self) -> OpenDeal:
        """The open deal, with its players and its entries so far."""
        return self.draft.deal

    @property
    def terms(self) -> DealTerms:
        return self.state.terms

    @property
    def scores(self) -> ScoredNotebook:
        """What is saved: the standings, who pays whom, and each deal's outcome."""
        return self.draft.scores

    def has_unsaved_entries(self) -> bool:
        """It looks at the file, since a run may be stopped just after that got the deal."""
        is_just_saved = self.file.read() == self.file.last_written != self.draft.saved
        return bool(self.deal.entries) and not is_just_saved

    # The open deal.

    def answer(self, text: str, confirmed: bool = False) -> None:
        """Answer the `question`, in the game's shorthand or in full."""
        if not self.state.question:
            fix = "begin with a name and a colon" + (", or type ok" if self.state.doubts else "")
            raise InvalidValue("the open deal must be mended first", fix)
        self.enter(self.terms.recorder.entry(self.state.question, text, self.state.read), confirmed)

    def enter(self, entry: Answer, confirmed: bool = False) -> None:
        """Add to the open deal, in turn or out of it, or correct an earlier entry."""
        if entry.topic == "result" and not self.deal.entries and not confirmed:
            self._doubt_a_late_result()
        before, after = self.state, self.state.with_entry(entry)
        if (tidied := self.terms.recorder.tidied(entry, before.read, after.read)) != entry:
            after = before.with_entry(tidied)
        if after.fault and not before.fault and _is_to_blame(entry, after.fault):
            raise InvalidValue(after.fault.cause, after.fault.fix)
        for warning in self._new_warnings(after):
            if warning.code in self.terms.game.breaches and not confirmed:
                raise NeedsConfirming(warning.cause, right_if="it was so played")
        # A doubt that a word on this line would answer is asked now, and any other at the end.
        known = [(doubt.code, doubt.player) for doubt in before.doubts]
        for doubt in after.doubts:
            is_its_own = (doubt.code, doubt.player) not in known and _is_to_blame(entry, doubt)
            if is_its_own and (answered := doubts.answered_in_the_hand(after, doubt)):
                if not confirmed:
                    raise NeedsConfirming(doubt.cause, doubt.fix)
                return self._keep(answered)
        return self._keep(after)

    def confirm(self) -> list[str]:
        """Save a whole deal in spite of its doubts. Gives the `allow:` lines that this took."""
        if not self.state.is_in_doubt:
            raise InvalidValue("the open deal is in no doubt", "go on with its entries")
        before, answered = self.draft.settings, doubts.all_answered(self.state)
        self._keep(answered)
        added = (line for line in answered.draft.settings if line not in before)
        return [line for line in added if line.startswith("allow:")]

    def save_deal(self, whole: NightState, confirmed: bool = False) -> None:
        """Save a deal that was given all at once, to `state.with_only`, or else change nothing."""
        if whole.fault:
            raise InvalidValue(whole.fault.cause, whole.fault.fix)
        whole = doubts.all_answered(whole) if confirmed else whole
        if whole.doubts:
            raise NeedsConfirming(". And ".join(doubt.cause for doubt in whole.doubts))
        self._keep(whole)

    # The table and the rules. Each change holds from the open deal on.

    def seat(self, players: Sequence[str], confirmed: bool = False, banker: str = "") -> None:
        """`banker` is a value for that setting, which may have to change with the players."""
        draft = self.draft.with_setting("banker", banker) if banker else self.draft
        self._change(seating.seated(draft, players, confirmed))

    def sit_out(self, names: Sequence[str]) -> None:
        """Leave these players out of the open deal, in place of those whose turn it was."""
        resting = tuple(seating.require_player(name, self.deal.table) for name in names)
        seating.refuse_to_unseat(self.deal, resting)
        self._change(self.draft.with_deal(resting=resting))

    def give_button(self, name: str) -> None:
        if not self.terms.recorder.has_button:
            raise InvalidValue("this game has no button that moves", "change the seats instead")
        self._change(self.draft.with_deal(button=seating.require_player(name, self.deal.players)))

    def set(self, key: str, value: str) -> None:
        """Give any setting of a notebook, or the doubts to `allow` in the whole file."""
        self._change(self.draft.with_setting(key, value))

    def take_down(self, way: str) -> None:
        """Go on in another of the recorder's ways."""
        self.refuse_within_a_deal()
        self._change(self.draft.with_deal(way=way))

    def refuse_within_a_deal(self) -> None:
        if self.deal.entries:
            raise InvalidValue("this deal has begun", _FINISH_IT)

    # What is saved at once.

    def write_down(self, lines: Sequence[str], confirmed: bool = False) -> None:
        """Save lines that need not wait for a deal: a note, a payment, a total or a cash game."""
        draft = self.draft.writing_down(lines)
        if draft.scores.doubts:
            # Whoever sits at the table is a player, even before their first deal is saved.
            names = draft.scores.names() if confirmed else []
            listed = self.draft.with_names_listed(names).writing_down(lines)
            draft = listed if len(listed.scores.doubts) < len(draft.scores.doubts) else draft
        self.save(doubts.without_doubts(draft, confirmed))
        self.warnings = draft.problems_of_the_last_line

    def pay(self, line: str, confirmed: bool = False) -> None:
        """Save a payment, which is in a notebook's words, such as `Bob paid Ann 3`."""
        draft = self.draft.writing_down([line])
        is_read = len(draft.scores.payments) > len(self.scores.payments)
        if not is_read and not draft.scores.errors and (unread := draft.problems_of_the_last_line):
            raise InvalidValue(unread[0].cause, "write a payment as in 'Bob paid Ann 3'")
        self.write_down([line], confirmed)

    def save_plans(self, *notes: str) -> None:
        """Save the seats and the settings, which would else wait for the next deal, and notes."""
        draft, lines = self.draft.without_plans(), [*seating.seats_note(self.draft), *notes]
        if self.scores.deals or self.scores.payments:
            self.save(draft.saving([], lines).with_plans())
        else:
            self.save(draft.saving([*draft.settings, *lines]))

    def save(self, draft: Draft, correcting: Container[int] = ()) -> None:
        """Go on with another saved text. Only deals that begin on the given lines may change."""
        kept = [deal for deal in self.scores.deals if deal.line not in correcting]
        self._move_to(_dealt(draft), kept)

    # Going back, and changes from outside.

    def undo(self, whole_deal: bool = False) -> None:
        """Take back the last change, or all back to a deal's first entry, from the file too."""
        after = self.draft
        for step, state in reversed(list(enumerate(self.earlier))):
            if not whole_deal or _begins_a_deal(state.draft, after):
                self._move_to(state)
                del self.earlier[step:]
                return
            after = state.draft
        fix = f"to change what was saved earlier, edit {self.file.name}"
        raise InvalidValue("there is nothing to take back since record began", fix)

    @contextmanager
    def all_or_nothing(self) -> Iterator[None]:
        """If one of several changes is refused, those before it are taken back."""
        state, steps = self.state, len(self.earlier)
        try:
            yield
        except InvalidValue:
            self._move_to(state)
            del self.earlier[steps:]
            raise

    def follow_the_file(self) -> bool:
        """Take up a change that was made from outside, if there is one. It cannot be undone."""
        draft = self.draft._replace(saved=self.file.read())
        if draft.saved == self.draft.saved:
            return False
        if errors := draft.scores.errors + draft.scores.doubts:
            cause = f"{draft.file} was changed from outside, and has an error: {errors[0]}"
            raise InvalidValue(cause, "mend it, and then make the entry again")
        draft = draft.with_fitting_heading()
        if not sample_deal(draft).game:
            raise InvalidValue(f"{draft.file} no longer names the game", "put 'game:' back")
        self.state, self.earlier = _dealt(draft), []
        self._keep(self.state)  # The edit may have answered the doubts of a whole deal.
        self.earlier.clear()
        return True

    def _doubt_a_late_result(self) -> None:
        """In a notebook a result follows the cards. Here it would count that deal twice."""
        last = self.scores.last_outcome()
        if last and not last.result_only:
            label = last.batch.identify(0).deal
            cause = f"this would be a new deal, and not the result of deal {label}"
            raise NeedsConfirming(cause, right_if="it is a new one")

    def _change(self, draft: Draft) -> None:
        """Go on with other settings or players."""
        terms = terms_of(draft)
        if terms.game is not self.terms.game:
            if draft.deal.entries:
                raise InvalidValue("the game cannot change within a deal", _FINISH_IT)
            draft = draft._replace(deal=OpenDeal(table=draft.deal.table))
        self._keep(_dealt(draft, terms))

    def _new_warnings(self, state: NightState) -> list[Problem]:
        told = {warning.cause for warning in self.state.warnings}
        return [warning for warning in state.warnings if warning.cause not in told]

    def _keep(self, state: NightState) -> None:
        warnings, is_whole = self._new_warnings(state), state.scores and not state.doubts
        self._move_to(_after_saving(state) if is_whole else state, kept=self.scores.deals)
        self.warnings = warnings

    def _move_to(self, state: NightState, kept: Sequence[SavedDeal] = ()) -> None:
        """A new line may bear on those above it, so the money of the `kept` deals is checked."""
        if state.draft.saved != self.draft.saved:
            if _results(kept) - _results(state.draft.scores.deals):
                cause = "that would change the money of a deal that is saved"
                raise InvalidValue(cause, f"undo, or edit {self.file.name}")
            if self.file.read() != self.draft.saved:
                cause = f"{self.file.name} was changed from outside"
                raise InvalidValue(cause, "make the entry again")
            self.file.write(state.draft.saved)
        self.earlier.append(self.state)
        self.state, self.warnings = state, []


def _dealt(draft: Draft, terms: DealTerms | None = None) -> NightState:
    """The state in which the draft's deal follows the last one that is saved."""
    terms = terms or terms_of(draft)
    return check(seating.dealt_in(draft, terms), terms)


def _after_saving(state: NightState) -> NightState:
    """The state in which a whole deal is in the text, and the next one is open."""
    draft, terms = state.draft, state.terms
    # With no new setting, the reader need not be asked again what is in force.
    next_terms = None if draft.settings else terms._replace(label=str(int(terms.label) + 1))
    # A deal that somebody sits out does not show the table, and an old note would mislead.
    if draft.deal.sitting_out or seating.SEATS_NOTE in draft.saved:
        draft = draft.with_lines(*seating.seats_note(draft))
    lines = draft.deal_lines(terms.label, terms.recorder)
    draft = draft.without_plans().saving(draft.settings, lines)
    return _dealt(draft.with_deal(entries=(), resting=(), button=""), next_terms)


def _results(deals: Sequence[SavedDeal]) -> Counter[object]:
    return Counter(tuple(deal.nets.items()) for deal in deals)


def _is_to_blame(entry: Answer, problem: Problem) -> bool:
    """Whether a deal's last entry is itself wrong. If another may be, this one is worth keeping."""
    if entry.player and problem.player:
        return player_key(entry.player) == player_key(problem.player)
    return entry.topic == "result"


def _begins_a_deal(before: Draft, after: Draft) -> bool:
    if before.deal.entries:
        return False
    return bool(after.deal.entries) or len(after.scores.deals) > len(before.scores.deals)
