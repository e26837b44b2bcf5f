"""Reads what a phone has sent."""

from collections.abc import Sequence
from contextlib import suppress

from starlette.datastructures import QueryParams

from scorepad.games.recorder import Hand
from scorepad.library.recording.agreement import Agreement
from scorepad.library.recording.errors import OutOfDate
from scorepad.library.recording.notebook_text import name_text
from scorepad.library.recording.seating import read_names
from scorepad.schemas.cards import cards_in, cards_text
from scorepad.schemas.errors import InvalidValue, quoted
from scorepad.schemas.names import clean

MOST_PLAYERS, LONGEST_NAME = 24, 40


class Fields(QueryParams):
    """Those of a form, or of an address."""

    def text(self, name: str) -> str:
        return self.get(name, "").strip()

    def number(self, name: str) -> int:
        with suppress(ValueError):
            if 0 <= (number := int(self.text(name))) < 2**31:
                return number
        raise InvalidValue(f"the request's {name} is not a number", "load the page again")

    def cards(self, name: str) -> list[int]:
        """An empty place is written `_`, and is left out."""
        typed = " ".join(self.text(name).replace("_", " ").split())
        if cards_text(cards := cards_in(typed)) != typed:
            raise InvalidValue(f"{quoted(typed)} are not cards", "tap them again")
        return cards

    def under(self, prefix: str) -> dict[str, str]:
        """Those that are filled in and whose names begin so, by the rest of their names."""
        names = (name for name in self if name.startswith(prefix) and self.text(name))
        return {name.removeprefix(prefix): self.text(name) for name in names}

    def require_stamp(self, present: str) -> None:
        """Refuse a form whose screen would now have another stamp."""
        if self.text("stamp") != present:
            raise OutOfDate

    @property
    def confirmed(self) -> bool:
        return self.text("confirmed") == "yes"

    def hands(self) -> dict[str, Hand]:
        """The fields of each hand begin with its place on the form."""
        return {
            player: Hand(
                self.cards(f"{place}.cards"),
                [word for word in self.getlist(f"{place}.words") if word],
                self.under(f"{place}.amount."),
            )
            for place, player in enumerate(self.getlist("player"))
        }

    def results(self) -> dict[str, str]:
        players = enumerate(self.getlist("player"))
        return {player: self.text(f"{place}.result") for place, player in players}

    def names(self, known: Sequence[str]) -> Sequence[str]:
        """One that is `known` keeps its spelling."""
        names = [name for name in self.getlist("name") if name.strip()]
        if len(names) > MOST_PLAYERS or any(len(name) > LONGEST_NAME for name in names):
            cause = f"a table takes {MOST_PLAYERS} players, with names of {LONGEST_NAME} letters"
            raise InvalidValue(cause, "give fewer or shorter names")
        return read_names(", ".join(name_text(clean(name)) for name in names), known)

    def agreement(self) -> Agreement:
        """The form has the rules of every game, and those of the chosen one count."""
        game = self.text("game")
        keys = self.under(f"{game}.stake.")
        if counts := self.text("result_in"):
            keys["result_in"] = counts
        if rule := self.text(f"{game}.rule"):
            keys[rule] = self.text(f"{game}.value")
        return Agreement(game, self.text(f"{game}.rules"), keys, self.text("way"))
