"""A seeded season of every game, at several tables and stakes, and a database that holds it."""

import io
from contextlib import contextmanager
from fractions import Fraction

from scorepad.library.arguments import find_sources
from scorepad.parsers.options import ReadOptions
from scorepad.pipeline.batches import read_and_score
from scorepad.store import database
from scorepad.store.filters import read_filters
from scorepad.store.importing import database_of
from scorepad.store.selection import Selection
from tests import dealer, judge


def _season():
    made = dealer.deals(5, 150, dealer.EVERY_KIND)
    for number, deal in enumerate(made):
        deal["table"] = ("Back room", "Kitchen", "none")[number // 4 % 3]
        if number < 10:
            deal["date"] = "none"
        for seat in deal["seats"] if deal["game"] == "telesina" and number % 3 == 0 else ():
            if seat["status"] == "folded":
                seat["cards"] = ["??", *seat["cards"][1:]]
    return made


SEASON = _season()


def in_order(made):
    """As they were played: by date, and those with none last."""
    return sorted(made, key=lambda deal: deal["date"])


def stake_of(deal):
    return Fraction(deal["rules"].get("chip_value" if deal["game"] == "telesina" else "unit", 1))


def names_of(deal):
    return [seat["name"] for seat in deal["seats"]]


def seats_of(made):
    """Each deal with each of its seats, that seat's number and its net."""
    for deal in made:
        for number, (seat, net) in enumerate(zip(deal["seats"], judge.nets(deal), strict=True)):
            yield deal, seat, number + 1, Fraction(net)


def as_notebook(made):
    return "\n".join(f"table: {deal['table']}\n{dealer.notebook([deal])}" for deal in made)


@contextmanager
def holding(made):
    """A function from filters to a selection of these deals."""
    batches = list(read_and_score(find_sources(io.StringIO(as_notebook(made))), ReadOptions()))
    with database_of(batches) as memory, database.reopened(memory) as connection:
        assert Selection(connection, read_filters()).count() == len(made)
        yield lambda **filters: Selection(connection, read_filters(**filters))
