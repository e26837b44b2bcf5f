"""The prompts of a night. Each typed line goes to the library, and what came of it is printed."""

import re

from scorepad.cli.output.terminal import bold, fitted, say
from scorepad.cli.recording import screen
from scorepad.cli.recording.keyboard import Keyboard
from scorepad.cli.views.deal_view import deal_lines
from scorepad.games.rule_sets import describe
from scorepad.library.recording.errors import NeedsConfirming
from scorepad.library.recording.night import Night
from scorepad.library.recording.scored_notebook import ScoredNotebook
from scorepad.library.recording.typed_lines import COMMANDS, TypedLines
from scorepad.schemas.errors import listed, quoted

_ENDINGS = ("done", "quit", "exit", "end")
_YES = ("ok", "yes", "y")


class Dialogue:
    """Asks for what the night waits for, until the host ends it."""

    def __init__(self, night: Night, keyboard: Keyboard) -> None:
        self._night, self._keyboard, self._lines = night, keyboard, TypedLines(night)
        self._heading = self._rules = self._seating = self._hint = ""
        """Each as it was last shown."""
        self._typed: list[str] = []
        """The line behind each step that `undo` can take back."""

    def run(self) -> None:
        """The end of the input raises `EOFError`."""
        screen.hint("Type undo to take an entry back, done to end the night, or help.")
        goes_on = True
        while goes_on:
            goes_on = self._keyboard.until_taken(self._ask, self._take)

    def _ask(self) -> str:
        deal, terms = self._night.deal, self._night.terms
        heading = f"Deal {terms.label}: {', '.join(deal.players)}"
        rules, seating = describe(terms.rules, terms.game.name), screen.seating(deal)
        if heading != self._heading:
            say("\n" + bold(heading))
        if rules != self._rules:
            screen.remark(rules)
        if seating and (heading, seating) != (self._heading, self._seating):
            screen.hint(seating)
        self._heading, self._rules, self._seating = heading, rules, seating
        choices = [*COMMANDS, *terms.recorder.ways, *(f"leave {name}" for name in deal.table)]
        return self._keyboard.ask(self._lines.prompt or self._prompt(), choices)

    def _prompt(self) -> str:
        """Say what needs saying about what the night waits for, and give the prompt for it."""
        state = self._night.state
        if question := state.question:
            if question.hint and question.hint != self._hint:
                screen.hint(question.hint)
                self._hint = question.hint
            return question.prompt
        if state.fault:
            screen.problems("It cannot be scored", [state.fault], "red")
            return "Give a line again as NAME: ..., or undo"
        screen.problems("Not saved yet", state.doubts, "red")
        return "Mend it as NAME: ... or KEY: ..., or type ok if it is right"

    def _take(self, typed: str, confirmed: bool) -> bool:
        """Gives whether the night goes on."""
        night, word = self._night, typed.casefold()
        if word in _ENDINGS:
            if (night.deal.entries or self._lines.prompt) and not confirmed:
                raise NeedsConfirming("the open deal would be lost", right_if="that is meant")
            return False
        if night.follow_the_file():
            self._typed.clear()
            screen.remark(f"{night.file.name} was changed from outside, and was read again.")
        if word in ("help", "?"):
            screen.help_page(night.terms.recorder)
        elif word == "totals":
            screen.totals(night.scores)
        elif word == "show":
            last = night.scores.last_outcome()
            say(fitted(deal_lines(last)) if last else screen.NO_DEAL)
        elif word in ("undo", "undo deal"):
            self._undo(whole_deal=word == "undo deal")
        elif re.fullmatch(r"deal( \d+)?", word):
            screen.hint(f"Deals are numbered for you. This is deal {night.terms.label}.")
        else:
            self._enter(typed, confirmed)
        return True

    def _enter(self, typed: str, confirmed: bool) -> None:
        night, label, before = self._night, self._night.terms.label, self._night.scores
        is_yes = typed.casefold() in _YES or (typed and [typed] == self._typed[-1:])
        if night.state.is_in_doubt and is_yes:
            for line in night.confirm():
                effect = "the next such deal gets only a warning"
                screen.remark(f"The file now says '{line}', so {effect}.")
        else:
            self._lines.take(typed, confirmed)
        if len(night.earlier) > len(self._typed):
            self._typed.append(typed)
            screen.problems("Warning", night.warnings, "yellow")
        if _handed_over(night.scores) > _handed_over(before):
            screen.hint("The payment is saved.")
        if len(night.scores.deals) > len(before.deals):
            screen.deal_result(night.scores)
            screen.hint(f"Deal {label} is saved.")

    def _undo(self, whole_deal: bool) -> None:
        if self._lines.prompt:
            self._lines.drop()
            screen.remark("Took back the lines that were not whole yet.")
            return
        night, count = self._night, len(self._night.scores.deals)
        night.undo(whole_deal)
        kept = len(night.earlier)
        self._typed, undone = self._typed[:kept], self._typed[kept:]
        entries = [quoted(each) if each else "an empty answer" for each in undone]
        screen.remark(f"Took back {listed(entries)}.")
        if len(night.scores.deals) < count:
            screen.remark(f"Deal {night.terms.label} is no longer in the file.")


def _handed_over(scores: ScoredNotebook) -> int:
    """A debt from before is kept as a payment below zero, and is none."""
    return sum(paid.amount for paid in scores.payments if paid.amount > 0)
