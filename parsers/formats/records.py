"""Objects with named values as a table. An object that holds others gives a row for each.

It may hold them in a list, or in an object whose keys are names, dates or numbers.
"""

from collections.abc import Collection, Iterator
from decimal import Decimal
from itertools import count
from typing import Any, NamedTuple

import numpy as np

from scorepad.cells.dates import is_date
from scorepad.parsers.formats.table import SAMPLE_ROWS, Chunk, Meaning, Row, Table, cell_text
from scorepad.schemas import arrays
from scorepad.schemas.errors import InvalidValue, UnreadableFile, listed, quoted
from scorepad.schemas.names import keyword, player_key

Object = dict[str, Any]

OF_THE_DEAL = frozenset({"session", "date", "table", "deal"})
_OUTCOMES = frozenset({"result", "cash_out", "cards", "front", "put_in"})
_PLAY = _OUTCOMES | {"buy_in", "rebuy"}
_OF_PLAYERS = ("players", "seats")
_USUAL_LISTS = (*_OF_PLAYERS, "results", "hands", "deals")
_PEOPLE = ("user", "member")
_OF_GAMES = ("games", "sessions", "nights", "deals")


class Record(NamedTuple):
    """One object, with the line on which it begins."""

    values: Object
    line: int
    error: InvalidValue | None = None
    game: int = 0
    """For a row from an object keyed by name, that object's number in the file."""


class ObjectOnLine(Object):
    """An object within another, whose own line is known."""

    def __init__(self, record: Record) -> None:
        super().__init__(record.values)
        self.line = record.line


def may_hold_rows(key: str, meaning: Meaning) -> bool:
    """Whether an object under this key is looked into."""
    is_usual = key.lower() in (*_USUAL_LISTS, *_OF_GAMES, *_PEOPLE)
    return bool(is_usual or meaning(key) or meaning(key.removesuffix("s")))


class _Flattener:
    """Turns the objects of one file into rows."""

    def __init__(self, file: str, meaning: Meaning) -> None:
        self._file, self._meaning, self._games = file, meaning, count(1)

    def rows(self, record: Record) -> list[Record]:
        if not any(isinstance(value, (dict, list)) for value in record.values.values()):
            return [record]
        values = self._opened(record.values)
        keys: list[str] = []
        if _is_keyed_by_number(values):
            inner, values = _entries(values), {}
        else:
            keys, inner = self._held(values, record.line)
        if not inner and not self._name_key(values) and (keys := self._players_in(values)):
            inner = [self._entry(key, values[key], "result") for key in keys]
        if not inner:
            return [record._replace(values=values)]
        is_keyed = any(isinstance(values[key], dict) for key in keys)
        game = next(self._games) if is_keyed and self._has(inner, {"player"}) else record.game
        rows = [
            row
            for each in inner
            for row in self.rows(Record(each, getattr(each, "line", record.line), None, game))
        ]
        around = {key: value for key, value in values.items() if key not in keys}
        if names := self._names_by_id(around):
            rows = [row._replace(values=self._named(row.values, names)) for row in rows]
        return list(self._within(around, rows))

    def _players_in(self, values: Object) -> list[str]:
        """The keys of two or more objects that each say how somebody did."""
        objects = {key: value for key, value in values.items() if isinstance(value, dict)}
        keys = [k for k, each in objects.items() if self._own(each, _OUTCOMES) or "out" in each]
        return keys if len(keys) > 1 else []

    def _names_by_id(self, values: Object) -> dict[str, Any]:
        """From a list of the players that stands beside the games."""
        people = values.get("players")
        if isinstance(people, dict):
            people = [{"id": key} | each for key, each in people.items() if isinstance(each, dict)]
        return {
            cell_text(each[key]): each[name]
            for each in (people if people and _is_list_of(people, dict) else ())
            for key in each.keys() & {"id", "player_id"}
            if (name := self._name_key(each))
        }

    def _named(self, values: Object, names: dict[str, Any]) -> Object:
        """A row that gives its player only by an id, with the name too."""
        keys = self._own(values, {"player", "player_id"})
        if len(keys) != 1 or (player_id := cell_text(values[keys[0]])) not in names:
            return values
        others = {key: value for key, value in values.items() if key != keys[0]}
        return others | {"player": names[player_id], "player_id": player_id}

    def _opened(self, values: Object) -> Object:
        """A player who is an object becomes a name and an id, and a list of buy-ins their sum."""
        opened = {}
        for key, value in values.items():
            if _is_list_of(value, tuple):
                value = _from_map(self._file, value)
            meant = self._meaning(key)
            is_person = meant == "player" or (key.lower() in _PEOPLE and not self._name_key(values))
            if is_person and isinstance(value, dict) and (name := self._name_key(value)):
                ids = [k for k in value if k.lower() == "id" or self._meaning(k) == "player_id"]
                if ids and not self._own(values, {"player_id"}):
                    opened["player_id"] = value[ids[0]]
                key, value = key if meant else "player", value[name]
            elif meant in ("buy_in", "rebuy") and _is_list_of(value, (int, float, Decimal)):
                value = float(sum(value))
            opened[key] = value
        return opened

    def _name_key(self, values: Object) -> str | None:
        keys = [key for key in values if self._meaning(key) == "player"]
        keys = [key for key in keys if key.lower() not in _OF_PLAYERS]
        return min(keys, key=lambda key: key.lower() not in ("player", "name"), default=None)

    def _own(self, values: Object, columns: Collection[str]) -> list[str]:
        """The keys that have a plain value for one of these columns."""
        plain = (key for key, value in values.items() if value is not None and not _holds(value))
        return [key for key in plain if self._meaning(key) in columns]

    def _has(self, value: Any, columns: Collection[str]) -> bool:
        """Whether one of these columns is given, at any depth."""
        if isinstance(value, dict):
            return any(
                self._column(key) in columns or self._has(each, columns)
                for key, each in value.items()
            )
        return isinstance(value, list) and any(self._has(each, columns) for each in value)

    def _column(self, key: str) -> str | None:
        return self._meaning(key) or self._meaning(key.removesuffix("s"))

    def _held(self, values: Object, line: int) -> tuple[list[str], list[Object]]:
        """The objects that are this one's rows, with the keys under which they stand."""
        held = {key: rows for key, value in values.items() if (rows := self._under(key, value))}
        name = self._name_key(values)
        details = (values[key] for key in held if isinstance(values[key], dict))
        is_detailed = any(self._own(each, {"result"}) for each in details)
        if name and (name.lower() != "name" or self._own(values, _OUTCOMES) or is_detailed):
            # A player's row is not repeated for each of its details, such as bets or rebuys.
            held = {
                key: rows
                for key, rows in held.items()
                if self._has(rows, _OUTCOMES) and self._has(rows, OF_THE_DEAL)
            }
        for wanted in (_PLAY, () if self._own(values, OF_THE_DEAL) else OF_THE_DEAL):
            if len(held) > 1:
                held = {key: rows for key, rows in held.items() if self._has(rows, wanted)} or held
        if len(held) < 2:
            return list(held), next(iter(held.values()), [])
        lists = [key for key in held if isinstance(values[key], list)]
        if len(lists) < 2 and (joined := self._joined(list(held.values()))):
            return list(held), joined
        if len(usual := [key for key in lists if key.lower() in _USUAL_LISTS]) == 1:
            return usual, held[usual[0]]
        cause = f"{listed(map(quoted, list(held)[:5]))} could each hold the deals or the players"
        raise UnreadableFile(self._file, cause, "keep one, or pass --column THEIRS=ignore", line)

    def _under(self, key: str, value: Any) -> list[Object]:
        """The objects that a value holds, if it is a list of them or an object with a known key."""
        of_players, column = key.lower() in _OF_PLAYERS, self._column(key)
        if column == "ignore":
            return []
        if _is_list_of(value, dict):
            return [_with_player_id(each) for each in value] if of_players else value
        if not isinstance(value, dict):
            return []
        value = {name: each for name, each in value.items() if each is not None}
        if key.lower() in _OF_GAMES or _is_keyed_by_number(value):
            entries = _entries(value) if all(map(_holds, value.values())) else []
            if (entries and not (of_players or column in _PLAY)) or self._has(entries, {"player"}):
                return entries
        if key.lower() == "hands":
            title = "cards"
        elif column in _PLAY:
            title = key if self._meaning(key) else key.removesuffix("s")
        elif of_players or self._players_in(value) == list(value):
            title = "result"
        else:
            return []
        return [self._entry(name, each, title) for name, each in value.items()]

    def _entry(self, key: str, value: Any, title: str) -> Object:
        """The key is a date or the player's name, unless the value has a name of its own."""
        values = value if isinstance(value, dict) else {title: value}
        if _is_day(key):
            return {"date": key} | values
        return {"key" if self._name_key(values) else "player": key} | values

    def _joined(self, groups: list[list[Object]]) -> list[Object]:
        """One row for each player, if the groups say different things of the same players."""
        joined: dict[str, Object] = {}
        for number, group in enumerate(sorted(groups, key=len, reverse=True)):
            for values in map(self._opened, group):
                if not (key := self._name_key(values)):
                    return []
                name = player_key(cell_text(values[key]))
                row = joined.setdefault(name, {"player": values.pop(key)})
                if row.keys() & values.keys() or (number and len(row) == 1):
                    return []
                row |= values
        return list(joined.values())

    def _within(self, outer: Object, rows: list[Record]) -> Iterator[Record]:
        """The rows, each with the plain values of the object that holds them.

        Any other objects in it stand on the first row alone. Its own result is a total of theirs.
        """
        totals = self._own(outer, {"result"}) if self._has(rows[0].values, _OUTCOMES) else []
        plain = {key: value for key, value in outer.items() if not _holds(value)}
        for row in rows:
            around = {
                f"outer {key}" if key in row.values or key in totals else key: value
                for key, value in (outer if row is rows[0] else plain).items()
            }
            yield row._replace(values=around | row.values)


def _is_list_of(value: Any, kind: type | tuple[type, ...]) -> bool:
    return isinstance(value, list) and bool(value) and all(isinstance(v, kind) for v in value)


def _from_map(file: str, pairs: list[tuple[Any, Any]]) -> Object:
    """Arrow gives a map as pairs, and lets a key come twice."""
    if any(isinstance(key, (dict, list)) for key, _ in pairs):
        raise UnreadableFile(file, "the keys of a map are objects or lists", "make them names")
    if len(values := {cell_text(key): value for key, value in pairs}) < len(pairs):
        raise UnreadableFile(file, "a map has one key twice", "give each key once")
    return values


def _holds(value: Any) -> bool:
    return isinstance(value, dict) or _is_list_of(value, dict)


def _is_day(key: str) -> bool:
    return not key.isdigit() and is_date(key)


def _is_keyed_by_number(values: Object) -> bool:
    """Whether it only holds objects, each under a date or a number such as a year."""
    return all(_holds(v) and (k.isdigit() or _is_day(k)) for k, v in values.items())


def _entries(values: Object) -> list[Object]:
    """The objects under each key. A key that is a date is their date."""
    return [
        {"date": key} | each if _is_day(key) else each
        for key, value in values.items()
        for each in (value if isinstance(value, list) else [value])
    ]


def _with_player_id(values: Object) -> Object:
    """In a list of players, an id is the player's, unless the player is an object of its own."""
    has_another = any(keyword(key) in ("playerid", "userid") for key in values)
    is_object = any(isinstance(values.get(key), dict) for key in ("player", *_PEOPLE))
    if "id" in values and not has_another and not is_object:
        values["player_id"] = values.pop("id")
    return values


def records_table(file: str, records: list[Record], meaning: Meaning) -> Table:
    """The objects as rows, under a header that has every key."""
    flattener = _Flattener(file, meaning)
    try:
        records = [row for record in records for row in flattener.rows(record)]
    except RecursionError:
        raise UnreadableFile(file, "its objects lie too deep", "give a list of deals") from None
    keys = list({key: None for record in records for key in record.values})
    if all(record.game for record in records) and OF_THE_DEAL.isdisjoint(map(meaning, keys)):
        keys += ["deal"] if records else []
        records = [each._replace(values=each.values | {"deal": each.game}) for each in records]
    nested = {
        key: line
        for values, line, *_ in reversed(records)
        for key, value in values.items()
        if isinstance(value, (dict, list)) and value
    }

    def body(after: int, as_dates: Collection[int]) -> Iterator[Chunk]:
        columns = [
            arrays.strings([cell_text(each.values.get(key), n in as_dates) for each in records])
            for n, key in enumerate(keys)
        ]
        errors = np.array([each.error for each in records], object)
        lines = np.array([each.line for each in records], np.int32)
        yield Chunk(columns, lines, errors if errors.any() else None)

    head = [Row(0, keys)] if keys else []
    for values, line, *_ in records[:SAMPLE_ROWS] if head else ():
        head.append(Row(line, [cell_text(values.get(key)).strip() for key in keys]))
    return Table(file, head, body, has_header=True, nested=nested)
