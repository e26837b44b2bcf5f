"""The rule keys: what each may be set to, and the values in force for a deal."""

from collections.abc import Callable, Mapping
from decimal import Decimal
from enum import IntEnum
from typing import Any, NamedTuple

from scorepad.schemas import limits
from scorepad.schemas.errors import InvalidValue, listed, quoted, suggest
from scorepad.schemas.money import amount_text, parse_amount
from scorepad.schemas.names import keyword


class Game(IntEnum):
    NONE = 0
    """A bare result, in money."""
    CHINESE = 1
    TELESINA = 2


GAME_NAMES = ("", "chinese", "telesina")
GAME_TITLES = ("Results in money", "Chinese Poker", "Telesina")
_GAME_WORDS = {
    **dict.fromkeys(("", "none"), Game.NONE),
    **dict.fromkeys(("chinese", "chinesepoker", "pusoy"), Game.CHINESE),
    **dict.fromkeys(("telesina", "teresina"), Game.TELESINA),
}

DOUBLE = -1
"""The value of `scoop: double`."""
BY_PLAYERS = 0
"""The value of `lowest_rank: players`."""
UNSET = -1
"""The value of a key that is off, or that follows from other keys."""
CHIP_VALUE_PLACES = 6


class Rules(NamedTuple):
    """Every key's value, with its default. Amounts are hundredths; `chip_value` is millionths."""

    bonuses: bool = False
    specials: bool = False
    equal_rows: str = "foul"
    overall: int = 0
    scoop: int = 0
    home_run: bool = False
    surrender: int = UNSET
    front_trips: int = 3
    middle_full_house: int = 2
    middle_quads: int = 4
    back_quads: int = 4
    middle_straight_flush: int = 5
    back_straight_flush: int = 5
    six_pairs: int = 3
    three_straights: int = 3
    three_flushes: int = 3
    complete_straight: int = 13
    unit: int = 100
    suit_ties: str = "deciding-card"
    lowest_rank: int = 7
    limit: str = "no-limit"
    opener: str = "rule"
    ante: int = UNSET
    bring_in: int = UNSET
    min_bet: int = UNSET
    chip: int = UNSET
    chip_value: int = 10**CHIP_VALUE_PLACES
    result_in: str = "units"
    notation: str = "english"

    @property
    def allows_equal_rows(self) -> bool:
        return self.equal_rows == "allowed"

    @property
    def pays_across_rows(self) -> bool:
        """A house rule makes a pair's total more than the sum of its rows."""
        return bool(self.overall or self.scoop or self.home_run)

    def changed(self, values: Mapping[str, Any]) -> "Rules":
        return self._replace(**values)

    def text(self, name: str) -> str:
        return KEYS[name].text(getattr(self, name))


class Key(NamedTuple):
    """One rule key: the words that it takes, and the kind of number if it takes one."""

    game: Game
    about: str
    words: Mapping[str, Any] = {}
    numbers: range | None = None
    places: int = 0

    def parse(self, name: str, text: str, amount: Callable[[str, int], int] | None = None) -> Any:
        """The value that `text` spells. `amount` reads a number to so many decimal places."""
        is_number = self.numbers and any(c.isdigit() for c in text)
        for word, value in () if is_number else self.words.items():
            if keyword(text) in {keyword(word), *_SAME_WORD.get(word, ())}:
                return value
        if self.numbers and is_number:
            places = max(self.places, 2)
            number, rest = divmod((amount or _plain)(text, places), 10 ** (places - self.places))
            if not rest and number in self.numbers:
                return number
        raise InvalidValue(
            f"{name} cannot be {quoted(text)}", suggest(text, self.words, f"use {self.takes()}")
        )

    def takes(self) -> str:
        choices = list(self.words)
        if self.numbers and self.places:
            choices.insert(0, f"an amount {'above 0' if self.numbers.start else 'from 0'}")
        elif self.numbers:
            choices.insert(0, f"a whole number from {self.numbers[0]} to {self.numbers[-1]:,}")
        return listed(choices, "or")

    def text(self, value: Any) -> str:
        if not self.numbers or value not in self.numbers:
            return next(word for word, meaning in self.words.items() if meaning == value)
        hundredths, finer = divmod(value * 100, 10**self.places)
        if not finer:
            return amount_text(hundredths)
        digits = f"{Decimal(value).scaleb(-self.places).normalize():f}"
        # With exactly three decimals, 1.125 would read back as thousands.
        return digits + "0" if digits[-4] == "." and digits[0] != "0" else digits


def _plain(text: str, places: int) -> int:
    amount = parse_amount(text, places=places)
    if amount.guess:
        raise InvalidValue(
            f"the '{amount.guess}' in {quoted(text)} may mark thousands or decimals",
            "leave out a thousands separator, or give two or four decimals",
        )
    return amount.value


_SAME_WORD = {
    "on": ("true", "yes", "y", "1"),
    "off": ("false", "no", "n", "none", "0"),
    "none": ("off",),
    "units": ("chips", "unit", "points"),
    "no-limit": ("nl",),
    "pot-limit": ("pl", "pot"),
}
_SWITCH = {"on": True, "off": False}
_UNITS = range(limits.UNITS + 1)


def _choice(game: Game, about: str, *words: str) -> Key:
    return Key(game, about, {word: word for word in words})


def _payout(about: str, **words: int) -> Key:
    return Key(Game.CHINESE, about, words, _UNITS)


def _stake(game: Game, about: str, least: int, places: int = 2, **words: int) -> Key:
    return Key(game, about, words, range(least, limits.AMOUNT * 10**places + 1), places)


_C, _T = Game.CHINESE, Game.TELESINA
KEYS: dict[str, Key] = {
    "bonuses": Key(_C, "strong rows pay more than 1", _SWITCH),
    "specials": Key(_C, "13-card hands may be declared", _SWITCH),
    "equal_rows": _choice(_C, "a back equal to the middle", "foul", "allowed"),
    "overall": _payout("extra units for being ahead in a pair", off=0),
    "scoop": _payout("extra units for winning all three rows", double=DOUBLE, off=0),
    "home_run": Key(_C, "winning all nine rows pays double", _SWITCH),
    "surrender": _payout("units paid to each opponent for giving up", off=UNSET),
    "front_trips": _payout("bonus: three of a kind in front"),
    "middle_full_house": _payout("bonus: a full house in the middle"),
    "middle_quads": _payout("bonus: four of a kind in the middle"),
    "back_quads": _payout("bonus: four of a kind at the back"),
    "middle_straight_flush": _payout("bonus: a straight flush in the middle"),
    "back_straight_flush": _payout("bonus: a straight flush at the back"),
    "six_pairs": _payout("special: six pairs"),
    "three_straights": _payout("special: three straights"),
    "three_flushes": _payout("special: three flushes"),
    "complete_straight": _payout("special: one card of each rank"),
    "unit": _stake(_C, "money for one unit", 1),
    "suit_ties": _choice(_T, "how far suits break ties", "deciding-card", "every-card", "none"),
    "lowest_rank": Key(_T, "the lowest card of the deck", {"players": BY_PLAYERS}, range(2, 10)),
    "limit": _choice(_T, "the most that may be bet", "no-limit", "pot-limit"),
    "opener": _choice(_T, "who may open a round or bring in", "rule", "any"),
    "ante": _stake(_T, "chips that everyone pays", 0, none=UNSET),
    "bring_in": _stake(_T, "the least bring-in; auto is twice the ante", 0, auto=UNSET),
    "min_bet": _stake(_T, "the least bet; auto is the ante", 0, auto=UNSET),
    "chip": _stake(_T, "the smallest chip; auto is 1, or 0.01 if a stake needs it", 1, auto=UNSET),
    "chip_value": _stake(_T, "money for one chip", 1, CHIP_VALUE_PLACES),
    "result_in": _choice(Game.NONE, "what a recorded result counts", "units", "money"),
    "notation": _choice(Game.NONE, "how cards are spelled", "english", "russian", "italian"),
}
BONUS_KEYS = (
    "front_trips", "middle_full_house", "middle_quads", "back_quads", "middle_straight_flush",
    "back_straight_flush",
)  # fmt: skip
SPECIAL_KEYS = ("six_pairs", "three_straights", "three_flushes", "complete_straight")
STAKES = ("unit", "ante", "bring_in", "min_bet", "chip", "chip_value")
KEY_SPELLINGS = {keyword(name): name for name in ("rules", *KEYS)}


def parse_game(text: str) -> Game:
    game = _GAME_WORDS.get(keyword(text))
    if game is None:
        raise InvalidValue(f"there is no game {quoted(text)}", suggest(text, GAME_NAMES[1:]))
    return game


def play_keys(game: Game) -> list[str]:
    """The keys that a built-in rule set of this game sets: all of its own but the stakes."""
    return [name for name, key in KEYS.items() if game and key.game == game and name not in STAKES]


def changed_keys(rules: Rules, game: Game, base: Rules | None = None) -> dict[str, str]:
    """The keys that bear on this game's results and differ from `base`, or from the defaults."""
    base = base or Rules()
    return {
        name: rules.text(name)
        for name, key in KEYS.items()
        if game
        and (key.game == game or name == "result_in")
        and getattr(rules, name) != getattr(base, name)
    }
