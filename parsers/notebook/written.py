"""Names with amounts, as people write them down: `Ann +12`, `Bob down 7`, `Cy in 20 out 45`.

This reads single lines. `runs.py` and `passages.py` say what lines make together.
"""

import re
from collections.abc import Iterable
from contextlib import suppress
from typing import NamedTuple

from scorepad.cells.dates import is_date, lacks_year
from scorepad.cells.entries import LONGEST_ENTRY, unquote
from scorepad.parsers.deals.vocabulary import TEXT_KEYS, is_hand, is_setting_value, key_of
from scorepad.parsers.notebook import lines
from scorepad.parsers.notebook.lines import IsKnown
from scorepad.schemas.errors import InvalidValue
from scorepad.schemas.money import CURRENCY_WORDS, MINUS_SIGNS, parse_amount
from scorepad.schemas.names import keyword

_DECORATION = re.compile(
    "[*•◦▪‣·\u2600-\u265f\u2668-\u27bf\u2b50\ufe0f\u200d\U0001f300-\U0001faff]"
)
"""Bullets and emoji, but not the suits."""
_CURRENCY_WORD = re.compile(rf"(?<![^\W\d]){CURRENCY_WORDS}(?![^\W\d])", re.I)
_MARKS = str.maketrans(dict.fromkeys(MINUS_SIGNS, "-") | dict.fromkeys("€£¥₽₱₹₴", "$") | {"’": "'"})

# The patterns with an amount in them are matched against `_simplified` text.
_NUMBER = r"(?:[$¤]+ ?)?(?:[0-9]+(?:[.,'][0-9]+| [0-9]{3}\b)*|[.,][0-9]+)(?: ?[$¤]+)?"
_SIGNED = rf"[$¤]*[-+] ?{_NUMBER}|\({_NUMBER}\)"
_SUM = rf"{_NUMBER}(?: ?\+ ?{_NUMBER})*"
_BUYS = r"(?:buys?|bought)[ -]?ins?|re-?(?:buys?|bought)"
_CASHES = r"cash(?:e[sd])?[ -]?outs?"
_FOR = r"(?: for| with)?[ :=]*"
_FORMS = (
    rf"(?:{_BUYS}|in){_FOR}(?P<ins>{_SUM})[ ,;/]*(?:{_CASHES}|out){_FOR}(?P<outs>{_SUM})"
    rf"(?:[ ,=(]+(?:net[ :]*)?(?P<net>{_SIGNED}|{_NUMBER})\)?)?",
    rf"(?:(?P<buys>{_BUYS})|{_CASHES}){_FOR}(?P<cash>{_SUM})",
    rf"(?:is )?(?:(?:up|won|wins)[ :]+|(?P<loss>down|lost|loses)[ :]+-?)(?P<size>{_NUMBER})",
    r"(?:is |broke )?(?P<even>even)",
    rf"(?:(?-i:up|won) (?=\+))?(?P<amount>{_NUMBER}(?:(?:\+| \+ ){_NUMBER})*|{_SIGNED})",
)
_END = r'[.!]*$|(?: ?[,;/|.&] ?| )(?:and )?(?=[^\W\d]|["¤])| ?[,;/|.&]$'
_AMOUNTS = re.compile(f"(?:{'|'.join(_FORMS)})(?:{_END})", re.I)
"""All that follows a name, up to the next name."""
_GAP = re.compile(r" ?[:=,] ?| (?:- )?|(?=[-+])")
_WORD = r"[^\W\d_][\w'’]*(?:[-.][^\W\d_]+)*\.?"
_NAME = re.compile(rf"(?!(?:up|down)$){_WORD}(?: {_WORD}){{0,2}}")
_NAME_WITH_A_NUMBER = re.compile(r"(?:player|team|seat|guest) \d+", re.I)
_LONGEST_NAME = 60
_NUMBERED = r"(?:game|round|hand|deal|match|week|night|day|[rgh])\s?#?\d+"
_TOTAL = (
    r"(?:sub)?totals?|overall|standings?|so far|to date|leaderboard|season|all[ -]time|balances?"
    r"|nets?|sum|summe|gesamt|totale|итого|всего"
)
_LABEL = re.compile(
    rf"(?P<bullet>\d{{1,4}})[.)]\s+|(?P<words>[^:]{{1,60}}):\s*"
    rf"|(?P<bare>(?:{_NUMBERED}|(?:\w+ )?(?:{_TOTAL}))\b)[{MINUS_SIGNS}\s.)]*",
    re.I,
)
_MONTH = (
    r"jan(uary)?|feb(ruary)?|mar(ch)?|apr(il)?|may|june?|july?|aug(ust)?|sep(t|tember)?"
    r"|oct(ober)?|nov(ember)?|dec(ember)?"
)
_SURELY_A_DATE = re.compile(
    rf"\b({_MONTH})\b|\D\b(19|20)\d\d\b|^\d{{4}}\D|\d/\d|\d[.-]\d+[.-]|\d\. [^\W\d]", re.I
)
_DEBT = re.compile(
    rf"(?:(?P<label>[^:]+): ?)?(?P<debtor>[^:]+?) (?:still )?owes? "
    rf"(?:(?P<first>{_NUMBER}) to (?P<to>.+?)|(?P<creditor>.+?):? (?P<amount>{_NUMBER}))"
    r"(?P<old>,? \(?from (?:last \w+|before|earlier)\)?)?[.!]?",
    re.I,
)
DEBT_KEY = "debt"


class Entry(NamedTuple):
    """A name with its amount, or with what they bought in and cashed out."""

    name: str
    amount: str = ""
    """With the sign that a word gave it. Beside buy-ins, it is the net that they should make."""
    sign: str = ""
    """What shows a gain or a loss: `mark`, `word`, or nothing."""
    ins: str = ""
    outs: str = ""
    line: int = 0

    @property
    def is_cash(self) -> bool:
        return bool(self.ins or self.outs)

    @property
    def net(self) -> int:
        """Of a cash game, in hundredths."""
        return value_of(self.outs) - value_of(self.ins)

    def under(self, block: str) -> "Entry":
        """A bare amount below `Buy ins` or `Cash outs` is one of those. See `block_of`."""
        if not block or self.is_cash or self.sign:
            return self
        amount = self.amount.lstrip("-–— ")
        ins, outs = (amount, "") if block == "ins" else ("", amount)
        return self._replace(amount="", ins=ins, outs=outs)


class WrittenLine(NamedTuple):
    """A line of entries. One with none is a heading."""

    label: str
    entries: list[Entry]
    aside: str = ""
    """The words in brackets at its end."""
    number: int = 0

    @property
    def has_cash(self) -> bool:
        return any(entry.is_cash for entry in self.entries)

    @property
    def shows_money(self) -> bool:
        """As a shopping list does not."""
        return any(entry.sign or entry.is_cash for entry in self.entries)


def plain(line: str) -> tuple[str, str]:
    """A line without its bullets and emoji, and apart from it the words in brackets at its end."""
    text = " ".join(_DECORATION.sub(" ", line).split())
    if bullet := re.match(r'[->] ?(?=[^\W\d]|")', text.translate(_MARKS)):
        text = text[bullet.end() :]
    aside = re.search(r" \(([^()\d]+)\)$", text)
    return (text[: aside.start()], aside[1]) if aside else (text, "")


def as_heading(line: str) -> str:
    return plain(line)[0].rstrip(":")


def _simplified(text: str) -> str:
    """The text at the same length, with one kind of dash and two kinds of currency.

    >>> _simplified("Ann −€5, Bob 5 EUR")
    'Ann -$5, Bob 5 ¤¤¤'
    """
    return _CURRENCY_WORD.sub(lambda word: "¤" * len(word[0]), text.translate(_MARKS))


def _parts(text: str, found: re.Match[str]) -> dict[str, str]:
    """The named groups of a match in the simplified text, as they were written."""
    return {name: text[found.start(name) : found.end(name)] for name in found.re.groupindex}


def read_line(line: str, is_known: IsKnown, number: int = 0) -> WrittenLine | None:
    """None for any other line, and for one that is a hand, a setting or a payment.

    >>> found = read_line("R1: Ann up $6 / Mary Lou -6", lambda name: False)
    >>> found.label, [entry[:2] for entry in found.entries]
    ('R1', [('Ann', '+$6'), ('Mary Lou', '-6')])
    """
    if line[:1] in ("", "#") or len(line) > 4 * LONGEST_ENTRY:
        return None
    text, aside = plain(lines.without_remark(line, is_known) if "#" in line else line)
    found = _labelled(text, is_known, number)
    if not found or _means_something_else(text, found, is_known):
        return None
    return found._replace(aside=aside, number=number)


def _labelled(text: str, is_known: IsKnown, number: int) -> WrittenLine | None:
    """`Ann: +3` is an entry, and `Game 2` is none."""
    label, entries = _LABEL.match(text), _entries(text, is_known, number)
    words = (label["bullet"] or label["words"] or label["bare"]).strip() if label else ""
    is_our_label = (is_numbered(words) or is_total(words)) and not is_known(words)
    if label and (is_our_label or not entries):
        rest = _entries(text[label.end() :], is_known, number)
        if rest is not None and (rest or not is_known(words)):
            return WrittenLine("" if label["bullet"] and len(rest) == 1 else words, rest)
    strangers = (entry.name for entry in entries or () if not is_known(entry.name))
    if is_our_label and any(map(_CURRENCY_WORD.fullmatch, strangers)):
        return None  # Total +5 pts -5 pts
    return WrittenLine("", entries) if entries else None


def _entries(text: str, is_known: IsKnown, number: int) -> list[Entry] | None:
    """Where a name could end in two places, a known one wins, and else the shortest."""
    entries, simple, at = [], _simplified(text), 0
    while at < len(text):
        ways = {}
        for gap in _GAP.finditer(simple, at + 1, at + _LONGEST_NAME):
            at_the_dash = gap.start() + gap[0].startswith(" ")  # It is first tried as a minus.
            if found := _AMOUNTS.match(simple, at_the_dash) or _AMOUNTS.match(simple, gap.end()):
                ways[text[at : gap.start()]] = found
        known = (n for n in ways if is_known(unquote(n)) or _NAME_WITH_A_NUMBER.fullmatch(n))
        if not (name := next(known, None) or next(filter(is_name, ways), None)):
            return None
        entries.append(_entry(unquote(name), _parts(text, ways[name]), number))
        at = ways[name].end()
    return entries


def _entry(name: str, parts: dict[str, str], number: int) -> Entry:
    if parts["even"]:
        return Entry(name, "0", "word", line=number)
    if size := parts["size"]:
        return Entry(name, f"-{size}" if parts["loss"] else f"+{size}", "word", line=number)
    ins, outs = parts["ins"], parts["outs"]
    if cash := parts["cash"]:
        ins, outs = (cash, "") if parts["buys"] else ("", cash)
    amount = parts["amount"] or parts["net"]
    # A dash with a space after it may only part a name from its amount, so it proves nothing.
    is_signed = re.search(r"\+|-(?! )", amount.translate(_MARKS)) and len(terms(amount)) == 1
    return Entry(name, "+".join(terms(amount)), "mark" if is_signed else "", ins, outs, number)


def is_name(text: str) -> bool:
    """A name that is new must be one word, or have capitals, or stand in quotes."""
    if text[:1] in '"“' and unquote(text) != text:
        return True
    words = text.split()
    has_capitals = not any(word[0].islower() for word in words[1:] and words)
    return bool((_NAME.fullmatch(text) and has_capitals) or _NAME_WITH_A_NUMBER.fullmatch(text))


def _means_something_else(text: str, found: WrittenLine, is_known: IsKnown) -> bool:
    """A key keeps its meaning unless a sign follows that it could not take."""
    head, colon, value = text.partition(":")
    signs = any(entry.sign or (entry.ins and entry.outs) for entry in found.entries)
    if colon and (key := key_of(head)):
        is_a_round = is_numbered(head) and any(value_of(e.amount) < 0 for e in found.entries)
        if key in TEXT_KEYS:
            return not (is_a_round or (key == "result" and not found.entries))
        return not signs or is_setting_value(key, value.strip())
    if colon and (keyword(head) in (*lines.REMARKS, "players", "allow") or is_hand(value, False)):
        return not is_known(head) or is_hand(value, False)
    for entry in found.entries:
        is_ours = key_of(entry.name) or lines.is_rebuy(entry.name) or is_total(entry.name)
        if is_ours and not (entry.sign or is_known(entry.name) or f'"{entry.name}"' in text):
            return True
        if re.search(r"\s(paid|owes)\b", entry.name, re.I):
            return True
    return not found.shows_money and any(lines.name_and_hand(text, is_known))


def is_numbered(label: str) -> bool:
    """As `R1`, `Game 2` and `3` are."""
    return bool(re.fullmatch(rf"#?\d+|{_NUMBERED}", label.strip(), re.I))


def is_total(label: str) -> bool:
    """Whether these words call what follows a total."""
    return bool(re.search(rf"\b({_TOTAL})\b", label, re.I))


def block_of(heading: str) -> str:
    """`ins` for the heading of buy-ins, `outs` for that of cash-outs, and else nothing."""
    found = re.fullmatch(rf"(?P<ins>{_BUYS}|ins?)|(?P<outs>{_CASHES}|outs?)", heading, re.I)
    return str(found.lastgroup) if found else ""


def terms(amount: str) -> list[str]:
    """
    >>> terms("20 + 20"), terms("+20"), terms("")
    (['20', '20'], ['+20'], [])
    """
    parts = re.split(r" ?\+ ?", amount)
    return parts if all(re.search(r"\d", part) for part in parts) else [amount] if amount else []


def value_of(amount: str) -> int:
    """In hundredths, for checking sums. What is wrong with an amount is told when it is read."""
    with suppress(InvalidValue):
        return sum(parse_amount(term).value for term in terms(amount))
    return 0


def sum_of(entries: Iterable[Entry]) -> int:
    return sum(value_of(entry.amount) for entry in entries)


def only_a_date(line: str) -> str:
    """The date, if the line is nothing else. `Marco 5`, `2 decks` and `2-1` are none."""
    text = as_heading(line)
    is_tidy = not re.search(rf"\+|(^|\s)[{MINUS_SIGNS}]|[$€£]|^#|\D:", text)
    is_one = is_tidy and _SURELY_A_DATE.search(text) and (is_date(text) or lacks_year(text))
    return text if is_one else ""


def row_of_amounts(line: str) -> list[str]:
    """The cells of a row that is parted by spaces. The first may be a label, and `-` a blank."""
    label = _LABEL.match(line)
    is_label = label and not label["bullet"] and line[label.end() - 1] in " :" + MINUS_SIGNS
    cut = len(label[0].rstrip(" " + MINUS_SIGNS)) if label and is_label else 0
    cells = [*filter(None, [line[:cut]]), *line[cut:].split()]
    return cells if len(cells) > 1 and all(map(is_cell, cells[1:])) else []


def is_cell(text: str) -> bool:
    """An amount in a row of scores, or the mark of a player who sat out."""
    return bool(re.fullmatch(rf"{_SIGNED}|{_NUMBER}|[-xX]", _simplified(text)))


class Debt(NamedTuple):
    """What a line such as `Bob owes Ann 20` says."""

    debtor: str
    creditor: str
    amount: str
    is_old: bool
    """Its words say that it is from before this night."""
    is_declared: bool
    """It stands after `debt:`, which leaves no doubt."""


def read_debt(line: str) -> Debt | None:
    if "owe" not in line.casefold() or line[0] == "#" or len(line) > LONGEST_ENTRY:
        return None
    text, aside = plain(re.sub(r"(?<=\d)\s+#\s.*", "", line))
    text = f"{text} {aside}".strip()
    if not (match := _DEBT.fullmatch(_simplified(text))):
        return None
    found = _parts(text, match)
    label = keyword(found["label"])
    if label and not re.match(f"{DEBT_KEY}|old|carried|last", label):
        return None
    creditor, amount = found["to"] or found["creditor"], found["first"] or found["amount"]
    return Debt(found["debtor"], creditor, amount, bool(label or found["old"]), label == DEBT_KEY)


def begins_as_an_entry(line: str) -> bool:
    """As `Cy in 20, busted` and `Bob -7 paid` do, whatever follows. `Buy in 20` has no name."""
    text, words = plain(line)[0], rf"{_BUYS}|{_CASHES}|in|out|up|down|won|lost"
    amount = re.search(rf":? (?:(?:{words}){_FOR}|[-+]){_NUMBER}", _simplified(text), re.I)
    has_a_name = amount and _NAME.fullmatch(text[: amount.start()])
    return bool(has_a_name) and not re.match(_BUYS, text, re.I)
