"""The list of games, and what is known only with all of them in view."""

import re
from collections.abc import Callable, Collection, Mapping
from functools import cache

import numpy as np

from scorepad.cells.entries import AMOUNT, split_rake
from scorepad.games.chinese import rules as chinese
from scorepad.games.open_face import rules as open_face
from scorepad.games.protocol import Column, Game
from scorepad.games.rows.declarations import DECLARATION, SPECIALS
from scorepad.games.telesina import codes, player_line
from scorepad.games.telesina import rules as telesina
from scorepad.schemas.arrays import Array, Mask
from scorepad.schemas.errors import InvalidValue, quoted, suggest
from scorepad.schemas.names import keyword
from scorepad.schemas.rules import Key, Rules

_ROW_COLUMNS = (
    Column("front", ("top", "fronthand", "frontrow", "toprow", "tophand", "frontcards")),
    Column(
        "middle", ("mid", "middlehand", "middlerow", "midrow", "center", "centre", "middlecards")
    ),
    Column(
        "back", ("bottom", "bot", "backhand", "backrow", "bottomrow", "bottomhand", "backcards")
    ),
    Column("declared", ("declaration", "declares", "special", "natural")),
    Column("cards", ("holding",)),
)
GAMES = (
    Game(
        code=1,
        name=chinese.NAME,
        title=chinese.TITLE,
        spellings=("chinesepoker", "pusoy"),
        rules=chinese.ChineseRules,
        rule_sets=chinese.RULE_SETS,
        columns=(*_ROW_COLUMNS, Column("bet", shows_play=False)),
        recorded_with="rows of cards",
        hand_words=DECLARATION,
        amount_words=chinese.AMOUNT_WORDS,
        special_hands=(*(special.name for special in SPECIALS), "surrender"),
        parts={
            "engine": "chinese.engine:ChineseEngine",
            "explainer": "chinese.explain:ChineseExplainer",
            "recorder": "rows.recorder:RowRecorder",
            "slip_finder": "chinese.slips:ChineseSlipFinder",
            "adviser": "chinese.strategy.advice:advice_table",
            "luck_judge": "chinese.luck:JUDGE",
            "shuffle_evidence": "chinese.fairness:EVIDENCE",
        },
    ),
    Game(
        code=2,
        name=telesina.NAME,
        title=telesina.TITLE,
        spellings=("teresina",),
        rules=telesina.TelesinaRules,
        rule_sets=telesina.RULE_SETS,
        stake="chip_value",
        points="chips",
        has_pots=True,
        columns=(
            Column("cards", ("holding",)),
            Column("put_in", ("in", "totalin", "contribution", "contributed", "invested")),
            Column("status"),
            Column("stack", ("startingstack",)),
            Column("vela", ("communitycard",), of_deal=True),
            *(Column(name, of_deal=True) for name in codes.ROUND_COLUMNS),
            Column("last_bet", ("lastbettor",), shows_play=False, names_a_player=True),
        ),
        recorded_with="stakes, a Vela or rounds",
        hand_words=player_line.HAND_WORDS,
        amount_words=player_line.AMOUNT_WORDS,
        split_line=player_line.split_line,
        breaches=codes.BREACHES,
        mismatches=(codes.WRONG_WINNER,),
        parts={
            "engine": "telesina.engine:TelesinaEngine",
            "explainer": "telesina.explain:TelesinaExplainer",
            "recorder": "telesina.recorder:TelesinaRecorder",
            "slip_finder": "telesina.slips:TelesinaSlipFinder",
            "odds": "telesina.odds:odds_by_round",
            "luck_judge": "telesina.luck:JUDGE",
            "shuffle_evidence": "telesina.fairness:EVIDENCE",
        },
    ),
    Game(
        code=3,
        name=open_face.NAME,
        title=open_face.TITLE,
        spellings=("ofc", "pineapple", "openfacechinese", "openfacechinesepoker"),
        rules=open_face.OpenFaceRules,
        rule_sets=open_face.RULE_SETS,
        columns=(
            *_ROW_COLUMNS,
            Column("discards", ("discard", "discarded"), shows_play=False),
            Column("in_fantasyland", shows_play=False),
            Column("stack", shows_play=False),
        ),
        recorded_with="rows of cards",
        is_guessed=False,
        hand_words=open_face.HAND_WORDS,
        parts={
            "engine": "open_face.engine:OpenFaceEngine",
            "explainer": "open_face.explain:OpenFaceExplainer",
            "recorder": "open_face.recorder:OpenFaceRecorder",
            "slip_finder": "open_face.slips:OpenFaceSlipFinder",
            "adviser": "open_face.strategy.advice:advice_table",
            "luck_judge": "open_face.luck:JUDGE",
        },
    ),
)

NO_GAME = ""
"""The game of a deal that has only a result, in money."""
BY_NAME = {game.name: game for game in GAMES}
NAMES = [NO_GAME, *BY_NAME]
"""While a file is being read, a deal's game is its place in this list."""

KEYS: dict[str, Key] = {
    name: key
    for game in GAMES
    for name, key in game.keys.items()
    if name not in Rules.declared_keys()
} | dict(Rules.declared_keys())
"""Every rule key. Games that share one read it in the same way, and may differ in its default."""
NAMING_KEYS = [name for name, key in KEYS.items() if key.names_a_player]
KEY_SPELLINGS = {keyword(name): name for name in ("rules", *KEYS)}
_OF_GAMES = [column for game in GAMES for column in game.columns]
COLUMNS: dict[str, Column] = {
    column.name: next(first for first in _OF_GAMES if first.name == column.name)
    for column in _OF_GAMES
} | {
    "rake": Column("rake", shows_play=False),
    "deal_rake": Column("deal_rake", shows_play=False, of_deal=True),
    "deal_time": Column("deal_time", shows_play=False, of_deal=True),
}
"""Every game's columns, each as the first game that has it declares it, and those that all have."""
_AMOUNT_WORDS = "|".join(game.amount_words for game in GAMES if game.amount_words)
_OTHER_WORDS = "|".join(game.hand_words for game in GAMES if game.hand_words)
HAND_WORDS = re.compile(f"(?:{_AMOUNT_WORDS}){AMOUNT}|{_OTHER_WORDS}", re.I)
"""All that may stand among a player's cards. AMOUNT is slow to compile, so it comes only once."""

_SPELLINGS = {"": NO_GAME, "none": NO_GAME} | {
    spelling: game.name for game in GAMES for spelling in (keyword(game.name), *game.spellings)
}
_GUESSED = [game for game in GAMES if game.is_guessed]
_LINE_SPLITTERS = [game.split_line for game in GAMES if game.split_line]


def game_spelled(text: str) -> str:
    """The name of the game that the text spells, or else NO_GAME."""
    return _SPELLINGS.get(keyword(text), NO_GAME)


def parse_game(text: str) -> str:
    """The same where the text is meant for a game, so an unknown one is refused."""
    name = _SPELLINGS.get(keyword(text))
    if name is None:
        raise InvalidValue(f"there is no game {quoted(text)}", suggest(text, BY_NAME))
    return name


def title(name: str) -> str:
    """A game's name as it is shown."""
    return BY_NAME[name].title if name else "Results in money"


def keys_of(game: str) -> Collection[str]:
    """A result with no game is money, so few keys bear on it."""
    return BY_NAME[game].keys if game else ("unbalanced", "rake_percent", "rake_cap")


def rules_from(game: str, values: Mapping[str, object]) -> Rules:
    """A game's rules with these values, of which those of other games are passed over."""
    defaults = BY_NAME[game].rules() if game else Rules()
    return defaults.changed({name: values[name] for name in keys_of(game) if name in values})


def games_with_key(key: str) -> list[Game]:
    return [game for game in GAMES if key in game.keys]


def split_player_line(text: str) -> Mapping[str, str]:
    """The cells of a player's line, by their columns."""
    text, rake = split_rake(text)
    for split in _LINE_SPLITTERS:
        if cells := split(text):
            break
    else:
        cells = {"cards": text}
    return {**cells, "rake": rake} if rake else cells


def unnamed_game_hint(text: str) -> str | None:
    """The fix for a hand that has the words of a game which is never guessed."""
    for game in GAMES:
        if not game.is_guessed and game.hand_words and re.search(game.hand_words, text, re.I):
            return f"if this is {game.title}, set 'game: {game.name}'"
    return None


@cache
def recognise_deal(filled: frozenset[str]) -> str:
    """The game of a deal that names none, by the cells that it fills. Every game has `cards`."""
    for game in _GUESSED:
        if any(column.name in filled - {"cards"} for column in game.columns):
            return game.name
    return _GUESSED[0].name if "cards" in filled else NO_GAME


def recognise_rows(header: Collection[str], filled: Callable[..., Mask]) -> Array:
    """For each row of a table, the place in NAMES of the game that its own cells suggest.

    `filled` gives the rows that have something in one of some columns. A row with nothing but
    `cards` is of the last game whose other columns the table has.
    """
    telling = {
        game.name: [c.name for c in game.columns if c.shows_play and c.name in header]
        for game in _GUESSED
    }
    in_table = [name for name, columns in telling.items() if set(columns) - {"cards"}]
    takes_cards = in_table[-1] if in_table else _GUESSED[0].name
    found = filled().astype(np.int8)
    for name, columns in reversed(telling.items()):
        own = [column for column in columns if column != "cards" or name == takes_cards]
        found[filled(*own)] = NAMES.index(name)
    return found
