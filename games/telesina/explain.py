"""One deal of Telesina, explained: the cards, the betting, the showdown and each pot."""

import textwrap
from collections.abc import Iterator
from itertools import groupby

import numpy as np

from scorepad.games.protocol import Style
from scorepad.games.telesina import hands
from scorepad.games.telesina.codes import VERB_NAMES, Verb, is_mucked, said_won
from scorepad.games.telesina.hands import TELESINA_ORDER
from scorepad.games.telesina.pots import Pots
from scorepad.games.telesina.rules import BY_PLAYERS, TelesinaRules
from scorepad.games.telesina.scoring import TelesinaOutcome
from scorepad.schemas.arrays import Array
from scorepad.schemas.cards import NO_CARD, SUIT_NAMES, SUITLESS, UNSEEN
from scorepad.schemas.errors import listed
from scorepad.schemas.money import amount_text
from scorepad.scoring.strength import Category, categories
from scorepad.scoring.words import hand_words, kicker_words

_BETTING_WIDTH = 56


class TelesinaExplanation:
    def __init__(self, outcome: TelesinaOutcome, style: Style) -> None:
        batch = outcome.deals
        self.outcome, self.style = outcome, style
        self.names = [batch.player(seat) for seat in batch.seats_of(0)]
        self.mucked, self.vela = is_mucked(batch), batch.deals["vela"][0]
        self.rules, self.said_won = batch.rules_of(0), said_won(batch)
        self.fives = _fives_played(outcome)

    def lines(self) -> list[str]:
        style, outcome = self.style, self.outcome
        found = style.grid(list(self._players()))
        if len(outcome.deals.actions):
            found += ["", style.bold("Betting"), *style.grid(list(self._betting()), indent="  ")]
        found += ["", *self._showdown(), "", style.bold("Pots")]
        for seat, back in enumerate(outcome.stakes.put - outcome.put_in):
            if back:
                found.append(f"  {amount_text(back)} goes back to {self.names[seat]}, uncalled.")
        for number, pot in enumerate(outcome.pots):
            found += self._pot(number, pot)
        return found

    def _players(self) -> Iterator[list[str]]:
        style, stakes = self.style, self.outcome.stakes
        for seat, name in enumerate(self.names):
            state = ""
            if stakes.folded[seat]:
                state = "folded"
            elif self.mucked[seat]:
                state = "mucked"
            elif stakes.put[seat] < self.outcome.put_in.max():
                state = "all-in"
            if self.said_won[seat]:
                state = f"{state}, won" if state else "won"
            cards = style.cards(self.outcome.deals.seats["cards"][seat])
            yield [style.bold(name), cards, f"in {amount_text(stakes.put[seat])}", state]
        if self.vela != NO_CARD:
            yield [style.dim("Vela"), style.cards([self.vela]), "", ""]

    def _betting(self) -> Iterator[list[str]]:
        actions, stakes = self.outcome.deals.actions, self.outcome.stakes
        pot = int(stakes.put.sum() - stakes.played.added.sum())
        yield [self.style.dim("antes"), f"pot {amount_text(pot)}", ""]
        for number, group in groupby(range(len(actions)), lambda step: actions["round"][step]):
            steps = list(group)
            pot += stakes.played.added[steps].sum()
            # Lines break between actions, never inside one.
            text = ", ".join(self._action(step).replace(" ", "\0") for step in steps)
            lines = textwrap.wrap(
                text, _BETTING_WIDTH, break_long_words=False, break_on_hyphens=False
            )
            head = [self.style.dim(f"round {number}"), f"pot {amount_text(pot)}"]
            for line in lines:
                yield [*head, line.replace("\0", " ")]
                head = ["", ""]

    def _action(self, step: int) -> str:
        played, place = self.outcome.stakes.played, self.outcome.deals.actions["position"][step]
        words = [self.names[place], VERB_NAMES[played.verb[step]]]
        if played.verb[step] not in (Verb.CHECKS, Verb.FOLDS):
            words.append(amount_text(played.total[step]))
        if played.all_in[step]:
            words.append("(all-in)")
        return " ".join(words)

    def _showdown(self) -> list[str]:
        style, order = self.style, self.outcome.show_order
        if not order.any():
            return ["There is no showdown: all but one folded."]
        seats = sorted(np.flatnonzero(order).tolist(), key=lambda seat: order[seat])
        rows = [[f"{order[seat]}.", self.names[seat], *self._shown(seat)] for seat in seats]
        bet_last = self.outcome.stakes.last_bet[seats[0]]
        why = (
            f"bet last in round {self.rules.last_round}" if bet_last else "is first left of the box"
        )
        remark = style.dim(f"({self.names[seats[0]]} {why}, so shows first)")
        return [f"{style.bold('Showdown')} {remark}", *style.grid(rows, indent="  ")]

    def _shown(self, seat: int) -> tuple[str, str]:
        """The cards that a player shows, and the hand in words."""
        if seat not in self.fives and self.said_won[seat]:
            return "", "is written down as having won"
        if seat not in self.fives and self.said_won.any() and not self.mucked[seat]:
            if self._lacks_only_the_vela(seat):
                return "", "cannot be judged without the Vela"
            return "", "no whole hand is written down"
        if seat not in self.fives:
            return "", "mucks" if self.mucked[seat] else "need not show"
        words = hand_words(self.outcome.shown.strength[seat], TELESINA_ORDER)
        ranks = (self.fives[seat] & 15).tolist()
        cards = sorted(self.fives[seat], key=lambda card: -ranks.count(card & 15))
        return self.style.cards(cards), f"{words}, with the Vela" if self.vela in cards else words

    def _lacks_only_the_vela(self, seat: int) -> bool:
        has_five = (self.outcome.deals.seats["cards"][seat][:5] < UNSEEN).all()
        return bool(has_five and self.rules.velas and self.vela == NO_CARD)

    def _pot(self, number: int, pot: Pots) -> Iterator[str]:
        names = self.names
        contenders, winners = (np.flatnonzero(of[:, 0]).tolist() for of in (pot.contends, pot.wins))
        takes = listed(f"{names[seat]} takes {amount_text(pot.won[seat, 0])}" for seat in winners)
        between = f"between {listed(names[s] for s in contenders)}" if contenders[1:] else "unseen"
        title = f"Side pot {number}" if number else "Main pot"
        yield f"  {title} of {amount_text(pot.amount[0])}, {between}: {takes}."
        for reason in self._reasons(pot, contenders, winners):
            yield f"    {reason[0].upper()}{reason[1:]}."

    def _reasons(self, pot: Pots, contenders: list[int], winners: list[int]) -> Iterator[str]:
        shown, best = self.outcome.shown, winners[0]
        believed = [self.names[s] for s in winners if self.said_won[s] and s not in self.fives]
        if overruled := [
            self.names[s] for s in contenders if self.said_won[s] and s not in winners
        ]:
            yield f"it is written that {listed(overruled)} won, but a better hand is shown"
        if believed and contenders[1:]:
            yield f"it is written that {listed(believed)} won, and no cards say otherwise"
        elif pot.upset[0]:
            yield "lowest beats highest: with two contenders, the low straight flush in spades wins"
        elif shown.highest[best] and shown.lowest[contenders].any():
            yield "lowest beats highest only in a pot with exactly two contenders"
        if len(winners) > 1 and not believed:
            no_suits = self.rules.suit_ties == "none"
            why = "suits do not count" if no_suits else "the deciding card is the Vela for each"
            yield f"the ranks are equal and {why}, so the pot is split"
        if pot.odd[0]:
            odd = amount_text(pot.odd[0])
            yield f"the odd chips ({odd}) go to {self.names[best]}, nearest the box's left"
        losers = [seat for seat in contenders if seat not in winners]
        for seat in losers:
            if self.mucked[seat]:
                yield f"a mucked hand cannot win, so {self.names[seat]}'s does not count"
        rival = max(losers, key=lambda seat: shown.power[seat], default=-1)
        if rival in self.fives and best in self.fives and not pot.upset[0]:
            yield from self._close_call(best, rival)

    def _close_call(self, best: int, rival: int) -> Iterator[str]:
        better, worse = strengths = self.outcome.shown.strength[[best, rival]]
        if better == worse and max(self.fives[best].max(), self.fives[rival].max()) >= SUITLESS:
            yield "the ranks are equal, so suit decides, whichever suits were left unwritten"
        elif better == worse:
            card_by_card = zip(self.fives[best], self.fives[rival], strict=True)
            ours, theirs = next((a, b) for a, b in card_by_card if a != b)
            suits = f"{SUIT_NAMES[ours >> 4]} beat {SUIT_NAMES[theirs >> 4]}"
            cards = f"{self.style.cards([ours])} over {self.style.cards([theirs])}"
            yield f"the ranks are equal, so suit decides: {cards}, as {suits}"
        elif kicker := kicker_words(better, worse, TELESINA_ORDER):
            yield kicker
        elif list(categories(strengths, TELESINA_ORDER)) == [Category.FLUSH, Category.FULL_HOUSE]:
            yield "a flush beats a full house in Telesina"


def _fives_played(outcome: TelesinaOutcome) -> dict[int, Array]:
    """The five cards of each seat that shows a hand."""
    seats = np.flatnonzero(outcome.shown.power)
    if not len(seats):
        return {}
    six = hands.six_cards(outcome.deals, seats)
    lowest = hands.lowest_ranks(outcome.deals).repeat(len(seats))
    fives, _ = hands.best_five(six, hands.choices(six, TELESINA_ORDER, lowest))
    return dict(zip(seats.tolist(), fives, strict=True))


def in_words(rules: TelesinaRules) -> Iterator[str]:
    cards = "best five of their own cards and the Vela" if rules.velas else "five cards"
    yield f"Each player plays the {cards}, and the best hand takes the pot."
    lowest = (
        "11 less the number of players" if rules.lowest_rank == BY_PLAYERS else rules.lowest_rank
    )
    yield f"The deck runs from {lowest} to ace, and a flush beats a full house."
    yield {
        "deciding-card": "Between equal ranks, the suit of one card decides.",
        "every-card": "Between equal ranks, the suits decide card by card.",
        "none": "Equal ranks split the pot.",
    }[rules.suit_ties]
    yield (
        "A bet may be as large as the pot." if rules.limit == "pot-limit" else "Bets have no limit."
    )
