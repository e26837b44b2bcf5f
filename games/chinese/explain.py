"""What closed Chinese Poker adds to the explanation of three rows."""

from collections.abc import Iterator

from scorepad.games.chinese import declarations
from scorepad.games.chinese.explain_rows import RowExplanation
from scorepad.games.chinese.scoring import ChineseOutcome
from scorepad.schemas.errors import counted


class ChineseExplanation(RowExplanation[ChineseOutcome]):
    def pair_remark(self, pair: int) -> str:
        if self.outcome.pairs.compared[pair, 0]:
            return super().pair_remark(pair)
        declared = {seat: self.outcome.deals.seats["declared"][seat] for seat in self.seats(pair)}
        gave_up = [seat for seat, code in declared.items() if code == declarations.SURRENDER]
        if len(gave_up) == 2:
            return "both surrender"
        if gave_up:
            price = counted(self.rules.surrender, "unit")
            return f"{self.names[gave_up[0]]} surrenders for {price}"
        lower, higher = sorted(declared.values(), key=lambda code: declarations.RANKS[code])
        if lower == higher:
            return "the same special pays nothing"
        beaten = declarations.NAMES[lower] if declarations.RANKS[lower] else "any ordinary hand"
        return f"{declarations.NAMES[higher]} beats {beaten}"

    def extras(self, pair: int) -> Iterator[str]:
        if self.rules.overall and self.outcome.row_units[:, pair, 0].sum():
            yield f"{self.rules.overall} for being ahead"
        yield from super().extras(pair)
        for seat in self.seats(pair):
            if self.outcome.home_runs[seat]:
                yield f"doubled for {self.names[seat]}'s home run"
