"""Who is at the table."""

import re
from collections.abc import Iterable, Sequence

from scorepad.cells.entries import unquote
from scorepad.library.recording.books import Books
from scorepad.library.recording.draft import Draft, upcoming, written
from scorepad.library.recording.refusals import NeedsConfirming, TooFewPlayers
from scorepad.parsers.notebook.casual import without_remark
from scorepad.parsers.notebook.lines import tidied
from scorepad.parsers.notebook.players import PlayerList
from scorepad.pipeline.checks.typos import lookalikes
from scorepad.schemas.errors import InvalidValue, quoted, suggest
from scorepad.schemas.names import clean, keyword, player_key

_NAME = re.compile(r'\s*"(?:[^"]|"")+"\s*(?=[,，]|$)|[^,，]+')


def read_names(text: str, known: Iterable[str]) -> tuple[str, ...]:
    """Names parted by commas. One that the file has already keeps its spelling.

    >>> read_names('ann, "Smith, J.", Mary Lou', ["Ann"])
    ('Ann', 'Smith, J.', 'Mary Lou')
    """
    spellings = {player_key(name): name for name in known}
    names = (clean(unquote(name)) for name in _NAME.findall(text))
    return tuple(spellings.get(player_key(name), name) for name in names if name)


def find_player(text: str, players: Sequence[str]) -> str | None:
    """The player whom a text names, in any case and with or without quotes."""
    keys = player_key(text), player_key(unquote(text))
    return next((player for player in players if player_key(player) in keys), None)


def require_player(text: str, players: Sequence[str]) -> str:
    if player := find_player(text, players):
        return player
    raise InvalidValue(f"{quoted(text)} is not at the table", suggest(text, players))


def seated(draft: Draft, players: Sequence[str]) -> Draft:
    """The draft with these players in the open deal and in those that follow."""
    if len(players) < 2:
        raise TooFewPlayers
    for place, player in enumerate(players):
        if find_player(player, players[:place]):
            raise InvalidValue(f"{player} would have two seats", "give each a name of their own")
    for entry in draft.deal.entries:
        if entry.player and entry.player not in players:
            raise InvalidValue(f"{entry.player} is in the open deal", "finish it, or undo it")
    settings, names = draft.settings, listed_players(draft)
    if names and (newcomers := [name for name in players if not find_player(name, names)]):
        settings += (_players_line([*names, *newcomers]),)
    return draft._replace(settings=settings, deal=draft.deal._replace(players=tuple(players)))


def with_names_listed(draft: Draft, names: Iterable[str]) -> Draft:
    """The draft with a line that says that these are all different players.

    A file that had no list gets none that lasts, as any other name would be an error under it.
    """
    before = listed_players(draft)
    every = {player_key(name): name for name in [*names, *draft.deal.players, *before]}
    lines = [_players_line(every.values()), *([] if before else ["players: none"])]
    return draft.with_lines(*lines)


def with_names_settled(before: Draft, draft: Draft, books: Books, confirmed: bool) -> Draft:
    """A newcomer whose name is near to one of tonight's must be confirmed, and is then listed."""
    players, tonight = draft.deal.players, books.names_in(upcoming(draft).sample.identify(0))
    known = [*tonight, *listed_players(before)]
    newcomers = [name for name in players if not find_player(name, known)]
    absent = [name for name in known if not find_player(name, players)]
    for name, other, _ in lookalikes(newcomers, absent):
        if not confirmed:
            cause = f"{quoted(name)} may be {quoted(other)}, and would get a debt of their own"
            raise NeedsConfirming(cause, "mend the name", "they are two players")
        return draft if listed_players(draft) else with_names_listed(draft, tonight)
    return draft


def _players_line(names: Iterable[str]) -> str:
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
