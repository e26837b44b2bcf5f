"""The money for one point or chip, as a title or a note gives it in words."""

import re
from decimal import Decimal

from scorepad.schemas.money import amount_text, currency_of

NUMBER_WORDS = {
    "one": 1, "two": 2, "three": 3, "four": 4, "five": 5, "six": 6, "seven": 7, "eight": 8,
    "nine": 9, "ten": 10, "eleven": 11, "twelve": 12, "fifteen": 15, "twenty": 20, "thirty": 30,
    "forty": 40, "fifty": 50, "hundred": 100,
}  # fmt: skip
_MONEY = (
    r"(?<![\d.,/])(?P<money>\d{1,3}(?:[ ,]000)+|\d{0,6}[.,]?\d{1,6}) ?"
    r"(?P<cents>(?:c|p|cents?)\b|¢)?"
)
_COUNT = r"(?P<count>\d{1,3}(?:[ ,.]000|,\d{3})+|\d{2,7}|[2-9])"
_CHIPS = rf"\b(?:{_COUNT} ?(?:chip|point|unit)s?|(?:1|a|one|each) chip|chips(?=.* each))\b"
_FOR = r"\W{0,3}(?:[=: ]|(?:is |are )?worth|for|per|is|are|buys|costs?)\W{0,4}"
_PRICES_OF_CHIPS = (_CHIPS + _FOR + _MONEY, rf"{_MONEY}(?:[a-z]+ )?{_FOR}{_CHIPS}")
_PER_POINT = rf"{_MONEY}(?:[^\w/]|\w+\b){{0,3}}(?:\ba |\bper |/ ?)(?:point|pt|unit|chip)\b"
_POINT_IS = rf"\b(?:1|a|each) (?:point|pt|unit) ?(?:=|is worth)\W{{0,3}}{_MONEY}(?![\d.,]* ?chip)"
_CHIP_IS = rf"\bchips? ?[=:]\W{{0,3}}?(?=0?[.,]\d|\d\d? ?(?:[cp]\b|cent|¢)){_MONEY}"
"""Only a fraction, as `Chips: 1000` is a stack and `Chips: $20` a buy-in."""
_STAKE_IS = (
    rf"\b(?:stakes?|units?)(?:\W|\b(?:is|are|now|up|to|of)\b){{1,9}}?{_MONEY}\W*(?:\w+\W*)?$"
)
_LONGEST = 200


def price_in(text: str) -> str | None:
    """The price as a stake is typed, if some words in the text give one.

    >>> [price_in(text) for text in ("ten cents a point", "$25 buys 1,000 chips", "3 = 6 points")]
    ['0.10', '0.025', None]
    """
    text = _in_figures(text)
    if not re.search("point|pt|unit|chip", text, re.I):
        return None
    of_one = (re.search(pattern, text, re.I) for pattern in (_PER_POINT, _POINT_IS, _CHIP_IS))
    return _price(price_of_chips(text) or next(filter(None, of_one), None))


def stake_in(text: str) -> str | None:
    """As `price_in`, for a sentence, which may also say "stakes are up to 2 now"."""
    return price_in(text) or _price(re.search(_STAKE_IS, _in_figures(text), re.I))


def _in_figures(text: str) -> str:
    return re.sub(r"\w+", lambda w: str(NUMBER_WORDS.get(w[0].casefold(), w[0])), text[:_LONGEST])


def _price(found: re.Match[str] | None) -> str | None:
    if not found:
        return None
    money = Decimal(re.sub("[ ,]000", "000", found["money"]).replace(",", "."))
    count = int(re.sub(r"\D", "", found.groupdict().get("count") or "1")) or 1
    price = round(money / count / (100 if found["cents"] else 1), 6)
    if not price:
        return None
    return amount_text(int(100 * price)) if price == round(price, 2) else f"{price.normalize():f}"


def price_of_chips(text: str) -> re.Match[str] | None:
    """Words such as `100 chips = $10`. `3 rows = 6 points` has no currency, and is no price."""
    text = text[:_LONGEST]
    for pattern in _PRICES_OF_CHIPS:
        if found := re.search(pattern, text, re.I):
            has_currency = found["cents"] or currency_of(re.sub("(?i)chip|unit|pts", "", text))
            says_so = re.search("chips? ?(=|for|is|are)", found[0], re.I)
            return found if has_currency or says_so else None
    return None
