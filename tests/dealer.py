"""Seeded deals that are rich in ties, specials and side pots, and ways to write them down."""

import csv
import json
from decimal import Decimal
from fractions import Fraction
from itertools import product
from random import Random

import pyarrow as pa
import pyarrow.parquet as parquet

from sample_data import betting
from tests import judge

NAMES = ["Ann", "Bob", "Cy", "Dee", "Zoë", "Big C (host)", "J.R.", "Kim calls"]
EVERY_KIND = ("chinese", "telesina", "betting", "open-face")
DEFAULTS = {
    "chinese": {
        "bonuses": "off", "specials": "off", "equal_rows": "foul", "overall": 0, "scoop": 0,
        "home_run": "off", "surrender": "off", "unit": 1, **judge.PAYOUTS,
    },
    "open-face": {
        "equal_rows": "allowed", "scoop": 3, "stay": "quads", "unit": 1,
        "royalty_middle_flush": 8, "royalty_back_trips": 0, "royalty_back_royal_flush": 25,
    },
    "telesina": {
        "suit_ties": "deciding-card", "lowest_rank": 7, "limit": "no-limit", "ante": "none",
        "bring_in": "auto", "min_bet": "auto", "chip": "auto", "chip_value": 1,
    },
}  # fmt: skip


def text(amount):
    amount = Fraction(amount)
    return str(Decimal(amount.numerator) / amount.denominator)


def deck_of(random, ranks):
    """Shuffled; or nearly in order of rank or suit, which makes for ties and strong hands."""
    deck = [rank + suit for rank in ranks for suit in "hdcs"]
    blur = random.choice([0.3, 1, 2.5])
    key = random.choice(
        [
            lambda card: random.random(),
            lambda card: ranks.index(card[0]) + random.gauss(0, blur),
            lambda card: "hdcs".index(card[1]) * 13 + ranks.index(card[0]) + random.gauss(0, blur),
        ]
    )
    return sorted(deck, key=key, reverse=random.random() < 0.5)


def chinese_rules(random):
    options = {
        "bonuses": ["on"] * 2, "specials": ["on"] * 2, "equal_rows": ["allowed"], "overall": [1, 2],
        "scoop": [3, "double"], "home_run": ["on"], "surrender": [0, 2], "unit": ["0.25", 5],
    } | {key: [0, 7] for key in judge.PAYOUTS}  # fmt: skip
    return {
        k: random.choice(v)
        for k, v in options.items()
        if random.random() < (0.15 if k in judge.PAYOUTS else 0.55)
    }


def fouls_for_want_of_a_suit(rows):
    """Such a hand would be a doubt. Whether it is depends a little on the rules."""
    front, *fives = rows
    ways = [
        [row, [rank + "h" for rank in row]] if len(row[0]) == 1 and len(set(row)) == 5 else [row]
        for row in fives
    ]
    for rules in {}, {"wheel": "second", "equal_rows": "allowed"}:
        fouls = [judge.fouls({"rows": [front, *way]}, rules) for way in product(*ways)]
        if fouls[0] and not all(fouls):
            return True
    return False


def chinese_seats(random, rules, plain=False):
    deck = deck_of(random, judge.RANKS)
    round_robin = random.random() < 0.5
    seats = []
    for seat, name in enumerate(random.sample(NAMES, random.choice([2, 3, 4, 4]))):
        cards = deck[seat::4] if round_robin else deck[13 * seat : 13 * seat + 13]
        if random.random() < 0.3:
            random.shuffle(cards)
        rows = [
            cards[:3],
            *sorted([cards[3:8], cards[8:]], key=judge.hand, reverse=random.random() < 0.1),
        ]
        if not plain:
            bare = [[card[0] for card in row] if random.random() < 0.15 else row for row in rows]
            rows = rows if fouls_for_want_of_a_suit(bare) else bare
        held = [card for row in rows for card in row]
        declared = [s for s in judge.SPECIALS if rules.get("specials") and judge.bears_out(s, held)]
        declared = random.choice([*declared, None])
        if not plain and random.random() < 0.1:
            declared = random.choice(
                [
                    "foul",
                    *["surrender"] * ("surrender" in rules),
                    *judge.SPECIALS * ("specials" in rules),
                ]
            )
            rows = None
        seats.append({"name": name, "rows": rows, "declared": declared})
    return seats


def open_face_rules(random):
    options = {
        "equal_rows": ["foul"], "scoop": [0, "double"], "stay": ["full-house"], "unit": ["0.25", 5],
        "royalty_middle_flush": [6], "royalty_back_trips": [1], "royalty_back_royal_flush": [30],
    }  # fmt: skip
    return {key: random.choice(values) for key, values in options.items() if random.random() < 0.3}


def draw(random, deck, size):
    """Take a row from the deck: if it can, one of a shape that is picked at random."""
    ladder = "A" + judge.RANKS
    run = ladder[random.choice([0, 9, 9, random.randrange(10)]) :][:5]
    suit, (one, other) = random.choice("hdcs"), random.sample(judge.RANKS, 2)
    shapes = [[], [one] * 2, [one] * 3]
    if size == 5:
        shapes += [
            list(run),
            [r + suit for r in run],
            [suit] * 5,
            [one] * 3 + [other] * 2,
            [one] * 4,
        ]
    row = []
    for wanted in [*random.choice(shapes), *[""] * size][:size]:
        row.append(next((card for card in deck if wanted in card), deck[0]))
        deck.remove(row[-1])
    return row


def open_face_seats(random):
    deck = random.sample([rank + suit for rank in judge.RANKS for suit in "hdcs"], 52)
    seats, table_stakes = [], random.random() < 0.3
    for name in random.sample(NAMES, random.choice([2, 2, 3, 4])):
        front, fives = draw(random, deck, 3), [draw(random, deck, 5), draw(random, deck, 5)]
        rows = [front, *sorted(fives, key=judge.hand, reverse=random.random() < 0.05)]
        seat = {
            "name": name,
            "rows": rows,
            "declared": None,
            "in_fantasyland": random.random() < 0.3,
        }
        if random.random() < 0.03:
            seat |= {"rows": None, "declared": "foul"}
        seats.append(seat | {"stack": random.choice([0, 3, 10, 40, 500]) if table_stakes else None})
    for seat in seats:
        seat["discards"] = " ".join(deck.pop() for _ in range(min(random.randint(0, 4), len(deck))))
    return seats


def telesina_cards(random, rules, count):
    lowest = judge.lowest_rank(range(count), rules)
    deck = deck_of(random, judge.RANKS[lowest - 2 :])
    if random.random() < 0.2:
        low = ["As", *(judge.RANKS[r - 2] + "s" for r in range(lowest, lowest + 4))]
        flush_and_full_house = ["Ad", "Qd", "Jd", "Td", "9d", "Kh", "Ks", "Kc", "9s", "9c"]
        fixed = random.choice([["Ah", "Kh", "Qh", "Jh", "Th", *low], flush_and_full_house])
        deck = fixed + [card for card in deck if card not in fixed]
        vela, hands = deck[5 * count], [deck[5 * seat : 5 * seat + 5] for seat in range(count)]
        if random.random() < 0.5:
            vela, hands[1][0] = hands[1][0], vela
        return random.sample(hands, count), vela
    if random.random() < 0.35:
        # Up to three players hold the same ranks, and the Vela is the fourth card of one or higher.
        ranks = random.sample(judge.RANKS[lowest - 2 : -1], 5)
        suits = [random.sample("hdcs", 4) for _ in ranks]
        hands = [
            [r + s[seat] for r, s in zip(ranks, suits, strict=True)]
            for seat in range(min(count, 3))
        ]
        vela = random.choice(["A" + random.choice("hdcs"), ranks[0] + suits[0][3]])
        rest = [card for card in deck if card != vela and not any(card in hand for hand in hands)]
        hands += [rest[5 * seat : 5 * seat + 5] for seat in range(count - len(hands))]
        return random.sample(hands, count), vela
    vela = deck.pop(random.randrange(5 * count + 1))
    if random.random() < 0.6:
        return [deck[seat : 5 * count : count] for seat in range(count)], vela
    return [deck[5 * seat : 5 * seat + 5] for seat in range(count)], vela


def telesina_rules(random):
    options = {
        "suit_ties": ["every-card", "none"], "lowest_rank": [2, 6, "players"], "chip": [5, "0.5"],
        "chip_value": [2, 5],
    }  # fmt: skip
    return {key: random.choice(values) for key, values in options.items() if random.random() < 0.35}


def telesina_deal(random, rules):
    names = random.sample(NAMES, random.randint(2, 6))
    hands, vela = telesina_cards(random, rules, len(names))
    size = Fraction(1, 4) if random.random() < 0.2 else 1
    top = random.randint(3, 40)
    seats = []
    for seat, name in enumerate(names):
        status = (
            random.choice([None, None, None, "folded", "all-in", "all-in", "mucked"])
            if seat
            else None
        )
        put = random.randint(1, top) if status in ("folded", "all-in") else top
        seats.append({"name": name, "cards": hands[seat], "status": status, "put": put * size})
    if all(seat["status"] in ("folded", "all-in") for seat in seats[1:]):
        seats[0]["put"] += random.randint(0, 3)
    if random.random() < 0.5:
        seats[0]["last_bet"] = True
    random.shuffle(seats)
    return {"seats": seats, "vela": vela}


def betting_deal(random, rules, moods=(0.25, 0.35, 0.2)):
    """It sets the stakes in `rules`."""
    names = random.sample(NAMES, random.randint(2, 6))
    hands, vela = telesina_cards(random, rules, len(names))
    ante = random.choice([1, 1, 2])
    stakes = betting.BettingRules(
        ante,
        random.choice([2 * ante, 2 * ante, 0, 5]),
        random.choice([ante, 4]),
        random.random() < 0.4,
    )
    rules |= {"ante": ante, "bring_in": stakes.bring_in, "min_bet": stakes.min_bet}
    rules["limit"] = "pot-limit" if stakes.pot_limit else "no-limit"
    stacks = [random.choice([1, 2, 4, 9, 15, 30, 100, 100]) for _ in names]
    played = betting.play(random, stacks, [hand[1] for hand in hands], stakes, lambda *_: moods)
    rounds = played.rounds(names, lambda: random.random() < 0.5)
    if not rounds:
        return betting_deal(random, rules, moods)
    seats = [
        {
            "name": name,
            "cards": hands[s][: played.cards_dealt(s)],
            "status": "folded" if s in played.folded else None,
            "put": played.put[s],
            "stack": stacks[s],
            "last_bet": s == played.last_bettor,
        }
        for s, name in enumerate(names)
    ]
    return {"seats": seats, "vela": vela, "rounds": rounds, "played": played}


def deals(seed, count, kinds=("chinese", "telesina", "betting"), rules=None, plain=False):
    """Ten to a session. With `rules`, all are played under those."""
    random, made = Random(seed), []
    for number in range(count):
        kind = random.choice(kinds)
        house = {"chinese": chinese_rules, "open-face": open_face_rules}.get(kind, telesina_rules)
        own = dict(rules) if rules is not None else house(random)
        if kind == "chinese":
            deal = {"seats": chinese_seats(random, own, plain)}
        elif kind == "open-face":
            deal = {"seats": open_face_seats(random)}
        else:
            deal = (telesina_deal if kind == "telesina" else betting_deal)(random, own)
        night = number // 10
        made.append(
            deal
            | {
                "game": "telesina" if kind == "betting" else kind,
                "rules": own,
                "session": f"night {night % 3}",
                "date": f"{2020 + night // 12}-{12 - night % 12:02}-15",
                "deal": str(number + 1),
            }
        )
    return made


def hand_text(seat):
    return " / ".join(" ".join(row) for row in seat["rows"]) if seat["rows"] else ""


def notebook(made):
    lines, standing = [], {}
    for deal in made:
        settings = (
            {k: deal[k] for k in ("game", "session", "date")}
            | DEFAULTS[deal["game"]]
            | deal["rules"]
        )
        lines += [
            f"{key}: {value}" for key, value in settings.items() if standing.get(key) != value
        ]
        standing |= settings
        lines.append(f"deal {deal['deal']}")
        for seat in deal["seats"]:
            if deal["game"] == "chinese":
                bet = seat.get("bet") and f"bet {seat['bet']}"
                parts = [seat["declared"], hand_text(seat), bet]
            elif deal["game"] == "open-face":
                parts = [
                    seat["declared"] or hand_text(seat),
                    seat["in_fantasyland"] and "fantasyland",
                    seat["discards"] and f"discards {seat['discards']}",
                    seat["stack"] is not None and f"stack {seat['stack']}",
                ]
            elif "rounds" in deal:
                parts = [" ".join(seat["cards"]), f"stack {seat['stack']}"]
            else:
                all_in = seat["status"] == "all-in"
                parts = [
                    " ".join(seat["cards"]),
                    f"{'all-in' if all_in else 'in'} {text(seat['put'])}",
                    None if all_in else seat["status"],
                ]
            lines.append(f"{seat['name']}: {', '.join(filter(None, parts))}")
        if deal["game"] == "telesina":
            lines += [f"vela: {deal['vela']}"] if deal["vela"] else []
            lines += [
                f"round {number}: {moves}" for number, moves in deal.get("rounds", {}).items()
            ]
            lines += [
                f"last bet: {s['name']}"
                for s in deal["seats"]
                if s.get("last_bet") and "rounds" not in deal
            ]
        if "result" in deal:
            results = zip(deal["seats"], deal["result"], strict=True)
            lines.append("result: " + ", ".join(f"{s['name']} {text(r)}" for s, r in results))
        lines.append("")
    return "\n".join(lines)


def rows(made):
    """One row of text per player per deal, with every column."""
    found = []
    for deal in made:
        for number, seat in enumerate(deal["seats"]):
            row = {k: deal[k] for k in ("session", "date", "deal", "game")}
            row |= (
                {"seat": number + 1, "player": seat["name"]}
                | DEFAULTS[deal["game"]]
                | deal["rules"]
            )
            if deal["game"] != "telesina":
                row |= {
                    n: seat[n] for n in ("in_fantasyland", "discards", "stack", "bet") if n in seat
                }
                row |= dict(
                    zip(
                        ("front", "middle", "back"),
                        map(" ".join, seat["rows"] or [[]] * 3),
                        strict=True,
                    )
                )
                row["declared"] = seat["declared"]
            else:
                row |= {
                    "cards": " ".join(seat["cards"]),
                    "vela": deal["vela"] if number == 1 else None,
                }
                row |= {
                    "put_in": text(seat["put"]),
                    "status": seat["status"],
                    "stack": seat.get("stack"),
                }
                row |= {"last_bet": "true" if seat.get("last_bet") else None}
                row |= {f"round{n}": moves for n, moves in deal.get("rounds", {}).items()}
            if "result" in deal:
                row["result"] = text(deal["result"][number])
            found.append(row)
    names = list({name: None for row in found for name in row})
    return [
        {name: "" if row.get(name) is None else str(row[name]) for name in names} for row in found
    ]


def write(path, table):
    """Rows as the kind of file that the path names."""
    if path.suffix == ".parquet":
        parquet.write_table(pa.Table.from_pylist(table), path)
    elif path.suffix == ".jsonl":
        path.write_text("".join(json.dumps(row) + "\n" for row in table))
    else:
        with path.open("w", newline="", encoding="utf-8") as file:
            writer = csv.DictWriter(file, list(table[0]))
            writer.writeheader()
            writer.writerows(table)
    return path
