"""What a rule key is, and the keys that every game has. Each game declares its own."""

import dataclasses
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, fields, replace
from decimal import Decimal
from functools import cache
from typing import Any, NamedTuple, Self

from scorepad.schemas import limits
from scorepad.schemas.errors import InvalidValue, listed, quoted, suggest
from scorepad.schemas.money import amount_text, doubt_in_words, parse_amount
from scorepad.schemas.names import clean, keyword

UNSET = -1
"""The value of a key that is off, or that follows from other keys."""
POINT_VALUE_PLACES = 6
"""The money for one unit or chip is kept in millionths, since a chip may be less than a cent."""
WHOLE_POINT = 10**POINT_VALUE_PLACES
"""The value of a point that is itself money."""
_PERCENT_PLACES = 4
ONE_PERCENT = 10**_PERCENT_PLACES


class Key(NamedTuple):
    """One rule key: the words that it takes, and the kind of number if it takes one."""

    about: str
    words: Mapping[str, Any] = {}
    numbers: range | None = None
    places: int = 0
    """A number is kept with this many decimal places. Only a stake has any."""
    names_a_player: bool = False
    """Any text but its words is a player's name."""
    too_high: InvalidValue | None = None
    """The refusal of a number above its range, where tables do play so."""
    is_percent: bool = False
    default: Any = None

    @property
    def is_stake(self) -> bool:
        return self.places > 0

    def field(self, default: Any) -> Any:
        """The key with its default, as a field of a game's rules."""
        return dataclasses.field(default=default, metadata={"key": self._replace(default=default)})

    def parse(self, name: str, text: str, amount: Callable[[str, int], int] | None = None) -> Any:
        """The value that `text` spells. `amount` reads a number to so many decimal places."""
        is_number = self.numbers and any(c.isdigit() for c in text)
        for word, value in self.words.items():
            if not is_number and keyword(text) in {keyword(word), *_SAME_WORD.get(word, ())}:
                return value
        if self.names_a_player and clean(text):
            return clean(text)
        if self.numbers and is_number:
            places, text = max(self.places, 2), text.rstrip("% ") if self.is_percent else text
            number, rest = divmod((amount or _plain)(text, places), 10 ** (places - self.places))
            if not rest and number in self.numbers:
                return number
            if self.too_high and number >= self.numbers.stop:
                raise InvalidValue(self.too_high.cause, self.too_high.fix)
        fix = suggest(text, self.words, f"use {self.takes()}")
        raise InvalidValue(f"{name} cannot be {quoted(text)}", fix)

    def takes(self) -> str:
        """The values that it takes, in words."""
        choices = ["a player's name", *self.words] if self.names_a_player else list(self.words)
        if self.is_percent:
            choices.insert(0, "a percentage from 0 to 100")
        elif self.numbers and self.places:
            choices.insert(0, f"an amount {'above 0' if self.numbers.start else 'from 0'}")
        elif self.numbers:
            choices.insert(0, f"a whole number from {self.numbers[0]} to {self.numbers[-1]:,}")
        return listed(choices, "or")

    def text(self, value: Any) -> str:
        """A value as it is typed, which `parse` reads back."""
        if self.names_a_player and value:
            return str(value)
        if not self.numbers or value not in self.numbers:
            return next(word for word, meaning in self.words.items() if meaning == value)
        hundredths, finer = divmod(value * 100, 10**self.places)
        if not finer and not self.is_percent:
            return amount_text(hundredths)
        digits = f"{Decimal(value).scaleb(-self.places).normalize():f}"
        # With exactly three decimals, 1.125 would read back as thousands.
        return digits + "0" if digits[-4:-3] == "." and digits[0] != "0" else digits


def _plain(text: str, places: int) -> int:
    amount = parse_amount(text, places=places)
    if amount.guess:
        fix = "leave out a thousands separator, or give two or four decimals"
        raise InvalidValue(doubt_in_words(amount.guess, text), fix)
    return amount.value


_SAME_WORD = {
    "on": ("true", "yes", "y", "1"),
    "off": ("false", "no", "n", "none", "0"),
    "none": ("off",),
    "units": ("chips", "unit", "points"),
    "no-limit": ("nl",),
    "pot-limit": ("pl", "pot"),
}


def switch(about: str) -> Any:
    """A key that is on or off, and off by default."""
    return Key(about, {"on": True, "off": False}).field(False)


def choice(about: str, *words: str) -> Any:
    """A key that takes one of some words. The first is the default."""
    return Key(about, {word: word for word in words}).field(words[0])


def payout(default: int, about: str, **words: int) -> Any:
    """A key that takes a whole number of units, or one of some words."""
    return Key(about, words, range(limits.UNITS + 1)).field(default)


def stake(default: int, about: str, least: int, places: int = 2, **words: int) -> Any:
    """A key that takes an amount, or one of some words."""
    return Key(about, words, range(least, limits.AMOUNT * 10**places + 1), places).field(default)


def percentage(about: str) -> Any:
    """A key that takes a percentage, and is 0 by default."""
    numbers = range(100 * ONE_PERCENT + 1)
    return Key(about, {"none": 0}, numbers, _PERCENT_PLACES, is_percent=True).field(0)


@dataclass(frozen=True, kw_only=True)
class Rules:
    """The value of every key for one deal. Each game adds its own keys in a subclass.

    The database keeps only the keys that differ from their defaults, so a default never changes.
    """

    result_in: str = choice("what a recorded result counts", "units", "money")
    notation: str = choice("how cards are spelled", "english", "russian", "italian")
    unbalanced: str = choice("a bare result that does not sum to zero", "refuse", "keep", "winners")
    rake_percent: int = percentage("the house's share of each player's winnings")
    rake_cap: int = stake(UNSET, "the most that rake_percent takes from one deal", 0, none=UNSET)

    @property
    def point_value(self) -> int:
        """The money for one unit or chip, in millionths."""
        return WHOLE_POINT

    @classmethod
    @cache
    def declared_keys(cls) -> Mapping[str, Key]:
        """The game's own keys, and then those that every game has."""
        common = fields(Rules)
        own = fields(cls)[len(common) :]
        return {each.name: each.metadata["key"] for each in (*own, *common)}

    def changed(self, values: Mapping[str, Any]) -> Self:
        """These rules with other values. The keys of other games are passed over."""
        own = {name: value for name, value in values.items() if name in self.declared_keys()}
        return replace(self, **own) if own else self

    def in_words(self) -> Iterator[str]:
        """What these rules pay, in sentences for a newcomer."""
        yield from ()

    def text(self, name: str) -> str:
        """The value of a key, as it is typed."""
        return self.declared_keys()[name].text(getattr(self, name))

    def differences(self, base: Self | None = None) -> dict[str, str]:
        """The keys that bear on results and differ from `base`, or from the defaults."""
        base = base or type(self)()
        return {
            name: self.text(name)
            for name in self.declared_keys()
            if name != "notation" and getattr(self, name) != getattr(base, name)
        }


class Need(NamedTuple):
    """What some keys need before they can have any effect."""

    keys: Sequence[str]
    is_met: bool
    """It holds in at least one of the deals that were asked about."""
    lack: str
    """Words that finish "it does nothing ..."."""
    fix: str
    turn_on: Mapping[str, Any] = {}
    """The values that would meet it, if rules alone can. They show whether money is at stake."""


class RuleSet(NamedTuple):
    """Values for some keys: a built-in rule set, a rules file, or what `--set` gave."""

    name: str
    game: str
    """The game whose deals it touches. Where this is empty, it touches all."""
    values: Mapping[str, Any]
    about: str = ""
    is_regional: bool = False
    """It is named after a place, so other rules go by its name only where they are close to it."""

    def touches(self, game: str) -> bool:
        return self.game in (game, "")
