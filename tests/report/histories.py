"""Made-up histories that are hard to lay out."""

from datetime import date, timedelta
from random import Random

from tests import dealer

NAMES = [
    "<script>alert(1)</script>",
    "陳大文",
    "Анна",
    "مريم",
    "Wolfeschlegelsteinhausenbergerdorff",
    'A "B" & C',
    "Marguerite",
    "歐陽慧敏的大表哥阿明師傅",
    "Christopher Featherstone-Montgomery",
    "司徒美玲",
    "Maximilienne",
    "Bo",
]


def crowd(count, deals):
    """Rows with long and non-Latin names, high stakes and a rake. Two sessions share a day."""
    random, made = Random(count), dealer.deals(count, deals, ["chinese", "telesina"], plain=True)
    names = [*NAMES, *(f"Player {n}" for n in range(count - len(NAMES)))][:count]
    for number, deal in enumerate(made):
        deal["rules"] |= {"unit": random.choice([125, 250]), "chip_value": 20, "rake_percent": 3}
        deal["session"] = NAMES[(7 + number // 5) % len(NAMES)]
        for seat, name in zip(deal["seats"], random.sample(names, 6), strict=False):
            seat["name"] = name
    return dealer.rows(made)


def ledgers(nights):
    """A table of what ten of the twelve players won each week."""
    random, rows = Random(nights), []
    for number in range(nights):
        day, nets = (
            date(2025, 1, 3) + timedelta(7 * number),
            random.sample(range(-900_000, 900_000), 9),
        )
        for name, net in zip(random.sample(NAMES, 10), [*nets, -sum(nets)], strict=True):
            rows.append(
                {
                    "date": str(day),
                    "player": name,
                    "buy-in": "9000000",
                    "cash-out": str(9_000_000 + net),
                }
            )
    return rows
