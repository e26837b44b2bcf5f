"""The first questions of a night, which ask for what the file does not say."""

import datetime
from collections.abc import Callable, Iterable, Sequence
from typing import TypeVar

from scorepad.cli.output.terminal import say
from scorepad.cli.recording import screen
from scorepad.cli.recording.keyboard import Keyboard
from scorepad.games import registry
from scorepad.games.protocol import Game
from scorepad.library.recording.night import Night
from scorepad.library.recording.notebook_text import written
from scorepad.library.recording.opening import Opening
from scorepad.library.recording.seating import read_names
from scorepad.schemas.errors import InvalidValue, listed, quoted, suggest
from scorepad.schemas.names import keyword
from scorepad.schemas.rules import UNSET, Rules

_T = TypeVar("_T")


def open_night(opening: Opening, keyboard: Keyboard) -> Night:
    """Ask the first questions, and begin the night."""
    new_game, games = None, list(registry.BY_NAME)
    if not opening.game:
        prompt = f"Game: {listed(games, 'or')}"
        new_game = _ask(keyboard, prompt, games[0], opening.set_game, games)
    if old_date := opening.old_date:
        say(f"The file's date is {old_date}. Another date begins a new night.")
        today = str(datetime.date.today())
        opening.set_date(_ask(keyboard, "Date", today, _read_date, [str(old_date)]))
    if new_game:
        rules = opening.rules
        _ask_for_the_rule_set(opening, keyboard, new_game)
        for stake in opening.recorder.stakes:
            _ask_for_a_stake(opening, keyboard, stake, rules)
    _ask_for_the_players(opening, keyboard)
    if not (ways := opening.recorder.ways):
        return opening.begin()
    screen.table(ways.items())
    return opening.begin(_choose(keyboard, "Take down", list(ways)))


def _ask_for_the_rule_set(opening: Opening, keyboard: Keyboard, game: Game) -> None:
    if len(game.rule_sets) > 1:
        screen.table((each.name, each.about) for each in game.rule_sets)
        screen.hint("A house rule may be added at any later prompt, as KEY: VALUE.")
        names = [each.name for each in game.rule_sets]
        opening.set_rule("rules", _choose(keyboard, "Rules", names))


def _ask_for_a_stake(opening: Opening, keyboard: Keyboard, name: str, rules: Rules) -> None:
    key = rules.declared_keys()[name]

    def take(answer: str) -> None:
        key.parse(name, answer)
        opening.set_rule(name, answer)

    default = rules.text(name) if getattr(rules, name) != UNSET else "1"
    _ask(keyboard, f"{name.replace('_', ' ').capitalize()}: {key.about}", default, take)


def _ask_for_the_players(opening: Opening, keyboard: Keyboard) -> None:
    default = ", ".join(map(written, opening.players))
    prompt = _with_default("Players in seat order, with commas", default)

    def take(typed: str, confirmed: bool) -> None:
        opening.seat(read_names(typed or default, opening.books.nets()), confirmed)

    keyboard.until_taken(lambda: keyboard.ask(prompt), take)


def _ask(
    keyboard: Keyboard,
    prompt: str,
    default: str,
    take: Callable[[str], _T],
    choices: Sequence[str] = (),
) -> _T:
    """Ask until `take` accepts the answer. A unique beginning stands for one of the choices."""
    return keyboard.until_taken(
        lambda: keyboard.ask(_with_default(prompt, default), choices),
        lambda typed, _: take(_completed(typed or default, choices)),
    )


def _choose(keyboard: Keyboard, prompt: str, choices: Sequence[str]) -> str:
    return _ask(keyboard, prompt, choices[0], lambda answer: _one_of(answer, choices), choices)


def _with_default(prompt: str, default: str) -> str:
    return f"{prompt} [{default}]" if default else prompt


def _completed(answer: str, choices: Iterable[str]) -> str:
    begun = [choice for choice in choices if keyword(choice).startswith(keyword(answer))]
    return begun[0] if len(begun) == 1 else answer


def _one_of(answer: str, choices: Sequence[str]) -> str:
    for choice in choices:
        if keyword(choice) == keyword(answer):
            return choice
    raise InvalidValue(f"{quoted(answer)} is not one of the choices", suggest(answer, choices))


def _read_date(text: str) -> datetime.date:
    try:
        return datetime.date.fromisoformat(text)
    except ValueError:
        raise InvalidValue(f"{quoted(text)} is not a date", "write it as 2026-03-06") from None
