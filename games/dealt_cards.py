"""Which cards each game offers for testing the shuffle. A game that is not listed offers none."""

from scorepad.games.chinese import fairness as chinese
from scorepad.games.chinese.rules import NAME as CHINESE
from scorepad.games.telesina import fairness as telesina
from scorepad.games.telesina.rules import NAME as TELESINA
from scorepad.schemas.deals import Deals
from scorepad.scoring.fairness import Dealt

_OFFERS = {CHINESE: chinese.dealt_cards, TELESINA: telesina.dealt_cards}


def dealt_cards(batch: Deals) -> Dealt | None:
    offer = _OFFERS.get(batch.game)
    return offer(batch) if offer else None
