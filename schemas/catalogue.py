"""The catalogue of problems: each code, its level, and how the user answers it.

The rule is that a warning never concerns money. Where another likely reading of the input would
change somebody's net or debt, and nothing in the input settles which is meant, that is a doubt. A
doubt stops a payment as an error does, until the user edits the file, passes an option, or allows
its code. docs/problems.md lists the same entries, and a test holds it to them.
"""

import re
from collections.abc import Iterable
from typing import Literal, NamedTuple

from scorepad.schemas.errors import InvalidValue, quoted, suggest

Level = Literal["error", "doubt", "warning", "unreadable"]
"""An error leaves its deal out, and `unreadable` its whole file. A doubt leaves nothing out, but
is an error in every other way, and is shown as one."""
EVERY_DOUBT = "all"


class ProblemKind(NamedTuple):
    """What a code stands for. `once` is for a warning that is told only once for each file."""

    level: Level
    meaning: str
    answer: str
    once: bool = False


def _doubt(meaning: str, answer: str) -> ProblemKind:
    return ProblemKind("doubt", meaning, answer)


def _warning(meaning: str, answer: str, once: bool = False) -> ProblemKind:
    return ProblemKind("warning", meaning, answer, once)


CATALOGUE = {
    "unreadable": ProblemKind(
        "unreadable", "A whole file cannot be read.", "Mend the file, or leave it out."
    ),
    "invalid": ProblemKind(
        "error",
        "A deal, a payment or a line is wrong, and is left out.",
        "Mend it, or pass `--skip-bad` to go on without it.",
    ),
    "unbalanced": ProblemKind(
        "error",
        "The results of a deal do not sum to zero, and it is left out.",
        "Mend them, or pass `--unbalanced`.",
    ),
    # A stake or a rule that was written and not used.
    "unused-stake": _doubt(
        "A stake does not reach some deals: it is the other game's, they name no game, or it is a "
        "price of chips in a table's title.",
        "Write each game's own stake, `unit` or `chip_value`, and name the game. For a ledger or a "
        "sheet in chips, pass `--scale`.",
    ),
    "unused-rule": _doubt(
        "A rule or a rule set has no effect, and the money would differ if it had.",
        "Turn on what the rule needs, or take it out.",
    ),
    "late-setting": _doubt(
        "A setting stands below the last deal, and would change the deals above it.",
        "Move it above the deals that it is for, or take it out.",
    ),
    "misspelt-setting": _doubt(
        "A line or a header is nearly a setting, and was not read as one.",
        "Mend its spelling, or make it a note.",
    ),
    "unused-bet": _doubt(
        "A `bet` is written where there is no banker, or for the banker.",
        "Name the banker, or take the bet out.",
    ),
    "missing-stack": _doubt(
        "Only some players have a stack, and one that is written would cut a payment.",
        "Write every player's stack, or none.",
    ),
    "money-or-units": _doubt(
        "A result has a currency sign, but would be multiplied by the stake as units or chips are.",
        "Set `result_in: money`, or take the sign out.",
    ),
    "game-in-title": _doubt(
        "A title names a game, and the deals were scored as another.", "Write it as `game: NAME`."
    ),
    "unread-column": _doubt(
        "A column that was not read may hold money, rules or a date that parts the deals.",
        "Pass `--column THEIRS=OURS`, or `--column THEIRS=ignore`.",
    ),
    # Money that may be counted twice.
    "copy": _doubt(
        "A night has the same deals or results as another, under another name or date.",
        "Leave one of them out.",
    ),
    "counts-twice": _doubt(
        "A night has both a ledger and deals.", "Settle one of them, and let `audit` compare them."
    ),
    "maybe-total": _doubt(
        "A row, a column, a session or a sheet may be the total of others.",
        "Call it Total, or pass `--totals labelled` if it counts.",
    ),
    "posted-twice": _doubt(
        "A chat has the same result twice in a row.",
        "Take one out, or number the deals.",
    ),
    "deal-label": _doubt(
        "A deal's number has words after it, as in `deal 1 corrected` or `deal 2 misdeal`.",
        "Take out the deal that should not count, or put a `#` before the words.",
    ),
    "paid-twice": _doubt(
        "A payment may be one that is already written or stored.", "Take one of them out."
    ),
    # Money that can be read in two ways.
    "running-totals": _doubt(
        "The rows of a sheet may be running totals and not scores.",
        "Pass `--shape running-totals` or `--shape scores`.",
    ),
    "two-shapes": _doubt("A table fits two shapes.", "Pass `--shape`."),
    "hidden": _doubt(
        "A hidden sheet or row holds results.", "Unhide or delete it, or choose with `--sheet`."
    ),
    "currencies": _doubt(
        "The amounts are in several currencies, or in another than the stored deals.",
        "Convert them to one, or give each a database of its own.",
    ),
    "cents": _doubt(
        "PokerNow's amounts may be cents or whole chips.", "Pass `--scale 0.01` or `--scale 1`."
    ),
    "decimal-mark": _doubt(
        "A mark such as that in `1.250` may stand for thousands or for decimals.",
        "Write `1250` or `1.25`, or pass `--decimal-mark`.",
    ),
    "total-differs": _doubt(
        "A total or a net disagrees with its parts.", "Mend whichever of them is wrong."
    ),
    "missing-suit": _doubt(
        "A hand fouls only because a row has no suits and so is no flush.",
        "Write the suits, or write `foul`.",
    ),
    "row-order": _doubt(
        "Thirteen cards with no marks give another result when read back first.",
        "Put `/` between the rows.",
    ),
    "two-winners": _doubt(
        "An all-in player and another both `won`, which may be a split or a pot each.",
        "Write their cards, or mark the side pot's losers `mucked` in place of its `won`.",
    ),
    "maybe-all-in": _doubt(
        "A notebook's player has put in less than the ante, or than the others without folding.",
        "Write `all-in` or `folded`, or mend the stake.",
    ),
    "missing-card": _doubt(
        "There is no Vela, and another player's five cards beat those of the one who `won`.",
        "Write the Vela or `vela: ??`, or set `velas: 0`.",
    ),
    "unworked-formula": _doubt(
        "A program saved formulas as 0 without working them out.",
        "Open the workbook in a spreadsheet and save it.",
    ),
    # Players who may not exist.
    "near-name": _doubt(
        "Two names in one session may be one player's.",
        "Mend the name, or list both on a `players:` line.",
    ),
    "not-a-player": _doubt(
        "A word that was read as a player may be a remark or the house.",
        "Make it a note, rename the column, or list it on a `players:` line.",
    ),
    "wrong-encoding": _doubt(
        "A file's encoding was guessed, and in another one a name is that of a player elsewhere.",
        "Pass `--encoding`, or save the file as UTF-8.",
    ),
    # Money that may have been passed over.
    "unread-line": _doubt(
        "A line or a row that was not counted names players and a payment, a foul or a result.",
        "Write it as a payment or a deal, or start it with `#`.",
    ),
    "repayment": _doubt(
        "A row of scores may be a payment between players.", "Write it as a payment."
    ),
    "swallowed-rows": _doubt(
        "A quotation mark joins several rows into one cell.", "Close or remove the mark."
    ),
    "skipped-sheet": _doubt(
        "A sheet or a file that was not read has results of its own.",
        "Name the sheets that count with `--sheet`.",
    ),
    "older-debt": _doubt(
        "A payment that a filter chose may be for a debt that the filter left out.",
        "Settle everything, or give the payment its session.",
    ),
    "midnight": _doubt(
        "A night may have been cut in two, or joined to an older one, at midnight.",
        "Pass `--day-starts`, or name the session.",
    ),
    # The record is complete, and is scored as it stands.
    "results-differ": _warning(
        "A written result differs from the cards, which count.", "`audit` says why."
    ),
    "wrong-winner": _warning(
        "The cards, which count, contradict `won`.", "Check the cards and the word."
    ),
    "wrong-bring-in": _warning("The wrong player opened the betting.", "Check the betting."),
    "out-of-turn": _warning("A player acted out of turn.", "Check the betting."),
    "under-minimum": _warning("A bet or a raise was under the minimum.", "Check the betting."),
    "over-pot-limit": _warning("A bet or a raise was over the pot limit.", "Check the betting."),
    "not-reopened": _warning("A player raised who could only call.", "Check the betting."),
    "short-stake": _warning(
        "A stake is short, in a table or beside a result that agrees, and counts as all-in.",
        "Write `all-in`, or mend the stake.",
    ),
    "name": _warning(
        "A name is near to one in another session, or is only in a payment.",
        "Mend it, or join the two with `merge`.",
    ),
    "chosen": _warning(
        "An option or a rule that you chose decides the money, as `unbalanced` does.",
        "Check that you meant it.",
    ),
    "left-out": _warning(
        "A backup says that you chose `--skip-bad`, which left a deal out.", "Import that deal."
    ),
    # No reading of these changes anybody's money.
    "duplicate": _warning("Another file has the same deal, so it counts once.", "None."),
    "counts-once": _warning("The same holds for a deal without cards, or a payment.", "None."),
    "idle-setting": _warning(
        "A setting or an option changes nothing in these deals.", "Check it, or take it out."
    ),
    "total-row": _warning("A total or a summary was not counted.", "None."),
    "note": _warning("A line or a row was passed over as a note.", "Start a note with `#`."),
    "passed-over": _warning(
        "A file or a sheet with no deals was passed over.", "Check that it is the right one."
    ),
    "other-files": _warning("A folder has files that were not read, and hold no deals.", "None."),
    "ignored-columns": _warning("Some columns were not read.", "Pass `--column`.", once=True),
    "error-cell": _warning(
        "A column that is not read has an error such as `#REF!`.", "None.", once=True
    ),
    "folders": _warning(
        "A dataset's folder names were not read as columns.", "Pass `--column`.", once=True
    ),
    "encoding": _warning("A file is not UTF-8, so its encoding was guessed.", "Pass `--encoding`."),
    "unsplit": _warning(
        "Thirteen cards with no marks were read front first.", "Put `/` between the rows.", True
    ),
    "two-days": _warning(
        "A night runs past midnight, and counts as two sessions.", "Pass `--day-starts 06:00`."
    ),
    "no-year": _warning("A date has no year, so it only names a session.", "Pass `--year`."),
    "time": _warning("A time or a date was not read.", "Mend it, or pass `--column`.", once=True),
    "player-id": _warning(
        "One id has several names, or one name several ids. The ids decide.", "None.", once=True
    ),
    "stored": _warning(
        "An import left something that is stored as it was.", "The message says what to do."
    ),
}
DOUBTS = frozenset(code for code, entry in CATALOGUE.items() if entry.level == "doubt")


def read_allowed(texts: Iterable[str]) -> frozenset[str]:
    """The doubts that `--allow` or `allow:` names. Each text may name several.

    >>> sorted(read_allowed(["copy, Near_Name"]))
    ['copy', 'near-name']
    """
    words = [word for text in texts for word in re.split(r"[\s,;]+", text) if word]
    codes = [word.casefold().replace("_", "-") for word in words]
    for word, code in zip(words, codes, strict=True):
        if code != EVERY_DOUBT and code not in DOUBTS:
            fix = suggest(code, [*DOUBTS, EVERY_DOUBT], "use the code that the error gives")
            raise InvalidValue(f"{quoted(word)} is no doubt that can be allowed", fix)
    return DOUBTS if EVERY_DOUBT in codes else frozenset(codes)
