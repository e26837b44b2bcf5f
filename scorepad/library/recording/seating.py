"""Who is at the table."""

import re
from collections.abc import Iterable, Sequence

from scorepad.cells.entries import unquote
from scorepad.games.recorder import OpenDeal, players_of
from scorepad.library.recording.checking import DealTerms, sample_deal
from scorepad.library.recording.errors import NeedsConfirming, TooFewPlayers
from scorepad.library.recording.notebook_text import Draft, name_text, players_line
from scorepad.pipeline.checks.typos import lookalikes
from scorepad.schemas.errors import InvalidValue, quoted, suggest
from scorepad.schemas.names import clean, player_key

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


def refuse_to_unseat(deal: OpenDeal, players: Iterable[str]) -> None:
    for player in players:
        if deal.about(player):
            raise InvalidValue(f"{player} is in the open deal", "finish it, or undo it")


def seated(draft: Draft, players: Sequence[str], confirmed: bool) -> Draft:
    """The draft with these players at the table. `dealt_in` then says which of them play."""
    if len(players) < 2:
        raise TooFewPlayers
    for place, player in enumerate(players):
        if find_player(player, players[:place]):
            raise InvalidValue(f"{player} would have two seats", "give each a name of their own")
    refuse_to_unseat(draft.deal, [name for name in draft.deal.players if name not in players])
    listed, is_a_change = draft.listed_players(), tuple(players) != draft.deal.table
    draft = draft.with_deal(players=tuple(players), table=tuple(players))
    if listed and (unlisted := _missing(players, listed)):
        draft = draft.with_lines(players_line([*listed, *unlisted]))
    if is_a_change:
        return _with_newcomers_confirmed(draft, listed, confirmed).with_deal(button="")
    return draft


def _with_newcomers_confirmed(draft: Draft, listed: Sequence[str], confirmed: bool) -> Draft:
    """One whose name is near to one of tonight's must be confirmed, and is then listed."""
    players, tonight = draft.deal.table, draft.scores.names_in(sample_deal(draft).identify(0))
    known = [*tonight, *listed]
    alike = list(lookalikes(_missing(players, known), _missing(known, players)))
    if alike and not confirmed:
        name, other, _ = alike[0]
        cause = f"{quoted(name)} may be {quoted(other)}, and would get a debt of their own"
        raise NeedsConfirming(cause, "mend the name", "they are two players")
    return draft.with_names_listed(tonight) if alike and not listed else draft


def _missing(names: Sequence[str], among: Sequence[str]) -> list[str]:
    return [name for name in names if not find_player(name, among)]


def dealt_in(draft: Draft, terms: DealTerms) -> Draft:
    """The draft with its players, its button, and what the last deal carries over to it."""
    deal, recorder, last = draft.deal, terms.recorder, draft.scores.last_outcome()
    before, carried = list[str](), dict[str, str]()
    if last and last.batch.identify(0)[:4] == terms.place[:4]:
        before, carried = players_of(last.batch), dict(recorder.carried(last))
    staying = {terms.banker, *carried, *(entry.player for entry in deal.entries)}
    willing = [player for player in deal.table if player not in deal.resting]
    if len(willing) < 2:
        raise TooFewPlayers
    queue = sorted(willing, key=lambda name: (name in staying, _turn_out(name, deal.table, before)))
    out = queue[: max(0, len(willing) - recorder.seats)]
    players = tuple(player for player in willing if player not in out)
    button = deal.button if deal.button in players else _next_button(players, deal.table, before)
    button = button if recorder.has_button else ""
    return draft.with_deal(players=players, button=button, carried=carried)


def _next_button(players: Sequence[str], table: Sequence[str], before: Sequence[str]) -> str:
    """A notebook lists the button last. It goes on to the next who plays."""
    still_here = [name for name in before if name in table]
    after = table.index(still_here[-1]) + 1 if still_here else table.index(players[-1])
    return next(name for name in [*table[after:], *table] if name in players)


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


def seats_note(draft: Draft) -> list[str]:
    """A note of the table, unless the file has that already."""
    is_noted = noted_seats(draft) == draft.deal.table
    return [] if is_noted else [SEATS_NOTE + ", ".join(map(name_text, draft.deal.table))]


def noted_seats(draft: Draft) -> tuple[str, ...]:
    """Those on the file's last note of seats, unless a later deal has somebody else."""
    notes = list(re.finditer(f"^{SEATS_NOTE}(.*)", draft.saved, re.MULTILINE))
    if not notes:
        return ()
    names = read_names(notes[-1][1], draft.scores.names())
    line = draft.saved.count("\n", 0, notes[-1].end())
    later = [name for last in draft.scores.deals[-1:] if last.line > line for name in last.nets]
    return names if set(later) <= set(names) else ()
