"""Telesina deals that can be read in two ways: a short stake, two winners, or no Vela."""

from functools import partial

from scorepad.games.telesina.codes import HAND_SIZE, says
from scorepad.games.telesina.scoring import Showdown, TelesinaOutcome, score
from scorepad.schemas.arrays import Mask
from scorepad.schemas.cards import NO_CARD, UNSEEN
from scorepad.schemas.errors import listed
from scorepad.schemas.problems import Checker
from scorepad.scoring.refusals import flag_seats
from scorepad.scoring.trials import nets_if, nets_in_words, unconfirmed


def question(checker: Checker, outcome: TelesinaOutcome) -> None:
    """Raise the doubts about deals that were scored."""
    question_stakes(checker, unconfirmed(outcome, checker.batch.deals["in_notebook"] != 0))
    if (claims := says(checker.batch, "won")).any():
        _question_two_winners(checker, outcome, claims)
        _question_missing_vela(checker, outcome, claims)


def question_stakes(checker: Checker, typed: Mask) -> None:
    """A short stake is taken as it stands, but in the `typed` deals it may lack a digit."""
    batch = checker.batch
    put = batch.seats["put_in"]
    unexplained = ~batch.has_rounds.take(batch.deal_of) & ~says(batch, "all-in")
    unexplained &= put != batch.seats["stack"]
    most, ante = batch.highest(put).take(batch.deal_of), batch.seat_rule(lambda rules: rules.ante)
    short = unexplained & ~says(batch, "folded") & (put < most)
    under_ante = unexplained & ~short & (put < ante)
    if not (short.any() or under_ante.any()):
        return
    in_doubt = typed[batch.deal_of]
    flag = partial(flag_seats, checker, put=put, most=most, ante=ante)

    cause = "{player} is in for {put}, less than the {most} of another"
    fix = "write 'all-in {put}' or 'folded', or mend the amount"
    flag(short & in_doubt, f"{cause}, with no word of why", fix, "maybe-all-in")
    flag(short & ~in_doubt, f"{cause}, and counts as all-in", fix, "short-stake")
    cause = "{player} is in for {put}, less than the ante of {ante}"
    fix = "add the ante to each stake, or mend the ante"
    flag(under_ante & in_doubt, cause, fix, "maybe-all-in")
    flag(under_ante & ~in_doubt, cause, fix, "short-stake")


def _question_two_winners(checker: Checker, outcome: TelesinaOutcome, claims: Mask) -> None:
    """`won` beside a larger stake may mean a share of every pot, or only the side pot."""
    batch = checker.batch
    largest = batch.highest(outcome.put_in * claims)[batch.deal_of]
    smaller = claims & (outcome.put_in < largest)
    believed = batch.any_seat(claims & (outcome.shown.power == 0))
    among = unconfirmed(outcome, batch.any_seat(smaller) & believed)
    other = nets_if(outcome, among, partial(score, how=Showdown(claims_share=False)))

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
    batch = checker.batch
    lacks_vela = (batch.deals["vela"] == NO_CARD) & batch.rule(lambda rules: rules.velas > 0)
    is_written = batch.seats["cards"][:, :HAND_SIZE].max(axis=1) < UNSEEN
    among = unconfirmed(outcome, lacks_vela & batch.any_seat(claims & is_written))
    other = nets_if(outcome, among, partial(score, how=Showdown(needs_vela=False)))

    def wording(deal: int) -> tuple[str, str]:
        cause = (
            f"there is no Vela, and who won ({nets_in_words(batch, deal, outcome.net)}) is not who "
            f"has the best five cards ({nets_in_words(batch, deal, other)})"
        )
        fix = "add 'vela: 7h', or 'vela: ??' if it is forgotten, or set 'velas: 0' if none is dealt"
        return cause, fix

    checker.in_deals(batch.any_seat(other != outcome.net), wording, code="missing-card")
