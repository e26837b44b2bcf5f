"""What closed Chinese Poker adds to the explanation of three rows."""

from collections.abc import Iterator

from scorepad.games.chinese.scoring import ChineseOutcome, ahead, special_ranks
from scorepad.games.explanation import Passage
from scorepad.games.rows import declarations
from scorepad.games.rows.explain import RowExplainer
from scorepad.schemas.errors import counted
from scorepad.schemas.money import NO_AMOUNT, amount_text


class ChineseExplainer(RowExplainer[ChineseOutcome]):
    """Adds declarations, the banker, and the house rules that pay across rows."""

    def passages(self) -> Iterator[Passage]:
        yield from super().passages()
        yield Passage("Banker", notes=list(self._banker()))

    def pair_remark(self, pair: int) -> str:
        if self.outcome.pairs.compared[pair, 0]:
            return super().pair_remark(pair)
        declared = {seat: self.outcome.batch.seats["declared"][seat] for seat in self.seats(pair)}
        gave_up = [seat for seat, code in declared.items() if code == declarations.SURRENDER]
        if len(gave_up) == 2:
            return "both surrender"
        if gave_up:
            price = counted(self.rules.surrender, "unit")
            return f"{self.names[gave_up[0]]} surrenders for {price}"
        ranks = special_ranks(self.rules)
        lower, higher = sorted(declared.values(), key=lambda code: ranks[code])
        if lower == higher:
            return "the same special pays nothing"
        if not ranks[lower]:
            return f"{declarations.NAMES[higher]} beats any ordinary hand"
        in_list = declarations.SPECIAL_CODES.index
        why = ", as it pays more (special_order)" if in_list(higher) < in_list(lower) else ""
        return f"{declarations.NAMES[higher]} beats {declarations.NAMES[lower]}{why}"

    def _banker(self) -> Iterator[str]:
        outcome, banks = self.outcome, self.outcome.batch.seats["banker"]
        if not banks.any():
            return
        yield f"{self.names[banks.argmax()]} is the banker, and the others do not meet."
        for seat, bet in enumerate(outcome.batch.seats["bet"]):
            if bet != NO_AMOUNT:
                yield f"{self.names[seat]} bets {amount_text(bet)} on each unit."

    def extras(self, pair: int) -> Iterator[str]:
        outcome = self.outcome
        leader = ahead(outcome.batch, outcome.pairs, outcome.row_units.sum(axis=0))[pair, 0]
        if self.rules.overall and leader and self.rules.overall_by == "rows":
            name = self.names[self.seats(pair)[0 if leader > 0 else 1]]
            yield f"{self.rules.overall} to {name} for more rows (overall_by)"
        elif self.rules.overall and leader:
            yield f"{self.rules.overall} for being ahead"
        yield from super().extras(pair)
        for seat in self.seats(pair):
            if self.outcome.home_runs[seat]:
                yield f"doubled for {self.names[seat]}'s home run"
