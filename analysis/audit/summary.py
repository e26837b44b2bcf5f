"""What an audit comes to, in sentences that the terminal and the page share."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from scorepad.analysis.audit.result import Audit
from scorepad.analysis.audit.suspects import LEAST_MISMATCHES, Hint
from scorepad.analysis.settle import MOST_FOR_FEWEST
from scorepad.schemas.errors import counted, listed_briefly
from scorepad.schemas.notices import allowed_in_words

_MOST_SESSIONS = 3
_MOST_FILES = 5
NO_DEAL_SEEN = "The audit found no deal to look at: check the files and the filters."


class Suggestion(NamedTuple):
    """Settings under which many mismatched deals are right."""

    subject: str
    seems: str
    """It goes on from the subject."""
    share: str
    flags: str


def counts(result: Audit) -> str:
    """One sentence on how much was checked."""
    seen = result.coverage
    parts = [
        f"{counted(seen.compared, 'deal')} checked against a recorded result",
        f"{seen.without_result:,} with no recorded result",
    ]
    if seen.without_cards:
        parts.append(f"{seen.without_cards:,} with a result and no cards")
    if seen.players_without_result:
        parts.append(f"{counted(seen.players_without_result, 'player')} with no result in a deal")
    if seen.ledgers:
        parts.append(f"{counted(seen.ledgers, 'ledger')} checked against the night's deals")
    if seen.passed_over:
        parts.append(f"{counted(len(seen.passed_over), 'file')} passed over")
    return "; ".join(parts) + "."


def remarks(result: Audit) -> Iterator[str]:
    """What the counts leave unsaid. There is an all-clear only where all was checked."""
    seen = result.coverage
    if seen.passed_over:
        yield f"Not read: {listed_briefly([each.file for each in seen.passed_over], _MOST_FILES)}."
    if left_out := sum(not each.doubt for each in result.notices):
        what = counted(left_out, "deal or line", "deals or lines")
        yield f"The database is incomplete: an import left out {what}."
    if seen.undated:
        yield f"--since and --until leave out {counted(seen.undated, 'deal')} with no date."
    if seen.forgiven:
        yield f"--tolerance forgives small differences in {counted(seen.forgiven, 'deal')}."
    if seen.accepted:
        yield f"--accepted leaves out {counted(seen.accepted, 'finding')}."
    # Sessions that are too short for a hint may still all be scored in the wrong way.
    wrong = 0 if result.hints else len(result.findings.deals_with("mismatch"))
    if wrong >= LEAST_MISMATCHES and 2 * wrong > seen.compared > 0:
        advice = "Most deals are mismatched, so check the rules and the stakes before anyone pays."
        if seen.in_money < seen.compared:
            advice += " If the results are money and not units, pass --set result_in=money."
        yield advice
    if result.doubts:
        yield (
            f"The money depends on {counted(result.doubts, 'doubt')}, so no payments are given. "
            "The amounts take the input as it stands."
        )
    if seen.is_empty:
        yield NO_DEAL_SEEN
    elif not (seen.compared or seen.ledgers):
        yield "No result was compared, so this says nothing about who was paid what."
    elif len(result.findings.table):
        return
    elif not seen.is_whole:
        yield "No finding in what was checked, but not all was checked: --strict lists the rest."
    else:
        where = " in what the filters choose" if result.scope.is_narrowed else ""
        yield f"Nothing {'new was found' if seen.accepted else 'is wrong'}{where}."


def caveats(result: Audit, by: str) -> Iterator[str]:
    """What to know before acting on the table by finding, player or payment."""
    yield from remarks(result)
    yield from allowed_in_words(result.notices)
    if by != "payment":
        return
    if doubtful := len(result.findings.deals_with("duplicate", "error")):
        what = counted(doubtful, "duplicate or unreadable deal")
        yield f"The payments do not cover {what}: --by player shows what is at risk."
    if not result.plan().is_fewest:
        yield f"Past {MOST_FOR_FEWEST} players these may not be the fewest payments."


def in_sentences(result: Audit, by: str) -> Iterator[str]:
    """The counts, the caveats and the suggestions, as the remarks of a table."""
    yield counts(result)
    yield from caveats(result, by)
    for subject, seems, share, flags in suggestions(result):
        yield f"{subject} {seems} {share} are right with: {flags}"


def causes(result: Audit) -> list[tuple[int, str, str]]:
    """How many findings have each kind and likely cause, the commonest first."""
    starts = np.flatnonzero(result.findings.starts())
    kinds, codes = (result.findings.words(name).select(starts) for name in ("kind", "cause"))
    tally = Counter(zip(kinds.codes.tolist(), codes.codes.tolist(), strict=True))
    return [
        (count, kinds.words[kind], codes.words[code].replace(" ", " or "))
        for (kind, code), count in tally.most_common()
    ]


def suggestions(result: Audit) -> Iterator[Suggestion]:
    """Each once, however many sessions and games it holds for."""
    by_flags: dict[str, list[Hint]] = defaultdict(list)
    for hint in result.hints:
        by_flags[hint.flags].append(hint)
    for flags, hints in by_flags.items():
        explained = sum(len(hint.explained) for hint in hints)
        others = sum(len(hint.others) for hint in hints)
        share = f"{explained:,} of the {explained + others:,} mismatched deals"
        if rake := hints[0].rake:
            share += " of those sessions"
            yield Suggestion("Winners", f"are short by {rake}.", share, flags)
        else:
            names = listed_briefly([hint.session for hint in hints], _MOST_SESSIONS)
            seems = f"seem to be played in the session{'s' if hints[1:] else ''} {names}."
            yield Suggestion("House rules", seems, f"{share} there", flags)
