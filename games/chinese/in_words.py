"""What some rules of closed Chinese Poker pay, in sentences for a newcomer."""

from collections.abc import Iterator

from scorepad.games.chinese.rules import BONUS_KEYS, ChineseRules
from scorepad.games.rows.rules import scoop_in_words
from scorepad.schemas.errors import counted, listed
from scorepad.schemas.rules import UNSET


def in_words(rules: ChineseRules) -> Iterator[str]:
    if rules.banker:
        yield f"Each player settles only with the banker, {rules.banker}, at 1 unit a row."
    else:
        yield "Each pair of players settles at 1 unit a row."
    yield "A foul loses all three rows."
    if rules.banker_ties:
        yield "A banker wins a tied row."
    if rules.allows_equal_rows:
        yield "A back may equal the middle."
    if rules.wheel_is_second:
        yield "A-2-3-4-5 is the second highest straight."
    if rules.bonuses:
        hands = {key: rules.declared_keys()[key].about.partition(": ")[2] for key in BONUS_KEYS}
        bonuses = (f"{getattr(rules, key)} for {hand}" for key, hand in hands.items())
        yield f"A row that wins takes, instead of the 1, {listed(bonuses)}."
    if rules.overall:
        leader = "wins more rows" if rules.overall_by == "rows" else "is then ahead on units"
        yield f"Whoever {leader} takes {rules.overall} more."
    yield from scoop_in_words(rules)
    if rules.home_run:
        yield "Winning all nine rows against three players doubles all that they pay."
    if rules.specials:
        specials = (f"{each.name} {rules.pays_for(each)}" for each in rules.ranked_specials)
        yield (
            "A declared special takes its value from each ordinary hand, foul or lower special. "
            f"From low to high: {listed(specials)}."
        )
    if rules.surrender != UNSET:
        yield f"A player may give up, for {counted(rules.surrender, 'unit')} to each opponent."
