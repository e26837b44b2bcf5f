"""The settings of a notebook, which hold from one deal to the next until they are changed."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from scorepad.cells.dates import NOTHING
from scorepad.cells.entries import ENTRY, quote, unquote
from scorepad.games.registry import KEYS, parse_game
from scorepad.games.rule_sets import built_in
from scorepad.parsers.deals.raw import Setting
from scorepad.schemas.errors import InvalidValue, closest, listed, listed_briefly, quoted
from scorepad.schemas.names import clean, player_key


class PlayerList:
    """A `players:` line, within which a name's beginning is enough. An empty one takes any name."""

    def __init__(self, names: Sequence[str] = ()) -> None:
        self.by_key = {player_key(name): name for name in names}

    @classmethod
    def read(cls, text: str) -> "PlayerList | None":
        """None for what is no list of names, such as `4` or `the usual`."""
        if text.casefold() in ("none", "-"):
            return cls()
        entries = ENTRY.findall(re.sub(r"\s(?:and|&)\s", ", ", text.rstrip(".")))
        if len(entries) == 1 and all(word[0].isupper() for word in text.split()):
            entries = text.split()
        names = [clean(unquote(entry)) for entry in entries if entry.strip()]
        return cls(names) if len(names) > 1 else None

    def meant_by(self, written: str) -> list[str]:
        key = player_key(written)
        if key in self.by_key:
            return [self.by_key[key]]
        key = key.removesuffix(".")
        return [name for own, name in self.by_key.items() if key and own.startswith(key)]

    def completed(self, written: str) -> str:
        """The one name that it begins, or else itself."""
        found = self.meant_by(written) if self.by_key else []
        return found[0] if len(found) == 1 else written

    def full_name(self, written: str) -> str:
        if not self.by_key:
            return written
        found, names = self.meant_by(written), list(self.by_key.values())
        if len(found) == 1:
            return found[0]
        if found:
            raise InvalidValue(f"{quoted(written)} may be {listed(found, 'or')}", "type more of it")
        nearest = closest(written, names, 0.5)
        fix = f"did you mean '{nearest}'? If not, add" if nearest else "add"
        cause = f"{quoted(written)} is not among the players {listed_briefly(names, 8)}"
        raise InvalidValue(cause, f"{fix} the name to the 'players:' line")

    def name_of_sender(self, sender: str) -> str:
        """A chat may show `Ann Smith` for the Ann of the list."""
        first_name = player_key(sender.partition(" ")[0])
        return sender if self.meant_by(sender) else self.by_key.get(first_name, sender)

    def with_full_names(self, text: str) -> str:
        """A list of entries such as `A bets 2, B calls`, with each beginning written out."""
        of_words = tuple(key for key, name in self.by_key.items() if " " in name)

        def written_out(entry: re.Match[str]) -> str:
            if found := re.fullmatch(r"(\s*)([^\s\"]+)(\s+[^\W\d_]{3}.*)", entry[0]):
                is_whole = player_key(entry[0]).startswith(of_words)
                if len(names := self.meant_by(found[2])) == 1 and not is_whole:
                    return f"{found[1]}{quote(names[0])}{found[3]}"
            return entry[0]

        return ENTRY.sub(written_out, text) if self.by_key else text


class SettingsInForce(NamedTuple):
    """The settings at one point of the file."""

    game: str
    place: tuple[str, ...]
    """The session, the date and the table."""
    date_line: int
    rules: tuple[Setting, ...]
    players: PlayerList
    night: str

    def text(self, key: str) -> str:
        """What the game or a rule key is set to; empty if it is not."""
        texts = [setting.text for setting in self.rules if setting.name == key]
        return self.game if key == "game" else "".join(texts[-1:])

    def in_money(self) -> "SettingsInForce":
        """The same, for a result that is money whatever the stake."""
        return self._replace(rules=(*self.rules, Setting("result_in", "money")))


def slot_of(key: str, text: str) -> str:
    """A setting takes the place of the last one in its slot. Each game keeps its own rule set."""
    return f"rules of {built_in(text).game}" if key == "rules" else key


class NotebookSettings:
    """A setting that cannot be read spoils every deal under it, until it is set properly."""

    def __init__(self, game: str) -> None:
        self._game = game
        self._place = dict.fromkeys(("session", "date", "table"), "")
        self._date_line = 0
        self._rules: dict[str, Setting] = {}
        self._standing: SettingsInForce | None = None
        self._unused: list[Setting] = []
        self.cancelled: list[tuple[Setting, Setting]] = []
        """Each setting that no deal came under, with the one that took its place."""
        self.last_used: SettingsInForce | None = None
        self._game_line = 0
        self.players = PlayerList()
        self._night = ""
        self._unsure_date = ""
        self._date_is_for_a_night = False

    def set_players(self, players: PlayerList) -> None:
        self.players, self._standing = players, None

    def set_night(self, night: str) -> None:
        """A chat's night names the session, where nothing else does."""
        if night != self._night:
            if self._date_is_for_a_night:
                self.set("date", "", 0)
            self._night, self._standing = night, None

    def set_date_of_night(self, text: str, line: int, is_sure: bool) -> None:
        """One that may be two dates names the session. In a chat it holds for this night only."""
        self.set("date", text if is_sure else "", line)
        self._unsure_date, self._date_is_for_a_night = "" if is_sure else text, True

    def set(self, key: str, text: str, line: int) -> None:
        self._standing = None
        before = dict(self._rules)
        self._rules.pop(key, None)
        text = unquote(text)
        try:
            if key == "game":
                self._game, self._game_line = parse_game(text), line
            elif key in self._place:
                nothing = key == "table" and text.casefold() in NOTHING
                self._place[key] = "" if nothing else clean(text)
                if key == "date":
                    self._date_line, self._unsure_date, self._date_is_for_a_night = line, "", False
            else:
                if key in KEYS and KEYS[key].names_a_player and text.casefold() not in NOTHING:
                    text = self.players.full_name(text)
                slot = slot_of(key, text)
                earlier, setting = before.get(slot), Setting(key, text, line)
                if earlier in self._unused and not earlier.bad and earlier.text != text:
                    self.cancelled.append((earlier, setting))
                    self._unused.remove(earlier)
                self._keep(slot, setting)
        except InvalidValue as bad:
            self.refuse(key, bad, line)

    def refuse(self, key: str, bad: InvalidValue, line: int) -> None:
        self._keep(key, Setting("", "", line, bad))

    def _keep(self, slot: str, setting: Setting) -> None:
        self._standing = None
        self._rules[slot] = setting
        self._unused.append(setting)

    def standing(self) -> SettingsInForce:
        if not self._standing:
            session, date, table = self._place.values()
            session = f"{session} {self._unsure_date}".strip()
            place = (session or ("" if date else self._night), date, table)
            rules = tuple(self._rules.values())
            self._standing = SettingsInForce(
                self._game, place, self._date_line, rules, self.players, self._night
            )
        return self._standing

    def use(self) -> SettingsInForce:
        """The settings for a deal that begins now."""
        if self._unused:
            in_force = self._rules.values()
            self._unused = [each for each in self._unused if each.bad and each not in in_force]
        self.last_used = self.standing()
        return self.last_used

    def is_at_a_new_place(self) -> bool:
        """Whether another session, date or table has been named since the last deal began."""
        if not (last := self.last_used):
            return True
        pairs = zip(last.place, self.standing().place, self._place.values(), strict=True)
        return any(was and is_written and now != was for was, now, is_written in pairs)

    def below_the_last_deal(self) -> list[Setting]:
        below = [setting for setting in self._unused if not setting.bad]
        if self.last_used and self._game not in ("", self.last_used.game):
            below.append(Setting("game", self._game, self._game_line))
        return sorted(below, key=lambda setting: setting.line)

    def refused(self) -> list[tuple[int, InvalidValue]]:
        """The line of each setting that cannot be read and has spoiled no deal."""
        return [(setting.line, setting.bad) for setting in self._unused if setting.bad]
