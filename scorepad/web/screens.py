"""Draws the night: the screen that every phone shows, and the sheets that open over it."""

import os
from collections.abc import Callable, Mapping
from functools import cache
from typing import Any

import jinja2

from scorepad.games import registry
from scorepad.games.explainer import explain
from scorepad.games.recorder import players_of
from scorepad.games.rule_sets import describe
from scorepad.library.archive import Archive
from scorepad.library.recording.agreement import WAYS
from scorepad.library.recording.checking import recorder_of
from scorepad.library.recording.corrections import TAKEN_BACK, corrected_deals
from scorepad.library.recording.errors import OutOfDate
from scorepad.library.recording.notebook_text import lines_of
from scorepad.library.recording.scored_notebook import ScoredNotebook, scored_batches
from scorepad.library.recording.tapped_entries import forms_of
from scorepad.library.scored_files import ScoredFiles
from scorepad.report.build import build_report
from scorepad.report.templates import environment
from scorepad.schemas import cards
from scorepad.schemas.deals import Deals
from scorepad.schemas.errors import InvalidValue
from scorepad.schemas.money import NO_AMOUNT, amount_text
from scorepad.schemas.rules import Rules
from scorepad.web.fields import LONGEST_NAME, Fields
from scorepad.web.shared_night import SharedNight

_LATEST = 5
"""So many deals are listed on the screen, and the rest on a sheet."""


@cache
def _templates() -> jinja2.Environment:
    """Those of the pages, with their filters and macros, and ours beside them."""
    pages = environment()
    assert pages.loader
    own = jinja2.FileSystemLoader(os.path.join(os.path.dirname(__file__), "templates"))
    templates = pages.overlay(loader=jinja2.ChoiceLoader([own, pages.loader]), auto_reload=False)
    templates.globals = pages.globals | {"deck": cards, "LONGEST_NAME": LONGEST_NAME}
    templates.filters = pages.filters | {"sentence": sentence, "typed": amount_text}
    return templates


def sentence(words: str) -> str:
    """A message of the library, as it stands alone."""
    return f"{words[:1].upper()}{words[1:].rstrip('.')}."


def drawn(name: str, **facts: Any) -> str:
    return _templates().get_template(name).render(facts)


def screen(shared: SharedNight) -> str:
    """It is the same for every phone, so it has no card of the open deal."""
    if not (night := shared.begun):
        opening = shared.opening
        game = opening.game or registry.GAMES[0]
        terms = _terms(game.name, opening.rules if opening.game else None)
        return drawn("begin.html", shared=shared, opening=opening, **terms)
    latest = night.scores.deals[-_LATEST:][::-1]
    last = _explained(night.scores, latest[0].line) if latest else None
    facts = {"latest": latest, "last": last, "corrected": corrected_deals(night.draft)}
    rules = describe(night.terms.rules, night.terms.game.name)
    return drawn("night.html", shared=shared, night=night, rules=rules, **facts)


def sheet(name: str, shared: SharedNight, asked: Fields) -> str:
    facts = SHEETS[name](shared, asked)
    return drawn("sheets.html", sheet=name, shared=shared, night=shared.night, **facts)


def _explained(scores: ScoredNotebook, line: int) -> dict[str, Any]:
    outcome = scores.outcome_at(line)
    warnings = [each for each in scores.problems if scores.deal_on(each.line or 0) == line]
    label = outcome.batch.identify(0).deal
    return {"line": line, "label": label, "deal": explain(outcome), "warnings": warnings}


def _terms(chosen: str, in_force: Rules | None) -> dict[str, Any]:
    """What the form for the game and its rules shows."""
    games = [game for game in registry.GAMES if game.recorder()]
    stakes = {game.name: recorder_of(game.name).stakes_offered(game.rules()) for game in games}
    if in_force:
        stakes[chosen] = {name: in_force.text(name) for name in stakes[chosen]}
    facts = {"games": games, "chosen": chosen, "stakes": stakes, "ways": WAYS}
    return facts | {"has_rules": in_force is not None, "counts": (in_force or Rules()).result_in}


def _unit(deal: Deals) -> str:
    """What a result counts."""
    in_points = deal.game and deal.rules_of(0).result_in == "units"
    return registry.BY_NAME[deal.game].points if in_points else "money"


def _hand_sheet(shared: SharedNight, asked: Fields) -> dict[str, Any]:
    player = asked.text("player")
    if not (form := shared.hands.forms().get(player)):
        raise OutOfDate
    return {"player": player, "form": form}


def _purse_sheet(shared: SharedNight, asked: Fields) -> dict[str, Any]:
    """A player who has not bought in is offered the table's first buy-in."""
    player, purses = asked.text("player"), shared.purses()
    if shared.way != "cash" or player not in purses:
        raise OutOfDate
    usual = next((each.buy_ins[0] for each in purses.values() if each.buy_ins), 0)
    return {"player": player, "purse": purses[player], "usual": usual}


def _correct_sheet(shared: SharedNight, asked: Fields) -> dict[str, Any]:
    outcome = shared.night.scores.outcome_at(line := asked.number("line"))
    deal = outcome.batch
    facts = {"line": line, "label": deal.identify(0).deal, "game": deal.game}
    if not outcome.result_only:
        return facts | {"forms": forms_of(deal)}
    amounts = ("" if each == NO_AMOUNT else amount_text(each) for each in deal.seats["result"])
    results = dict(zip(players_of(deal), amounts, strict=True))
    return facts | {"forms": None, "results": results, "unit": _unit(deal)}


def _deals_sheet(shared: SharedNight, asked: Fields) -> dict[str, Any]:
    draft = shared.night.draft
    gone = [line.removeprefix(TAKEN_BACK) for line in lines_of(draft.saved) if TAKEN_BACK in line]
    return {"corrected": corrected_deals(draft), "taken_back": "".join(gone)}


SHEETS: Mapping[str, Callable[[SharedNight, Fields], Mapping[str, Any]]] = {
    "hand": _hand_sheet,
    "result": lambda shared, _: {"unit": _unit(shared.night.state.read)},
    "deal": lambda shared, asked: {"saved": _explained(shared.night.scores, asked.number("line"))},
    "purse": _purse_sheet,
    "correct": _correct_sheet,
    "deals": _deals_sheet,
    "seats": lambda shared, _: {},
    "terms": lambda shared, _: _terms(shared.night.terms.game.name, shared.night.terms.rules),
}


def row_words(asked: Fields) -> str:
    """The name of a row that has just been filled."""
    row, game, lowest = asked.cards("cards"), asked.text("game"), asked.number("lowest")
    is_row = len(row) == len(set(row)) and len(row) in (3, 5) and max(row) < cards.UNSEEN
    if not is_row or game not in registry.BY_NAME or lowest > min(card & 15 for card in row):
        raise InvalidValue("that is no row of this game", "give three or five of its cards")
    return recorder_of(game).row_words(row, min(lowest, cards.RANKS.index("9")))


def report(name: str, text: str) -> str:
    """The page that `scorepad report --no-luck` makes of a notebook."""
    archive = Archive(None, ScoredFiles(scored_batches(name, text)))
    with archive.database.selected({}) as selection:
        return build_report(selection, archive.files, skip_bad=True, with_luck=False).html
