"""The Python API: the functions that need no history."""

import warnings
from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import Unpack

import pyarrow as pa

from scorepad.analysis.audit import auditor
from scorepad.analysis.audit.summary import NO_DEAL_SEEN
from scorepad.games import registry
from scorepad.games.advice import Position
from scorepad.games.protocol import Game
from scorepad.games.telesina.odds import odds_table
from scorepad.games.telesina.rules import TelesinaRules
from scorepad.library.arguments import (
    Amount,
    Input,
    Options,
    Path,
    Settings,
    find_sources,
    paths,
    scored_batches,
    setting_texts,
)
from scorepad.library.scored_files import ScoredFiles, faults_in_words
from scorepad.parsers.choices import check_number, read_options
from scorepad.pipeline.batches import ScoredBatch
from scorepad.schemas import results
from scorepad.schemas.errors import ScorepadError, ScorepadWarning
from scorepad.schemas.rules import Rules
from scorepad.scoring import tables
from scorepad.scoring.outcome import ScoredDeals

Cards = str | Iterable[str]
"""Cards as they are typed, in one text or in several."""


class Scores:
    """What `score` returns. Each table is made when it is first asked for."""

    def __init__(self, batches: list[ScoredDeals]) -> None:
        self._batches = batches

    @cached_property
    def players(self) -> pa.Table:
        """One row per player, best first."""
        totals = tables.Totals()
        for part in (part for batch in self._batches for part in batch.outcomes):
            totals.add(part)
        return totals.table()

    @cached_property
    def deals(self) -> pa.Table:
        """One row per player per deal."""
        return self._table("deal")

    @cached_property
    def pairs(self) -> pa.Table:
        """One row per pair of players per deal of Chinese Poker."""
        return self._table("pair")

    @cached_property
    def pots(self) -> pa.Table:
        """One row per winner of each Telesina pot."""
        return self._table("pot")

    @cached_property
    def problems(self) -> pa.Table:
        """The errors, each of which left a deal out, the doubts and the warnings."""
        return results.problems_table(each for batch in self._batches for each in batch.problems)

    def _table(self, by: str) -> pa.Table:
        return pa.concat_tables(tables.table(batch, by) for batch in self._batches)


def score(source: Input, **options: Unpack[Options]) -> Scores:
    """Score the deals of a path, a file object, an Arrow table or dataset, or several of these.

    A bad deal is left out, and a deal in doubt is scored as it stands. Either gives a
    `ScorepadWarning`, and is listed in `problems`. A wrong option, or a file that cannot be read
    at all, raises `ScorepadError`.
    """
    files = ScoredFiles(scored_batches(find_sources(source), options))
    scores = Scores([batch.scored for batch in files])
    if faults := faults_in_words(files.counts["error"], files.counts["doubt"]):
        text = f"{faults}; see `problems`. The first is {files.first_errors[0]}"
        warnings.warn(text, ScorepadWarning, stacklevel=2)
    return scores


def audit(
    source: Input,
    *,
    strict: bool = False,
    tolerance: Amount = 0,
    accepted: Path | Iterable[Path] | None = None,
    **options: Unpack[Options],
) -> pa.Table:
    """The findings of `scorepad audit`, as a table that is empty when nothing was found.

    `strict`, `tolerance` and `accepted` are the command's options of those names. A deal that
    was left out, an open doubt, and an audit with no deal to look at give a `ScorepadWarning`.
    """
    found = find_sources(source)
    terms = auditor.read_terms(strict, tolerance, paths(accepted))
    terms = terms._replace(passed_over=found.passed_over)
    result = auditor.audit(_telling_currencies(scored_batches(found, options)), terms)
    errors = int(result.findings.where("kind", "error").sum())
    if faults := faults_in_words(errors, result.doubts):
        warnings.warn(f"{faults}; see the findings", ScorepadWarning, stacklevel=2)
    elif result.coverage.is_empty:
        warnings.warn(NO_DEAL_SEEN, ScorepadWarning, stacklevel=2)
    return result.findings.table


def _telling_currencies(batches: Iterable[ScoredBatch]) -> Iterator[ScoredBatch]:
    """Several currencies are no finding, so a warning is the only place to say it."""
    for batch in batches:
        for problem in batch.scored.problems.only(lambda _, code: code == auditor.CURRENCIES):
            warnings.warn(f"{problem.file}: {problem.cause}", ScorepadWarning, stacklevel=4)
        yield batch


def advise(
    cards: Cards,
    *,
    board: str | None = None,
    dead: Cards = "",
    top: int = 5,
    rules: Path | Iterable[Path] | None = None,
    settings: Settings | None = None,
) -> pa.Table:
    """The `top` best plays of some cards, as `scorepad advise` lists them.

    They are 13 cards of Chinese Poker, unless the settings name another game. In Open Face they
    are a Fantasyland hand, or the three cards to play on a `board` such as "Ks Kd / Ad As 5c /
    9d Td Jh Qd". `dead` are any other cards that the player has seen.
    """
    check_number("--top", top, range(1, 101))
    game, in_force = _game_and_rules("chinese", rules, settings)
    if not (adviser := game.adviser()):
        raise ScorepadError(f"there is no advice for {game.title}; try 'scorepad odds'")
    return adviser(Position(_text(cards), board, _text(dead)), in_force, top)


def odds(
    hands: Iterable[Cards],
    *,
    vela: str = "",
    dead: Cards = "",
    rules: Path | Iterable[Path] | None = None,
    settings: Settings | None = None,
) -> pa.Table:
    """Each Telesina hand's `win`, `tie` and `share` in percent, as `scorepad odds` gives them.

    A hand is its known cards, such as "?? Kh Kd". `dead` are cards that are out of the deck.
    """
    game, in_force = _game_and_rules("telesina", rules, settings)
    if not isinstance(in_force, TelesinaRules):
        raise ScorepadError(f"odds are for Telesina, not {game.title}; try 'scorepad advise'")
    texts = [hands] if isinstance(hands, str) else list(map(_text, hands))
    return odds_table(texts, vela, _text(dead), in_force)


def _game_and_rules(
    usual_game: str, rules: Path | Iterable[Path] | None, settings: Settings | None
) -> tuple[Game, Rules]:
    """The game that a question is about, and its default rules with the given ones over them."""
    chosen = read_options(rules=paths(rules), settings=setting_texts(settings))
    game = registry.BY_NAME[chosen.game or usual_game]
    in_force = game.rules()
    for layer in chosen.overrides:
        if layer.touches(game.name):
            in_force = in_force.changed(layer.values)
        else:
            text = f"this answer is for {game.title}, so the rules {layer.name} are not used"
            text += f"; they are for game={layer.game}"
            warnings.warn(text, ScorepadWarning, stacklevel=3)
    return game, in_force


def _text(cards: Cards) -> str:
    return cards if isinstance(cards, str) else " ".join(cards)
