"""Telesina deals that can be read in two ways: a short stake, two winners, or no Vela."""

from scorepad.games.telesina.codes import HAND_SIZE, Status, said_all_in, said_won
from scorepad.games.telesina.scoring import Showdown, TelesinaOutcome, score
from scorepad.schemas.arrays import Array, Mask
from scorepad.schemas.cards import NO_CARD, UNSEEN
from scorepad.schemas.errors import listed
from scorepad.schemas.money import amount_text
from scorepad.schemas.problems import Checker, Wording
from scorepad.scoring.doubts import nets_if, nets_in_words, unconfirmed


def question(checker: Checker, outcome: TelesinaOutcome) -> None:
    """Raise the doubts about deals that were scored."""
    question_stakes(checker, unconfirmed(outcome, checker.deals.deals["in_notebook"] != 0))
    if (claims := said_won(checker.deals)).any():
        _question_two_winners(checker, outcome, claims)
        _question_missing_vela(checker, outcome, claims)


def question_stakes(checker: Checker, typed: Mask) -> None:
    """A short stake is taken as it stands, but in the `typed` deals it may lack a digit."""
    batch = checker.deals
    put, name = batch.seats["put_in"], batch.player
    unexplained = ~batch.has_rounds.take(batch.deal_of) & ~said_all_in(batch)
    unexplained &= put != batch.seats["stack"]
    most, ante = batch.highest(put).take(batch.deal_of), batch.seat_rule(lambda rules: rules.ante)
    short = unexplained & (batch.seats["status"] != Status.FOLDED) & (put < most)
    under_ante = unexplained & ~short & (put < ante)
    if not (short.any() or under_ante.any()):
        return
    in_doubt = typed[batch.deal_of]

    def is_short(verdict: str) -> Wording:
        return lambda seat: (
            f"{name(seat)} is in for {amount_text(put[seat])}, less than the "
            f"{amount_text(most[seat])} of another, {verdict}",
            f"write 'all-in {amount_text(put[seat])}' or 'folded', or mend the amount",
        )

    def is_under_ante(seat: int) -> tuple[str, str]:
        cause = f"{name(seat)} is in for {amount_text(put[seat])}"
        fix = "add the ante to each stake, or mend the ante"
        return f"{cause}, less than the ante of {amount_text(ante[seat])}", fix

    checker.in_seats(short & in_doubt, is_short("with no word of why"), "maybe-all-in")
    checker.in_seats(short & ~in_doubt, is_short("and counts as all-in"), "short-stake")
    checker.in_seats(under_ante & in_doubt, is_under_ante, "maybe-all-in")
    checker.in_seats(under_ante & ~in_doubt, is_under_ante, "short-stake")


def _question_two_winners(checker: Checker, outcome: TelesinaOutcome, claims: Mask) -> None:
    """`won` beside a larger stake may mean a share of every pot, or only the side pot."""
    batch = checker.deals
    largest = batch.highest(outcome.put_in * claims)[batch.deal_of]
    smaller = claims & (outcome.put_in < largest)
    believed = batch.any_seat(claims & (outcome.shown.power == 0))
    among = unconfirmed(outcome, batch.any_seat(smaller) & believed)
    other = _nets_if(outcome, among, Showdown(claims_share=False))

    def wording(deal: int) -> tuple[str, str]:
        winners = [seat for seat in batch.seats_of(deal) if claims[seat]]
        larger = listed(batch.player(seat) for seat in winners if not smaller[seat])
        cause = (
            f"{listed(map(batch.player, winners))} won with different stakes, which may be a split "
            f"({nets_in_words(batch, deal, outcome.net)}) or a pot each "
            f"({nets_in_words(batch, deal, other)})"
        )
        fix = f"write the cards, or for a pot each take 'won' from {larger} and mark who mucked"
        return cause, fix

    checker.in_deals(batch.any_seat(other != outcome.net), wording, code="two-winners")


def _question_missing_vela(checker: Checker, outcome: TelesinaOutcome, claims: Mask) -> None:
    """`won` stands where the Vela is not written, unless the hands alone tell against it."""
    batch = checker.deals
    lacks_vela = (batch.deals["vela"] == NO_CARD) & batch.rule(lambda rules: rules.velas > 0)
    is_written = batch.seats["cards"][:, :HAND_SIZE].max(axis=1) < UNSEEN
    among = unconfirmed(outcome, lacks_vela & batch.any_seat(claims & is_written))
    other = _nets_if(outcome, among, Showdown(needs_vela=False))

    def wording(deal: int) -> tuple[str, str]:
        cause = (
            f"there is no Vela, and who won ({nets_in_words(batch, deal, outcome.net)}) is not who "
            f"has the best five cards ({nets_in_words(batch, deal, other)})"
        )
        fix = "add 'vela: 7h', or 'vela: ??' if it is forgotten, or set 'velas: 0' if none is dealt"
        return cause, fix

    checker.in_deals(batch.any_seat(other != outcome.net), wording, code="missing-card")


def _nets_if(outcome: TelesinaOutcome, among: Mask, how: Showdown) -> Array:
    return nets_if(outcome, among, lambda checker: score(checker, how=how))
