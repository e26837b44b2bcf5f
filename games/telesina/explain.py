"""One deal of Telesina, explained: the cards, the betting, the showdown and each pot."""

from collections.abc import Iterator
from itertools import groupby

import numpy as np

from scorepad.games.explanation import (
    CardRow,
    Explanation,
    Moment,
    Passage,
    PlayerHand,
    PotResult,
    Sentence,
    held,
)
from scorepad.games.telesina.codes import VERB_NAMES, Verb, says
from scorepad.games.telesina.hands import TELESINA_ORDER, five_played
from scorepad.games.telesina.pots import Pots
from scorepad.games.telesina.scoring import TelesinaOutcome
from scorepad.schemas.cards import NO_CARD, SUIT_NAMES, SUITLESS, UNSEEN
from scorepad.schemas.errors import listed
from scorepad.schemas.money import amount_text
from scorepad.scoring.strength import Category, categories
from scorepad.scoring.words import hand_words, kicker_words


class TelesinaExplainer:
    """Explains an outcome that holds one deal."""

    def __init__(self, outcome: TelesinaOutcome) -> None:
        batch = outcome.batch
        self.outcome = outcome
        self.names = [batch.player(seat) for seat in batch.seats_of(0)]
        self.mucked, self.vela = says(batch, "mucked"), batch.deals["vela"][0]
        self.rules, self.said_won = batch.rules_of(0), says(batch, "won")
        shown = np.flatnonzero(outcome.shown.power).tolist()
        self.fives = {seat: five_played(batch, seat) for seat in shown}

    def explain(self) -> Explanation:
        passages = [self._showdown(), self._pots()]
        if len(self.outcome.batch.actions):
            passages.insert(0, Passage("Betting", moments=list(self._betting())))
        return Explanation(
            hands=[self._hand(seat) for seat in range(len(self.names))],
            shared=[CardRow("Vela", [card]) for card in held([self.vela])],
            passages=passages,
        )

    def _hand(self, seat: int) -> PlayerHand:
        stakes, state = self.outcome.stakes, ""
        if stakes.folded[seat]:
            state = "folded"
        elif self.mucked[seat]:
            state = "mucked"
        elif stakes.put[seat] < self.outcome.put_in.max():
            state = "all-in"
        if self.said_won[seat]:
            state = f"{state}, won" if state else "won"
        cards = held(self.outcome.batch.seats["cards"][seat])
        row = CardRow("", cards, f"in {amount_text(stakes.put[seat])}", state)
        return PlayerHand(self.names[seat], [row])

    def _betting(self) -> Iterator[Moment]:
        actions, stakes = self.outcome.batch.actions, self.outcome.stakes
        pot = int(stakes.put.sum() - stakes.played.added.sum())
        yield Moment("antes", f"pot {amount_text(pot)}")
        for number, group in groupby(range(len(actions)), lambda step: actions["round"][step]):
            steps = list(group)
            pot += stakes.played.added[steps].sum()
            phrases = [self._action(step) for step in steps]
            yield Moment(f"round {number}", f"pot {amount_text(pot)}", phrases=phrases)

    def _action(self, step: int) -> str:
        played, place = self.outcome.stakes.played, self.outcome.batch.actions["position"][step]
        words = [self.names[place], VERB_NAMES[played.verb[step]]]
        if played.verb[step] not in (Verb.CHECKS, Verb.FOLDS):
            words.append(amount_text(played.total[step]))
        if played.all_in[step]:
            words.append("(all-in)")
        return " ".join(words)

    def _showdown(self) -> Passage:
        order = self.outcome.show_order
        if not order.any():
            return Passage("", notes=["There is no showdown: all but one folded."])
        seats = sorted(np.flatnonzero(order).tolist(), key=lambda seat: order[seat])
        why = "is first left of the box"
        if self.outcome.stakes.last_bet[seats[0]]:
            why = f"bet last in round {self.rules.last_round}"
        remark = f"{self.names[seats[0]]} {why}, so shows first"
        return Passage("Showdown", remark, [self._showing(seat) for seat in seats])

    def _showing(self, seat: int) -> Moment:
        turn, name = f"{self.outcome.show_order[seat]}.", self.names[seat]
        if seat not in self.fives:
            return Moment(turn, name, phrases=[self._why_not_shown(seat)])
        ranks = (self.fives[seat] & 15).tolist()
        cards = sorted(held(self.fives[seat]), key=lambda card: -ranks.count(card & 15))
        words = hand_words(self.outcome.shown.strength[seat], TELESINA_ORDER)
        if self.vela in cards:
            words += ", with the Vela"
        return Moment(turn, name, cards, [words])

    def _why_not_shown(self, seat: int) -> str:
        if self.said_won[seat]:
            return "is written down as having won"
        if self.mucked[seat]:
            return "mucks"
        if not self.said_won.any():
            return "need not show"
        has_five = (self.outcome.batch.seats["cards"][seat][:5] < UNSEEN).all()
        if has_five and self.rules.velas and self.vela == NO_CARD:
            return "cannot be judged without the Vela"
        return "no whole hand is written down"

    def _pots(self) -> Passage:
        outcome = self.outcome
        uncalled = [
            f"{amount_text(back)} goes back to {name}, uncalled."
            for name, back in zip(self.names, outcome.stakes.put - outcome.put_in, strict=True)
            if back
        ]
        pots = [self._pot(number, pot) for number, pot in enumerate(outcome.pots)]
        return Passage("Pots", notes=uncalled, pots=pots)

    def _pot(self, number: int, pot: Pots) -> PotResult:
        contenders, winners = (np.flatnonzero(of[:, 0]).tolist() for of in (pot.contends, pot.wins))
        reasons: list[Sentence] = [[each] for each in self._reasons(pot, contenders, winners)]
        losers = [seat for seat in contenders if seat not in winners]
        rival = max(losers, key=lambda seat: self.outcome.shown.power[seat], default=-1)
        if rival in self.fives and winners[0] in self.fives and not pot.upset[0]:
            reasons += self._close_call(winners[0], rival)
        return PotResult(
            f"Side pot {number}" if number else "Main pot",
            int(pot.amount[0]),
            [self.names[seat] for seat in contenders],
            {self.names[seat]: int(pot.won[seat, 0]) for seat in winners},
            reasons,
        )

    def _reasons(self, pot: Pots, contenders: list[int], winners: list[int]) -> Iterator[str]:
        shown, best = self.outcome.shown, winners[0]
        claims = [seat for seat in contenders if self.said_won[seat]]
        believed = [self.names[s] for s in claims if s in winners and s not in self.fives]
        if overruled := [self.names[seat] for seat in claims if seat not in winners]:
            yield f"It is written that {listed(overruled)} won, but a better hand is shown."
        if believed and contenders[1:]:
            yield f"It is written that {listed(believed)} won, and no cards say otherwise."
        elif pot.upset[0]:
            yield (
                "Lowest beats highest: with two contenders, the low straight flush in spades wins."
            )
        elif shown.highest[best] and shown.lowest[contenders].any():
            yield "Lowest beats highest only in a pot with exactly two contenders."
        if len(winners) > 1 and not believed:
            no_suits = self.rules.suit_ties == "none"
            why = "suits do not count" if no_suits else "the deciding card is the Vela for each"
            yield f"The ranks are equal and {why}, so the pot is split."
        if pot.odd[0]:
            odd = amount_text(pot.odd[0])
            yield f"The odd chips ({odd}) go to {self.names[best]}, nearest the box's left."
        for seat in contenders:
            if self.mucked[seat] and seat not in winners:
                yield f"A mucked hand cannot win, so {self.names[seat]}'s does not count."

    def _close_call(self, best: int, rival: int) -> Iterator[Sentence]:
        better, worse = strengths = self.outcome.shown.strength[[best, rival]]
        if better == worse and max(self.fives[best].max(), self.fives[rival].max()) >= SUITLESS:
            yield ["The ranks are equal, so suit decides, whichever suits were left unwritten."]
        elif better == worse:
            card_by_card = zip(held(self.fives[best]), held(self.fives[rival]), strict=True)
            ours, theirs = next((a, b) for a, b in card_by_card if a != b)
            suits = f"{SUIT_NAMES[ours >> 4]} beat {SUIT_NAMES[theirs >> 4]}"
            lead = "The ranks are equal, so suit decides: "
            yield [lead, ours, " over ", theirs, f", as {suits}."]
        elif kicker := kicker_words(better, worse, TELESINA_ORDER):
            yield [f"{kicker.capitalize()}."]
        elif list(categories(strengths, TELESINA_ORDER)) == [Category.FLUSH, Category.FULL_HOUSE]:
            yield ["A flush beats a full house in Telesina."]
