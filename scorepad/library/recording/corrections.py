"""Corrects or takes back what is saved. The old lines stay as notes, so the file shows both."""

from collections.abc import Sequence

from scorepad.games import registry
from scorepad.games.recorder import Answer, players_of, seat_of
from scorepad.library.recording.doubts import without_doubts
from scorepad.library.recording.night import Night
from scorepad.library.recording.notebook_text import PLAN_NOTE, Draft, line_end, lines_of, name_text
from scorepad.library.recording.scored_notebook import SavedDeal, lines_read
from scorepad.parsers.deals.vocabulary import DEAL_KEYS, key_of
from scorepad.schemas.errors import InvalidValue
from scorepad.schemas.names import player_key

CORRECTED, TAKEN_BACK = "# corrected, was: ", "# taken back: "


def corrected_deals(draft: Draft) -> set[int]:
    """The lines on which they begin."""
    lines = enumerate(lines_of(draft.saved), 1)
    return {draft.scores.deal_on(number) for number, line in lines if CORRECTED in line}


def own_lines(draft: Draft, line: int) -> list[int]:
    """The places, from 0, of the lines of the deal or the payment that begins on a line."""
    paid = [payment.line - 1 for payment in draft.scores.payments]
    if line - 1 in paid:
        return [line - 1]
    outcome, lines = draft.scores.outcome_at(line), lines_of(draft.saved)
    deal = outcome.batch
    end = next((later.line - 1 for later in draft.scores.deals if later.line > line), len(lines))
    span = range(line - 1, end)
    keyed = [at for at in span if _key(lines[at]) in DEAL_KEYS and not _is_a_rule(lines[at])]
    own = sorted({*(number - 1 for number in lines_read(deal)), *keyed})
    # A result may go on with a line for each player, and only its first line is known.
    for at in span if outcome.result_only else ():
        has_a_name = any(player_key(name) in player_key(lines[at]) for name in players_of(deal))
        is_other = lines[at].startswith(("#", "players")) or at in paid or _key(lines[at])
        if at == own[-1] + 1 and has_a_name and not is_other:
            own.append(at)
    return own


def correct(night: Night, line: int, entries: Sequence[Answer], confirmed: bool) -> None:
    """Put each entry in place of its like in the saved deal that begins on a line."""
    draft, before = night.draft, night.scores.deals
    deal, own = draft.scores.outcome_at(line).batch, own_lines(draft, line)
    lines, end, added = lines_of(draft.saved), line_end(draft.saved), ""
    lines[-1] = lines[-1].rstrip("\r\n") + end
    for entry in entries:
        if entry.player:
            places = [int(deal.seats["line"][seat_of(deal, entry.player)]) - 1]
        elif entry.topic == "result":
            first = int(deal.seats["line"].min()) - 1
            places = [at for at in own if at >= first and _key(lines[at]) in (None, "result")]
        else:
            places = [at for at in own if _key(lines[at]) == entry.topic]
        head = name_text(entry.player) if entry.player else entry.topic.replace("_", " ")
        new = f"{head}: {entry.text}{end}" if entry.text else ""
        if not places:
            added += new
        elif [lines[at] for at in places] != [new]:
            for at in places:
                lines[at] = (new if at == places[0] else "") + CORRECTED + lines[at]
    if added:
        lines[own[-1]] += f"{added}{CORRECTED}nothing{end}"

    draft = without_doubts(draft._replace(saved="".join(lines)), confirmed)
    place, after = [each.line for each in before].index(line), draft.scores.deals
    now = after[place] if place < len(after) else before[place]
    _check_deals(draft, [now if each.line == line else each for each in before])
    # A result may be money only by the way in which it was written, as a ledger is.
    rules = draft.scores.outcome_at(now.line).batch.rules_of(0)
    if deal.is_ledger().any() or rules != deal.rules_of(0):
        raise InvalidValue("the way in which this is written would be lost", "edit the file")
    night.save(draft, correcting=[line])


def take_back(night: Night, line: int, confirmed: bool) -> None:
    """Make notes of the saved deal or payment that begins on a line."""
    draft, lines = night.draft, lines_of(night.draft.saved)
    starts = [deal.line for deal in night.scores.deals]
    for at in own_lines(draft, line):
        lines[at] = TAKEN_BACK + lines[at]
    if line in starts[-1:] and (len(starts) > 1 or draft.scores.payments):
        # A rule that no deal uses any longer would be a doubt, so it waits for the next one.
        first = own_lines(draft, starts[-2])[-1] + 1 if len(starts) > 1 else 0
        rules = [at for at in range(first, line) if _is_a_rule(lines[at])]
        draft = draft._replace(settings=(*(lines[at].strip() for at in rules), *draft.settings))
        for at in rules:
            lines[at] = PLAN_NOTE + lines[at]
    draft = without_doubts(draft._replace(saved="".join(lines)), confirmed)
    _check_deals(draft, [deal for deal in night.scores.deals if deal.line != line])
    night.save(draft.with_deal(button="") if line in starts else draft, correcting=[line])


def _check_deals(draft: Draft, expected: list[SavedDeal]) -> None:
    """The draft must have just these deals, with their sessions, their dates and their money."""
    found = [(deal.id[:2], deal.nets) for deal in draft.scores.deals]
    if found != [(deal.id[:2], deal.nets) for deal in expected]:
        raise InvalidValue("that would change how other deals are read", f"edit {draft.file}")


def _key(line: str) -> str | None:
    head, colon, _ = line.partition(":")
    return key_of(head) if colon and not line.startswith("#") else None


def _is_a_rule(line: str) -> bool:
    return _key(line) in ("game", "rules", *registry.KEYS)
