"""Who is who, in a table that gives each player an id."""

from scorepad.schemas.names import clean, distinct_name, player_key


class PlayerIds:
    """An id is exact, and holds for the whole run. Each is shown under its earliest name."""

    def __init__(self) -> None:
        self.shown: dict[str, str] = {}
        """By id."""
        self._taken: set[str] = set()
        self._first_name: dict[str, str] = {}
        """For each id that is new in this file, the name that it was shown under."""
        self.earliest: dict[str, tuple[int, str]] = {}
        """For each id in this file, its earliest time and the name that it had then."""

    def for_next_file(self) -> "PlayerIds":
        other = PlayerIds()
        other.shown, other._taken = dict(self.shown), set(self._taken)
        return other

    @property
    def guessed_wrongly(self) -> bool:
        """An id was shown under a name before an earlier one turned up."""
        return any(name != self.earliest[key][1] for key, name in self._first_name.items())

    def note(self, player_id: str, name: str, time: int) -> None:
        if time < self.earliest.setdefault(player_id, (time, name))[0]:
            self.earliest[player_id] = time, name

    def name_of(self, player_id: str) -> str:
        """The id must have been noted."""
        if player_id not in self.shown:
            name = self._first_name[player_id] = self.earliest[player_id][1]
            self.shown[player_id] = distinct_name(clean(name or player_id), self._taken)
            self._taken.add(player_key(self.shown[player_id]))
        return self.shown[player_id]
