"""The state of a night as notebook text, and what the reader and the scorer make of that text."""

import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from typing import NamedTuple

from scorepad.cells.entries import quote
from scorepad.games import registry
from scorepad.games.recorder import Answer, OpenDeal, Question, Recorder
from scorepad.library.recording.errors import NotAtTheTable, NotUnderstood
from scorepad.library.recording.scored_notebook import (
    Books,
    Unscored,
    books_of,
    doubts_among,
    errors_among,
    raise_first_error,
    read,
)
from scorepad.parsers.deals.vocabulary import PLACE_KEYS, key_of
from scorepad.parsers.notebook.casual import without_remark
from scorepad.parsers.notebook.lines import REMARKS, is_notebook_line, tidied
from scorepad.parsers.notebook.passages import is_written_play
from scorepad.parsers.notebook.players import PlayerList
from scorepad.parsers.notebook.settings import slot_of
from scorepad.schemas.deals import Deals
from scorepad.schemas.errors import InvalidValue, listed
from scorepad.schemas.money import currency_of
from scorepad.schemas.names import keyword, player_key
from scorepad.schemas.problems import Checker, Problem

HEADINGS = ("deal {}", "#{}")
"""The second is for a notebook that does without `deal` lines, whose meaning one would change."""
PLAN_NOTE = "# from the next deal on, "
"""It keeps a setting on disk until there is a deal to write it above."""
_PLAN = re.compile(rf"^{PLAN_NOTE}([^\r\n]*)[\r\n]*", re.MULTILINE)


class Draft(NamedTuple):
    """All that `undo` puts back."""

    file: str
    saved: str
    """The file's text."""
    settings: tuple[str, ...] = ()
    """Lines that will be written above the next deal."""
    deal: OpenDeal = OpenDeal()
    heading: str = HEADINGS[0]

    def with_lines(self, *lines: str) -> "Draft":
        """With more settings for the next deal."""
        return self._replace(settings=(*self.settings, *lines))

    def with_entry(self, entry: Answer) -> "Draft":
        return self._replace(deal=self.deal._replace(entries=(*self.deal.entries, entry)))


class Upcoming(NamedTuple):
    """What the next deal will be played under."""

    game: str
    label: str
    sample: Deals
    """A deal with no cards in its place, which has its rules, its session and its date."""
    banker: str
    settings: tuple[str, ...]
    """Lines that put the same in force, so that an entry is checked without the whole file."""


class Verdict(NamedTuple):
    """A draft that has no error so far."""

    read: Deals
    warnings: list[Problem]
    question: Question | None = None
    books: Books | None = None
    """With the deal in them, once it is complete."""
    fault: Problem | None = None
    """Why it cannot be scored, though every question has been answered."""
    doubts: Sequence[Problem] = ()
    """A complete deal is not saved until they are answered."""


def written(name: str) -> str:
    """A name as it stands in a notebook: in quotes unless it is plainly a name."""
    is_our_word = key_of(name) or keyword(name) in (*REMARKS, "players", "allow", "deal", "hand")
    return name if name.isalpha() and not is_our_word else quote(name)


def with_setting(draft: Draft, key: str, text: str) -> Draft:
    """It takes the place of an unsaved line for the same thing, and of a rule that no deal used.

    Such a rule would be a doubt. Above the first deal it is mended, and below the last taken out.
    """

    def is_replaced(line: str) -> bool:
        head, _, value = line.partition(":")
        with suppress(InvalidValue):
            value = value.partition(" #")[0].strip()
            return key_of(head) == key and slot_of(key, value) == slot_of(key, text)
        return False

    lines = draft.saved.splitlines(keepends=True)
    played = [at for at, line in enumerate(lines) if is_play(line.strip())]
    settings = [*(line for line in draft.settings if not is_replaced(line)), f"{key}: {text}"]
    for at in range(max(played, default=0), len(lines)) if key not in PLACE_KEYS else ():
        if is_replaced(line := lines[at]):
            end = line[len(line.rstrip("\r\n")) :]
            lines[at] = f"# {line}" if played else f"{key}: {text}{end}"
    return draft._replace(saved="".join(lines), settings=tuple(settings))


def plans_in(text: str) -> tuple[str, ...]:
    """The settings that wait in a text for the next deal."""
    return tuple(_PLAN.findall(text))


def without_plans(text: str) -> str:
    return _PLAN.sub("", text) if PLAN_NOTE in text else text


def is_play(line: str) -> bool:
    """Whether a line is part of a deal."""
    is_paid = key_of(line.partition(":")[0]) == "paid"
    return (is_notebook_line(line) and not is_paid) or is_written_play(line)


def extended(text: str, *paragraphs: Iterable[str]) -> str:
    """The text with more lines below it, which end as its own do."""
    end = "\r\n" if "\r\n" in text else "\n"
    for paragraph in paragraphs:
        if lines := list(paragraph):
            if text and not text.endswith("\n"):
                text += end
            if text and not text.endswith(end * 2):
                text += end
            text += end.join(lines) + end
    return text


def line_count(text: str) -> int:
    return len(re.findall(r"\r*\n|\r", text))


def recorder_of(game: str) -> Recorder:
    if recorder := registry.BY_NAME[game].recorder():
        return recorder
    raise InvalidValue(
        f"{registry.title(game)} cannot be recorded", "write its deals in a notebook"
    )


def sample_text(draft: Draft, label: str) -> str:
    """The notebook with a next deal in which nobody won anything."""
    result = ", ".join(f"{written(player)} 0" for player in draft.deal.players)
    return extended(draft.saved, draft.settings, [draft.heading.format(label), f"result: {result}"])


def sampled(draft: Draft) -> tuple[Deals, Unscored]:
    """The reader says what is in force, since any earlier line may bear on that."""
    unscored = read(draft.file, sample_text(draft, "0"))
    raise_first_error(unscored.problems)
    sample = unscored.deal_from(line_count(draft.saved) + 1)
    if not sample:
        raise InvalidValue("a deal cannot be added to this file", "record into a new one")
    return sample, unscored


def upcoming(draft: Draft) -> Upcoming:
    """For a deal of everyone at the table."""
    draft = draft._replace(deal=OpenDeal(draft.deal.table))
    sample, unscored = sampled(draft)
    tonight = sample.identify(0)
    deals = (batch.identify(deal) for batch in unscored.batches for deal in range(len(batch)))
    labels = [d.deal or "" for d in deals if (d.session, d.date) == (tonight.session, tonight.date)]
    numbers = [int(label) for label in labels if re.fullmatch("[0-9]{1,9}", label)]
    label, rules = str(max(len(labels) - 1, *numbers) + 1), sample.rules_of(0)
    bankers = _bankers(draft, Upcoming(sample.game, label, sample, "", ()))
    values = {"game": sample.game or "none", "notation": rules.notation, **rules.differences()}
    settings = [
        *(f"{key}: {text}" for key, text in values.items()),
        *(f"allow: {code}" for code in unscored.allowed),
        *([players_line(names)] if (names := listed_players(draft)) else []),
        *(f"banker: {written(name)}" for name in bankers),
    ]
    return Upcoming(sample.game, label, sample, "".join(bankers), tuple(settings))


def _bankers(draft: Draft, coming: Upcoming) -> list[str]:
    """The reader marks the banker only in a deal that has hands."""
    may_have_one = "banker" in coming.sample.rules_of(0).declared_keys()
    if not may_have_one or "banker" not in extended(draft.saved, draft.settings).casefold():
        return []
    unscored = read(draft.file, extended(draft.saved, draft.settings, _deal_lines(draft, coming)))
    raise_first_error(unscored.problems)
    deal = unscored.deal_from(line_count(draft.saved) + 1)
    return [deal.player(s) for s in deal.seats_of(0) if deal.seats["banker"][s]] if deal else []


def is_bare_result(deal: OpenDeal) -> bool:
    """Whether a result is all that was entered."""
    return bool(deal.entries) and all(entry.topic == "result" for entry in deal.entries)


def _deal_lines(draft: Draft, coming: Upcoming) -> list[str]:
    deal, recorder = draft.deal, recorder_of(coming.game)
    lines = [draft.heading.format(coming.label)]
    if not is_bare_result(deal):
        names = deal.from_the_button
        lines += [f"{written(name)}: {recorder.player_text(deal, name)}" for name in names]
    by_key: dict[str, list[str]] = {}
    for entry in deal.entries:
        if entry.player is None:
            # The moves of a round add up. Any other line replaces the one with its key.
            earlier = by_key.get(entry.topic, []) if entry.topic[-1].isdigit() else []
            by_key[entry.topic] = [*earlier, entry.text] if entry.text else earlier
    for key, texts in by_key.items():
        if key == "result" and texts and currency_of(texts[0].split()[-1]) and "-" in texts[0]:
            lines += texts  # Without its key, a result with a currency is money.
        elif texts:
            lines.append(f"{re.sub('_|(?=[0-9])', ' ', key)}: {', '.join(texts)}")
    return lines


def whole_text(draft: Draft, coming: Upcoming) -> str:
    """The notebook with the open deal in it."""
    return extended(without_plans(draft.saved), draft.settings, _deal_lines(draft, coming))


def judge(draft: Draft, coming: Upcoming) -> Verdict:
    """Raises `InvalidValue` for an error that no later answer could put right."""
    alone = extended("", coming.settings, _deal_lines(draft, coming))
    recorder, unscored = recorder_of(coming.game), read(draft.file, alone)
    raise_first_error(unscored.problems)
    deal = unscored.deal_from(1)
    if not deal:
        raise NotUnderstood("that would not be read as a deal")
    _check_players(draft.deal, deal)
    if not is_bare_result(draft.deal):
        checker = Checker(deal)
        recorder.check(checker, draft.deal)
        raise_first_error(list(checker.problems))
        if question := recorder.question(draft.deal, deal):
            answered = {player_key(entry.player or "") for entry in draft.deal.entries}
            found = [
                problem.judged(unscored.allowed)
                for problem in checker.problems
                if problem.code in registry.BY_NAME[coming.game].breaches
                or (problem.player and player_key(problem.player) in answered)
            ]
            return Verdict(deal, _warnings_among(found), question, doubts=doubts_among(found))
    books = books_of(draft.file, whole_text(draft, coming))
    first_line = line_count(without_plans(draft.saved)) + 1
    if errors := errors_among(books.problems):
        return Verdict(deal, [], fault=errors[0])
    last = books.results(line for line in books.lines() if line >= first_line)
    names = {player_key(deal.player(seat)) for seat in deal.seats_of(0)}
    if [set(map(player_key, result.nets)) for result in last] != [names]:
        raise NotUnderstood("below the rest of the file, that would not be read as this deal")
    own = [problem for problem in books.problems if (problem.line or 0) >= first_line]
    return Verdict(deal, _warnings_among(own), books=books, doubts=doubts_among(books.problems))


def _warnings_among(problems: list[Problem]) -> list[Problem]:
    return [problem for problem in problems if problem.level == "warning"]


def _check_players(deal: OpenDeal, read: Deals) -> None:
    """The reader may have passed an answer over as a note, or taken it for someone else's."""
    found = [read.player(seat) for seat in read.seats_of(0)]
    found_keys, keys = list(map(player_key, found)), list(map(player_key, deal.from_the_button))
    if found_keys == keys or (is_bare_result(deal) and set(found_keys) <= set(keys)):
        return
    if set(found_keys) < set(keys):
        raise NotUnderstood("that is not understood")
    cause = f"that would be read as a deal of {listed(found)}"
    raise NotAtTheTable(cause, f"the players are {listed(deal.players)}")


def players_line(names: Iterable[str]) -> str:
    return f"players: {', '.join(map(written, names))}"


def listed_players(draft: Draft) -> list[str]:
    """The names on the notebook's last `players:` line. Under one, any other is an error."""
    for line in reversed([*draft.saved.splitlines(), *draft.settings]):
        if ":" not in line:
            continue
        head, _, text = without_remark(tidied(line), lambda name: False).partition(":")
        if keyword(head) == "players" and (found := PlayerList.read(text.strip())):
            return list(found.by_key.values())
    return []
