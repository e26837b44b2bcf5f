"""How a night begins: the file is checked, and what it does not say is asked for once."""

import datetime
from collections.abc import Callable, Iterable, Sequence
from typing import TypeVar

from scorepad.cli.output import terminal
from scorepad.cli.recording import screen
from scorepad.cli.recording.keyboard import Keyboard
from scorepad.games import registry
from scorepad.games.protocol import Game
from scorepad.games.recorder import OpenDeal
from scorepad.library.recording import reading
from scorepad.library.recording.draft import (
    HEADINGS,
    Draft,
    recorder_of,
    sample_text,
    upcoming,
    written,
)
from scorepad.library.recording.night import Doubt, Night, with_names_settled
from scorepad.library.recording.notebook_file import NotebookFile
from scorepad.library.recording.reading import Books
from scorepad.library.recording.seating import listed_players, read_names, seated
from scorepad.schemas.deals import Deals
from scorepad.schemas.errors import (
    InvalidValue,
    ScorepadError,
    UnreadableFile,
    listed,
    quoted,
    suggest,
)
from scorepad.schemas.names import keyword
from scorepad.schemas.rules import UNSET, Rules

_T = TypeVar("_T")
_NIGHT_ENDS = datetime.timedelta(hours=6)
"""Until this long after midnight, a file of the day before is still tonight's."""


def open_night(file: NotebookFile, keyboard: Keyboard) -> Night:
    text = file.read()
    books = existing_books(file.name, text)
    last = books.last_outcome()
    draft, questions = Draft(file.name, text), _Questions(keyboard)
    if last:
        players = tuple(last.deals.player(seat) for seat in last.deals.seats_of(0))
        draft = _with_heading(draft._replace(deal=OpenDeal(players)), books)
        screen.going_on(file.name, books)
    in_force = _in_force(draft)

    settings = []
    game = registry.BY_NAME.get(in_force.game or (last.deals.game if last else ""))
    is_new_game = game is None
    game = game or questions.game()
    if not in_force.game:
        settings.append(f"game: {game.name}")
    settings += questions.date(in_force.identify(0).date, has_deals=last is not None)
    rules = _in_force(draft._replace(settings=tuple(settings))).rules_of(0)
    if is_new_game:
        settings += questions.rule_set(game)
        settings += questions.stakes(game, rules)
    draft = draft._replace(settings=tuple(settings))
    return questions.way(questions.players(file, draft, books))


def existing_books(name: str, text: str) -> Books:
    """Only a notebook without errors and open doubts is added to."""
    for account in reading.read(name, text).accounts:
        if account.format not in ("", "a notebook"):
            kind = "a table" if account.headers else account.format
            fix = "record into a new file, and give both to the other commands"
            raise UnreadableFile(name, f"this is {kind}, and record writes only notebooks", fix)
    books = reading.books_of(name, text)
    doubts = [
        doubt._replace(fix=f"{doubt.fix} (a line 'allow: {doubt.code}' takes it as it stands)")
        for doubt in reading.doubts_among(books.problems)
    ]
    if errors := reading.errors_among(books.problems) + doubts:
        lines = [
            *map(str, errors[:10]),
            f"{name} is as it was: mend it, or record into a new file.",
        ]
        raise ScorepadError("\n".join(lines))
    return books


def _with_heading(draft: Draft, books: Books) -> Draft:
    """The way to begin a deal that leaves the file's own deals as they are."""
    for heading in HEADINGS:
        text = sample_text(draft._replace(heading=heading), "0")
        after = reading.books_of(draft.file, text)
        is_one_more = after.deal_count == books.deal_count + 1
        has_errors = reading.errors_among(after.problems)
        if is_one_more and after.nets() == books.nets() and not has_errors:
            return draft._replace(heading=heading)
    cause = "a deal cannot be added without changing how the others are read"
    raise UnreadableFile(draft.file, cause, "record into a new file")


def _in_force(draft: Draft) -> Deals:
    """A sample of the next deal, even before the players are known."""
    return upcoming(seated(draft, draft.deal.players or ("North", "South"))).sample


class _Questions:
    def __init__(self, keyboard: Keyboard) -> None:
        self._keyboard = keyboard
        self._doubted: str | None = None
        """What was just refused, and will be taken if it is typed again."""
        self._is_repeated = False

    def _ask(
        self, prompt: str, default: str, read: Callable[[str], _T], choices: Sequence[str] = ()
    ) -> _T:
        """Ask until `read` takes the answer. A unique beginning stands for one of the choices."""
        while True:
            answer = self._keyboard.ask(f"{prompt} [{default}]" if default else prompt, choices)
            self._is_repeated, self._doubted = answer == self._doubted, None
            try:
                return read(_completed(answer or default, choices))
            except Doubt as bad:
                self._doubted = answer
                screen.refuse(bad)
                self._keyboard.refused(may_be_repeated=True)
            except InvalidValue as bad:
                screen.refuse(bad)
                self._keyboard.refused()

    def game(self) -> Game:
        names = list(registry.BY_NAME)

        def read(answer: str) -> Game:
            if name := registry.parse_game(answer):
                return registry.BY_NAME[name]
            raise InvalidValue("a game is needed", f"use {listed(names, 'or')}")

        return self._ask(f"Game: {listed(names, 'or')}", names[0], read, names)

    def date(self, in_force: datetime.date | None, has_deals: bool) -> list[str]:
        """An undated night stays so, since a date would make a second session of it."""
        now = datetime.datetime.now()
        if in_force is None:
            return [] if has_deals else [f"date: {now.date()}"]
        if in_force in (now.date(), (now - _NIGHT_ENDS).date()):
            return []
        terminal.say(f"The file's date is {in_force}. Another date begins a new night.")
        date = self._ask("Date", str(now.date()), _read_date, [str(in_force)])
        return [] if date == in_force else [f"date: {date}"]

    def rule_set(self, game: Game) -> list[str]:
        names = [each.name for each in game.rule_sets]
        if len(names) == 1:
            return []

        def read(answer: str) -> list[str]:
            return [f"rules: {_one_of(answer, names)}"]

        screen.table((each.name, each.about) for each in game.rule_sets)
        screen.hint("A house rule may be added at any later prompt, as KEY: VALUE.")
        return self._ask("Rules", names[0], read, names)

    def stakes(self, game: Game, rules: Rules) -> list[str]:
        return [self._stake(name, rules) for name in recorder_of(game.name).stakes]

    def _stake(self, name: str, rules: Rules) -> str:
        key = rules.declared_keys()[name]

        def read(answer: str) -> str:
            key.parse(name, answer)
            return f"{name}: {answer}"

        default = rules.text(name) if getattr(rules, name) != UNSET else "1"
        return self._ask(f"{name.replace('_', ' ').capitalize()}: {key.about}", default, read)

    def players(self, file: NotebookFile, draft: Draft, books: Books) -> Night:
        def read(answer: str) -> Night:
            at_the_table = seated(draft, read_names(answer, books.nets()))
            return Night(
                file, with_names_settled(draft, at_the_table, books, self._is_repeated), books
            )

        default = ", ".join(map(written, draft.deal.players or listed_players(draft)))
        return self._ask("Players in seat order, with commas", default, read)

    def way(self, night: Night) -> Night:
        draft, _, _, books = night.state
        ways = list(night.recorder.ways)
        if not ways:
            return night

        def read(answer: str) -> Night:
            deal = draft.deal._replace(way=_one_of(answer, ways))
            return Night(night.file, draft._replace(deal=deal), books)

        screen.table(night.recorder.ways.items())
        return self._ask("Take down", ways[0], read, ways)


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
