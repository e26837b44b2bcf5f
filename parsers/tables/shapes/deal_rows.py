"""What the shapes with a row for each deal share: the players stand across the top."""

import re
from collections import Counter
from collections.abc import Collection, Mapping
from contextlib import suppress

import numpy as np
import pyarrow as pa

from scorepad.cells.dates import is_date
from scorepad.games import registry
from scorepad.parsers.deals import vocabulary
from scorepad.parsers.deals.ledger import CARRIED
from scorepad.parsers.deals.vocabulary import DEAL_COLUMNS, EXTRA_COLUMNS, is_hand
from scorepad.parsers.tables import columns as names
from scorepad.parsers.tables import totals
from scorepad.parsers.tables.columns import KEY_COLUMNS, SITS_OUT, looks_like_amount, split_title
from scorepad.parsers.tables.doubts.columns import question_remarks
from scorepad.parsers.tables.keys import night_keys
from scorepad.parsers.tables.layout import NAMED, Header, Layout
from scorepad.parsers.tables.rows import Rows, unguarded
from scorepad.parsers.tables.section import Section
from scorepad.parsers.tables.shapes import player_rows
from scorepad.schemas import arrays
from scorepad.schemas.arrays import Mask, Words
from scorepad.schemas.cards import ROWS
from scorepad.schemas.errors import InvalidValue, UnreadableFile, quoted
from scorepad.schemas.money import NO_AMOUNT
from scorepad.schemas.names import SPREADSHEET_ERROR, Roster, clean, player_key, session_key

_OF_ONE_PLAYER = ("player", "player_id", "seat", *names.SEAT_COLUMNS)


def identify(header: Header, with_hands: bool = False) -> Layout | None:
    """The layout, if two or more headers are names, with hands or else with amounts below them."""
    if not header.shape_chosen and (player_rows.fits(header) or header.has_only_players):
        return None
    without = (*_OF_ONE_PLAYER, *_keys_that_are_players(header))
    layout = header.laid_out(row_per_player=False, without=without)
    titles = {index: layout.title(index) for index in layout.others}
    titles = {i: t for i, t in titles.items() if t.strip("-") and not names.is_remark(t)}
    if len(titles) < 2 or not (header.row_chosen or _are_players(header, titles)):
        return None
    return layout if header.shape_chosen or _has_hands(layout, header) == with_hands else None


def _are_players(header: Header, titles: dict[int, str]) -> bool:
    first = next(filter(None, map(str.strip, header.cells)))
    is_a_label = is_date(first) or (first.isdigit() and first[0] != "0")
    mostly_numbers = 2 * sum(map(looks_like_amount, titles.values())) > len(titles)
    if is_a_label or (mostly_numbers and "deal" not in header.claims):
        return False
    for row in header.body[:5]:
        below = [(title, row[i].strip()) for i, title in titles.items() if i < len(row)]
        below = [(title, cell) for title, cell in below if cell not in ("", "-")]
        if sum(looks_like_amount(c) or is_hand(c) or bool(split_title(t)) for t, c in below) >= 2:
            return True
        if len(below) >= 2 and not any(re.search(r"\d", cell) for _, cell in below):
            break
    return False


def _keys_that_are_players(header: Header) -> list[str]:
    """In a shape that was chosen, a header such as Chip is a player's unless the first deal is
    whole without it."""
    rules = {n: own[0] for n, own in header.claims.items() if n in names.RULE_COLUMNS}
    claimed = {claim.column for claims in header.claims.values() for claim in claims}
    rest = ([cell for n, cell in enumerate(row) if n not in claimed] for row in header.body[:5])
    if not header.shape_chosen or all(map(names.is_whole_deal, rest)):
        return []
    cells = {name: header.below(index) for name, (rank, index) in rules.items() if rank != NAMED}
    return [name for name in cells if all(map(looks_like_amount, cells[name]))]


def _has_hands(layout: Layout, header: Header) -> bool:
    """Whether the players' columns hold hands, and not only results."""
    splits = filter(None, (split_title(header.cells[index]) for index in layout.others))
    cells = {cell for index in layout.others for cell in header.below(index)}
    hands = list(filter(is_hand, cells))
    are_names = all(map(vocabulary.may_be_a_name, hands)) and any(map(looks_like_amount, cells))
    return any(field in ROWS for _, field in splits) or bool(hands and not are_names)


class DealRows:
    """A whole section, with its players found."""

    def __init__(self, section: Section) -> None:
        self.section, self.chunk = section, section.whole()
        shared = section.layout.columns | _labels_without_a_header(section, self.chunk.columns)
        players = _find_players(section, self.chunk.columns, shared.values())
        own = {(name, field): i for name in players for field, i in players[name].items()}
        rows = section.rows(self.chunk, shared | {f"{f} of {n}": i for (n, f), i in own.items()})
        meanings = {index: f"{name}'s {field}" for (name, field), index in own.items()}
        section.explain_columns({index: name for name, index in shared.items()} | meanings)

        self._spare = sorted({*section.layout.others} - {*shared.values(), *own.values()})
        self.rows = rows.narrowed(*shared)
        """The columns that belong to the whole deal."""
        self.players = {
            name: Rows({f: rows.cells[f"{f} of {name}"] for f in fields}, rows.lines, rows.files)
            for name, fields in players.items()
        }
        """Each one's own columns, in seat order."""
        self.is_filled = rows.filled(*rows.cells.keys() - shared.keys())
        self.names = [name for name, fields in players.items() if "result" in fields]
        """The players who have results."""
        columns = [self.players[name].cells["result"] for name in self.names]
        written = section.amounts(pa.concat_arrays([*columns, arrays.strings([])]), NO_AMOUNT)
        self._written = written.reshape(len(columns), len(rows))
        self.amounts = np.where(self._written == NO_AMOUNT, 0, self._written).T
        """Their results as far as they can be read, in a column for each."""

    def labelled_totals(self) -> Mask:
        is_total = totals.labelled_totals(self.rows, [self.chunk.columns[n] for n in self._spare])
        if 0 in self._spare:
            says_total = arrays.matches(self.chunk.columns[0], totals.ENDS_IN_TOTAL)
            is_total |= says_total & ~self.rows.filled(*KEY_COLUMNS)
        return is_total

    def tally(self, is_total: Mask) -> None:
        amounts = {(name, "result"): self._written[n] for n, name in enumerate(self.names)}
        labels = [self.chunk.columns[0], *self.rows.columns(*KEY_COLUMNS)]
        self.section.tally.add_rows(self.section.layout, self.rows.lines, amounts, is_total, labels)

    def question_a_column_too_many(self, counts: Mask) -> None:
        """A column such as Cost passes for a player. It shows when the rows balance without it."""
        section, amounts = self.section, self.amounts[counts]
        off = amounts.sum(axis=1)
        if len(self.names) < 3 or np.count_nonzero(off) < 2:
            return
        for name, own in zip(self.names, amounts.T, strict=True):
            balance_without = 4 * np.count_nonzero(off - own) < np.count_nonzero(off)
            if balance_without and not section.vouches_for(name):
                cause = f"the rows sum to zero without the column {quoted(name)}"
                fix = f"if that is no player, pass --column '{name}=ignore'"
                section.warn(section.layout.line, cause, fix, "not-a-player")

    def as_seat_rows(self, counts: Mask) -> Rows:
        """The rows that count, each as a row for what is shared and one for each who played."""
        section, plays = self.section, [_plays(seats) for seats in self.players.values()]
        is_used = np.any(plays, axis=0) | self.rows.filled("paid", *DEAL_COLUMNS)
        is_used |= self.rows.spoiled
        why = "no player has a result in it"
        section.pass_over(self.chunk, counts & ~is_used, section.unread, why)
        if section.unread:
            question_remarks(section, self.chunk.select(np.flatnonzero(is_used)), [*self.players])
        shared = self._labelled(self.rows.only(counts), self.is_filled[counts])
        parts = [(shared, np.ones(len(shared), bool))]
        for (name, seats), played in zip(self.players.items(), plays, strict=True):
            own = _as_seats(name, seats.only(counts)).with_cells(deal=shared.cells["deal"])
            parts.append((own, played[counts]))
        return Rows.interleaved(parts)

    def _labelled(self, rows: Rows, is_deal: Mask) -> Rows:
        """Give every deal a label. Where the others have one, a row without is an error."""
        if "deal" in rows.cells:
            labels, errors = rows.cells["deal"].to_pylist(), {}
            for row in np.flatnonzero(is_deal & ~rows.filled("deal")).tolist():
                labels[row] = f"on line {rows.lines[row]}"
                errors[row] = InvalidValue("it has no label", "give it one")
            return rows.with_cells(deal=arrays.strings(labels)).with_errors(errors)
        places = [Words.of(each).mapped(session_key) for each in rows.columns("session", "table")]
        if "date" in rows.cells:
            places.append(night_keys(self.section.reading, rows))
        counted, labels, place = self.section.counted_labels, [], ("",) * len(places)
        for row in range(len(rows)):
            place = tuple(own.at(row) or above for own, above in zip(places, place, strict=True))
            counted[place] += int(is_deal[row])
            labels.append(str(counted[place]))
        return rows.with_cells(deal=arrays.strings(labels))


def _plays(seats: Rows) -> Mask:
    plays = np.zeros(len(seats), bool)
    for field in seats.cells.keys() - {"player", CARRIED}:
        plays |= ~seats.match(SITS_OUT, field)
    return plays


def _as_seats(name: str, seats: Rows) -> Rows:
    """With the player's name. A whole hand is spelled as its line in a notebook is."""
    if "cards" in seats.cells and not seats.cells.keys() & {*ROWS, "put_in"}:
        parts = [_split_line(cell) for cell in seats.cells["cards"].to_pylist()]
        for field in sorted({field for each in parts for field in each}):
            seats = seats.with_cells(**{field: arrays.strings([p.get(field, "") for p in parts])})
    player = arrays.repeated(name, len(seats))
    if "player" in seats.cells:
        player = arrays.choose(seats.filled("player"), seats.cells["player"], player)
    return seats.with_cells(player=player)


def _split_line(cell: str) -> Mapping[str, str]:
    with suppress(InvalidValue):
        return registry.split_player_line(cell)
    return {"cards": cell}


def _labels_without_a_header(section: Section, columns: list[pa.Array]) -> dict[str, int]:
    """A first column holds the labels if it has no header, or counts 1, 2, 3 beside deals."""
    layout = section.layout
    used = [index for index in layout.others if arrays.filled(columns[index]).any()]
    if "deal" in layout.columns or not used or used[0] in layout.named:
        return {}
    if title := layout.title(first := used[0]):
        rows = np.flatnonzero(arrays.matches(columns[first], r"^\d+(\.0)?$"))[:3].tolist()
        counts = [columns[first][row].as_py().removesuffix(".0") for row in rows]
        beside = [columns[index][row].as_py() for row in rows[:1] for index in used[1:]]
        if counts != ["1", "2", "3"][: len(counts)] or not names.is_whole_deal(beside):
            return {}
        section.guess(f"{quoted(title)} holds the deals' labels", f"--column '{title}=player'")
    return {"deal": first}


def _find_players(
    section: Section, columns: list[pa.Array], taken: Collection[int]
) -> dict[str, dict[str, int]]:
    """The players in seat order, each with their columns under our names."""
    layout, file = section.layout, section.table.file
    header = unguarded(arrays.strings(layout.header)).to_pylist()
    titles = {index: clean(header[index]) for index in layout.others if index not in taken}
    splits = _split_titles({i: title for i, title in titles.items() if i not in layout.named})
    samples = {index: _sample(columns[index]) for index in titles}
    holds = {index: _holds(sample) for index, sample in samples.items()}
    players: dict[str, dict[str, int]] = {}
    first_spelling = Roster()
    for index, title in titles.items():
        owner, field = splits.get(index) or (title, _field(title, holds[index], splits.values()))
        if index in layout.named:
            field = holds[index] or "result"
        elif field == "cards" and not splits and [*holds.values()].count("result") >= 2:
            # Beside players' results, a column such as Winner may have a name that spells a hand.
            field = field if any(map(vocabulary.is_surely_a_hand, samples[index])) else None
        if not owner or not field:
            continue
        if re.match(SPREADSHEET_ERROR, layout.header[index].strip()):
            cause = f"the header has the error {quoted(title)} where a player's name should be"
            raise UnreadableFile(file, cause, "mend it in the spreadsheet", layout.line)
        if players.setdefault(first_spelling(owner), {}).setdefault(field, index) != index:
            cause = f"there are two columns for {quoted(title)}"
            raise UnreadableFile(file, cause, "give each player a name of their own")
    if len(players) < 2:
        fix = "give each player a column, or have the columns deal and player"
        raise UnreadableFile(file, "the table has no columns for two players", fix)
    by_key = {player_key(name): name for name in players}
    if by_key.keys() <= {*names.COMPASS}:
        return {by_key[key]: players[by_key[key]] for key in names.COMPASS if key in by_key}
    return players


def _split_titles(titles: dict[int, str]) -> dict[int, tuple[str, str]]:
    """The owner and the field of each header such as `Ann front`, if two have the same field.

    A field such as `bet` counts only for an owner who has another column, as Big Bet may be a name.
    """
    splits = {index: split for index, title in titles.items() if (split := split_title(title))}
    known = {player_key(owner) for owner, field in splits.values() if field not in EXTRA_COLUMNS}
    known |= {player_key(title) for title in titles.values()}
    splits = {index: split for index, split in splits.items() if player_key(split[0]) in known}
    fields = Counter(field for _, field in splits.values())
    return splits if max(fields.values(), default=0) >= 2 else {}


def _field(title: str, holds: str | None, splits: Collection[tuple[str, str]]) -> str | None:
    """What the column under a bare name is. Beside `North front`, `North` may hold the name."""
    if own := [field for owner, field in splits if player_key(owner) == player_key(title)]:
        return "player" if not holds or (holds == "result" and "result" in own) else holds
    return None if splits or names.is_aside(title) else holds


def _sample(column: pa.Array) -> list[str]:
    filled = np.flatnonzero(~arrays.matches(column, SITS_OUT))
    return list(arrays.take(column, filled[:50]).to_pylist())


def _holds(sample: list[str]) -> str | None:
    """What a column's cells are: hands, results, or neither."""
    others = [cell for cell in sample if not is_hand(cell)]
    amounts = sum(map(looks_like_amount, others))
    if len(sample) - len(others) > amounts:
        return "cards"
    errors = sum(cell.startswith("#") for cell in sample)
    return "result" if 3 * (amounts + errors) >= len(sample) else None
