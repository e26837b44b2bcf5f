"""The settings of a notebook, which hold from one deal to the next until they are changed."""

from typing import NamedTuple

from scorepad.games.registry import KEYS, parse_game
from scorepad.games.rule_sets import built_in
from scorepad.parsers.cells.dates import NOTHING
from scorepad.parsers.cells.entries import unquote
from scorepad.parsers.deals.raw import Setting
from scorepad.parsers.notebook.players import PlayerList
from scorepad.schemas.errors import InvalidValue, quoted
from scorepad.schemas.names import clean
from scorepad.schemas.problems import Problem


class Standing(NamedTuple):
    """The settings at one point of the file."""

    game: str
    place: tuple[str, ...]
    """The session, the date and the table."""
    date_line: int
    rules: tuple[Setting, ...]
    players: PlayerList
    night: str


class NotebookSettings:
    """A setting that cannot be read spoils every deal under it, until it is set properly."""

    def __init__(self, game: str) -> None:
        self._game = game
        self._place = dict.fromkeys(("session", "date", "table"), "")
        self._date_line = 0
        self._rules: dict[str, Setting] = {}
        self._standing: Standing | None = None
        self._unused: list[Setting] = []
        self._cancelled: list[tuple[Setting, Setting]] = []
        self.players = PlayerList()
        self._night = ""

    def set_players(self, players: PlayerList) -> None:
        self.players, self._standing = players, None

    def set_night(self, night: str) -> None:
        """A chat's night names the session, where nothing else does."""
        if night != self._night:
            self._night, self._standing = night, None

    def is_a_later_night(self, standing: Standing) -> bool:
        return standing.night != self._night

    def set(self, key: str, text: str, line: int) -> None:
        self._standing = None
        before = dict(self._rules)
        self._rules.pop(key, None)
        text = unquote(text)
        try:
            if key == "game":
                self._game = parse_game(text)
            elif key in self._place:
                nothing = key == "table" and text.casefold() in NOTHING
                self._place[key] = "" if nothing else clean(text)
                self._date_line = line if key == "date" else self._date_line
            else:
                if key in KEYS and KEYS[key].names_a_player and text.casefold() not in NOTHING:
                    text = self.players.full_name(text)
                # Each game keeps its own rule set.
                slot = f"rules of {built_in(text).game}" if key == "rules" else key
                earlier, setting = before.get(slot), Setting(key, text, line)
                if earlier in self._unused and not earlier.bad and earlier.text != text:
                    self._cancelled.append((earlier, setting))
                    self._unused.remove(earlier)
                self._keep(slot, setting)
        except InvalidValue as bad:
            self.refuse(key, bad, line)

    def unknown(self, head: str, meant: str | None, line: int) -> None:
        listing = "'scorepad rules --keys' lists them, and a note starts with #"
        fix = f"did you mean '{meant}'?" if meant else listing
        if head.strip().casefold() == "rake":
            fix = "write rake_percent here, deal_rake in a deal, or ', rake 3' after a hand"
        self.refuse(
            meant or "unknown", InvalidValue(f"there is no setting {quoted(head)}", fix), line
        )

    def refuse(self, key: str, bad: InvalidValue, line: int) -> None:
        self._keep(key, Setting("", "", line, bad))

    def _keep(self, slot: str, setting: Setting) -> None:
        self._standing = None
        self._rules[slot] = setting
        self._unused.append(setting)

    def standing(self) -> Standing:
        if not self._standing:
            session, date, table = self._place.values()
            place = (session or ("" if date else self._night), date, table)
            rules = tuple(self._rules.values())
            self._standing = Standing(
                self._game, place, self._date_line, rules, self.players, self._night
            )
        return self._standing

    def use(self) -> Standing:
        """The settings for a deal that begins now."""
        if self._unused:
            in_force = self._rules.values()
            self._unused = [each for each in self._unused if each.bad and each not in in_force]
        return self.standing()

    def unused(self, file: str) -> list[Problem]:
        """A problem for each setting that no deal came under."""
        fix = "a setting holds from the next deal's first player on: move it up"
        cancelled = [
            Problem(
                "warning",
                file,
                first.line,
                f"'{first.name}: {first.text}' does nothing, as line {later.line} takes its place",
                "keep one, and add single keys to it" if first.name == "rules" else "keep one",
            )
            for first, later in self._cancelled
        ]
        return cancelled + [
            Problem("error", file, line, bad.cause, bad.fix)
            if bad
            else Problem("warning", file, line, f"no deal follows '{name}: {text}'", fix)
            for name, text, line, bad in self._unused
        ]
