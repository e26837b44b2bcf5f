"""A night as the text of a notebook: what is saved, and the lines that wait to be added."""

import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from scorepad.cells.entries import quote
from scorepad.games.recorder import OpenDeal, Recorder
from scorepad.library.recording.scored_notebook import ScoredNotebook, lines_read, score_text
from scorepad.parsers.deals.vocabulary import PLACE_KEYS, is_notebook_line, key_of
from scorepad.parsers.notebook.lines import (
    REMARKS,
    is_rebuy,
    tidied,
    without_remark,
)
from scorepad.parsers.notebook.passages import is_written_play
from scorepad.parsers.notebook.settings import PlayerList, slot_of
from scorepad.parsers.notebook.written import is_total
from scorepad.schemas.errors import InvalidValue, UnreadableFile
from scorepad.schemas.money import currency_of
from scorepad.schemas.names import keyword, player_key
from scorepad.schemas.problems import Problem

_HEADINGS = ("deal {}", "#{}")
"""The second is for a notebook that does without `deal` lines, whose meaning one would change."""
PLAN_NOTE = "# from the next deal on, "
"""It keeps a setting on disk until there is a deal to write it above."""
PLANS = re.compile(rf"^{PLAN_NOTE}([^\r\n]*)[\r\n]*", re.MULTILINE)
_OUR_WORDS = (*REMARKS, "players", "allow", "deal", "hand")


class Draft(NamedTuple):
    """A notebook with all that is not in its file yet."""

    file: str
    saved: str
    """The file's text."""
    settings: tuple[str, ...] = ()
    """Lines that will be written above the next deal."""
    deal: OpenDeal = OpenDeal()
    heading: str = _HEADINGS[0]

    @property
    def scores(self) -> ScoredNotebook:
        """Those of what is saved."""
        return score_text(self.file, self.saved)

    @property
    def problems_of_the_last_line(self) -> list[Problem]:
        last = len(lines_of(self.saved))
        return [problem for problem in self.scores.problems if problem.line == last]

    def with_deal(self, **changes: Any) -> "Draft":
        return self._replace(deal=self.deal._replace(**changes))

    def with_lines(self, *lines: str) -> "Draft":
        """With more settings for the next deal."""
        return self._replace(settings=(*self.settings, *lines))

    def with_setting(self, key: str, value: str) -> "Draft":
        """It replaces an unsaved line for the same thing, and a rule that no deal has used.

        Such a rule would be a doubt. Above the first deal it is mended, and below the last it is
        made a note.
        """
        lines, new = lines_of(self.saved), f"{key}: {value}"
        played = [at for at, line in enumerate(lines, 1) if is_play(line.strip())]
        played += [at for outcome in self.scores.outcomes for at in lines_read(outcome.batch)]
        unused = range(max(played, default=0), len(lines)) if key not in PLACE_KEYS else ()
        replaced = [at for at in unused if _sets_the_same(lines[at], key, value)]
        for at in replaced:
            lines[at] = f"# {lines[at]}" if played else new + line_end(self.saved)
        settings = tuple(line for line in self.settings if not _sets_the_same(line, key, value))
        draft = self._replace(saved="".join(lines), settings=settings)
        return draft if replaced and not played else draft.with_lines(new)

    def with_fitting_heading(self) -> "Draft":
        """With the way to begin a deal that leaves the file's own deals as they are."""
        before = [deal.nets for deal in self.scores.deals]
        for draft in (self._replace(heading=heading) for heading in _HEADINGS):
            after = score_text(self.file, draft.sample_text()).deals if before else []
            if [deal.nets for deal in after[: len(before)]] == before:
                return draft
        cause = "a deal cannot be added without changing how the others are read"
        raise UnreadableFile(self.file, cause, "record into a new file")

    def with_names_listed(self, names: Iterable[str]) -> "Draft":
        """With a line that says that these and the deal's players are all different people.

        A file that had no list gets none that lasts, as any other name would be an error under it.
        """
        before = self.listed_players()
        every = {player_key(name): name for name in [*names, *self.deal.players, *before]}
        draft = self.with_lines(players_line(every.values()))
        return draft if before else draft.with_lines("players: none")

    def listed_players(self) -> list[str]:
        """The names on the last `players:` line. Under one, any other is an error."""
        for line in reversed([*self.saved.splitlines(), *self.settings]):
            if ":" in line:
                head, _, text = without_remark(tidied(line), lambda name: False).partition(":")
                if keyword(head) == "players" and (found := PlayerList.read(text.strip())):
                    return list(found.by_key.values())
        return []

    def settings_of_the_night(self) -> list[str]:
        """Those that a payment belongs below. With no deal to follow, a rule would be a doubt."""
        keys = ("date:", "session:", "players:")
        return [line for line in self.settings if line.startswith(keys)]

    def saving(self, settings: Sequence[str], lines: Sequence[str] = ()) -> "Draft":
        """With some of its settings in the saved text, and some more lines below them."""
        waiting = tuple(line for line in self.settings if line not in settings)
        return self._replace(saved=extended(self.saved, settings, lines), settings=waiting)

    def writing_down(self, lines: Sequence[str]) -> "Draft":
        """With lines saved that are no part of the open deal, below the settings that they need."""
        above = self.settings_of_the_night() if self.scores.deals else self.settings
        return self.saving(above, lines)

    def without_plans(self) -> "Draft":
        return self._replace(saved=PLANS.sub("", self.saved))

    def with_plans(self) -> "Draft":
        """With the notes that keep its settings on disk."""
        return self.saving([], [PLAN_NOTE + line for line in self.settings])

    def text_with(self, deal_lines: Sequence[str]) -> str:
        """The whole notebook, with a next deal."""
        return extended(self.saved, self.settings, deal_lines)

    def sample_text(self) -> str:
        """With a next deal in which nobody won anything, even before the players are known."""
        players = self.deal.players or self.listed_players() or ("North", "South")
        result = ", ".join(f"{name_text(player)} 0" for player in players)
        return self.text_with([self.heading.format(0), f"result: {result}"])

    def deal_lines(self, label: str, recorder: Recorder) -> list[str]:
        """The open deal's, with something harmless in place of what is still to come."""
        deal, lines = self.deal, [self.heading.format(label)]
        names = () if deal.is_bare_result else deal.from_the_button
        lines += [f"{name_text(name)}: {recorder.player_text(deal, name)}" for name in names]
        by_key: dict[str, list[str]] = {}
        for entry in deal.about(None):
            # The moves of a round add up. Any other line replaces the one with its key.
            earlier = by_key.get(entry.topic, []) if entry.topic[-1].isdigit() else []
            by_key[entry.topic] = [*earlier, entry.text] if entry.text else earlier
        for key, texts in by_key.items():
            if key == "result" and texts and currency_of(texts[0].split()[-1]) and "-" in texts[0]:
                lines += texts  # Without its key, a result with a currency is money.
            elif texts:
                lines.append(f"{re.sub('_|(?=[0-9])', ' ', key)}: {', '.join(texts)}")
        return lines


def name_text(name: str) -> str:
    """A name as it stands in a notebook: in quotes unless it is plainly a name."""
    is_our_word = key_of(name) or keyword(name) in _OUR_WORDS or is_total(name) or is_rebuy(name)
    return name if name.isalpha() and not is_our_word else quote(name)


def players_line(names: Iterable[str]) -> str:
    return f"players: {', '.join(map(name_text, names))}"


def is_play(line: str) -> bool:
    """Whether a line is part of a deal."""
    is_paid = key_of(line.partition(":")[0]) == "paid"
    return (is_notebook_line(line) and not is_paid) or is_written_play(line)


def lines_of(text: str) -> list[str]:
    """With their ends, and parted as the reader parts them."""
    return re.findall(r"[^\r\n]*(?:\r*\n|\r)|[^\r\n]+", text)


def line_end(text: str) -> str:
    return "\r\n" if "\r\n" in text else "\n"


def extended(text: str, *paragraphs: Sequence[str]) -> str:
    """The text with more lines below it, which end as its own do."""
    end = line_end(text)
    for lines in filter(None, paragraphs):
        if text and not text.endswith("\n"):
            text += end
        if text and not text.endswith(end * 2):
            text += end
        text += end.join(lines) + end
    return text


def _sets_the_same(line: str, key: str, value: str) -> bool:
    head, _, own = line.partition(":")
    with suppress(InvalidValue):
        own = own.partition(" #")[0].strip()
        return key_of(head) == key and slot_of(key, own) == slot_of(key, value)
    return False
