"""The prompts of a night: what a typed line means, and what is said in return."""

import re

from scorepad.cells.cards import ONLY_CARDS
from scorepad.cli.output.terminal import bold, fitted, say
from scorepad.cli.recording import screen
from scorepad.cli.recording.keyboard import Keyboard
from scorepad.cli.views.deal_view import deal_lines
from scorepad.games.recorder import OWN_LINE, Answer
from scorepad.games.registry import HAND_WORDS
from scorepad.games.rule_sets import describe
from scorepad.library.recording.errors import NeedsConfirming
from scorepad.library.recording.held_lines import Jottings
from scorepad.library.recording.night import Night
from scorepad.library.recording.seating import find_player, read_names
from scorepad.parsers.deals.vocabulary import DEAL_KEYS, is_hand, key_of, misspelt_key
from scorepad.parsers.notebook.casual import worded_payment
from scorepad.schemas.errors import InvalidValue, closest, listed, quoted
from scorepad.schemas.names import keyword
from scorepad.schemas.problems import Problem

_ENDINGS = ("done", "quit", "exit", "end")
_YES = ("ok", "yes", "y")
_WORDS = ("help", "undo", "undo deal", "join", "leave", "show", "totals", "done")
_JOINS = re.compile(r"join:? (.+)|(.+) joins", re.I)
_SITS_OUT = re.compile(r"(.+) sits? out", re.I)
_BUTTON = re.compile(r"button:? (.+)", re.I)
_LEAVES = re.compile(r"leave:? (.+)|(.+) leaves", re.I)


class Dialogue:
    """Turns each typed line into one call of the night, and prints what came of it."""

    def __init__(self, night: Night, keyboard: Keyboard) -> None:
        self._night, self._keyboard = night, keyboard
        self._jottings = Jottings(night)
        self._heading = self._rules = self._seating = self._hint = ""
        """Each as it was last shown."""
        self._typed: list[str] = []
        """The line behind each step that `undo` can take back."""

    def run(self) -> None:
        """Go on until the host ends the night, or the input ends and raises `EOFError`."""
        screen.hint("Type undo to take an entry back, done to end the night, or help.")
        goes_on = True
        while goes_on:
            goes_on = self._keyboard.until_taken(self._ask, self._take)

    def _ask(self) -> str:
        night = self._night
        heading = f"Deal {night.label}: {', '.join(night.deal.players)}"
        seating = screen.seating(night.deal)
        rules = describe(night.rules, night.game)
        if heading != self._heading:
            say("\n" + bold(heading))
        if rules != self._rules:
            screen.remark(rules)
        if seating and (heading, seating) != (self._heading, self._seating):
            screen.hint(seating)
        self._heading, self._rules, self._seating = heading, rules, seating

        if self._jottings.prompt:
            prompt = self._jottings.prompt
        elif question := night.question:
            if question.hint and question.hint != self._hint:
                screen.hint(question.hint)
                self._hint = question.hint
            prompt = question.prompt
        elif night.doubts:
            screen.doubts(night.doubts)
            prompt = "Mend it as NAME: ... or KEY: ..., or type ok if it is right"
        else:
            assert night.fault
            screen.remark(f"It cannot be scored: {night.fault.cause}; {night.fault.fix}", "red")
            prompt = "Give a line again as NAME: ..., or undo"
        choices = [*_WORDS, *night.recorder.ways]
        choices += [f"leave {player}" for player in night.deal.table]
        return self._keyboard.ask(prompt, choices)

    def _take(self, typed: str, confirmed: bool) -> bool:
        """Gives whether the night goes on."""
        night = self._night
        if typed.casefold() in _ENDINGS:
            if (night.deal.entries or self._jottings.prompt) and not confirmed:
                raise NeedsConfirming("the open deal would be lost", right_if="that is meant")
            return False
        if night.follow_the_file():
            self._typed.clear()
            screen.remark(f"{night.file.name} was changed from outside, and was read again.")
        if self._obey(typed):
            return True
        label, count = night.label, night.books.deal_count
        if night.doubts and (typed.casefold() in _YES or (typed and [typed] == self._typed[-1:])):
            screen.answers(night.confirm())
        elif (warnings := self._jottings.take(typed, confirmed)) is not None:
            screen.warn(warnings)
        elif not self._change(typed, confirmed):
            screen.warn(self._enter(typed, confirmed))
        if night.steps > len(self._typed):
            self._typed.append(typed)
        if night.books.deal_count > count:
            screen.deal_result(night.books)
            screen.hint(f"Deal {label} is saved.")
        return True

    def _obey(self, typed: str) -> bool:
        """Carry out a command that adds nothing to the night. Gives whether it was one."""
        night, word = self._night, typed.casefold()
        if word in ("help", "?"):
            screen.help_page(night.recorder)
        elif word == "totals":
            screen.totals(night.books)
        elif word == "show":
            last = night.books.last_outcome()
            say(fitted(deal_lines(last)) if last else "No deal has been played yet.")
        elif word in ("undo", "undo deal") and self._jottings.prompt:
            self._jottings.drop()
            screen.remark("Took back the lines that were not whole yet.")
        elif word in ("undo", "undo deal"):
            count = night.books.deal_count
            night.undo(whole_deal=word == "undo deal")
            self._typed, undone = self._typed[: night.steps], self._typed[night.steps :]
            entries = [quoted(each) if each else "an empty answer" for each in undone]
            screen.remark(f"Took back {listed(entries)}.")
            if night.books.deal_count < count:
                screen.remark(f"Deal {night.label} is no longer in the file.")
        elif re.fullmatch(r"deal( \d+)?", word):
            screen.hint(f"Deals are numbered for you. This is deal {night.label}.")
        else:
            return False
        return True

    def _change(self, typed: str, confirmed: bool) -> bool:
        """Take a line that is about the night rather than the deal. Gives whether it was one."""
        night, players = self._night, self._night.deal.table
        head, colon, text = typed.partition(":")
        key, known = key_of(head) if colon else None, night.books.nets()
        if self._named_entry(typed):
            return False
        if typed.startswith("#") and not find_player(typed.rpartition(" ")[0], players):
            screen.warn(night.note(typed.lstrip("# "), confirmed))
        elif key == "paid" or (not colon and worded_payment(typed, sender="")):
            screen.warn(night.pay(typed, confirmed))
            screen.hint("The payment is saved.")
        elif colon and keyword(head) == "players":
            screen.warn(night.seat(read_names(text, known), confirmed))
        elif colon and keyword(head) == "allow":
            screen.warn(night.allow(text.strip()))
        elif key and key not in DEAL_KEYS:
            screen.warn(night.set(key, text.strip()))
        elif joins := _JOINS.fullmatch(typed):
            screen.warn(night.seat([*players, *read_names(joins[1] or joins[2], known)], confirmed))
        elif leaves := _LEAVES.fullmatch(typed):
            screen.warn(night.leave(leaves[1] or leaves[2], confirmed))
        elif sits_out := _SITS_OUT.fullmatch(typed):
            screen.warn(night.sit_out(read_names(sits_out[1], known)))
        elif button := _BUTTON.fullmatch(typed):
            screen.warn(night.give_button(button[1]))
        elif typed.casefold() in night.recorder.ways:
            screen.warn(night.take_down(typed.casefold()))
        else:
            return False
        return True

    def _named_entry(self, typed: str) -> Answer | None:
        """A line such as `Ann: foul`. A name may hold colons, or be a key as well."""
        for colon in re.finditer(":", typed):
            head, text = typed[: colon.start()], typed[colon.end() :].strip()
            player = find_player(head, self._night.deal.players)
            is_key = key_of(head) or keyword(head) in ("players", "allow")
            if player and text and (is_hand(text) or not is_key):
                return Answer(OWN_LINE, player, text)
        return None

    def _hand_after_a_name(self, typed: str) -> Answer | None:
        """A line such as `Ann foul`, with the colon left out as a notebook allows."""
        if ONLY_CARDS.fullmatch(HAND_WORDS.sub("", typed)) or self._night.recorder.ways:
            # A name may be spelt like cards, and where there is betting a name begins a move.
            return None
        for space in reversed(list(re.finditer(" ", typed))):
            player = find_player(typed[: space.start()], self._night.deal.players)
            if player and is_hand(text := typed[space.end() :]):
                return Answer(OWN_LINE, player, text)
        return None

    def _enter(self, typed: str, confirmed: bool) -> list[Problem]:
        """Add a line to the open deal. An empty one may add nothing."""
        night, players = self._night, self._night.deal.players
        if " #" in typed and not any("#" in player for player in players):
            raise InvalidValue("this has a note in it", "type the note on a line of its own")
        if entry := self._named_entry(typed) or self._hand_after_a_name(typed):
            return night.enter(entry, confirmed)
        head, colon, text = typed.partition(":")
        if colon and (key := key_of(head)):
            return night.enter(Answer(key, None, text.strip()), confirmed)
        if colon and not is_hand(head) and not any(":" in player for player in players):
            meant = closest(head, players, 0.6) or misspelt_key(head)
            fix = f"did you mean '{meant}'?" if meant else "'join NAME' adds a player"
            raise InvalidValue(f"{quoted(head)} is neither a player nor a setting", fix)
        if not find_player(typed, players) and (meant := closest(typed, _WORDS, 0.74)):
            fix = f"type {meant} NAME" if meant in ("join", "leave") else f"did you mean '{meant}'?"
            raise InvalidValue(f"{quoted(typed)} is not understood", fix)
        if typed and not night.question:
            fix = "begin with a name and a colon" + (", or type ok" if night.doubts else "")
            raise InvalidValue("the open deal must be mended first", fix)
        if typed or (night.question and night.question.may_be_empty):
            return night.answer(typed, confirmed)
        return []
