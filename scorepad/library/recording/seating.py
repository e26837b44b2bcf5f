"""Who is at the table."""

import re
from collections.abc import Iterable, Sequence

from scorepad.cells.entries import unquote
from scorepad.library.recording.errors import NeedsConfirming, TooFewPlayers
from scorepad.library.recording.notebook_text import (
    Draft,
    Upcoming,
    listed_players,
    players_line,
    recorder_of,
    upcoming,
    written,
)
from scorepad.library.recording.scored_notebook import Books
from scorepad.pipeline.checks.typos import lookalikes
from scorepad.schemas.errors import InvalidValue, quoted, suggest
from scorepad.schemas.names import clean, player_key
from scorepad.scoring.outcome import Outcome

SEATS_NOTE = "# seats: "
"""It lists everyone at the table, since a deal does not show who sat it out."""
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
    """The draft with these players at the table. `dealt_in` then says which of them play."""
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
        settings += (players_line([*names, *newcomers]),)
    deal = draft.deal._replace(players=tuple(players), table=tuple(players))
    return draft._replace(settings=settings, deal=deal)


def dealt_in(draft: Draft, coming: Upcoming, last: Outcome | None) -> Draft:
    """The draft with its players, its button, and what the `last` deal carries over to it."""
    deal, recorder = draft.deal, recorder_of(coming.game)
    if last and last.deals.identify(0)[:4] != coming.sample.identify(0)[:4]:
        last = None
    before = [last.deals.player(seat) for seat in last.deals.seats_of(0)] if last else []
    carried = dict(recorder.carried(last)) if last else {}
    staying = {coming.banker, *carried, *(entry.player for entry in deal.entries)}
    willing = [player for player in deal.table if player not in deal.resting]
    if len(willing) < 2:
        raise TooFewPlayers
    queue = sorted(willing, key=lambda name: (name in staying, _turn_out(name, deal.table, before)))
    out = queue[: max(0, len(willing) - recorder.seats)]
    players = tuple(player for player in willing if player not in out)
    button = deal.button if recorder.has_button else ""
    if recorder.has_button and button not in players:
        # A notebook lists the button last. It goes on to the next who plays.
        had_it = [name for name in before if name in deal.table][-1:]
        after = deal.table.index(had_it[0]) + 1 if had_it else -1
        button = next(name for name in deal.table[after:] + deal.table if name in players)
        button = button if had_it else players[-1]
    return draft._replace(deal=deal._replace(players=players, button=button, carried=carried))


def _turn_out(player: str, table: Sequence[str], before: Sequence[str]) -> int:
    """How soon a player sits out: first the left neighbour of whoever sat out the deal before.

    >>> [_turn_out(player, "ABCDE", "ACDE") for player in "ABCDE"]
    [4, 5, 1, 2, 3]
    """
    seat, count = table.index(player), len(table)
    absent = [at for at, name in enumerate(table) if before and name not in before]
    if seat in absent:
        return count
    return min(((seat - at) % count for at in absent), default=count - seat)


def seats_note(draft: Draft) -> str:
    return SEATS_NOTE + ", ".join(map(written, draft.deal.table))


def noted_seats(text: str, books: Books) -> tuple[str, ...]:
    """Those on the text's last note of seats, unless a later deal has somebody else."""
    notes = list(re.finditer(f"^{SEATS_NOTE}(.*)", text, re.MULTILINE))
    if not notes:
        return ()
    names = read_names(notes[-1][1], books.names())
    for last in books.results(books.lines()[-1:]):
        if last.line > text.count("\n", 0, notes[-1].end()) and not set(last.nets) <= set(names):
            return ()
    return names


def with_names_listed(draft: Draft, names: Iterable[str]) -> Draft:
    """The draft with a line that says that these are all different players.

    A file that had no list gets none that lasts, as any other name would be an error under it.
    """
    before = listed_players(draft)
    every = {player_key(name): name for name in [*names, *draft.deal.players, *before]}
    lines = [players_line(every.values()), *([] if before else ["players: none"])]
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
