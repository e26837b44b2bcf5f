"""Who the players of an import are among those that are stored."""

from collections.abc import Iterator

from duckdb import DuckDBPyConnection as Connection

from scorepad.pipeline.checks.typos import MOST_COMPARED, lookalikes
from scorepad.schemas.errors import quoted
from scorepad.schemas.names import ID_PREFIX, distinct_name, player_key
from scorepad.schemas.problems import Problem
from scorepad.store.database import insert, rows
from scorepad.store.staging import StagedDeals

_NUMBERS = "select key, player_id from stored.spellings"
# In these two, $1 is a new player and $2 a stored one.
_FIRST_DEAL_IF_APART = """
    with own as (select number from new_seats where player_id = $1)
    select path, line from new_deals semi join own using (number)
    where not exists (from new_seats semi join own using (number) where player_id = $2)
    order by number limit 1
"""
_FIRST_SHARED_SESSION = """
    with own as (
        select session_id from stored.payments where $1 in (payer_id, payee_id)
        union select session_id from incoming join new_seats using (number) where player_id = $1
    )
    select title from calendar semi join own using (session_id)
    semi join (from earlier join stored.seats using (deal_id) where player_id = $2)
        using (session_id)
    order by session_id limit 1
"""


def add_players(
    connection: Connection, staged: StagedDeals
) -> tuple[dict[str, int], list[Problem]]:
    """The stored number of each name, and a warning for each who is stored under another name.

    An id that is known says who a player is. Otherwise the name does, merged spellings included,
    unless it belongs to someone who has another id.
    """
    known = dict(rows(connection, _NUMBERS))
    own_ids = {name: own_id for own_id, name in staged.players.ids.shown.items()}
    with_ids = {number for key, number in known.items() if key.startswith(ID_PREFIX)}
    paying = (name for _, paid in staged.payments for name in (paid.payer, paid.payee))
    names, last = dict.fromkeys([*staged.names, *paying]), max(known.values(), default=0)
    taken = known.keys() | set(map(player_key, names))
    numbers, players, spellings, warnings = {}, [], [], []
    for name in names:
        own_id, number = own_ids.get(name), known.get(player_key(name))
        if own_id and ID_PREFIX + own_id in known:
            numbers[name] = known[ID_PREFIX + own_id]
            continue
        if number is None or (own_id and number in with_ids):
            shown = name if number is None else distinct_name(name, taken)
            number = last = last + 1
            taken.add(player_key(shown))
            players.append((number, shown, player_key(shown)))
            spellings.append((player_key(shown), number))
            if shown != name:
                cause = f"the stored {name} has another id, so this one is {quoted(shown)}"
                fix = "if they are one person, see 'scorepad merge'"
                warnings.append(Problem("warning", f"id {own_id}", None, cause, fix, "player-id"))
        if own_id:
            spellings.append((ID_PREFIX + own_id, number))
        numbers[name] = number
    insert(connection, "stored.players", players)
    insert(connection, "stored.spellings", spellings)
    return numbers, warnings


def add_merges(connection: Connection, staged: StagedDeals) -> Iterator[Problem]:
    """Store the spellings and ids that a backup carries, unless they are another player's here."""
    known, new = dict(rows(connection, _NUMBERS)), {}
    for merge, file, line in staged.players.merges:
        number = known.get(player_key(merge.player))
        if number is not None and merge.key not in known:
            new[merge.key] = number
        elif number is None or known[merge.key] != number:
            cause = f"{merge} was not stored, as this database does not have them as one player"
            fix = "if they are one, see 'scorepad merge'"
            yield Problem("warning", file, line, cause, fix, "name")
    insert(connection, "stored.spellings", list(new.items()))


def knows_both(connection: Connection, name: str, other: str) -> bool:
    """Whether two names are stored as one player, or as two who have sat in one deal."""
    query = f"""
        select deal_id from stored.seats join ({_NUMBERS} where key in (?, ?)) using (player_id)
        group by deal_id having count(*) = 2 limit 1
    """
    return bool(rows(connection, query, player_key(name), player_key(other)))


def mistyped_newcomers(
    connection: Connection, staged: StagedDeals, players: dict[str, int], regulars: dict[int, str]
) -> Iterator[Problem]:
    """A problem for each new player who may be a regular. Within one session it is a doubt.

    This follows the matching, as deals that are given again or put right are no stored ones.
    """
    if not regulars or len(regulars) + len(staged.names) > MOST_COMPARED:
        return
    sure = staged.players.listed.union(staged.players.ids.shown.values())
    newcomers = [name for name, n in players.items() if n not in regulars and name not in sure]
    numbers = {name: number for number, name in regulars.items()}
    for name, other, how in lookalikes(newcomers, list(numbers)):
        both = players[name], numbers[other]
        paid = [each for _, each in staged.payments if name in (each.payer, each.payee)]
        if any(player_key(other) in map(player_key, (each.payer, each.payee)) for each in paid):
            continue
        places = [(each.file, each.line) for each in paid]
        if name in staged.names:
            places = rows(connection, _FIRST_DEAL_IF_APART, *both)
        if not places:
            continue
        cause = f"{quoted(name)} is a new player, and {how} the stored {quoted(other)}"
        fix, code = "if they are one player, see 'scorepad merge'", "name"
        if shared := rows(connection, _FIRST_SHARED_SESSION, *both):
            cause += f" of the same session, {shared[0][0]}, so one player may get two balances"
            fix = "mend the spelling, or if they are two, list the new one on a 'players:' line"
            code = "near-name"
        file, line = places[0]
        yield Problem("warning", file, line, cause, fix, code)
