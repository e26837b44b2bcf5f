"""Doubts about the stake: it is another game's, or a bare result may be money and not units."""

from collections.abc import Iterator
from decimal import Decimal

import numpy as np

from scorepad.games import registry
from scorepad.games.protocol import Game
from scorepad.parsers.deals.raw import RawDeals
from scorepad.parsers.deals.settings import values_in_force
from scorepad.parsers.options import Reading
from scorepad.schemas import arrays
from scorepad.schemas.arrays import Mask, Words
from scorepad.schemas.deals import Deals
from scorepad.schemas.errors import quoted
from scorepad.schemas.money import NO_AMOUNT, amount_text, currency_of
from scorepad.schemas.problems import Problem
from scorepad.schemas.rules import WHOLE_POINT


def unused_stakes(reading: Reading, raw: RawDeals) -> Iterator[Problem]:
    """A doubt for each setting of the file that such deals stand under."""
    table = raw.deals.deals
    pairs = arrays.distinct(table["rules"] * np.int64(len(registry.NAMES)) + table["game"])
    for code, place in (divmod(pair, len(registry.NAMES)) for pair in pairs):
        game = registry.BY_NAME.get(registry.NAMES[place])
        if "buy_in" in raw.cells and (not game or game.has_pots):
            yield from _ledger_doubt(reading, raw, code, registry.NAMES[place])
        if not game:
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


def question_results(reading: Reading, raw: RawDeals, batch: Deals, is_bare: Mask) -> None:
    """A stake needs a game to count in, and a currency sign says that it should not count.

    `batch` has the deals of `raw`, which are of one game, with their results read.
    """
    game = registry.BY_NAME.get(batch.game)
    if "result" not in raw.cells or not is_bare.any() or (game and not reading.amounts.currencies):
        return
    results, written = batch.seats["result"], raw.deals.deals["rules"]
    stakes = {
        code: stake
        for code in arrays.distinct(written[is_bare])
        if (
            stake := _stake(values_in_force(reading, raw.settings[code], batch.game)[0], batch.game)
        )
    }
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
        at_stake = arrays.scaled(results[seat : seat + 1], value, WHOLE_POINT)[0]
        what = f"{batch.player(seat)}'s {quoted(cells.at(seat))}"
        line = batch.deals["result_line"][deal] or batch.seats["line"][seat]
        if game:
            cause = (
                f"{what} looks like money, but counts as {game.points}, which {key} turns into "
                f"{amount_text(at_stake)}"
            )
            fix = "write 'result_in: money' above it, or take the currency sign out"
        else:
            cause = (
                f"a result with no game is money, so {what} counts as "
                f"{amount_text(results[seat])}, and not as the {amount_text(at_stake)} that {key} "
                "would make of it"
            )
            fix = "name the game with 'game: NAME', or write 'result_in: money'"
        reading.warn(raw.file, line, cause, fix, "money-or-units" if game else "unused-stake")


def _ledger_doubt(reading: Reading, raw: RawDeals, code: int, game: str) -> Iterator[Problem]:
    """A ledger is money, but under a stake of its own file it may have been written in chips."""
    lines = {each.name: each.line for each in raw.settings[code] if each.name != "result_in"}
    is_answered = any(each.name == "result_in" and each.line for each in raw.settings[code])
    values = values_in_force(reading, raw.settings[code], game)[0]
    stake = _stake({key: values[key] for key in lines if key in values}, game)
    if not stake or is_answered or reading.options.scale != 1:
        return
    if not any(map(currency_of, Words.of(raw.cells["buy_in"]).words)):
        cause = f"buy-ins and cash-outs count as money, so {stake[0]} does nothing to them"
        fix, file = (
            ledger_fix(str(Decimal(stake[1]) / WHOLE_POINT)),
            reading.accounts[raw.file].file,
        )
        yield Problem("warning", file, lines[stake[0]] or None, cause, fix, "unused-stake")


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
