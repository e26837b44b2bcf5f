"""Any order of entries, repeats and corrections leaves a notebook that scores as the screens said."""

import secrets
from collections import Counter
from fractions import Fraction
from random import Random

import pytest

from tests import judge
from tests.web.phones import standings

NAMES = ["Ann", "Bob", "Cy"]


def dealt(random, game):
    """A deal as the judge takes it, and the fields that each of its forms is given."""
    ranks = judge.RANKS[5:] if game == "telesina" else judge.RANKS
    deck = random.sample([rank + suit for rank in ranks for suit in "hdcs"], 4 * len(ranks))
    deal, fields = {"game": game, "rules": {}, "seats": []}, {}
    for name in NAMES:
        if game == "telesina":
            cards, status = (
                [deck.pop() for _ in range(5)],
                random.choice([None, "folded", "all-in"]),
            )
            status = status if name != "Ann" else None
            seat = {"cards": cards, "status": status, "put": random.randint(1, 9) if status else 9}
            fields[name] = {"words": status or "", "amount.in": seat["put"]}
        else:
            cards = [deck.pop() for _ in range(13)]
            rows = [cards[:3], *sorted([cards[3:8], cards[8:]], key=judge.hand)]
            cards, seat = [card for row in rows for card in row], {"rows": rows, "declared": None}
            fields[name] = {}
        deal["seats"].append(seat | {"name": name, "stack": None, "in_fantasyland": False})
        fields[name]["cards"] = " ".join(cards)
    if game == "telesina":
        deal["vela"] = deck.pop()
        fields[""] = {"cards": deal["vela"]}
    return deal, fields


def filled(form, fields):
    places = enumerate(form["player"])
    given = {f"{at}.{key}": value for at, name in places for key, value in fields[name].items()}
    return form | given | {"confirmed": "yes"}


@pytest.mark.parametrize("game", ["chinese", "open-face", "telesina"])
def test_the_file_and_the_screens_agree_with_the_judge(serve, nets, game):
    random, phone = Random(game), serve().phone()
    phone.begin(game, *NAMES)
    deals, sent, (deal, fields), handed = [], [], dealt(random, game), set()

    def send(action, form):
        sent.append((action, form, secrets.token_hex(8)))
        return phone.send(action, form, entry=sent[-1][2])

    steps = ["hand"] * 12 + ["repeat", "stale", "correct"] * 2 + ["take-back"]
    for step in ["hand"] * 5 + random.sample(steps, len(steps)):
        if step == "hand" or not deals:
            # The Vela may not be needed, so it does not come last.
            player = (
                ""
                if "" in fields.keys() - handed
                else random.choice([*NAMES, *sorted({*NAMES} - handed) * 4])
            )
            reply = send("hand", filled(phone.form("hand", "hand", player=player), fields))
            handed.add(player)
            if handed == set(fields):
                deals.append(deal)
                (deal, fields), handed = dealt(random, game), set()
        elif step == "repeat":
            action, form, entry = random.choice(sent)
            reply = phone.send(action, form, entry=entry)
        elif step == "stale":
            reply = phone.send(*random.choice(sent)[:2], 409)
        elif step == "correct":
            at = random.randrange(len(deals))
            deals[at], other = dealt(random, game)
            reply = send(step, filled(phone.form(step, "correct", line=phone.lines()[at]), other))
        else:
            at = random.randrange(len(deals))
            reply = send(step, phone.form(step, "deal", line=phone.lines()[at]))
            del deals[at]
            handed = handed if "✓ In" in reply["screen"] else set()
        expected = Counter()
        for each in deals:
            expected.update(dict(zip(NAMES, judge.nets(each), strict=True)))
        assert {name: Fraction(net) for name, net in standings(reply["screen"]).items()} == dict(
            expected
        )
    assert {"correct", "take-back"} <= {action for action, *_ in sent}
    assert deals and nets("night.txt") == phone.standings()
