"""Explains a deal of any game: the game tells the play, and the rest is the same for all."""

from collections.abc import Iterator

from scorepad.games import registry
from scorepad.games.explanation import CardRow, Explanation, Passage, PlayerHand, PlayerResult, held
from scorepad.games.rule_sets import describe
from scorepad.schemas.cards import HAND_SIZE, ROW_SLICES, ROWS
from scorepad.schemas.deals import DealId, Deals
from scorepad.schemas.money import amount_text
from scorepad.scoring.outcome import Outcome

_NO_PLAY = Passage("", notes=["Only the result was recorded, and it counts as given."])


def explain(outcome: Outcome, with_odds: bool = False) -> Explanation:
    """The whole explanation of an outcome that holds one deal. Odds take a moment to count."""
    batch = outcome.batch
    play = Explanation(passages=[_NO_PLAY])
    if batch.game and not outcome.result_only:
        play = registry.BY_NAME[batch.game].explain(outcome, with_odds)
    return play._replace(
        title=deal_title(batch.identify(0)),
        rules=describe(batch.rules_of(0), batch.game),
        results=list(_results(outcome)),
    )


def as_written(batch: Deals) -> Explanation:
    """Only the cards, for a batch of one deal that could not be scored."""
    hands = []
    for seat in batch.seats_of(0):
        cards = held(batch.seats["cards"][seat])
        if len(cards) == HAND_SIZE:
            rows = [CardRow(name, cards[row]) for name, row in zip(ROWS, ROW_SLICES, strict=True)]
        else:
            rows = [CardRow("", cards)]
        hands.append(PlayerHand(batch.player(seat), rows))
    vela = held(batch.deals["vela"])
    shared = [CardRow("Vela", vela)] if vela else []
    return Explanation(deal_title(batch.identify(0)), hands=hands, shared=shared)


def deal_title(deal: DealId) -> str:
    """The deal's label and session, with its date and table where they say more."""
    parts = [f"Deal {deal.deal}", deal.session]
    if deal.date and str(deal.date) != deal.session:
        parts.append(str(deal.date))
    if deal.table:
        parts.append(f"table {deal.table}")
    return ", ".join(parts)


def _results(outcome: Outcome) -> Iterator[PlayerResult]:
    batch, differs = outcome.batch, outcome.differs()
    game = registry.BY_NAME.get(batch.game)
    for seat in batch.seats_of(0):
        points = recorded = ""
        if game and (outcome.units is not None or not outcome.result_only):
            is_one = abs(outcome.points[seat]) == 100
            noun = game.points.removesuffix("s") if is_one else game.points
            points = f"{amount_text(outcome.points[seat], signed=True)} {noun}"
        if differs[seat]:
            recorded = amount_text(batch.seats["result"][seat], signed=True)
        rake = 0 if outcome.rake is None else int(outcome.rake[seat])
        yield PlayerResult(batch.player(seat), points, int(outcome.net[seat]), rake, recorded)
