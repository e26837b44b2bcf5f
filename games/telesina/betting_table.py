"""The betting rules of Telesina, played out for one deal. Amounts are hundredths of a chip."""

from collections.abc import Sequence
from typing import NamedTuple

from scorepad.games.telesina.codes import Verb
from scorepad.games.telesina.rules import TelesinaRules
from scorepad.schemas.cards import ACE, HEARTS, SUITLESS, card, card_text
from scorepad.schemas.errors import InvalidValue
from scorepad.schemas.money import NO_AMOUNT, amount_text
from scorepad.schemas.rules import UNSET

ENDLESS = 2**62
"""The chips of a player whose stack is not known."""
_NOT_ACTED = -1
_BRINGS_IN, _CHECKS, _CALLS, _BETS, _RAISES, _ALL_IN, _FOLDS = map(int, Verb)


class Breach(NamedTuple):
    """A broken rule that leaves the money clear."""

    line: int
    place: int
    code: str
    cause: str


class BettingTable:
    """Takes the actions in order. An error raises `InvalidValue`; breaches gather in `breaches`."""

    def __init__(
        self,
        rules: TelesinaRules,
        names: list[str],
        stacks: list[int],
        totals: list[int],
        up_cards: list[int],
    ) -> None:
        self.rules, self.names, self.totals, self.up_cards = rules, names, totals, up_cards
        self.bring_in = rules.least_bring_in
        self.min_bet = rules.ante if rules.min_bet == UNSET else rules.min_bet
        self.put = [min(stack, rules.ante) for stack in stacks]
        self.chips = [stack - put for stack, put in zip(stacks, self.put, strict=True)]
        self.folded = [False] * len(stacks)
        self.live = len(stacks)
        self.able = [place for place, chips in enumerate(self.chips) if chips]
        """Those who have chips and have not folded, from the box's left."""
        self.last_bettor = -1
        self.breaches: list[Breach] = []
        self.played: list[int] = []
        """The fields of `ReplayedActions` for each action. NumPy takes a flat list far faster."""
        self.line = 0
        self.open_round(1)

    def play(self, actions: Sequence[tuple[int, ...]]) -> None:
        """Play the written actions, and leave the last round open. `line` is where it got to."""
        self.line = actions[0][0] if actions else 0
        if self.rules.ante == UNSET:
            raise InvalidValue(
                "a deal with rounds must state the ante", "set ante, as in 'ante: 1'"
            )
        for line, number, place, verb, amount in actions:
            if number != self.round:
                self.close_round()
                self.open_round(number)
            self.line = line
            self.act(place, verb, amount)

    def open_round(self, number: int) -> None:
        self.round = number
        self.high = 0
        self.least_raise = self.min_bet
        self.bets = [0] * len(self.put)
        self.raised = 0
        """The highest bet, less what raises under the minimum added: they reopen nothing."""
        self.acted_at = [_NOT_ACTED] * len(self.put)
        """What `raised` was when each last acted."""
        self.waiting = self.able[:] if len(self.able) > 1 else []
        self.opened = self.disordered = False
        self.bring_in_due = number == 1 and self.bring_in > 0

    def close_round(self) -> None:
        if self.bring_in_due and len(self.able) > 1:
            raise self._no_bring_in()
        for place in self.able:
            if self.bets[place] < self.high:
                unanswered = f"has not answered the bet of {amount_text(self.high)}"
                cause = f"round {self.round} ends and {self.names[place]} {unanswered}"
                raise InvalidValue(cause, "add their call or fold; a call for less is an all-in")

    def act(self, place: int, verb: int, amount: int) -> None:
        """Play one action. An all-in counts as the bring-in, call, bet or raise that it is."""
        if place not in self.able or self.live == 1:
            raise self._cannot_act(place)
        mine = self.bets[place]
        if verb == _ALL_IN:
            amount = self._all_in_size(place, amount)
            self.chips[place] = amount - mine
            verb = _BRINGS_IN if self.bring_in_due else _RAISES if amount > self.high else _CALLS
        if self.bring_in_due and verb != _BRINGS_IN and (len(self.able) > 1 or verb != _CHECKS):
            raise self._no_bring_in()
        if verb == _BRINGS_IN:
            amount = self._bring_in(place, amount)
        elif verb == _CALLS:
            amount = self._call(place, amount)
        elif verb in (_BETS, _RAISES):
            verb = _RAISES if self.high else _BETS
            self._take_turn(place, verb)
            self._raise(place, amount)
        else:
            self._check_or_fold(place, verb)
            amount = mine
        self.acted_at[place] = self.raised
        self.opened = True
        if added := amount - mine:
            self.bets[place] = amount
            self.put[place] += added
            self.chips[place] -= added
            if not self.chips[place]:
                self.able.remove(place)
        self.played += verb, added, amount, not self.chips[place]

    def pot_limit(self, place: int) -> int:
        """The most that a player may make it in a pot-limit game."""
        if self.bring_in_due:
            return max(self.bring_in, sum(self.put))
        return 2 * self.high + sum(self.put) - self.bets[place]

    def highest_up_card(self) -> int | None:
        """Who shows the highest known up card, among those who can act."""
        cards = self.up_cards
        known = [place for place in self.able if cards[place] < SUITLESS]
        return max(known, key=lambda place: (cards[place] & 15, cards[place]), default=None)

    def _take_turn(self, place: int, verb: int) -> None:
        waiting = self.waiting
        if waiting and waiting[0] == place:
            del waiting[0]
        elif place not in waiting:
            # A raise by one who has had their say is not-reopened, and a check that is written
            # after the betting has stopped does no harm.
            if verb != _RAISES and (verb != _CHECKS or len(self.able) > 1):
                self._out_of_turn(place, "acts out of order, when their turn has passed")
        elif self.high:
            self._out_of_turn(place, f"acts before {self.names[waiting[0]]}, who faces a bet")
            waiting.remove(place)
        elif not self.opened and self.rules.opener == "any":
            self.waiting = self._after(place)
        else:
            passed = waiting.index(place)
            for checker in waiting[:passed]:
                self.acted_at[checker] = 0
            del waiting[: passed + 1]

    def _after(self, place: int) -> list[int]:
        at = self.able.index(place)
        return self.able[at + 1 :] + self.able[:at]

    def _check_or_fold(self, place: int, verb: int) -> None:
        if verb == _CHECKS and self.bets[place] < self.high:
            move = self._move(place, f"checks into a bet of {amount_text(self.high)}")
            raise InvalidValue(move, "write calls, raises to or folds")
        self._take_turn(place, verb)
        if verb == _FOLDS:
            self.folded[place] = True
            self.live -= 1
            self.able.remove(place)

    def _call(self, place: int, written: int) -> int:
        mine = self.bets[place]
        if mine >= self.high:
            cause = f"{self._move(place, 'calls')}, with nothing to call"
            raise InvalidValue(cause, "write checks, or add the bet that was called")
        total = min(self.high, mine + self.chips[place])
        if written not in (NO_AMOUNT, total, total - mine):
            move = self._move(place, f"calls {amount_text(written)}")
            fix = "mend the amount, or write all-in for a call that is short"
            raise InvalidValue(f"{move}, where a call comes to {amount_text(total)}", fix)
        self._take_turn(place, _CALLS)
        return total

    def _bring_in(self, place: int, amount: int) -> int:
        if not self.bring_in_due:
            fix = "write bets or raises to: only round 1 opens with one, unless bring_in is 0"
            raise InvalidValue(f"{self.names[place]} brings in when no bring-in is due", fix)
        chips = self.chips[place]
        amount = min(self.bring_in, chips) if amount == NO_AMOUNT else amount
        self._check_size(place, amount)
        if self.rules.opener != "any":
            self._check_up_card(place)
        if amount < min(self.bring_in, chips):
            cause = f"brings in for {amount_text(amount)}, short of {amount_text(self.bring_in)}"
            self._breach(place, "wrong-bring-in", cause)
        self.bring_in_due = False
        self.high, self.least_raise = amount, max(amount, self.bring_in)
        self.waiting = self._after(place)
        return amount

    def _check_up_card(self, place: int) -> None:
        cards, due = self.up_cards, self.highest_up_card()
        if due is None or due == place:
            return
        if cards[place] < SUITLESS or cards[due] == card(ACE, HEARTS):
            own = card_text(cards[place]) or "??"
            cause = f"brings in with {own}, but {self.names[due]} shows {card_text(cards[due])}"
            self._breach(place, "wrong-bring-in", cause)

    def _raise(self, place: int, amount: int) -> None:
        high, least = self.high, self.least_raise
        self._check_size(place, amount)
        acted_at = self.acted_at[place]
        if high and acted_at != _NOT_ACTED and self.raised - acted_at < max(least, 1):
            self._breach(place, "not-reopened", "raises, and has faced no full raise since acting")
        if amount - high >= least:
            self.least_raise = amount - high
        elif amount - self.bets[place] < self.chips[place]:
            cause = f"makes it {amount_text(amount)}, and the least is {amount_text(high + least)}"
            self._breach(place, "under-minimum", cause)
            self.raised -= amount - high
        self.raised += amount - high
        self.high = amount
        self.waiting = self._after(place)
        if self.round == self.rules.last_round:
            self.last_bettor = place

    def _check_size(self, place: int, amount: int) -> None:
        most = self.bets[place] + self.chips[place]
        if not self.high < amount <= most:
            move = self._move(place, f"makes it {amount_text(amount)}")
            if amount > most:
                cause = f"{move}, more than the {amount_text(most)} that their stack allows"
                raise InvalidValue(cause, "mend the amount or the stack")
            cause = f"{move}, which is not above the bet of {amount_text(self.high)}"
            raise InvalidValue(cause, "give the player's total for the round")
        if self.rules.limit == "pot-limit" and amount > (pot_limit := self.pot_limit(place)):
            cause = f"makes it {amount_text(amount)}, over the limit of {amount_text(pot_limit)}"
            self._breach(place, "over-pot-limit", cause)

    def _all_in_size(self, place: int, written: int) -> int:
        """The player's total for the round, from their stack, else as written, else from `in`."""
        mine, who = self.bets[place], f"{self.names[place]}'s all-in in round {self.round}"
        if self.chips[place] < ENDLESS // 2:
            total = mine + self.chips[place]
            if written not in (NO_AMOUNT, total):
                cause = f"{who} is for {amount_text(written)}, but comes to {amount_text(total)}"
                raise InvalidValue(cause, "mend the amount or the stack")
            return total
        if written == NO_AMOUNT:
            if self.totals[place] == NO_AMOUNT:
                fix = "write all-in N, or give their stack"
                raise InvalidValue(f"{who} is of unknown size", fix)
            written = mine + self.totals[place] - self.put[place]
        if written <= mine:
            raise InvalidValue(f"{who} adds no chips", "give the player's total for the round")
        return written

    def _move(self, place: int, does: str) -> str:
        return f"{self.names[place]} {does} in round {self.round}"

    def _cannot_act(self, place: int) -> InvalidValue:
        why = "folding" if self.folded[place] else "going all-in"
        why = "all the others have folded" if place in self.able else why
        cause = f"{self._move(place, 'acts')} after {why}"
        return InvalidValue(cause, "check the name and the order of the actions")

    def _no_bring_in(self) -> InvalidValue:
        fix = "begin it with 'NAME brings in', or set bring_in to 0"
        return InvalidValue("round 1 does not open with a bring-in", fix)

    def _out_of_turn(self, place: int, cause: str) -> None:
        if not self.disordered:
            self._breach(place, "out-of-turn", cause)
        self.disordered = True

    def _breach(self, place: int, code: str, cause: str) -> None:
        cause = f"in round {self.round} {self.names[place]} {cause}"
        self.breaches.append(Breach(self.line, place, code, cause))
