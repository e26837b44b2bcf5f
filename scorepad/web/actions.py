"""What the phones may ask for. Each action reads a form, and makes one call of the night."""

import datetime
from collections.abc import Callable, Mapping
from contextlib import suppress

from starlette.datastructures import QueryParams

from scorepad.games.recorder import Hand
from scorepad.schemas.cards import cards_in, cards_text
from scorepad.schemas.errors import InvalidValue, quoted
from scorepad.web.shared_night import Seats, SharedNight, Terms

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

    @property
    def stamp(self) -> str:
        return self.text("stamp")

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

    def names(self) -> list[str]:
        names = [name for name in self.getlist("name") if name.strip()]
        if len(names) > MOST_PLAYERS or any(len(name) > LONGEST_NAME for name in names):
            cause = f"a table takes {MOST_PLAYERS} players, with names of {LONGEST_NAME} letters"
            raise InvalidValue(cause, "give fewer or shorter names")
        return names

    def terms(self) -> Terms:
        """The form has the rules of every game, and those of the chosen one count."""
        game = self.text("game")
        keys = self.under(f"{game}.stake.")
        if counts := self.text("result_in"):
            keys["result_in"] = counts
        if rule := self.text(f"{game}.rule"):
            keys[rule] = self.text(f"{game}.value")
        return Terms(game, self.text(f"{game}.rules"), keys, self.text("way"))


def _begin(night: SharedNight, form: Fields) -> str:
    date = datetime.date.today() if form.text("night") == "new" else None
    return night.begin(form.terms(), form.names(), date, form.confirmed)


def _seats(night: SharedNight, form: Fields) -> str:
    seats = Seats(form.names(), form.getlist("out"), form.text("button"), form.text("banker"))
    return night.seat(form.stamp, seats, form.confirmed)


def _hand(night: SharedNight, form: Fields) -> str:
    if len(hands := form.hands()) != 1:
        raise InvalidValue("the request must hold one hand", "load the page again")
    return night.hand_in(form.stamp, *hands.popitem(), form.confirmed)


def _correct(night: SharedNight, form: Fields) -> str:
    line = form.number("line")
    return night.correct(form.stamp, line, form.hands(), form.results(), form.confirmed)


def _purse(night: SharedNight, form: Fields) -> str:
    buy_ins = [amount for amount in form.getlist("in") if amount.strip()]
    return night.set_purse(
        form.stamp, form.text("player"), buy_ins, form.text("out"), form.confirmed
    )


def _take_back(night: SharedNight, form: Fields) -> str:
    return night.take_back(form.stamp, form.number("line"), form.confirmed)


ACTIONS: Mapping[str, Callable[[SharedNight, Fields], str]] = {
    "begin": _begin,
    "terms": lambda night, form: night.agree(form.stamp, form.terms()),
    "seats": _seats,
    "hand": _hand,
    "finish": lambda night, form: night.finish(form.stamp, form.confirmed),
    "redeal": lambda night, form: night.redeal(form.stamp),
    "result": lambda night, form: night.add_result(form.stamp, form.results(), form.confirmed),
    "purse": _purse,
    "correct": _correct,
    "take-back": _take_back,
    "pay": lambda night, form: night.pay(form.stamp, form.confirmed),
}
