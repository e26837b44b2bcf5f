"""Honest sheets and ledgers are seldom stopped, and the same with a total added mostly are."""

from datetime import date, timedelta
from random import Random

from scorepad.parsers.formats import sources
from scorepad.parsers.options import ReadOptions
from scorepad.pipeline.batches import read_and_score

NAMES = ["Ann", "Bob", "Cyril", "Dee", "Edmund", "Flo"]
PLACES = ["Kitchen", "Garage", "Patio", "Attic", "Cabin", "Porch", "Boat", "Pub", "Barn", "Loft"]
REMARKS = ["new deck", "Ann scooped Bob", "late", "Bob paid for the pizza", "what a night"]
LABELS = ["numbers", "words", "none", "weekly", "dates", "weeks", "places", "nights", "remarks"]


def results(random, players, count):
    """Units of Chinese Poker, or money in steps of 1 or 5."""
    step = random.choice([0, 0, 1, 5])
    for _ in range(count):
        row = [0] * players
        for one in range(players):
            for other in range(one):
                won = step * random.randint(-9, 9) or random.choice([-3, -1, -1, 1, 1, 3])
                row[one], row[other] = row[one] + won, row[other] - won
        yield row


def labels(random, kind, count):
    """A header, and the cells under it."""
    days = [date(2026, 1, 2)]
    for _ in range(count):
        steps = {"weekly": [7], "nights": [0, 0, 0, 7], "remarks": [7, 7, 7, 14, 8]}
        days.append(days[-1] + timedelta(random.choice(steps.get(kind, range(1, 20)))))
    places = [f"{PLACES[n % 10]} {PLACES[n // 10]}" for n in range(count)]
    remarks = [f"{day},{random.choice(REMARKS) * (random.random() < 0.2)}," for day in days]
    return {
        "numbers": ("Hand,", [f"{n + 1}," for n in range(count)]),
        "words": ("Hand,", [f"Hand {n + 1}," for n in range(count)]),
        "none": ("", [""] * count),
        "weeks": ("Session,", [f"Week {n + 1}," for n in range(count)]),
        "places": ("Session,", [f"{place}," for place in places]),
        "remarks": ("Date,Notes,", remarks),
    }.get(kind, ("Date,", [f"{day}," for day in days]))


def table(random, with_total=False):
    """Its kind, and its text. The total has no word that gives it away."""
    players, count = random.randint(2, 6), random.choice([2, 3, 4, 5, 6, 8, 12, 20, 40, 90])
    kind, shape = random.choice(LABELS), random.choice(["scores", "scores", "nets", "buy-ins"])
    if shape != "scores" and kind in ("none", "nights"):
        shape = "scores"
    header, cells = labels(random, kind, count)
    rows, names = list(zip(cells, results(random, players, count), strict=False)), NAMES[:players]
    if with_total:
        label = {"Date,": "2031-12-31,", "Date,Notes,": "2031-12-31,Stand,", "": ""}
        sums = [sum(each) for each in zip(*(row for _, row in rows), strict=True)]
        rows.append((label.get(header, "Stand,"), sums))
    if shape == "scores":
        lines = [header + ",".join(names), *(cell + str(row)[1:-1] for cell, row in rows)]
    else:
        lines = [header + ("Player,Net" if shape == "nets" else "Player,Buy-in,Cash-out")]
        for at, (cell, row) in enumerate(rows):
            paid_in = 300 * (count if at == count else 1)
            for name, net in zip(names, row, strict=True):
                amounts = net if shape == "nets" else f"{paid_in},{paid_in + net}"
                lines.append(f"{cell}{name},{amounts}")
    return (shape, kind, players, count), "\n".join(lines) + "\n"


def stops(name):
    """The codes of the problems that would stop a payment."""
    batches = read_and_score(sources.find([name]), ReadOptions())
    problems = (problem for batch in batches for problem in batch.scored.problems)
    return {problem.code for problem in problems if problem.level != "warning"}


def test_honest_tables_are_not_stopped(write):
    random = Random(1)
    assert sum(bool(stops(write(table(random)[1], "t.csv"))) for _ in range(40)) == 0


def test_a_total_under_an_unknown_name_is_mostly_found(write):
    random = Random(2)
    found = ["maybe-total" in stops(write(table(random, True)[1], "t.csv")) for _ in range(20)]
    assert sum(found) >= 17
