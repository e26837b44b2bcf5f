"""Seeded deals as other tables play them: every special, wheels, bankers, no Vela, and `won`."""

from random import Random

from tests import dealer, judge

DECK = [rank + suit for rank in judge.RANKS for suit in "hdcs"]
DEFAULTS = {
    "chinese": {
        "overall_by": "units", "wheel": "lowest", "special_order": "list", "banker": "none",
        "banker_ties": "off", **{s.replace(" ", "_"): "off" for s in judge.MORE_SPECIALS},
    },
    "telesina": {"velas": 1},
}  # fmt: skip
_SHAPES = {
    "six pairs": [[2] * 6 + [1], [4, 4, 2, 2, 1]],
    "five pairs and trips": [[3] + [2] * 5, [3, 4, 2, 2, 2], [3, 4, 4, 2]],
    "four trips": [[3, 3, 3, 3, 1], [4, 3, 3, 3]],
    "three quads": [[4, 4, 4, 1]],
    "complete straight": [[1] * 13],
}
_DRAWN_FROM = {"all small": "2345678", "all big": "89TJQKA", "twelve royals": "JQKA"}


def special_hand(random, special):
    """13 different cards that make this special."""
    cards = []
    if special in _SHAPES:
        shape = random.choice(_SHAPES[special])
        for rank, count in zip(random.sample(judge.RANKS, len(shape)), shape, strict=True):
            cards += [rank + suit for suit in random.sample("hdcs", count)]
    elif special in _DRAWN_FROM:
        cards = random.sample([card for card in DECK if card[0] in _DRAWN_FROM[special]], 13)
    elif special in ("one colour", "suited dragon"):
        suits = random.choice(["hd", "cs"] if special == "one colour" else "hdcs")
        cards = random.sample([card for card in DECK if card[1] in suits], 13)
    else:
        for size in (5, 5, 3):
            suit, run = random.choice("hdcs"), ("A" + judge.RANKS)[random.randrange(15 - size) :]
            ranks = random.sample(judge.RANKS, size) if special == "three flushes" else run[:size]
            cards += [r + (suit if "flush" in special else random.choice("hdcs")) for r in ranks]
    return cards if len(set(cards)) == 13 else special_hand(random, special)


def near_miss(random, cards):
    """The same hand with one or two cards changed."""
    changed = random.choice([1, 1, 2])
    others = random.sample([card for card in DECK if card not in cards], changed)
    return random.sample(cards, 13 - changed) + others


def _chinese(random):
    rules = dealer.chinese_rules(random) | {"specials": "on"}
    rules |= {s.replace(" ", "_"): random.choice([0, 3, 13, 20]) for s in judge.MORE_SPECIALS}
    options = {
        "overall_by": "rows",
        "wheel": "second",
        "special_order": "value",
        "banker_ties": "on",
    }
    rules |= {key: value for key, value in options.items() if random.random() < 0.5}
    if "overall_by" in rules:
        rules |= {"overall": 1, "bonuses": "on", "front_trips": 7, "back_quads": 7}
    if random.random() < 0.5:
        seats = dealer.chinese_seats(random, rules)
    else:
        deck, seats = random.sample(DECK, 52), []
        for name in random.sample(dealer.NAMES, random.randint(2, 4)):
            if not seats and random.random() < 0.4:
                declared = random.choice(judge.SPECIAL_LIST)
                cards = special_hand(random, declared)
                deck = [card for card in deck if card not in cards]
                rows = [cards[:3], cards[3:8], cards[8:]]
            else:
                declared, fives = None, [_run(random, deck), _run(random, deck)]
                rows = [dealer.draw(random, deck, 3), *sorted(fives, key=judge.hand)]
            seats.append({"name": name, "rows": rows, "declared": declared})
    for seat in seats[1:]:
        if random.random() < 0.15:
            seat |= {"rows": None, "declared": random.choice(judge.SPECIAL_LIST)}
    if random.random() < 0.5:
        banker, *others = random.sample(seats, len(seats))
        rules["banker"] = banker["name"]
        for seat in others:
            seat["bet"] = random.choice([None, 5, "0.5"])
    return {"game": "chinese", "rules": rules, "seats": seats}


def _run(random, deck):
    """Take five cards from the deck: if it can, a wheel or a straight that is near it in rank."""
    row = []
    for rank in random.choice(["A2345", "A2345", "9TJQK", "TJQKA", "56789"]):
        row.append(next((card for card in deck if card[0] == rank), deck[0]))
        deck.remove(row[-1])
    return row


def _telesina(random):
    rules = dealer.telesina_rules(random)
    deal = dealer.telesina_deal(random, rules)
    if random.random() < 0.5:
        rules["velas"], deal["vela"] = 0, None
    in_full = [seat for seat in deal["seats"] if seat["status"] is None]
    if random.random() < 0.5:
        # The player with the largest stake contends every pot, so no hand is needed.
        in_full.sort(key=lambda seat: -seat["put"])
        for seat in in_full[: random.choice([1, 1, 2])]:
            seat["status"] = "won"
        for seat in deal["seats"]:
            seat["cards"] = random.choice([seat["cards"], []])
    return deal | {"game": "telesina", "rules": rules}


def deals(seed, count, game):
    random, make = Random(seed), _chinese if game == "chinese" else _telesina
    place = {"session": "night", "date": "2026-01-09"}
    return [make(random) | place | {"deal": str(number + 1)} for number in range(count)]


def spelled_out(made):
    """The deals with every key given, so that none is left standing from the deal before."""
    return [deal | {"rules": DEFAULTS[deal["game"]] | deal["rules"]} for deal in made]
