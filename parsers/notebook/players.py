"""The list that a `players:` line gives, within which a name's beginning is enough."""

import re
from collections.abc import Sequence

from scorepad.cells.entries import ENTRY, quote, unquote
from scorepad.schemas.errors import InvalidValue, closest, listed, listed_briefly, quoted
from scorepad.schemas.names import clean, player_key


class PlayerList:
    """An empty list takes every name as it is written."""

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

        def written_out(entry: re.Match[str]) -> str:
            if found := re.fullmatch(r"(\s*)([^\s\"]+)(\s+[^\W\d_]{3}.*)", entry[0]):
                is_whole = any(player_key(entry[0]).startswith(key) for key in self._of_words())
                if len(names := self.meant_by(found[2])) == 1 and not is_whole:
                    return f"{found[1]}{quote(names[0])}{found[3]}"
            return entry[0]

        return ENTRY.sub(written_out, text) if self.by_key else text

    def _of_words(self) -> list[str]:
        """The keys of the names that have several words."""
        return [key for key, name in self.by_key.items() if " " in name]
