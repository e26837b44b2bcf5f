"""Our columns, and the headers that people give them."""

import re
from collections.abc import Mapping
from contextlib import suppress
from functools import lru_cache

from scorepad.cells.amounts import BLANK
from scorepad.cells.backup_entries import LEFT_OUT_KEY, MERGE
from scorepad.cells.dates import is_date
from scorepad.games import registry
from scorepad.parsers.deals.ledger import LEDGER_COLUMNS
from scorepad.parsers.deals.vocabulary import DEAL_COLUMNS, is_hand
from scorepad.schemas.errors import InvalidValue, ScorepadError, closest, suggest
from scorepad.schemas.money import parse_amount
from scorepad.schemas.names import clean, keyword

KEY_COLUMNS = ("session", "date", "table", "deal")
_OF_SEATS = [column for column in registry.COLUMNS.values() if not column.of_deal]
HAND_COLUMNS = tuple(column.name for column in _OF_SEATS if column.shows_play)
PLAY_COLUMNS = {*HAND_COLUMNS} - {"stack", "status"}
"""Those of them that no ledger has."""
SEAT_COLUMNS = (*(column.name for column in _OF_SEATS), "result", *LEDGER_COLUMNS)
RULE_COLUMNS = tuple(registry.KEY_SPELLINGS.values())
COLUMNS = (
    *KEY_COLUMNS, "time", "game", "seat", "player", "player_id", *SEAT_COLUMNS, *DEAL_COLUMNS,
    "paid", *RULE_COLUMNS,
)  # fmt: skip
IGNORE = "ignore"
ALLOW = "allow"
COMPASS = ("north", "east", "south", "west")
SAT_OUT = ("x", "out", "sat out", "absent", "away", "dnp")
"""In a player's column, the words that mean the same as a blank."""
SITS_OUT = rf"{BLANK}|^({'|'.join(SAT_OUT)})\s*$"

_NUMBERED = ("", "#", "no", "nr", "num", "number", "id")
_SYNONYMS = {
    "session": ("night", "event", "evening", "sessionname", "sessionid"),
    "date": ("day", "played", "datetime", "timestamp", "gamedate", "sessiondate"),
    "table": tuple(f"table{end}" for end in _NUMBERED),
    "deal": (
        *(f"{word}{end}" for word in ("deal", "hand", "round") for end in _NUMBERED),
        *(f"game{end}" for end in _NUMBERED[1:]),
        *("#", "no", "nr", "board", "label", "week"),
    ),
    "game": ("variant", "gametype"),
    "seat": ("position", "pos", "seat#", "seatno"),
    "player": ("name", "playername", "players", "who", "nickname"),
    "player_id": ("userid", "accountid", "memberid", "playeruuid", "uid"),
    "result": ("results", "score", "points", "pts", "net", "+/"),
    "buy_in": ("buyins", "boughtin", "totalbuyin"),
    "rebuy": ("rebuys", "addon", "addons", "topup"),
    "cash_out": ("cashedout", "cashouts", "buyout"),
    "rules": ("ruleset",),
} | {name: column.synonyms for name, column in registry.COLUMNS.items()}
_OURS = {keyword(name): name for name in COLUMNS}
_USUAL = {word: name for name, words in _SYNONYMS.items() for word in words}
_REMARK = re.compile(
    r"(note|comment|remark|memo)s?|venue|location|place|host|time|dealer"
    r"|unnamed\d*|indexlevel\d+"  # These two are what pandas calls an index that has no name.
)
_ROW_OF_CARDS = re.compile(r"(?:(?:10|[2-9TJQKA]) ?){5}[hdcs]?|(?:(?:10|[2-9TJQKA]) ?){3}")
_TOTAL = re.compile(r"\b((sub|row)?totals?|running|cumulative|balance|check(sum)?)\b", re.I)
LEDGER_SYNONYMS = {
    "result": (
        "profit", "netprofit", "profitloss", "profit/loss", "p/l", "pl", "pnl", "p&l", "won/lost",
        "win/loss", "netresult", "netamount",
    ),
    "buy_in": (
        "amountboughtin", "boughtinfor", "buyinamount", "totalbuyins", "amountin", "moneyin",
        "cashin",
    ),
    "cash_out": (
        "amounttakenhome", "takenhome", "takehome", "amountcashedout", "cashoutamount",
        "totalcashout", "amountout", "moneyout", "finalstack", "endingstack",
    ),
}  # fmt: skip
"""These count only in a table with a player column that has no other cards or result."""
NET_TITLES = ("net", *LEDGER_SYNONYMS["result"])
"""The headers of a result in money."""
TOTAL_TITLES = ("total", "totals", "sum", "overall", "balance", "result", "+/", *NET_TITLES)
"""The headers of a column that has each player's total."""
_MAY_MEAN = {"units": "result", "chips": "result", "stake": "unit", "stakes": "unit"}
"""Headers that could mean several things, and so are only suggested."""


def check_renames(renames: Mapping[str, str]) -> None:
    """Refuse a `--column` that names none of our columns."""
    every = f"use one of: {', '.join(COLUMNS[: -len(RULE_COLUMNS)])}, or a rule key"
    for theirs, ours in renames.items():
        if keyword(ours) not in (*_OURS, IGNORE):
            fix = suggest(ours, COLUMNS, every)
            raise ScorepadError(f"--column {theirs}={ours}: we have no such column; {fix}")


@lru_cache(maxsize=4096)
def our_name(title: str) -> str | None:
    """The column that a header spells, by our own name for it or by a usual one."""
    word = bare(title)
    return _OURS.get(word) or _USUAL.get(word)


@lru_cache(maxsize=4096)
def meaning_of(title: str) -> str | None:
    """As `our_name`, with the words that only a ledger has."""
    of_ledger = (name for name, words in LEDGER_SYNONYMS.items() if bare(title) in words)
    return our_name(title) or next(of_ledger, None)


@lru_cache(maxsize=4096)
def bare(title: str) -> str:
    """A header without a remark in brackets, such as its currency."""
    return keyword(re.sub(r"\s*[(\[][^()\[\]]*[)\]]\s*$|[*?]$", "", title[:200]))


def is_ours(title: str) -> bool:
    """It is our own name for a column, and no synonym."""
    return bare(title) in _OURS


def of_whole_file(title: str) -> str:
    """The name of a column that belongs to no deal, as one that answers doubts does, or nothing."""
    return bare(title) if bare(title) in (ALLOW, MERGE) or title == LEFT_OUT_KEY else ""


def may_mean(title: str) -> str | None:
    """The column that an unread header was most likely meant to be."""
    return None if our_name(title) else _MAY_MEAN.get(bare(title)) or closest(title, COLUMNS, 0.8)


def is_remark(title: str) -> bool:
    """A column that is plainly not data, and is passed over without a word."""
    return bool(_REMARK.fullmatch(bare(title)))


def is_row_total(title: str) -> bool:
    """Whether a header says that its column adds up or checks others."""
    return bool(_TOTAL.search(title.replace("_", " ")))


def is_aside(title: str) -> bool:
    """A column of remarks or of totals is nobody's, and no night."""
    return is_remark(title) or is_row_total(title)


def is_payment(cell: str) -> bool:
    return bool(re.search(" (to|owes) ", cell, re.I))


def is_full_date(text: str) -> bool:
    """A number that a spreadsheet would take for a date is more likely an amount."""
    return is_date(text) and not looks_like_amount(text)


@lru_cache(maxsize=4096)
def looks_like_amount(text: str) -> bool:
    try:
        parse_amount(text, places=12)
    except InvalidValue:
        return False
    return True


def split_title(title: str) -> tuple[str, str] | None:
    """A header such as `North front`, as whose column it is and which."""
    for cut in re.finditer(r"[\s_:.(-]+|(?<=[a-z])(?=[A-Z])", title[:200]):
        before, after = title[: cut.start()], title[cut.end() :].rstrip(")")
        for owner, word in (before, after), (after, before):
            name = "cards" if keyword(word) == "hand" else our_name(word)
            if name in ("player", *SEAT_COLUMNS) and name not in LEDGER_COLUMNS and owner:
                return clean(owner), str(name)
    return None


def is_whole_deal(cells: list[str]) -> bool:
    """Whether these cells hold hands, or amounts that sum to zero."""
    amounts = []
    for cell in cells:
        with suppress(InvalidValue):
            amounts.append(parse_amount(cell).value)
    return (bool(amounts) and not sum(amounts)) or any(is_hand(c, or_empty=False) for c in cells)


def holds_money_or_cards(cell: str) -> bool:
    """Whether a cell that is not counted could have changed what someone is owed."""
    if looks_like_amount(cell):
        return any(digit in cell for digit in "123456789")
    return is_hand(cell, or_empty=False) or bool(_ROW_OF_CARDS.fullmatch(cell))
