"""Holds the figures that a notebook states against what its deals come to."""

from collections import Counter
from collections.abc import Mapping
from fractions import Fraction

from scorepad.parsers.notebook.batches import DealResult
from scorepad.parsers.notebook.deals import TypedDeal
from scorepad.parsers.notebook.notes import Figures, Notes
from scorepad.schemas.errors import quoted
from scorepad.schemas.money import amount_text
from scorepad.schemas.names import player_key

_CALL_IT_TOTAL = "if it is no play, write 'Total:' before it, and else number it, as in 'R3:'"


class Sum:
    """Some deals added up, in money and in points, by the keys of the players' names."""

    def __init__(self) -> None:
        self.nets: Counter[str] = Counter()
        self._points: Counter[str] = Counter()
        self.deals = 0

    def add(self, score: DealResult) -> None:
        self.nets.update({player_key(name): net for name, net in score.nets.items()})
        self._points.update({player_key(name): each for name, each in score.points.items()})
        self.deals += 1

    def has(self, amounts: Mapping[str, int]) -> bool:
        """Whether these players have these amounts in it."""
        sums = (self.nets, self._points)
        return any(all(each[name] == amount for name, amount in amounts.items()) for each in sums)


class SumsSoFar:
    """Is given the deals in order, and judges each line of figures at its place among them."""

    def __init__(self, notes: Notes, scale: Fraction) -> None:
        self._notes, self._scale = notes, scale
        self._place: tuple[str, ...] = ()
        self.last_hands, self.tonight, self.in_all = Sum(), Sum(), Sum()
        self._night_before, self._since_a_total = Sum(), Sum()
        self._has_gaps = False
        """Some deal has an error, so that no total can be checked."""
        self._first_total: Figures | None = None
        self._debts: dict[frozenset[str], int] = {}

    def add(self, deal: TypedDeal, score: DealResult | None) -> None:
        assert deal.standing
        if deal.standing.place != self._place:
            self._place, self._night_before, self.tonight = deal.standing.place, self.tonight, Sum()
        if self._first_total and self.in_all.deals:
            what = "is called a total, but counts as a result, since it has none above it"
            fix = "if it adds up the results below, move it there, and else call it otherwise"
            self._doubt(self._first_total, what, fix, "maybe-total")
            self._first_total = None
        self.last_hands, self._has_gaps = Sum(), self._has_gaps or not score
        if score:
            for each in (self.tonight, self.in_all, self._since_a_total):
                each.add(score)
            if deal.has_play:
                self.last_hands.add(score)

    def repeats(
        self, amounts: Mapping[str, int], is_labelled: bool, place: tuple[str, ...]
    ) -> bool:
        """Whether it is the result of the cards above, or the totals so far."""
        sums = [self.tonight, self.in_all] if is_labelled or self.tonight.deals > 1 else []
        sums += [self.last_hands] if place == self._place else []
        return any(each.deals and each.has(amounts) for each in sums)

    def judge(self, figures: Figures) -> None:
        amounts = {name: int(amount * self._scale) for name, amount in figures.amounts.items()}
        place = figures.note.standing.place
        match figures.kind:
            case "total":
                self._check_total(figures, amounts)
            case "first total":
                self._first_total = figures
            case "debt":
                self._check_debt(figures, amounts)
            case "aside" if not self.repeats(amounts, True, place):
                fix = "if it counts, number it, as in 'deal 2', and else put a # before it"
                self._doubt(figures, "may be a result, and was not counted", fix, "unread-line")
            case "recorded" if not (self._has_gaps or self.repeats(amounts, False, place)):
                what = "may be a result of its own, but was taken for that of the cards above"
                fix = "write 'result:' before it if it is theirs, and else number the deals"
                self._doubt(figures, what, fix, "unread-line")
            case "unlike" | "rare" if any(amounts.values()):
                sums = [self.tonight, self.in_all, self._since_a_total]
                fewest = 1 if figures.kind == "unlike" and place == self._place else 2
                if any(each.deals >= fewest and each.has(amounts) for each in sums):
                    what = "is the sum of the results above it, and counts as another"
                    self._doubt(figures, what, _CALL_IT_TOTAL, "maybe-total")

    def _check_total(self, figures: Figures, amounts: Mapping[str, int]) -> None:
        """It may be that of the night, of the whole file, or of all since the last total."""
        sums, self._since_a_total = (self.tonight, self.in_all, self._since_a_total), Sum()
        if self._has_gaps or any(each.has(amounts) for each in sums):
            return
        name = next(name for name, amount in amounts.items() if self.tonight.nets[name] != amount)
        found = amount_text(self.tonight.nets[name], signed=True)
        what = f"is a total, but the results above it give {name.title()} {found}"
        self._doubt(figures, what, "those count, so mend whichever is wrong", "total-differs")

    def _check_debt(self, figures: Figures, amounts: Mapping[str, int]) -> None:
        """A debt may be what an earlier night left, or one that a line above has carried in."""
        before, earlier = self.tonight.nets, self.in_all.nets.copy()
        if figures.note.standing.place == self._place:
            before = self._night_before.nets
            earlier.subtract(self.tonight.nets)
        fix = "if it is another debt, write 'debt:' before it, and else put a # before it"
        first = self._debts.setdefault(frozenset(amounts), figures.note.number)
        if first != figures.note.number:
            self._doubt(figures, f"may repeat line {first}, and both count", fix, "paid-twice")
        elif any(
            all(nets[n] * x >= x * x for n, x in amounts.items()) for nets in (before, earlier)
        ):
            what = "may only repeat what the nights above left, and counts as well as they do"
            self._doubt(figures, what, fix, "paid-twice")

    def _doubt(self, figures: Figures, what: str, fix: str, code: str) -> None:
        self._notes.doubt(figures.note.number, f"{quoted(figures.note.text)} {what}", fix, code)
