"""Importing payments. They have no labels, so equal ones of a session are matched by count."""

from collections import Counter
from dataclasses import dataclass, field

from duckdb import DuckDBPyConnection as Connection

from scorepad.schemas.deals import Payment, to_date
from scorepad.schemas.money import to_decimal
from scorepad.schemas.names import session_key
from scorepad.schemas.problems import Problem
from scorepad.schemas.rules import GAME_NAMES
from scorepad.store.editing import session_title
from scorepad.store.staging import NO_FILE, Staged

_STORED = """
    select payment_id, file, session_id, payer_id, payee_id, amount, payer.player, payee.player,
        session, date
    from stored.payments join stored.sessions using (session_id)
    join stored.players as payer on payer.player_id = payer_id
    join stored.players as payee on payee.player_id = payee_id
    order by payment_id
"""
_SESSIONS_IN_FILES = """
    select session_id, file from incoming
    union select session_id, file from gone join stored.deals using (deal_id, file)
"""


@dataclass
class PaymentChanges:
    added: int = 0
    unchanged: int = 0
    removed: list[str] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)

    @property
    def count(self) -> int:
        return self.added + len(self.removed)


def change_payments(
    connection: Connection, staged: Staged, players: dict[str, int], replace: bool
) -> PaymentChanges:
    changes = PaymentChanges()
    stored = connection.execute(_STORED).fetchall()
    found = connection.execute("select key, date, session_id from stored.sessions").fetchall()
    sessions = {(key, date): session_id for key, date, session_id in found}

    def identity(paid: Payment) -> tuple[object, ...]:
        session = sessions[session_key(paid.session), to_date(paid.date)]
        return session, players[paid.payer], players[paid.payee], to_decimal(paid.amount)

    unmatched, new = Counter(row[2:6] for row in stored), []
    for file, paid in staged.payments:
        if players[paid.payer] == players[paid.payee]:
            cause, fix = (
                f"{paid.payer} and {paid.payee} were merged into one player",
                "check the names",
            )
            changes.problems.append(Problem("error", paid.file, paid.line, cause, fix))
        elif unmatched[identity(paid)]:
            unmatched[identity(paid)] -= 1
            changes.unchanged += 1
        else:
            new.append((file, paid))

    covered = {(identity(paid)[0], file) for file, paid in staged.payments}
    if staged.tables and stored:
        covered |= set(connection.execute(_SESSIONS_IN_FILES).fetchall())
    unsure = {NO_FILE, *(file for file, problem in staged.errors if not problem.deal)}
    for row in stored:
        payment_id, file, session_id, _, _, amount, payer, payee, session, date = row
        if not unmatched[row[2:6]] or (session_id, file) not in covered or file in unsure:
            continue
        unmatched[row[2:6]] -= 1
        what = f"the payment of {amount} from {payer} to {payee} in {session_title(session, date)}"
        if replace:
            connection.execute("delete from stored.payments where payment_id = ?", [payment_id])
            changes.removed.append(f"{what}, from {file}")
            continue
        # Beside a new payment it is most likely one that was put right, and would count twice.
        rival = next((p for f, p in new if f == file and identity(p)[0] == session_id), None)
        cause, fix = f"{what} is stored, and no longer in the file", "--replace removes it"
        problem = Problem("warning", file, None, cause, fix)
        if rival:
            problem = problem._replace(level="error", file=rival.file, line=rival.line)
        changes.problems.append(problem)

    changes.added, last = len(new), stored[-1][0] if stored else 0
    for number, (file, paid) in enumerate(new, last + 1):
        session_id, *rest = identity(paid)
        values = [number, session_id, GAME_NAMES[paid.game] or None, *rest, file, paid.line]
        connection.execute("insert into stored.payments values (?, ?, ?, ?, ?, ?, ?, ?)", values)
    return changes
