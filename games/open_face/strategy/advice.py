"""Reads a decision of Open Face as it is typed, and lists the best plays."""

import re
from collections.abc import Iterator, Sequence
from itertools import chain, islice

import pyarrow as pa

from scorepad.games.advice import Position, check_distinct, on_your_setting, read_cards, rounded
from scorepad.games.open_face.rules import OpenFaceRules
from scorepad.games.open_face.strategy.fantasyland import best_settings
from scorepad.games.open_face.strategy.last_streets import DRAWN, ROW_SIZES, street_3, street_4
from scorepad.games.open_face.strategy.worth import (
    FOUL_WORTH,
    Board,
    Placement,
    row_texts,
    worth_under,
)
from scorepad.schemas import results
from scorepad.schemas.cards import HAND_SIZE, ROWS, cards_text
from scorepad.schemas.deals import MOST_DISCARDS
from scorepad.schemas.errors import InvalidValue, counted, quoted
from scorepad.schemas.remarks import with_remarks
from scorepad.scoring.deck import rest_of_deck

_STREETS = {0: 0, 5: 1, 7: 2, 9: 3, 11: 4}
"""The street that is to be played, by the number of cards on the board."""
_FIRST_CARDS = 5
_FANTASYLAND_SIZES = range(HAND_SIZE, HAND_SIZE + MOST_DISCARDS + 1)
_BETWEEN_ROWS = re.compile("[/|]")
_WHAT_IS_SOLVED = "give 13 to 17 cards for Fantasyland, or 3 with a --board of 9 or 11"


def advice_table(position: Position, rules: OpenFaceRules, count: int) -> pa.Table:
    """The `count` best plays of a Fantasyland hand, of street 3 or of street 4."""
    cards = read_cards(position.cards, "the hand", rules.notation)
    board = _read_board(position.board or "", rules.notation)
    dead = read_cards(position.dead or "", "--dead", rules.notation)
    check_distinct(seen := [*cards, *chain(*board), *dead])

    if any(board) or len(cards) == _FIRST_CARDS:
        plays, remarks = _street_plays(board, cards, rest_of_deck(seen), rules)[:count], []
    elif len(cards) in _FANTASYLAND_SIZES:
        plays = list(islice(best_settings(sorted(cards), worth_under(rules, True)), count))
        remarks = list(_on_the_given_setting(position.cards, rules, plays[0]))
    else:
        cause = f"the hand {quoted(position.cards)} has {counted(len(cards), 'card')}"
        raise InvalidValue(cause, _WHAT_IS_SOLVED)

    rows = (_row(play, plays[0]) for play in plays)
    table = results.from_rows(results.OPEN_FACE_ADVICE, rows)
    return with_remarks(table, [*remarks, *_on_worth(rules)])


def _read_board(text: str, notation: str) -> Board:
    if not text.strip():
        return [[], [], []]
    parts = _BETWEEN_ROWS.split(text)
    if len(parts) != len(ROWS):
        fix = "write front / middle / back, with both strokes even where a row is empty"
        raise InvalidValue(f"the board {quoted(text)} has {counted(len(parts), 'row')}", fix)
    board = []
    for name, part, size in zip(ROWS, parts, ROW_SIZES, strict=True):
        board.append(row := read_cards(part, f"the {name}", notation))
        if len(row) > size:
            cause = f"the {name} {quoted(part)} has {len(row)} cards and takes {size}"
            raise InvalidValue(cause, "write the board as front / middle / back")
    return board


def _street_plays(
    board: Board, drawn: Sequence[int], unseen: Sequence[int], rules: OpenFaceRules
) -> list[Placement]:
    street = _STREETS.get(placed := sum(map(len, board)))
    if street is None:
        fix = "give the 9 that lay there before street 3, or the 11 before street 4"
        raise InvalidValue(f"the board has {counted(placed, 'card')}", fix)
    if street < 3:
        raise InvalidValue(f"street {street} cannot be solved exactly", _WHAT_IS_SOLVED)
    if len(drawn) != DRAWN:
        cause = f"street {street} is played with {DRAWN} cards, not {len(drawn)}"
        raise InvalidValue(cause, "give the three that were drawn, and earlier discards as --dead")
    if street == 4:
        return street_4(board, drawn, worth_under(rules, False))
    if len(unseen) < DRAWN:
        cause = f"the deck has {counted(len(unseen), 'card')} left, too few for street 4"
        raise InvalidValue(cause, "give as --dead only the cards that you have seen")
    return street_3(board, drawn, unseen, worth_under(rules, False))


def _on_the_given_setting(text: str, rules: OpenFaceRules, best: Placement) -> Iterator[str]:
    """A hand is a setting if it is written as three rows. Its discards may follow the back."""
    parts = _BETWEEN_ROWS.split(text, maxsplit=2)
    if len(parts) < len(ROWS):
        return
    board = [read_cards(part, "the hand", rules.notation) for part in parts]
    board[-1] = board[-1][: ROW_SIZES[-1]]
    if list(map(len, board)) == ROW_SIZES:
        given = worth_under(rules, True).of_play(board, [])
        lost = rounded(best.worth - given.worth)
        yield on_your_setting(rounded(given.worth), lost, "fouls" if given.foul else "")


def _on_worth(rules: OpenFaceRules) -> Iterator[str]:
    larger = ", and each further card half as much again" if rules.progressive else ""
    yield f"A board is worth its royalties and any Fantasyland it earns. A foul is {FOUL_WORTH}."
    yield f"A Fantasyland of 14 cards counts {counted(rules.fantasyland_value, 'unit')}{larger}."
    yield "The rows won from opponents are left out. foul and fantasyland are in percent."


def _row(play: Placement, best: Placement) -> dict[str, object]:
    return {
        **dict(zip(ROWS, row_texts(play.board), strict=True)),
        "expected": rounded(play.worth),
        "gives_away": rounded(best.worth - play.worth),
        "discards": cards_text(play.discards) or None,
        "royalties": rounded(play.royalties),
        "foul": rounded(100 * play.foul, 2),
        "fantasyland": rounded(100 * play.fantasyland, 2),
    }
