"""Closed Chinese Poker, as the rest of the program sees it."""

from collections.abc import Callable, Iterator, Sequence

from scorepad.games.chinese import checks, declarations, scoring
from scorepad.games.chinese.row_game import ROW_COLUMNS, RowGame
from scorepad.games.chinese.rows import MAX_PLAYERS, Hands, Pairs, RowOutcome
from scorepad.games.chinese.rules import BONUS_KEYS, DOUBLE, NAME, RULE_SETS, ChineseRules
from scorepad.games.chinese.scoring import ChineseOutcome
from scorepad.games.protocol import Style
from scorepad.games.recorder import Recorder
from scorepad.schemas.arrays import Mask
from scorepad.schemas.deals import Deals
from scorepad.schemas.problems import Checker
from scorepad.schemas.rules import UNSET, Need
from scorepad.scoring.deck import check_deck
from scorepad.scoring.luck import LuckSplit
from scorepad.scoring.trials import Alternatives, Slip, alters


class ChinesePoker(RowGame):
    code = 1
    name = NAME
    title = "Chinese Poker"
    spellings = ("chinesepoker", "pusoy")
    rules = ChineseRules
    rule_sets = RULE_SETS
    columns = ROW_COLUMNS
    hand_words = declarations.DECLARATION.pattern
    luck_note = (
        "Play is what the others gave away by how they set their hands, less what you did. "
        "Luck is the rest: the cards you were dealt, and how they met."
    )

    def check(self, checker: Checker) -> None:
        checks.check_seats(checker, self.title)
        check_deck(checker, checker.deals.seats["cards"])
        checks.check_agreed(checker)
        checks.check_specials(checker)

    def pay(self, checker: Checker, hands: Hands, pairs: Pairs) -> ChineseOutcome:
        return scoring.pay(checker, hands, pairs)

    def needs(self, batch: Deals) -> Iterator[Need]:
        def is_on(key: str) -> bool:
            return bool(batch.rule(lambda rules: getattr(rules, key)).any())

        yield Need(BONUS_KEYS, is_on("bonuses"), "while bonuses is off", "set 'bonuses: on'")
        of_specials = [special.key for special in declarations.SPECIALS]
        yield Need(of_specials, is_on("specials"), "while specials is off", "set 'specials: on'")
        has_four = bool((batch.deals["size"] == MAX_PLAYERS).any())
        yield Need(["home_run"], has_four, "where no deal has four players", "take it out")

    def recorder(self) -> Recorder:
        from scorepad.games.chinese.recorder import RowRecorder

        return RowRecorder(self)

    def explain(self, outcome: ChineseOutcome, style: Style) -> list[str]:
        from scorepad.games.chinese.explain import ChineseExplanation

        return ChineseExplanation(outcome, style).lines()

    def rescore(self, base: RowOutcome, checker: Checker) -> RowOutcome:
        if alters(base.deals, checker.deals, "specials", "surrender"):
            checks.check_agreed(checker)
        return super().rescore(base, checker)

    def payout_slips(self, base: RowOutcome) -> Iterator[Slip]:
        plain = self.under(base, {"bonuses": False})
        yield Slip("bonuses-forgotten", plain.fits(), "the row bonuses were not paid")

    def house_rules(self, in_force: Sequence[ChineseRules]) -> Alternatives:
        payouts: list[str] = []
        if any(rules.bonuses for rules in in_force):
            payouts += BONUS_KEYS
        if any(rules.specials for rules in in_force):
            payouts += [special.key for special in declarations.SPECIALS]
        if any(rules.surrender != UNSET for rules in in_force):
            payouts.append("surrender")
        return Alternatives(
            singly={
                "equal_rows": ["allowed", "foul"],
                **{k: [*range(1, 11), 13, 26] for k in payouts},
            },
            together={
                "bonuses": [True, False],
                "scoop": [3, DOUBLE, 0, 1, 2, 4, 5, 6],
                "overall": [1, 0, 2, 3, 4, 5],
                "home_run": [True, False],
            },
        )

    def judge_luck(
        self, outcome: ChineseOutcome, wanted: Mask, progress: Callable[[int], None]
    ) -> LuckSplit:
        from scorepad.games.chinese.luck import judge_luck

        return judge_luck(outcome, wanted, progress)
