"""Finding a table's header, and what each of its columns holds."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from scorepad.parsers.entries import AMOUNT
from scorepad.parsers.notebook_lines import PLACE_KEYS, is_hand, key_of
from scorepad.parsers.sheet import ROUND_COLUMNS
from scorepad.schemas import limits
from scorepad.schemas.cards import ROWS
from scorepad.schemas.errors import ScorepadError, Unreadable, listed, quoted, suggest
from scorepad.schemas.names import clean, keyword
from scorepad.schemas.rules import KEY_SPELLINGS

KEY_COLUMNS = ("session", "date", "table", "deal")
HAND_COLUMNS = (*ROWS, "declared", "cards", "put_in", "status", "stack")
SEAT_COLUMNS = (*HAND_COLUMNS, "last_bet", "result", "buy_in", "cash_out")
RULE_COLUMNS = tuple(KEY_SPELLINGS.values())
SHARED_COLUMNS = ("vela", *ROUND_COLUMNS)
COLUMNS = (
    *KEY_COLUMNS, "game", "seat", "player", *SEAT_COLUMNS, *SHARED_COLUMNS, "paid", *RULE_COLUMNS,
)  # fmt: skip
IGNORE = "ignore"
TITLE_ROWS = 50
"""How far down the header may stand."""

_NUMBERED = ("", "#", "no", "nr", "num", "number", "id")
_SYNONYMS = {
    "session": ("night", "event", "evening", "sessionname", "sessionid"),
    "date": ("day", "played", "datetime", "gamedate", "sessiondate"),
    "table": tuple(f"table{end}" for end in _NUMBERED),
    "deal": (
        *(f"{word}{end}" for word in ("deal", "hand", "round") for end in _NUMBERED),
        *(f"game{end}" for end in _NUMBERED[1:]),
        *("#", "no", "nr", "board", "label"),
    ),
    "game": ("variant", "gametype"),
    "seat": ("position", "pos", "seat#", "seatno"),
    "player": ("name", "playername", "players", "who", "nickname", "playerid"),
    "front": ("top", "fronthand", "frontrow", "toprow", "tophand", "frontcards"),
    "middle": ("mid", "middlehand", "middlerow", "midrow", "center", "centre", "middlecards"),
    "back": ("bottom", "bot", "backhand", "backrow", "bottomrow", "bottomhand", "backcards"),
    "declared": ("declaration", "declares", "special", "natural"),
    "cards": ("holding",),
    "put_in": ("in", "totalin", "contribution", "contributed", "invested"),
    "stack": ("startingstack",),
    "last_bet": ("lastbettor",),
    "result": ("results", "score", "points", "pts", "net", "+/"),
    "buy_in": ("buyins", "boughtin", "totalbuyin"),
    "cash_out": ("cashedout", "cashouts", "buyout"),
    "vela": ("communitycard",),
    "rules": ("ruleset",),
}
_OURS = {keyword(name): name for name in COLUMNS}
_USUAL = {word: name for name, words in _SYNONYMS.items() for word in words}
_REMARK = re.compile(
    r"(note|comment|remark|memo)s?|venue|location|place|host|time|dealer|unnamed\d*"
)
_TOTAL = re.compile(r"(grand|row)?totals?|check(sum)?|balance")
_AMOUNT = re.compile(rf"\s*{AMOUNT}\s*", re.I)


@dataclass
class Layout:
    """Where each of our columns stands."""

    header: list[str]
    columns: dict[str, int] = field(default_factory=dict)
    others: list[int] = field(default_factory=list)
    """The columns that are not ours. In a wide table, the players'."""
    wide: bool = False
    constants: dict[str, str] = field(default_factory=dict)
    """Settings from above the header, and those that the shape implies."""

    @property
    def is_ledger(self) -> bool:
        return "buy_in" in self.columns


def check_renames(renames: Mapping[str, str]) -> None:
    for theirs, ours in renames.items():
        if keyword(ours) not in (*_OURS, IGNORE):
            fix = suggest(ours, COLUMNS, f"use one of: {', '.join(COLUMNS[:24])}, or a rule key")
            raise ScorepadError(f"--column {theirs}={ours}: we have no such column; {fix}")


def our_name(title: str) -> str | None:
    word = _bare(title)
    return _OURS.get(word) or _USUAL.get(word)


def _bare(title: str) -> str:
    """A header without a remark in brackets, such as its currency."""
    return keyword(re.sub(r"\s*[(\[][^()\[\]]*[)\]]\s*$|[*?]$", "", title[:200]))


def is_remark(title: str) -> bool:
    """A column that is plainly not data, and is passed over without a word."""
    return bool(_REMARK.fullmatch(_bare(title)))


def is_row_total(title: str) -> bool:
    return bool(_TOTAL.fullmatch(_bare(title)))


def looks_like_amount(text: str) -> bool:
    return len(text) < 60 and bool(_AMOUNT.fullmatch(text))


def find_header(
    file: str, rows: Sequence[Sequence[str]], renames: Mapping[str, str]
) -> tuple[int, Layout] | None:
    """The header's place among the first rows, with its layout."""
    for wide in (False, True):
        for at, row in enumerate(rows[:TITLE_ROWS]):
            if len(row) > limits.COLUMNS and any(row[limits.COLUMNS :]):
                cause = f"it has more than {limits.COLUMNS:,} columns"
                raise Unreadable(file, cause, "check that this is a table of deals")
            layout = _layout(file, list(row), rows[at + 1 : at + 21], renames, wide)
            if layout:
                for title in rows[:at]:
                    layout.constants |= _title_settings(title)
                return at, layout
    return None


def _layout(
    file: str,
    header: list[str],
    body: Sequence[Sequence[str]],
    renames: Mapping[str, str],
    wide: bool,
) -> Layout | None:
    claims = _claims(header, body, {keyword(k): keyword(v) for k, v in renames.items()})
    names = set(claims) - {IGNORE}
    taken = {index for found in claims.values() for _, index in found}
    layout = Layout(header, others=[i for i in range(len(header)) if i not in taken], wide=wide)
    if wide:
        if not _has_player_columns(layout, body) or names & {*ROWS, "put_in", "buy_in"}:
            return None
    elif (not (names & {*SEAT_COLUMNS} and len(names) > 1) and not {"deal", "player"} <= names) or (
        "player" not in names and not names & {*HAND_COLUMNS, "buy_in"} and len(layout.others) > 1
    ):
        return None
    for name in names:
        (rank, index), *rest = sorted(claims[name])
        if rest and rest[0][0] == rank:
            both = listed(quoted(header[i]) for i in (index, rest[0][1]))
            fix = f"rename one, or pass --column THEIRS={IGNORE}"
            raise Unreadable(file, f"the columns {both} would both be {name}", fix)
        layout.columns[name] = index
        layout.others += [i for _, i in rest]
    if wide:
        layout.others += [
            layout.columns.pop(n) for n in ("player", "seat", *SEAT_COLUMNS) if n in names
        ]
    else:
        _check_long(file, layout)
    return layout


def _claims(
    header: list[str], body: Sequence[Sequence[str]], renames: Mapping[str, str]
) -> dict[str, list[tuple[int, int]]]:
    """For each of our columns, the headers that may be it: the lower the rank, the surer."""
    claims: dict[str, list[tuple[int, int]]] = {}
    for index, title in enumerate(header):
        word = _bare(title)
        name, rank = our_name(title), 1 if word in _OURS else 2 + (word in ("round", "#", "no"))
        if word in ("hand", "game"):
            cells = [row[index].strip() for row in body if row[index:] and row[index].strip()]
            if word == "hand" and any(map(is_hand, cells)):
                name = "cards"
            elif word == "game" and cells and cells[0].isdigit():
                name, rank = "deal", 3
        if renamed := renames.get(keyword(title)):
            name, rank = _OURS.get(renamed, IGNORE), 0
        if name:
            claims.setdefault(name, []).append((rank, index))
    return claims


def _has_player_columns(layout: Layout, body: Sequence[Sequence[str]]) -> bool:
    """Two or more headers are names, with amounts or cards below them."""
    titles = {index: clean(layout.header[index]) for index in layout.others}
    named = [index for index, title in titles.items() if title and not is_remark(title)]
    numbers = sum(looks_like_amount(titles[index]) for index in named)
    if 2 * numbers > len(named):
        return False
    for row in [row for row in body if any(cell.strip() for cell in row)][:5]:
        cells = {index: row[index].strip() for index in named if row[index:] and row[index].strip()}
        fits = [
            looks_like_amount(cell) or is_hand(cell) or split_title(titles[index]) is not None
            for index, cell in cells.items()
        ]
        if sum(fits) >= 2:
            return True
        if len(cells) >= 2:
            return False
    return False


def split_title(title: str) -> tuple[str, str] | None:
    """A header such as `North front`, as whose column it is and which."""
    for cut in re.finditer(r"[\s_:.(-]+|(?<=[a-z])(?=[A-Z])", title[:200]):
        before, after = title[: cut.start()], title[cut.end() :].rstrip(")")
        for owner, word in (before, after), (after, before):
            name = "cards" if keyword(word) == "hand" else our_name(word)
            if name in ("player", *HAND_COLUMNS, "last_bet", "result") and owner:
                return clean(owner), str(name)
    return None


def _check_long(file: str, layout: Layout) -> None:
    columns, header = layout.columns, layout.header
    if "player" not in columns and "seat" in columns and not any(header[i] for i in layout.others):
        columns["player"] = columns["seat"]
    needed = ["player"]
    if {"buy_in", "cash_out"} & set(columns) and not {*HAND_COLUMNS} - {"status", "stack"} & set(
        columns
    ):
        needed += ["buy_in", "cash_out"]
        unread = [name for name in (*SEAT_COLUMNS, "seat", "paid") if name not in needed]
        layout.constants["result_in"] = "money"
    else:
        unread = ["buy_in", "cash_out"]
        if {*HAND_COLUMNS} & set(columns) or not {"session", "date"} & set(columns):
            needed.append("deal")
        if {*ROWS} & set(columns):
            needed += ROWS
        if "result" in columns and _bare(header[columns["result"]]) == "net":
            layout.constants["result_in"] = "money"
    layout.others += [columns.pop(name) for name in unread if name in columns]
    if not {*SEAT_COLUMNS, *SHARED_COLUMNS, "paid"} & set(columns):
        needed.append("result")
    for name in needed:
        if name not in columns:
            spare = [quoted(header[i]) for i in layout.others if header[i].strip()][:8]
            fix = (
                f"if it is {listed(spare, 'or')}, pass --column THEIRS={name}"
                if spare
                else "add one"
            )
            what = "cards or result" if name == "result" else name
            raise Unreadable(file, f"the table has no {what} column", fix)


def _title_settings(row: Sequence[str]) -> dict[str, str]:
    """Settings above the header, as `Unit: 0.50` in one cell or in two."""
    cells = [cell.strip() for cell in row if cell.strip()]
    found = {}
    for at, cell in enumerate(cells):
        head, colon, text = cell.partition(":")
        key = key_of(head)
        if not text.strip() and (colon or len(cells) == 2):
            text = "".join(cells[at + 1 : at + 2])
        if key in (*PLACE_KEYS, *RULE_COLUMNS) and text.strip():
            found[str(key)] = text.strip()
    return found
