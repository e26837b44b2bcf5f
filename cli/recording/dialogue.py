"""The prompts of a night: what a typed line means, and what is said in return."""

import re

from scorepad.cells.cards import ONLY_CARDS
from scorepad.cli.output.terminal import bold, fitted, say
from scorepad.cli.recording import screen
from scorepad.cli.recording.keyboard import Keyboard
from scorepad.cli.views.deal_view import deal_lines
from scorepad.games.recorder import OWN_LINE, Answer
from scorepad.games.registry import HAND_WORDS
from scorepad.library.recording.draft import with_setting
from scorepad.library.recording.night import Doubt, Night
from scorepad.library.recording.seating import find_player, read_names, require_player, seated
from scorepad.parsers.deals.vocabulary import DEAL_KEYS, is_hand, key_of, misspelt_key
from scorepad.parsers.notebook.casual import worded_payment
from scorepad.schemas.errors import InvalidValue, UnreadableFile, closest, listed, quoted
from scorepad.schemas.names import keyword

_ENDINGS = ("done", "quit", "exit", "end")
_YES = ("ok", "yes", "y")
_WORDS = ("help", "undo", "undo deal", "join", "leave", "show", "totals", "done")
_JOINS = re.compile(r"join:? (.+)|(.+) joins", re.I)
_LEAVES = re.compile(r"leave:? (.+)|(.+) leaves", re.I)


class Dialogue:
    def __init__(self, night: Night, keyboard: Keyboard) -> None:
        self._night, self._keyboard = night, keyboard
        self._heading = self._rules = self._hint = ""
        """Each as it was last shown."""
        self._doubted: str | None = None
        """What was just refused, and will be taken if it is typed again."""

    def run(self) -> None:
        """Go on until the host ends the night, or the input ends and raises `EOFError`."""
        screen.hint("Type undo to take an entry back, done to end the night, or help.")
        while True:
            typed = self._ask()
            is_repeated, self._doubted = typed == self._doubted, None
            try:
                if typed.casefold() not in _ENDINGS:
                    self._take(typed, is_repeated)
                elif is_repeated or not self._night.deal.entries:
                    return
                else:
                    raise Doubt("the open deal would be lost", "to end anyway, type that again")
            except Doubt as bad:
                self._doubted = typed
                screen.refuse(bad)
                self._keyboard.refused(may_be_repeated=True)
            except (InvalidValue, UnreadableFile) as bad:
                screen.refuse(bad)
                self._keyboard.refused()

    def _ask(self) -> str:
        night = self._night
        _, coming, verdict, _ = night.state
        heading = f"Deal {coming.label}: {', '.join(night.deal.players)}"
        rules = screen.rules_text(coming)
        if heading != self._heading:
            say("\n" + bold(heading))
        if rules != self._rules:
            screen.remark(rules)
        self._heading, self._rules = heading, rules

        if question := verdict.question:
            if question.hint and question.hint != self._hint:
                screen.hint(question.hint)
                self._hint = question.hint
            prompt = question.prompt
        elif night.open_doubts:
            screen.doubts(night.open_doubts)
            prompt = "Mend it as NAME: ... or KEY: ..., or type ok if it is right"
        else:
            assert verdict.fault
            screen.remark(f"It cannot be scored: {verdict.fault.cause}; {verdict.fault.fix}", "red")
            prompt = "Give a line again as NAME: ..., or undo"
        choices = [*_WORDS, *night.recorder.ways]
        choices += [f"leave {player}" for player in night.deal.players]
        return self._keyboard.ask(prompt, choices)

    def _take(self, typed: str, is_repeated: bool) -> None:
        night = self._night
        if night.follow_the_file():
            screen.remark(f"{night.file.name} was changed from outside, and was read again.")
        if self._obey(typed):
            return
        label, count = night.state.coming.label, night.state.books.deal_count
        if night.open_doubts and (
            typed.casefold() in _YES or (typed and typed == night.last_typed)
        ):
            screen.answers(night.confirm(typed))
        elif not self._change(typed, is_repeated) and (entry := self._entry(typed, is_repeated)):
            screen.warn(night.enter(typed, entry, is_repeated))
        if night.state.books.deal_count > count:
            screen.deal_result(night.state.books)
            screen.hint(f"Deal {label} is saved.")

    def _obey(self, typed: str) -> bool:
        """Carry out a command that adds nothing to the night. Gives whether it was one."""
        night, word = self._night, typed.casefold()
        if word in ("help", "?"):
            screen.help_page(night.recorder)
        elif word == "totals":
            screen.totals(night.state.books)
        elif word == "show":
            last = night.state.books.last_outcome()
            say(fitted(deal_lines(last)) if last else "No deal has been played yet.")
        elif word in ("undo", "undo deal"):
            count = night.state.books.deal_count
            undone = night.undo(whole_deal=word == "undo deal")
            entries = [quoted(each) if each else "an empty answer" for each in undone]
            screen.remark(f"Took back {listed(entries)}.")
            if night.state.books.deal_count < count:
                screen.remark(f"Deal {night.state.coming.label} is no longer in the file.")
        elif re.fullmatch(r"deal( \d+)?", word):
            screen.hint(f"Deals are numbered for you. This is deal {night.state.coming.label}.")
        else:
            return False
        return True

    def _change(self, typed: str, is_repeated: bool) -> bool:
        """Take a line that is about the night rather than the deal. Gives whether it was one."""
        night = self._night
        draft, players = night.state.draft, night.deal.players
        head, colon, text = typed.partition(":")
        key, known = key_of(head) if colon else None, night.state.books.nets()
        if self._named_entry(typed):
            return False
        if typed.startswith("#") and not find_player(typed.rpartition(" ")[0], players):
            screen.warn(night.write_now(typed, f"# note: {typed.lstrip('# ')}", is_repeated))
            return True
        if key == "paid" or (not colon and worded_payment(typed, sender="")):
            screen.warn(night.write_now(typed, typed, is_repeated))
            screen.hint("The payment is saved.")
            return True

        if colon and keyword(head) == "players":
            draft = seated(draft, read_names(text, known))
        elif colon and keyword(head) == "allow":
            draft = draft._replace(settings=(*draft.settings, f"allow: {text.strip()}"))
        elif key and key not in DEAL_KEYS:
            draft = with_setting(draft, key, text.strip())
        elif joins := _JOINS.fullmatch(typed):
            draft = seated(draft, [*players, *read_names(joins[1] or joins[2], known)])
        elif leaves := _LEAVES.fullmatch(typed):
            leaver = require_player(leaves[1] or leaves[2], players)
            draft = seated(draft, [player for player in players if player != leaver])
        elif (way := typed.casefold()) in night.recorder.ways:
            if night.deal.entries:
                raise InvalidValue("this deal has begun", "finish it, or undo it")
            draft = draft._replace(deal=draft.deal._replace(way=way))
        else:
            return False
        screen.warn(night.change(typed, draft, is_repeated))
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

    def _entry(self, typed: str, is_repeated: bool) -> Answer | None:
        """What a line adds to the open deal. An empty one may add nothing."""
        night = self._night
        verdict, players = night.state.verdict, night.deal.players
        if " #" in typed and not any("#" in player for player in players):
            raise InvalidValue("this has a note in it", "type the note on a line of its own")
        if entry := self._named_entry(typed) or self._hand_after_a_name(typed):
            return entry
        head, colon, text = typed.partition(":")
        key = key_of(head) if colon else None
        if key:
            if key == "result" and not is_repeated:
                self._doubt_a_late_result()
            return Answer(key, None, text.strip())
        if colon and not is_hand(head) and not any(":" in player for player in players):
            meant = closest(head, players, 0.6) or misspelt_key(head)
            fix = f"did you mean '{meant}'?" if meant else "'join NAME' adds a player"
            raise InvalidValue(f"{quoted(head)} is neither a player nor a setting", fix)
        if not find_player(typed, players) and (meant := closest(typed, _WORDS, 0.74)):
            fix = f"type {meant} NAME" if meant in ("join", "leave") else f"did you mean '{meant}'?"
            raise InvalidValue(f"{quoted(typed)} is not understood", fix)
        if typed and not verdict.question:
            fix = "begin with a name and a colon" + (", or type ok" if night.open_doubts else "")
            raise InvalidValue("the open deal must be mended first", fix)
        if not verdict.question or not (typed or verdict.question.may_be_empty):
            return None
        return night.recorder.entry(verdict.question, typed, verdict.read)

    def _doubt_a_late_result(self) -> None:
        """In a notebook a result follows the cards. Here it would count that deal twice."""
        last = self._night.state.books.last_outcome()
        if last and not last.result_only and not self._night.deal.entries:
            label = last.deals.identify(0).deal
            cause = f"this would be a new deal, and not the result of deal {label}"
            raise Doubt(cause, "if it is a new one, type it again")
