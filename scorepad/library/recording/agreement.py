"""What a table agrees on, all at once: the game, its rules, and what is entered of it."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from scorepad.games import registry
from scorepad.games.rule_sets import built_in
from scorepad.library.recording.cash_game import CashLedger
from scorepad.library.recording.night import Night
from scorepad.schemas.errors import InvalidValue, listed, quoted

WAYS = {"cards": "Cards", "results": "Results", "cash": "Buy-ins"}
"""What a table may enter."""
_WAY_NOTE = "# entered on phones: "


class Agreement(NamedTuple):
    """Whatever is empty stays as it is."""

    game: str
    rule_set: str
    keys: Mapping[str, str]
    way: str


def way_in(text: str) -> str:
    """One of `WAYS`. A note in the notebook keeps it."""
    if CashLedger.of(text).purses:
        return "cash"
    noted = re.findall(f"{_WAY_NOTE}({'|'.join(WAYS)})", text)
    return noted[-1] if noted else "cards"


def agree(night: Night, agreed: Agreement) -> None:
    """Put it in force and on disk."""
    with night.all_or_nothing():
        if agreed.game not in ("", night.terms.game.name):
            night.set("game", registry.parse_game(agreed.game))
        if agreed.rule_set:
            night.set("rules", built_in(agreed.rule_set).name)
        for name, text in agreed.keys.items():
            _set_rule(night, name, text)
        if agreed.way == "cash" and way_in(night.draft.saved) != "cash":
            night.set("result_in", "money")  # Else a stake would raise a doubt about the buy-ins.
        night.save_plans()
        if agreed.way not in ("", way_in(night.draft.saved)):
            _check_way(night, agreed.way)
            night.save_plans(_WAY_NOTE + agreed.way)


def _set_rule(night: Night, name: str, text: str) -> None:
    """A stake is written down even if it is the default."""
    key = night.terms.game.keys.get(name)
    if not key or key.names_a_player:
        raise InvalidValue(f"{quoted(name)} is no rule of this game", "choose another")
    value = key.parse(name, text)
    is_unsaid = name in night.terms.recorder.stakes and f"{name}:" not in night.draft.saved
    if is_unsaid or value != getattr(night.terms.rules, name):
        night.set(name, key.text(value))


def _check_way(night: Night, way: str) -> None:
    """A night that had both deals and a cash game would count twice."""
    if way not in WAYS:
        raise InvalidValue(f"{quoted(way)} cannot be entered", f"use {listed(WAYS, 'or')}")
    if CashLedger.of(night.draft.saved).purses:
        raise InvalidValue("this night has buy-ins", "keep to them, or clear them first")
    if way == "cash" and night.scores.names_in(night.terms.place):
        raise InvalidValue("this night has deals", "keep its buy-ins in another file")
