"""Doubts about the stake: it is another game's, or a bare result may be money and not units."""

from collections.abc import Sequence
from decimal import Decimal

import numpy as np

from scorepad.games import registry
from scorepad.games.protocol import Game
from scorepad.parsers.deals.raw import RawDeals, Setting
from scorepad.parsers.deals.settings import values_in_force
from scorepad.parsers.options import Reading
from scorepad.schemas import arrays
from scorepad.schemas.arrays import Mask, Words
from scorepad.schemas.deals import Deals
from scorepad.schemas.errors import quoted
from scorepad.schemas.money import NO_AMOUNT, amount_text, currency_of
from scorepad.schemas.rules import WHOLE_POINT


def question_stakes(reading: Reading, raw: RawDeals) -> None:
    """A doubt for each stake of the file that does not reach the deals under it."""
    table, count = raw.batch.deals, len(registry.NAMES)
    for pair in arrays.distinct(table["rules"] * np.int64(count) + table["game"]):
        settings, name = raw.settings[pair // count], registry.NAMES[pair % count]
        game = registry.BY_NAME.get(name)
        if "buy_in" in raw.cells and (not game or game.has_pots):
            _question_ledger(reading, raw, settings, name)
        for setting in settings:
            owners = [each for each in registry.GAMES if each.stake == setting.name]
            if not (game and owners) or setting.name == game.stake:
                continue
            values, _ = values_in_force(reading, settings, name)
            has_play = raw.fills(*(each.name for each in game.columns if each.shows_play)).any()
            is_money = values.get("result_in") == "money" and not has_play
            theirs = owners[0].rules().changed(values)
            differs = theirs.point_value != game.rules().point_value
            if differs and not is_money and game.stake not in values:
                cause, fix = stake_doubt(game, setting.name, theirs.text(setting.name))
                reading.warn(raw.file, setting.line, cause, fix, "unused-stake")


def stake_doubt(game: Game, key: str, value: str) -> tuple[str, str]:
    """The cause and the fix, where `key` has set the stake of another game to `value`."""
    cause = f"{key} does not count in {game.title}, so its {game.points} are worth 1 each"
    return f"{cause}, and not {value}", f"set {game.stake} to {value}, or to 1 if that is meant"


def question_results(reading: Reading, raw: RawDeals, batch: Deals, is_bare: Mask) -> None:
    """A stake needs a game to count in, and a currency sign says that it should not count.

    `batch` has the deals of `raw`, which are of one game, with their results read.
    """
    game = registry.BY_NAME.get(batch.game)
    if "result" not in raw.cells or not is_bare.any() or (game and not reading.amounts.currencies):
        return
    results, written = batch.seats["result"], raw.batch.deals["rules"]
    stakes = {}
    for code in arrays.distinct(written[is_bare]):
        if stake := _stake(values_in_force(reading, raw.settings[code], batch.game)[0], batch.game):
            stakes[code] = stake
    if not stakes:
        return
    staked = is_bare & np.isin(written, list(stakes))
    cells = Words.of(raw.cells["result"])
    has_sign = cells.spread([bool(currency_of(word)) for word in cells.words], bool)
    in_doubt = has_sign if game else ~batch.any_seat(has_sign)[batch.deal_of]
    in_doubt &= staked[batch.deal_of] & (results != 0) & (results != NO_AMOUNT)
    for seat in np.flatnonzero(in_doubt)[:1]:
        deal = batch.deal_of[seat]
        key, value = stakes[written[deal]]
        as_money = amount_text(results[seat])
        at_stake = amount_text(arrays.scaled(results[seat : seat + 1], value, WHOLE_POINT)[0])
        what = f"{batch.player(seat)}'s {quoted(cells.at(seat))}"
        line = batch.deals["result_line"][deal] or batch.seats["line"][seat]
        if game:
            cause = f"{what} looks like money, but counts as {game.points}"
            cause += f", which {key} turns into {at_stake}"
            fix = "write 'result_in: money' above it, or take the currency sign out"
        else:
            cause = f"a result with no game is money, so {what} counts as {as_money}"
            cause += f", and not as the {at_stake} that {key} would make of it"
            fix = "name the game with 'game: NAME', or write 'result_in: money'"
        reading.warn(raw.file, line, cause, fix, "money-or-units" if game else "unused-stake")


def _question_ledger(
    reading: Reading, raw: RawDeals, settings: Sequence[Setting], game: str
) -> None:
    """A ledger is money, but under a stake of its own file it may have been written in chips."""
    lines = {each.name: each.line for each in settings if each.name != "result_in"}
    is_answered = any(each.name == "result_in" and each.line for each in settings)
    values = values_in_force(reading, settings, game)[0]
    stake = _stake({key: values[key] for key in lines if key in values}, game)
    if not stake or is_answered or reading.options.scale != 1:
        return
    if not any(map(currency_of, Words.of(raw.cells["buy_in"]).words)):
        cause = f"buy-ins and cash-outs count as money, so {stake[0]} does nothing to them"
        fix = ledger_fix(str(Decimal(stake[1]) / WHOLE_POINT))
        reading.warn(raw.file, lines[stake[0]], cause, fix, "unused-stake")


def ledger_fix(stake: str) -> str:
    """How to say whether a ledger under this stake is in chips."""
    return (
        f"if they are chips, pass --scale {stake}, and else take this out, or add a currency sign"
    )


def _stake(values: dict[str, object], played: str) -> tuple[str, int] | None:
    """The key and the value of a stake other than 1, unless `result_in` has settled the matter."""
    if values.get("result_in") == "money" or (played and "result_in" in values):
        return None
    for game in registry.GAMES:
        value = game.rules().changed(values).point_value
        if played in (game.name, registry.NO_GAME) and value != WHOLE_POINT:
            return game.stake, value
    return None
