"""The first questions of a night, which ask for what the file does not say."""

import datetime
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import TypeVar

from scorepad.cli.output.terminal import say
from scorepad.cli.recording import screen
from scorepad.cli.recording.keyboard import Keyboard
from scorepad.games import registry
from scorepad.games.protocol import Game
from scorepad.library.recording.night import Night
from scorepad.library.recording.notebook_text import name_text
from scorepad.library.recording.opening import Opening
from scorepad.library.recording.seating import read_names
from scorepad.schemas.errors import InvalidValue, listed, quoted, suggest
from scorepad.schemas.names import keyword

_T = TypeVar("_T")


def open_night(opening: Opening, keyboard: Keyboard) -> Night:
    """Ask the first questions, and begin the night."""
    new_game, games = None, list(registry.BY_NAME)
    if not opening.game:
        new_game = _ask(keyboard, f"Game: {listed(games, 'or')}", games[0], opening.set_game, games)
    if old_date := opening.old_date:
        say(f"The file's date is {old_date}. Another date begins a new night.")
        today = str(datetime.date.today())
        opening.set_date(_ask(keyboard, "Date", today, _read_date, [str(old_date)]))
    if new_game:
        _ask_for_the_rules(opening, keyboard, new_game)
    _ask_for_the_players(opening, keyboard)
    ways = opening.recorder.ways
    return opening.begin(_choose(keyboard, "Take down", ways) if ways else "")


def _ask_for_the_rules(opening: Opening, keyboard: Keyboard, game: Game) -> None:
    def set_stake(name: str, answer: str) -> None:
        game.keys[name].parse(name, answer)
        opening.set(name, answer)

    stakes = opening.recorder.stakes_offered(opening.rules)
    if len(game.rule_sets) > 1:
        rule_sets = {each.name: each.about for each in game.rule_sets}
        hint = "A house rule may be added at any later prompt, as KEY: VALUE."
        opening.set("rules", _choose(keyboard, "Rules", rule_sets, hint))
    for name, default in stakes.items():
        prompt = f"{name.replace('_', ' ').capitalize()}: {game.keys[name].about}"
        _ask(keyboard, prompt, default, partial(set_stake, name))


def _ask_for_the_players(opening: Opening, keyboard: Keyboard) -> None:
    default, known = ", ".join(map(name_text, opening.players)), opening.scores.nets()
    keyboard.until_taken(
        lambda: keyboard.ask("Players in seat order, with commas" + (default and f" [{default}]")),
        lambda typed, confirmed: opening.seat(read_names(typed or default, known), confirmed),
    )


def _ask(
    keyboard: Keyboard,
    prompt: str,
    default: str,
    take: Callable[[str], _T],
    choices: Sequence[str] = (),
) -> _T:
    """Ask until `take` accepts the answer. A unique beginning stands for one of the choices."""

    def take_completed(typed: str, confirmed: bool) -> _T:
        answer = typed or default
        begun = [choice for choice in choices if keyword(choice).startswith(keyword(answer))]
        return take(begun[0] if len(begun) == 1 else answer)

    ask = partial(keyboard.ask, f"{prompt} [{default}]", choices)
    return keyboard.until_taken(ask, take_completed)


def _choose(keyboard: Keyboard, prompt: str, meanings: Mapping[str, str], hint: str = "") -> str:
    """List some words with their meanings, and ask for one. The first is the default."""

    def one_of_them(answer: str) -> str:
        for choice in meanings:
            if keyword(choice) == keyword(answer):
                return choice
        raise InvalidValue(f"{quoted(answer)} is not one of the choices", suggest(answer, meanings))

    screen.table(list(meanings.items()))
    if hint:
        screen.hint(hint)
    return _ask(keyboard, prompt, next(iter(meanings)), one_of_them, list(meanings))


def _read_date(text: str) -> datetime.date:
    try:
        return datetime.date.fromisoformat(text)
    except ValueError:
        raise InvalidValue(f"{quoted(text)} is not a date", "write it as 2026-03-06") from None
