"""Settings that were written and not used. Each is tried, and is a doubt if the money changes."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cache, partial

from scorepad.games import registry
from scorepad.parsers.deals.prices import stake_in
from scorepad.parsers.deals.raw import Setting
from scorepad.parsers.deals.stakes import ledger_fix
from scorepad.parsers.deals.vocabulary import is_setting_value, key_of
from scorepad.parsers.notebook.batches import DealScore, nets_text, scores_of
from scorepad.parsers.notebook.deals import TypedDeal
from scorepad.parsers.notebook.lines import IsKnown
from scorepad.parsers.notebook.notebook import Notebook
from scorepad.parsers.notebook.notes import Note
from scorepad.parsers.notebook.settings import NotebookSettings, SettingsInForce
from scorepad.parsers.notebook.written import value_of
from scorepad.schemas.errors import listed, quoted

_STAKES = {game.stake: game.name for game in reversed(registry.GAMES)}
"""Each key that gives the money for a point, with the first game that has it."""
_ANY_STAKE = "stake"
"""It stands for each game's key for the money of one point."""

_SMALL_WORDS = {
    "a", "the", "is", "are", "now", "from", "here", "on", "to", "we", "s", "let", "play", "playing",
    "switch", "switching", "switched", "next", "night", "round", "time", "tonight", "rules",
    "scoring",
}  # fmt: skip
"""With these alone beside it, a name is what its line is about."""
_MOST_WORDS = 20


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

    def try_on(self, book: Notebook, deals: list[TypedDeal], scores: dict[int, DealScore]) -> None:
        """A deal that the settings would spoil was not meant to be under them."""
        standing = cache(self._standing)
        changed = [
            replace(deal, standing=standing(deal.standing), game=self._game(deal))
            for deal in deals
            if deal.line in scores and self.reaches(deal)
        ]
        for line, tried in scores_of(book, changed).items():
            self.as_read.update(scores[line].nets)
            self.as_tried.update(tried.nets)

    def tell(self, book: Notebook) -> None:
        if names := [name for name, net in self.as_read.items() if net != self.as_tried[name]]:
            now = nets_text({name: self.as_read[name] for name in names})
            then = nets_text({name: self.as_tried[name] for name in names})
            cause = f"{self.cause}: without it the deals give {now}, and with it {then}"
            book.reading.warn(book.file, self.line, cause, self.fix, self.code)
        elif not self.is_a_guess:
            book.reading.warn(book.file, self.line, self.cause, self.fix, "idle-setting")

    def _standing(self, standing: SettingsInForce) -> SettingsInForce:
        rules = [setting for setting in self.settings if setting.name != "game"]
        return standing._replace(rules=(*standing.rules, *rules))

    def _game(self, deal: TypedDeal) -> str:
        """A stake makes units or chips of a result that had no game."""
        named = [setting.text for setting in self.settings if setting.name == "game"]
        staked = [_STAKES[setting.name] for setting in self.settings if setting.name in _STAKES]
        return next(filter(None, [*named, deal.game, *staked]), "")


def find(book: Notebook) -> list[UnusedSetting]:
    return [*_cancelled(book.settings), *_late(book.settings), *_in_notes(book)]


def question_chip_prices(book: Notebook) -> None:
    """No stake reaches a cash game, but a price of chips suggests that it was written in them."""
    if not book.may_have_cash_in_chips or book.reading.options.scale != 1:
        return
    late = [each for each in book.settings.below_the_last_deal() if each.name in _STAKES]
    prices = [(each.line, _text(each), each.text) for each in late]
    prices += [(note.number, quoted(note.text), _chip_price(note)) for note in book.notes.passed]
    for line, text, price in prices:
        if price and value_of(price) != 100:
            cause = f"{text} names a stake, but buy-ins and cash-outs count as money"
            book.notes.doubt(line, cause, ledger_fix(price), "unused-stake")


def _chip_price(note: Note) -> str:
    """Empty if the note gives none, or is talk in a chat."""
    is_of_chips = "chip" in note.text.casefold() and not note.sender
    return (is_of_chips and stake_in(note.text)) or ""


def _cancelled(settings: NotebookSettings) -> Iterator[UnusedSetting]:
    """Each setting that another took the place of before any deal. Equal pairs are tried as one."""
    pairs: dict[tuple[str, str, str], list[tuple[Setting, Setting]]] = {}
    for first, later in settings.cancelled:
        pairs.setdefault((first.name, first.text, later.text), []).append((first, later))
    for alike in pairs.values():
        first, later = alike[0]
        cause = f"{_text(first)} does nothing, as {_text(later)} on line {later.line} replaces it"
        fix = "keep one, and add single keys to it" if first.name == "rules" else "keep one"
        reaches = partial(_is_under_any, {later for _, later in alike})
        yield UnusedSetting(first.line, "unused-rule", cause, fix, [first], reaches)


def _late(settings: NotebookSettings) -> Iterator[UnusedSetting]:
    """The settings below the last deal, in place of those which that deal was under."""
    if not (below := settings.below_the_last_deal()):
        return
    cause = f"no deal follows {listed(map(_text, below))}"
    fix = "a setting holds from the next deal's first player on: move it up, or take it out"
    last, line = settings.last_used, below[0].line
    if last is None or settings.is_at_a_new_place():
        yield UnusedSetting(line, "late-setting", cause, fix, [], lambda deal: False)
        return
    # It may be the other game's key for the stake.
    stakes = [each for each in below if each.name in _STAKES]
    others = [each._replace(name=key) for each in stakes for key in _STAKES if not last.text(key)]
    reaches = partial(_is_still_as_in, last, [each.name for each in below], 0)
    yield UnusedSetting(line, "late-setting", cause, fix, [*others, *below], reaches)


def _in_notes(book: Notebook) -> Iterator[UnusedSetting]:
    """What titles and notes say of the game, the stake or the rules. Each is tried once."""
    tried, last = set(), book.deals.last_closed
    for note in [*book.notes.passed, *book.notes.titles]:
        # A price of chips below the last deal can only be meant for those above.
        is_a_footer = last and note.number > last.line and _chip_price(note)
        from_line = 0 if is_a_footer else note.number
        for key, text in _settings_in(note, book.cast.is_known):
            keys = list(_STAKES) if key == _ANY_STAKE else [key]
            held = tuple(map(note.standing.text, keys))
            # These yield to a setting that the file has.
            is_weak = note.is_title or note.is_name or note.sender or note.text[0] == "#"
            if (key, text, held) in tried or (any(held) and is_weak):
                continue
            tried.add((key, text, held))
            code, what = "misspelt-setting", "reads like a setting, but is only a note"
            if key == "game":
                code, what = "game-in-title", f"names {registry.title(text)}, but sets no game"
            ways = listed([f"'{each}: {text}'" for each in keys], "or")
            cause = f"{quoted(note.text)} {what}"
            fix = f"write {ways} above the deals, or else what was played"
            settings = [Setting(each, text, note.number) for each in keys]
            reaches = partial(_is_still_as_in, note.standing, keys, from_line)
            yield UnusedSetting(note.number, code, cause, fix, settings, reaches, is_a_guess=True)


def _text(setting: Setting) -> str:
    return quoted(f"{setting.name}: {setting.text}")


def _is_under_any(settings: set[Setting], deal: TypedDeal) -> bool:
    return not settings.isdisjoint(deal.standing.rules)


def _is_still_as_in(standing: SettingsInForce, keys: list[str], line: int, deal: TypedDeal) -> bool:
    """Whether a deal is from a line on, and has these keys set as they are in `standing`."""
    is_below = deal.seats[0].line >= line
    return is_below and all(deal.standing.text(key) == standing.text(key) for key in keys)


def _settings_in(note: Note, is_known: IsKnown) -> Iterator[tuple[str, str]]:
    """Each key with the value that the note may give it.

    A question gives none, and nor does a setting that was turned off with a #. A comment or a
    name may only be a title that gives the game.
    """
    words = re.findall(r"\d-\d\b|\d+[.,]\d+|[^\W_]+", note.text)[:_MOST_WORDS]
    if "?" in note.text or re.match(r"#\s*game\s*:", note.text, re.I):
        return
    if game := _game_in(words, note):
        yield "game", game
    if note.is_name or note.text[:1] == "#":
        return
    if stake := stake_in(note.text):
        yield _ANY_STAKE, stake
    telling = [word for word in words if word.lower() not in _SMALL_WORDS]
    may_name_rules = not note.sender or re.search("rules|scoring", note.text, re.I)
    for name, before, after in _phrases(words):
        key = key_of(name)
        rest = [word for word in before + after if word in telling]
        may_be_a_rule_set = may_name_rules and not rest and not registry.game_spelled(name)
        if may_be_a_rule_set and is_setting_value("rules", name):
            yield "rules", name
        elif key in registry.NAMING_KEYS and len(rest) == 1 and is_known(rest[0]):
            yield str(key), rest[0]
        elif key in registry.KEYS and key not in registry.NAMING_KEYS:
            value = after[-1] if after and rest in ([], after[-1:]) else ""
            says_no = re.search(r"\b(no|not|without|off)\b", note.text, re.I)
            if not value and note.is_title and not says_no:
                value = "on"
            if is_setting_value(key, value):
                yield str(key), value


def _game_in(words: list[str], note: Note) -> str:
    """A title may name it among any words, but "pineapple pizza came" further down is talk."""
    for name, before, after in _phrases(words):
        stands_alone = all(word.lower() in _SMALL_WORDS for word in before + after)
        # In talk, "ofc" is "of course".
        is_plain = len(name) > 3 or name.isupper()
        game = registry.game_spelled(name)
        if game and (note.is_title or note.is_name or (stands_alone and is_plain)):
            return game
    return ""


def _phrases(words: list[str]) -> Iterator[tuple[str, list[str], list[str]]]:
    """Each run of up to three words, longest first, with the words before and after it."""
    for size in 3, 2, 1:
        for start in range(len(words) - size + 1):
            yield " ".join(words[start : start + size]), words[:start], words[start + size :]
