"""Finds the deals that stand under another game's stake, and have none of their own."""

from collections.abc import Iterator

import numpy as np

from scorepad.games import registry
from scorepad.games.protocol import Game
from scorepad.parsers.deals.raw import RawDeals
from scorepad.parsers.deals.settings import values_in_force
from scorepad.parsers.options import Reading
from scorepad.schemas.problems import Problem


def unused_stakes(reading: Reading, raw: RawDeals) -> Iterator[Problem]:
    """A doubt for each setting of the file that such deals stand under."""
    table = raw.deals.deals
    pairs = np.unique(table["rules"] * np.int64(len(registry.NAMES)) + table["game"])
    for code, place in (divmod(pair, len(registry.NAMES)) for pair in pairs.tolist()):
        if not (game := registry.BY_NAME.get(registry.NAMES[place])):
            continue
        for setting in raw.settings[code]:
            owners = [each for each in registry.GAMES if each.stake == setting.name != game.stake]
            if not owners:
                continue
            values, _ = values_in_force(reading, raw.settings[code], game.name)
            value = owners[0].rules().changed(values)
            has_play = raw.fills(*(each.name for each in game.columns if each.shows_play)).any()
            if values.get("result_in") == "money" and not has_play:
                continue
            if game.stake not in values and value.point_value != game.rules().point_value:
                cause, fix = stake_doubt(game, setting.name, value.text(setting.name))
                file = reading.accounts[raw.file].file
                yield Problem("warning", file, setting.line or None, cause, fix, "unused-stake")


def stake_doubt(game: Game, key: str, value: str) -> tuple[str, str]:
    """The cause and the fix, where `key` has set the stake of another game to `value`."""
    cause = (
        f"{key} does not count in {game.title}, so its {game.points} are worth 1 each, and not "
        f"{value}"
    )
    return cause, f"set {game.stake} to {value}, or to 1 if that is meant"
