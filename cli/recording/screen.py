"""What `record` prints between its prompts."""

from collections.abc import Iterable, Sequence

import click

from scorepad.cli.output.terminal import bold, dim, fitted, grid, red, say, signed, wrapped
from scorepad.games import registry
from scorepad.games.recorder import OpenDeal, Recorder
from scorepad.library.recording.errors import NeedsConfirming, TooFewPlayers
from scorepad.library.recording.notebook_file import NotebookFile
from scorepad.library.recording.scored_notebook import ScoredNotebook
from scorepad.schemas.errors import InvalidValue, UnreadableFile, counted, listed
from scorepad.schemas.money import amount_text, to_decimal
from scorepad.schemas.names import printable
from scorepad.schemas.problems import Problem
from scorepad.scoring.outcome import Columns

NO_DEAL = "No deal has been played yet."
_WIDTH = 79
_COMMANDS = (
    ("undo", "take back the last entry, even if it ended a deal"),
    ("undo deal", "take back the open deal, or else the last one"),
    ("Ann: ...", "give a player's line out of turn, or correct it"),
    ("join Dee, leave Bob", "change who is at the table"),
    ("Cy sits out, button Ann", "change whose turn that is, for the open deal"),
    ("players: Bob, Ann", "give all the players, in seat order"),
    ("unit: 2", "any setting of a notebook; it holds from the open deal on"),
    ("Ann +3, Bob -3", "a deal whose cards are gone"),
    ("Ann in 20 out 45", "a line of a cash game"),
    ("Bob owes Ann 20", "a debt from before"),
    ("Bob paid Ann 5", "money handed over"),
    ("# a note", "a note for the file"),
    ("show, totals", "explain the last deal; list everyone's total"),
    ("done", "end the night, and say who pays whom (Ctrl-D does too)"),
)


def remark(text: str, colour: str | None = None) -> None:
    """Plain text, which may be a user's, wrapped between words."""
    lines = "\n".join(wrapped(printable(text), _WIDTH))
    say(click.style(lines, fg=colour) if colour else lines)


def hint(text: str) -> None:
    say(dim(printable(text)))


def seating(deal: OpenDeal) -> str:
    """Who has the button, and who sits out."""
    out = deal.sitting_out
    sentences = [f"{deal.button} has the button."] if deal.button else []
    if out:
        sentences.append(f"{listed(out)} {'sits' if len(out) == 1 else 'sit'} out.")
    return " ".join(sentences)


def refuse(bad: InvalidValue | UnreadableFile) -> None:
    """Say why a line was not taken, and what to type instead."""
    text = str(bad)
    if isinstance(bad, NeedsConfirming):
        fix = f"{bad.mend}. If" if bad.mend else "if"
        text = f"{bad.cause}; {fix} {bad.right_if}, type it again"
    elif isinstance(bad, TooFewPlayers):
        text = f"{bad.cause}; put commas between the names; to end the night, press Ctrl-D"
    remark(f"Not taken: {text}", "red")


def problems(heading: str, found: Iterable[Problem], colour: str) -> None:
    for problem in found:
        remark(f"{heading}: {problem.cause}; {problem.fix}", colour)


def table(rows: Sequence[tuple[str, str]]) -> None:
    """Words with their meanings."""
    say(fitted(grid(rows, indent="  ")))


def help_page(recorder: Recorder) -> None:
    ways = [(way, f"from now on take down {what}") for way, what in recorder.ways.items()]
    table([*recorder.examples, *ways, *_COMMANDS])


def going_on(name: str, scores: ScoredNotebook) -> None:
    """Say what an existing file holds."""
    remark(f"Going on from {name}, which holds {counted(len(scores.deals), 'deal')}.")
    for warning in scores.problems[:5]:
        remark(str(warning), "yellow")
    if len(scores.problems) > 5:
        remark("'scorepad score' lists the other warnings.", "yellow")
    totals(scores)


def deal_result(scores: ScoredNotebook) -> None:
    """The last deal's result, beside the running totals."""
    outcome = scores.last_outcome()
    assert outcome
    deal, nets = outcome.batch, dict(scores.standings())
    game, columns = registry.BY_NAME[deal.game], outcome.seat_columns()
    has_points = outcome.units is not None or not outcome.result_only
    rows = [[dim(word) for word in ("player", game.points, "net", "total")] + [""]]
    for seat in deal.seats_of(0):
        name = deal.player(seat)
        points = amount_text(outcome.points[seat], signed=True) if has_points else ""
        hand = _hand_text(columns, seat)
        rows.append([name, points, _money(outcome.net[seat]), _money(nets.pop(name)), hand])
    rows += [[name, "", "", _money(net), ""] for name, net in nets.items() if net]
    say("\n".join(grid(rows, [False, True, True, True], "  ")))


def _hand_text(columns: Columns, seat: int) -> str:
    """A foul stands out, since a slip in typing often looks like one."""
    own = {name: column[seat].as_py() for name, column in columns.items()}
    if own.get("foul"):
        return red("foul")
    return dim(own["hands"]) if own.get("hands") else ""


def totals(scores: ScoredNotebook) -> None:
    rows = [[name, _money(net)] for name, net in scores.standings()]
    say("\n".join(grid(rows, [False, True], "  ")) if rows else NO_DEAL)


def closing(file: NotebookFile, settles: bool) -> None:
    """Say what the file holds, and who pays whom. It is read again, wherever the run stopped."""
    scores = file.scores()
    if not file.read():
        remark("No deal was finished, so nothing is saved.")
        return
    remark(f"{file.name} holds {counted(len(scores.deals), 'deal')}.")
    if not settles:
        remark("Run record on it again to go on, or settle to see who pays whom.")
    elif scores.deals or scores.payments:
        say("\n" + bold("Totals"))
        totals(scores)
        say("\n" + bold("To settle up, after what was paid" if scores.payments else "To settle up"))
        due = scores.payments_due()
        lines = [f"  {payer} pays {payee} {to_decimal(amount)}" for payer, payee, amount in due]
        say("\n".join(lines) or "  All square: there is nothing to pay.")


def _money(cents: int) -> str:
    return signed(f"{to_decimal(cents):+}" if cents else "0.00")
