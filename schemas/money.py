"""Amounts. Inside, money and chips are whole hundredths; at the edges they are decimals."""

import re
import unicodedata
from collections.abc import Collection
from decimal import Decimal
from functools import lru_cache
from typing import NamedTuple

from scorepad.schemas import limits
from scorepad.schemas.errors import InvalidValue, quoted

NO_AMOUNT = -(2**63)
"""An amount that was not recorded."""
MAX_HUNDREDTHS = 100 * limits.AMOUNT

DECIMAL_MARKS = {"point": ".", "comma": ","}
MINUS_SIGNS = "-−–—‒‐‑"
CURRENCY_WORDS = (
    r"(?:usd|eur|euros?|gbp|chf|cad|aud|hkd|php|rub|uah|pln|sek|nok|dkk|czk|jpy|cny|inr"
    r"|руб|грн|р|kr|zł|kč|chips?|units?|pts)\.?"
)
_CURRENCY = re.compile(rf"{CURRENCY_WORDS}|(?:us|hk|nt|[acrs])\$", re.I)
_SIGNED = re.compile(r"(\()?([+-]?) ?([0-9.,][0-9., ']*?) ?(-?)(?(1)\))")
_GROUPED = re.compile(r"[1-9][0-9]{0,2}(?:([., '])(?:[0-9]{2,3}\1)*[0-9]{3})")
_MARKS = str.maketrans(dict.fromkeys(MINUS_SIGNS, "-") | {"’": "'"})
_SAME_CURRENCY = {
    **dict.fromkeys(("eur", "euro", "euros"), "€"),
    **dict.fromkeys(("rub", "руб", "р"), "₽"),
    **dict.fromkeys(("uah", "грн"), "₴"),
    "gbp": "£", "inr": "₹", "php": "₱", "zł": "PLN", "kč": "CZK", "kr": "kr",
    "us$": "USD", "c$": "CAD", "a$": "AUD", "hk$": "HKD",
}  # fmt: skip
_SHARED_SIGNS = {
    "$": {"USD", "CAD", "AUD", "HKD", "NZD", "SGD", "MXN", "NT$", "R$", "S$"},
    "¥": {"JPY", "CNY"},
    "kr": {"SEK", "NOK", "DKK"},
}
_SIGNS = {"Sc": "$", "Cf": ""}


class Amount(NamedTuple):
    """An amount that was read, and how it was written."""

    value: int
    mark: str = ""
    """The decimal mark that it was written with, if any."""
    guess: str = ""
    """The mark that was taken for a thousands separator, in an amount such as 1.250."""


@lru_cache(maxsize=4096)
def parse_amount(text: str, mark: str | None = None, places: int = 2) -> Amount:
    """Read an amount as people write it, in units of 10**-places.

    >>> [parse_amount(text).value for text in ("+3", "(1)", "−0,50 €", "$1,000.00", "'-2")]
    [300, -100, -50, 100000, -200]
    >>> parse_amount("1.250")
    Amount(value=125000, mark='', guess='.')
    """
    if len(text) > 60 or not any(map(str.isdigit, text)):
        raise _not_an_amount(text)
    if any(unicodedata.category(c) == "No" or c in "¢￠" for c in text):
        raise _not_an_amount(text)
    plain = _CURRENCY.sub("$", unicodedata.normalize("NFKC", text).translate(_MARKS))
    plain = "".join(_SIGNS.get(unicodedata.category(c), c) for c in plain)
    plain = re.sub(r"(?<![0-9 ]) *\$|\$ *(?![0-9 ])", "", plain)
    plain = re.sub(r"^ *'+(?=[-+(])", "", plain)  # It keeps a spreadsheet from running the cell.
    if re.fullmatch(r"[+-]?[0-9][.,]?[0-9]*e[+-][0-9]{1,2}", plain.strip(), re.I):
        # A spreadsheet's scientific form.
        plain, mark = f"{Decimal(plain.replace(',', '.')):.12f}", "."
    match = _SIGNED.fullmatch(re.sub(r"\( | \)", lambda m: m[0].strip(), " ".join(plain.split())))
    if not match or (signs := [sign for sign in match.group(1, 2, 4) if sign])[1:]:
        raise _not_an_amount(text)
    whole, used, fraction, guess = _split_digits(match[3], mark)
    if not (whole + fraction).isdigit():
        raise _not_an_amount(text)
    fraction = fraction.rstrip("0")
    if len(fraction) > places:
        raise InvalidValue(f"{quoted(text)} has more than {places} decimals", "round it")
    value = int(whole + fraction.ljust(places, "0"))
    if value > limits.AMOUNT * 10**places:
        cause = f"{quoted(text)} is over the limit of {limits.AMOUNT:,}"
        raise InvalidValue(cause, "check for extra digits")
    return Amount(-value if signs and signs != ["+"] else value, used, guess)


def doubt_in_words(mark: str, text: str) -> str:
    """Why an amount such as 1.250 cannot be read for certain."""
    return f"the '{mark}' in {quoted(text)} may mark thousands or decimals"


@lru_cache(maxsize=4096)
def currency_of(text: str) -> str | None:
    """The currency that an amount or a code names, by its sign where no other has that.

    >>> currency_of("5 EUR"), currency_of("-€5"), currency_of("C$5"), currency_of("5 chips")
    ('€', '€', 'CAD', None)
    """
    named = re.fullmatch("[A-Z]{3}", text) or _CURRENCY.search(text)
    sign = next((c for c in text if unicodedata.category(c) == "Sc"), "")
    word = named[0].casefold().rstrip(".") if named else unicodedata.normalize("NFKC", sign)
    if not word or word.startswith(("chip", "unit", "pts")):
        return None
    return _SAME_CURRENCY.get(word, word.upper())


def distinct_currencies(names: Collection[str]) -> list[str]:
    """Without a sign that may stand for one of the others.

    >>> distinct_currencies(["$", "CAD", "€"])
    ['CAD', '€']
    """
    return [name for name in names if _SHARED_SIGNS.get(name, set()).isdisjoint(names)]


def _split_digits(digits: str, mark: str | None) -> tuple[str, str, str, str]:
    """The whole part, the decimal mark, the fraction, and the mark that was guessed at."""
    if (grouped := _GROUPED.fullmatch(digits)) and grouped[1] != mark:
        unsure = mark is None and grouped[1] in ".," and digits.count(grouped[1]) == 1
        return digits.replace(grouped[1], ""), "", "", grouped[1] if unsure else ""
    last = max(digits.rfind("."), digits.rfind(","))
    if last < 0 or (mark not in (None, digits[last]) and len(digits) - last == 4):
        return digits, "", "", ""
    whole = digits[:last]
    if (grouped := _GROUPED.fullmatch(whole)) and grouped[1] != digits[last]:
        whole = whole.replace(grouped[1], "")
    return whole, digits[last], digits[last + 1 :], ""


def _not_an_amount(text: str) -> InvalidValue:
    return InvalidValue(f"{quoted(text)} is not an amount", "write a number such as 12 or 0.50")


def to_decimal(hundredths: int) -> Decimal:
    """An amount with two decimals, as the result tables give it."""
    return Decimal(int(hundredths)).scaleb(-2)


def amount_text(hundredths: int, signed: bool = False) -> str:
    """An amount as it is typed.

    >>> amount_text(300), amount_text(-50), amount_text(1250, signed=True)
    ('3', '-0.50', '+12.50')
    """
    text = str(to_decimal(hundredths)).removesuffix(".00")
    return f"+{text}" if signed and hundredths > 0 else text


def value_text(value: object) -> str:
    """A typed value as text. Three decimals get a fourth, so that they never read as thousands."""
    text = str(value)
    return text + "0" if not isinstance(value, str) and text[-4:-3] == "." else text


def decimal_text(amount: Decimal, signed: bool = False) -> str:
    """An amount from a result table, as it is typed."""
    return amount_text(int(amount * 100), signed)
