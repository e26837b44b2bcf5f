"""Settings that were written and not used. Each is tried, and is a doubt if the money changes."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cache

from scorepad.games import registry
from scorepad.parsers.deals.raw import Setting
from scorepad.parsers.notebook import titles
from scorepad.parsers.notebook.casual import IsKnown
from scorepad.parsers.notebook.deals import TypedDeal
from scorepad.parsers.notebook.notes import UnreadWords
from scorepad.parsers.notebook.settings import NotebookSettings, SettingsInForce
from scorepad.parsers.notebook.trial import DealResult, nets_text, scores_of
from scorepad.parsers.options import Reading
from scorepad.schemas.errors import listed, quoted

_STAKES = {game.stake: game.name for game in reversed(registry.GAMES)}
"""Each key that gives the money for a point, with the first game that has it."""


@dataclass
class UnusedSetting:
    """Some settings, and the deals that they may have been meant for."""

    line: int
    code: str
    cause: str
    fix: str
    settings: Sequence[Setting]
    reaches: Callable[[TypedDeal], bool]
    is_a_guess: bool = False
    """It stands in a note, so nothing is said if it would change nothing."""
    as_read: Counter[str] = field(default_factory=Counter)
    as_tried: Counter[str] = field(default_factory=Counter)

    def try_on(
        self, reading: Reading, file: int, deals: list[TypedDeal], scores: dict[int, DealResult]
    ) -> None:
        """A deal that the settings would spoil was not meant to be under them."""
        standing = cache(self._standing)
        changed = [
            replace(deal, standing=standing(deal.standing), game=self._game(deal))
            for deal in deals
            if deal.standing and deal.line in scores and self.reaches(deal)
        ]
        for line, tried in scores_of(reading, file, changed).items():
            self.as_read.update(scores[line].nets)
            self.as_tried.update(tried.nets)

    def tell(self, reading: Reading, file: int) -> None:
        if names := [name for name, net in self.as_read.items() if net != self.as_tried[name]]:
            now, then = (
                nets_text({n: at[n] for n in names}) for at in (self.as_read, self.as_tried)
            )
            cause = f"{self.cause}: without it the deals give {now}, and with it {then}"
            reading.warn(file, self.line, cause, self.fix, self.code)
        elif not self.is_a_guess:
            reading.warn(file, self.line, self.cause, self.fix, "idle-setting")

    def _standing(self, standing: SettingsInForce) -> SettingsInForce:
        rules = [setting for setting in self.settings if setting.name != "game"]
        return standing._replace(rules=(*standing.rules, *rules))

    def _game(self, deal: TypedDeal) -> str:
        """A stake makes units or chips of a result that had no game."""
        named = [setting.text for setting in self.settings if setting.name == "game"]
        staked = [_STAKES[setting.name] for setting in self.settings if setting.name in _STAKES]
        return next(filter(None, [*named, deal.game, *staked]), "")


def cancelled(settings: NotebookSettings) -> Iterator[UnusedSetting]:
    """Each setting that another took the place of before any deal. Equal pairs are tried as one."""
    pairs: dict[tuple[str, str, str], list[tuple[Setting, Setting]]] = {}
    for first, later in settings.cancelled:
        pairs.setdefault((first.name, first.text, later.text), []).append((first, later))
    for alike in pairs.values():
        first, later = alike[0]
        yield UnusedSetting(
            first.line,
            "unused-rule",
            f"{_text(first)} does nothing, as {_text(later)} on line {later.line} takes its place",
            "keep one, and add single keys to it" if first.name == "rules" else "keep one",
            [first],
            _under_any({later for _, later in alike}),
        )


def late(settings: NotebookSettings) -> Iterator[UnusedSetting]:
    """The settings below the last deal, in place of those which that deal was under."""
    if not (below := settings.below_the_last_deal()):
        return
    cause = f"no deal follows {listed(map(_text, below))}"
    fix = "a setting holds from the next deal's first player on: move it up, or take it out"
    last = settings.last_used
    if last is None or settings.is_at_a_new_place():
        unused = UnusedSetting(below[0].line, "late-setting", cause, fix, [], lambda deal: False)
    else:
        # It may be the other game's key for the stake.
        stakes = [each for each in below if each.name in _STAKES]
        others = [
            each._replace(name=key) for each in stakes for key in _STAKES if not last.text(key)
        ]
        reaches = _still_as_in(last, [each.name for each in below], 0)
        unused = UnusedSetting(
            below[0].line, "late-setting", cause, fix, [*others, *below], reaches
        )
    yield unused


def in_notes(notes: Iterable[UnreadWords], is_known: IsKnown) -> Iterator[UnusedSetting]:
    """What titles and notes say of the game, the stake or the rules. Each is tried once."""
    tried = set()
    for note in notes:
        for key, text in titles.settings_in(note, is_known):
            keys = list(_STAKES) if key == titles.STAKE else [key]
            held = tuple(map(note.standing.text, keys))
            if (key, text, held) in tried or (any(held) and not note.may_change_a_setting):
                continue
            tried.add((key, text, held))
            ways = listed([f"'{each}: {text}'" for each in keys], "or")
            if key == "game":
                code, cause = "game-in-title", f"names {registry.title(text)}, but sets no game"
                fix = f"write {ways} above the deals, or else the game that was played"
            else:
                code, cause = "misspelt-setting", "reads like a setting, but is only a note"
                fix = f"write {ways} above the deals, or else the value that was played"
            yield UnusedSetting(
                note.number,
                code,
                f"{quoted(note.text)} {cause}",
                fix,
                [Setting(each, text, note.number) for each in keys],
                _still_as_in(note.standing, keys, note.number),
                is_a_guess=True,
            )


def _text(setting: Setting) -> str:
    return quoted(f"{setting.name}: {setting.text}")


def _under_any(settings: set[Setting]) -> Callable[[TypedDeal], bool]:
    return lambda deal: bool(deal.standing and settings.intersection(deal.standing.rules))


def _still_as_in(
    standing: SettingsInForce, keys: list[str], line: int
) -> Callable[[TypedDeal], bool]:
    """The deals from a line on for which these keys are set as they are in `standing`."""

    def reaches(deal: TypedDeal) -> bool:
        own = deal.standing or standing
        is_below = deal.seats[0].line >= line
        return is_below and all(own.text(key) == standing.text(key) for key in keys)

    return reaches
