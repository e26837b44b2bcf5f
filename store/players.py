"""Who the players of an import are among those that are stored."""

from collections.abc import Iterator

from duckdb import DuckDBPyConnection as Connection

from scorepad.pipeline.checks.typos import MOST_COMPARED, lookalikes
from scorepad.schemas.errors import quoted
from scorepad.schemas.names import ID_PREFIX, distinct_name, player_key
from scorepad.schemas.problems import Problem
from scorepad.store.database import NUMBER, TEXT, register
from scorepad.store.lookups import session_title
from scorepad.store.staging import StagedDeals

_FIRST_DEAL_IF_APART = """
    with own as (select number from new_seats where who = $1)
    select path, line from new_deals semi join own using (number)
    where not exists (
        from new_seats semi join own using (number)
        join new_ids using (who) join stored.players using (player_id)
        where player = $2
    )
    order by number limit 1
"""
# The sessions in which a new player has a payment or a deal, and a stored one has a stored deal.
_SHARED_SESSIONS = """
    with ids as (select player, player_id from stored.players),
    own as (
        select session_id from stored.payments join ids on player_id in (payer_id, payee_id)
        where player = $1
        {of_new_deals}
    )
    select session, date from stored.sessions semi join own using (session_id)
    semi join (
        from {stored_deals} semi join own using (session_id)
        join stored.seats using (deal_id) join ids using (player_id) where player = $2
    ) using (session_id)
    order by session_id limit 1
"""
_OF_NEW_DEALS = """
    union select session_id from incoming join new_seats using (number) join new_ids using (who)
    join ids using (player_id) where player = $1
"""


def add_players(
    connection: Connection, staged: StagedDeals
) -> tuple[dict[str, int], list[Problem]]:
    """The stored number of each name, and a warning for each who is stored under another name.

    An id that is known says who a player is. Otherwise the name does, merged spellings included,
    unless it belongs to someone who has another id.
    """
    known = dict(connection.execute("select key, player_id from stored.spellings").fetchall())
    with_ids = {number for key, number in known.items() if key.startswith(ID_PREFIX)}
    paying = (name for _, paid in staged.payments for name in (paid.payer, paid.payee))
    names, last = dict.fromkeys([*staged.names, *paying]), max(known.values(), default=0)
    taken = known.keys() | set(map(player_key, names))
    numbers: dict[str, int] = {}
    players: list[tuple[int, str, str]] = []
    spellings: list[tuple[str, int]] = []
    warnings = []
    for name in names:
        own_id, number = staged.player_ids.get(name), known.get(player_key(name))
        if own_id and ID_PREFIX + own_id in known:
            numbers[name] = known[ID_PREFIX + own_id]
            continue
        if number is None or (own_id and number in with_ids):
            shown = name if number is None else distinct_name(name, taken)
            number = last + len(players) + 1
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

    register(connection, "new_players", players, player_id=NUMBER, player=TEXT, key=TEXT)
    register(connection, "new_spellings", spellings, key=TEXT, player_id=NUMBER)
    connection.execute("""
        insert into stored.players from new_players;
        insert into stored.spellings from new_spellings
    """)
    in_deals = [(who, numbers[name]) for name, who in staged.names.items()]
    register(connection, "new_ids", in_deals, who=NUMBER, player_id=NUMBER)
    return numbers, warnings


def add_merges(connection: Connection, staged: StagedDeals) -> Iterator[Problem]:
    """Store the spellings and ids that a backup carries, unless they are another player's here."""
    known = dict(connection.execute("select key, player_id from stored.spellings").fetchall())
    new = {}
    for merge, file, line in staged.merges:
        number = known.get(player_key(merge.player))
        if number is not None and merge.key not in known:
            new[merge.key] = number
        elif number is None or known[merge.key] != number:
            cause = f"{merge} was not stored, as this database does not have them as one player"
            fix = "if they are one, see 'scorepad merge'"
            yield Problem("warning", file, line, cause, fix, "name")
    register(connection, "merged_spellings", [*new.items()], key=TEXT, player_id=NUMBER)
    connection.execute("insert into stored.spellings from merged_spellings")


def knows_both(connection: Connection, name: str, other: str) -> bool:
    """Whether two names are stored as one player, or as two who have sat in one deal."""
    query = """
        with named as (select key, player_id from stored.spellings where key in ($1, $2))
        from stored.seats join named using (player_id)
        select deal_id group by deal_id having count(*) = 2 limit 1
    """
    return bool(connection.execute(query, [player_key(name), player_key(other)]).fetchall())


def stored_names(connection: Connection) -> list[str]:
    return [row[0] for row in connection.execute("select player from stored.players").fetchall()]


def mistyped_newcomers(
    connection: Connection, staged: StagedDeals, stored_before: list[str]
) -> Iterator[Problem]:
    """A problem for each new player who may be a stored one. Within one session it is a doubt.

    This follows the matching of deals and payments.
    """
    if not stored_before or len(stored_before) + len(staged.names) > MOST_COMPARED:
        return
    new = set(stored_names(connection)).difference(
        stored_before, staged.player_ids, staged.listed_players
    )
    paying = (name for _, paid in staged.payments for name in (paid.payer, paid.payee))
    newcomers = [name for name in dict.fromkeys([*staged.names, *paying]) if name in new]
    for name, other, how in lookalikes(newcomers, stored_before):
        if not (place := _place_if_apart(connection, staged, name, other)):
            continue
        cause = f"{quoted(name)} is a new player, and {how} the stored {quoted(other)}"
        if session := _shared_session(connection, staged, name, other):
            cause += f" of the same session, {session}, so one player may get two balances"
            fix = "mend the spelling, or if they are two, list the new one on a 'players:' line"
            yield Problem("warning", *place, cause, fix, "near-name")
        else:
            fix = "if they are one player, see 'scorepad merge'"
            yield Problem("warning", *place, cause, fix, "name")


def _place_if_apart(
    connection: Connection, staged: StagedDeals, name: str, other: str
) -> tuple[str, int] | None:
    """The file and line in which a name first stands, unless it ever stands beside the other."""
    own = [paid for _, paid in staged.payments if name in (paid.payer, paid.payee)]
    if any(player_key(other) in map(player_key, (paid.payer, paid.payee)) for paid in own):
        return None
    if name not in staged.names:
        return own[0].file, own[0].line
    found = connection.execute(_FIRST_DEAL_IF_APART, [staged.names[name], other]).fetchall()
    return found[0] if found else None


def _shared_session(
    connection: Connection, staged: StagedDeals, name: str, other: str
) -> str | None:
    """The deals that this import gives again or puts right do not count as stored ones."""
    query = _SHARED_SESSIONS.format(
        of_new_deals=_OF_NEW_DEALS if staged.tables else "",
        stored_deals="earlier" if staged.tables else "stored.deals",
    )
    found = connection.execute(query, [name, other]).fetchall()
    return session_title(*found[0]) if found else None
