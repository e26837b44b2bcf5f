"""Who is at the table."""

import re
from collections.abc import Iterable, Sequence

from scorepad.cli.recording.draft import Draft
from scorepad.parsers.cells.entries import unquote
from scorepad.schemas.errors import InvalidValue, quoted, suggest
from scorepad.schemas.names import clean, player_key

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
    keys = player_key(text), player_key(unquote(text))
    return next((player for player in players if player_key(player) in keys), None)


def require_player(text: str, players: Sequence[str]) -> str:
    if player := find_player(text, players):
        return player
    raise InvalidValue(f"{quoted(text)} is not at the table", suggest(text, players))


def seated(draft: Draft, players: Sequence[str]) -> Draft:
    """The draft with these players in the open deal and in those that follow."""
    if len(players) < 2:
        fix = "put commas between the names; to end the night, type done"
        raise InvalidValue("a deal needs two or more players", fix)
    for place, player in enumerate(players):
        if find_player(player, players[:place]):
            raise InvalidValue(f"{player} would have two seats", "give each a name of their own")
    for entry in draft.deal.entries:
        if entry.player and entry.player not in players:
            raise InvalidValue(f"{entry.player} is in the open deal", "finish it, or undo it")
    return draft._replace(deal=draft.deal._replace(players=tuple(players)))
