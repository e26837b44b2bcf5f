"""The slow, obvious judge. It follows the manual's rules line by line and imports nothing of ours.

Cards are strings such as "Qh" or "Q"; amounts are Fractions or whole numbers.
"""

from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import combinations

RANKS = "23456789TJQKA"
SUITS = "scdh"
CHINESE = [
    "high card", "pair", "two pair", "three of a kind", "straight", "flush", "full house",
    "four of a kind", "straight flush",
]  # fmt: skip
TELESINA = [*CHINESE[:5], "full house", "flush", *CHINESE[7:]]
SPECIALS = ["six pairs", "three straights", "three flushes", "complete straight"]
MORE_SPECIALS = [
    "five pairs and trips", "four trips", "one colour", "all small", "all big", "three quads",
    "three straight flushes", "twelve royals", "suited dragon",
]  # fmt: skip
SPECIAL_LIST = [*SPECIALS[:3], *MORE_SPECIALS[:-1], "complete straight", "suited dragon"]
PAYOUTS = {
    "front_trips": 3, "middle_full_house": 2, "middle_quads": 4, "back_quads": 4,
    "middle_straight_flush": 5, "back_straight_flush": 5,
    "six_pairs": 3, "three_straights": 3, "three_flushes": 3, "complete_straight": 13,
}  # fmt: skip


@cache
def rank(card):
    return RANKS.index(card[0]) + 2


def is_low_straight(cards, lowest):
    return sorted(map(rank, cards)) == [*range(lowest, lowest + 4), 14]


def hand(cards, order=CHINESE, lowest=2):
    """The category's place, then the ranks that break ties."""
    name, ranks = name_and_ranks(tuple(sorted(cards)), lowest)
    return order.index(name), list(ranks)


@cache
def name_and_ranks(cards, lowest):
    counts = Counter(map(rank, cards))
    ranks = sorted(counts, key=lambda r: (counts[r], r), reverse=True)
    shape = sorted(counts.values(), reverse=True)
    flush = len(cards) == 5 and len({card[1:] for card in cards}) == 1 and len(cards[0]) == 2
    straight = len(ranks) == 5 and ranks[0] - ranks[4] == 4
    if is_low_straight(cards, lowest):
        straight, ranks = True, [*ranks[1:], lowest - 1]
    if straight and flush:
        name = "straight flush"
    elif flush:
        name = "flush"
    elif straight:
        name = "straight"
    elif shape[0] == 4:
        name = "four of a kind"
    elif shape[0] == 3:
        name = "full house" if shape[1:] == [2] else "three of a kind"
    elif shape[0] == 2:
        name = "two pair" if shape[1] == 2 else "pair"
    else:
        name = "high card"
    return name, ranks


def row_hand(cards, rules):
    """As `hand`, with the wheel where the rules put it."""
    place, ranks = hand(cards)
    if rules.get("wheel") == "second" and is_low_straight(cards, 2):
        return place, [13.5]
    return place, ranks


def splits(cards):
    for front in combinations(cards, 3):
        rest = [card for card in cards if card not in front]
        for middle in combinations(rest, 5):
            yield list(front), list(middle), [card for card in rest if card not in middle]


def bears_out(special, cards):
    counts = Counter(map(rank, cards))
    if special == "six pairs":
        return sum(count // 2 for count in counts.values()) == 6
    if special == "complete straight":
        return len(counts) == 13
    if special == "three flushes":
        suits = sorted(Counter(card[1:] for card in cards).values())
        return all(card[1:] for card in cards) and suits in ([13], [3, 10], [5, 8], [3, 5, 5])
    suits = {card[1:] for card in cards}
    simple = {
        "five pairs and trips": sorted(counts.values())
        in ([2, 2, 2, 2, 2, 3], [2, 2, 2, 3, 4], [2, 3, 4, 4]),
        "four trips": sum(count >= 3 for count in counts.values()) == 4,
        "one colour": suits <= {"h", "d"} or suits <= {"s", "c"},
        "all small": max(counts) <= 8,
        "all big": min(counts) >= 8,
        "three quads": list(counts.values()).count(4) == 3,
        "twelve royals": sum(card[0] in "JQKA" for card in cards) >= 12,
        "suited dragon": len(suits) == 1 and "" not in suits,
    }
    if special in simple:
        return simple[special]
    is_suited = special == "three straight flushes"

    def runs(left, lengths):
        if not lengths:
            return True
        for low in range(1, 16 - lengths[0]):
            for suit in SUITS if is_suited else [""]:
                run = Counter(RANKS[r - 2] + suit for r in range(low, low + lengths[0]))
                if run <= left and runs(left - run, lengths[1:]):
                    return True
        return False

    return runs(Counter(card if is_suited else card[0] for card in cards), [5, 5, 3])


def fouls(seat, rules):
    if seat.get("declared"):
        return seat["declared"] == "foul"
    front, middle, back = (row_hand(row, rules) for row in seat["rows"])
    if back == middle:
        return rules.get("equal_rows") != "allowed" or not middle > front
    return not back > middle > front


def row_pays(row, cards, rules):
    if rules.get("bonuses") != "on":
        return 1
    name = CHINESE[hand(cards)[0]]
    word = {"three of a kind": "trips", "four of a kind": "quads"}.get(name, name.replace(" ", "_"))
    key = f"{['front', 'middle', 'back'][row]}_{word}"
    return rules.get(key, PAYOUTS[key]) if key in PAYOUTS else 1


def row_signs(one, other, rules):
    foul = fouls(one, rules), fouls(other, rules)
    if any(foul):
        return [foul[1] - foul[0]] * 3
    tie = 0
    if rules.get("banker_ties") == "on":
        tie = (one["name"] == rules.get("banker")) - (other["name"] == rules.get("banker"))
    pairs = zip(*([row_hand(row, rules) for row in s["rows"]] for s in (one, other)), strict=True)
    return [(ours > theirs) - (ours < theirs) or tie for ours, theirs in pairs]


def special_pays(special, rules):
    key = special.replace(" ", "_")
    return rules[key] if key in rules else PAYOUTS[key]


def special_rank(declared, rules):
    if declared not in SPECIAL_LIST:
        return -1, -1
    by_value = rules.get("special_order") == "value"
    return special_pays(declared, rules) if by_value else 0, SPECIAL_LIST.index(declared)


def chinese_pairs(seats, rules, signs_of=row_signs):
    """By (seat, seat): the rows' signs, the rows' units and the pair's units."""
    pairs = {}
    for a, b in combinations(range(len(seats)), 2):
        if "banker" in rules and rules["banker"] not in (seats[a]["name"], seats[b]["name"]):
            continue
        said = [seats[a].get("declared"), seats[b].get("declared")]
        if "surrender" in said:
            pairs[a, b] = (
                None,
                None,
                rules["surrender"] * ((said[1] == "surrender") - (said[0] == "surrender")),
            )
        elif set(said) & set(SPECIAL_LIST):
            ours, theirs = (special_rank(each, rules) for each in said)
            units = special_pays(said[0 if ours > theirs else 1], rules)
            pairs[a, b] = None, None, units * ((ours > theirs) - (ours < theirs))
        else:
            signs = signs_of(seats[a], seats[b], rules)
            rows = [
                sign and sign * row_pays(row, seats[a if sign > 0 else b]["rows"][row], rules)
                for row, sign in enumerate(signs)
            ]
            units = sum(rows)
            lead = sum(signs) if rules.get("overall_by") == "rows" else units
            units += rules.get("overall", 0) * ((lead > 0) - (lead < 0))
            if abs(sum(signs)) == 3:
                scoop = rules.get("scoop", 0)
                units += units if scoop == "double" else scoop * signs[0]
            pairs[a, b] = signs, rows, units
    for seat in range(4) if rules.get("home_run") == "on" and len(seats) == 4 else ():
        own = [pair for pair in pairs if seat in pair]
        if len(own) == 3 and all(
            pairs[pair][0] == [1 if pair[0] == seat else -1] * 3 for pair in own
        ):
            pairs |= {pair: (*pairs[pair][:2], 2 * pairs[pair][2]) for pair in own}
    return pairs


def chinese_units(seats, rules, signs_of=row_signs):
    units = [0] * len(seats)
    for (a, b), (_, _, paid) in chinese_pairs(seats, rules, signs_of).items():
        units[a] += paid
        units[b] -= paid
    return units


def chinese_money(seats, rules):
    """By (seat, seat), what the first takes from the second."""
    money = {}
    for (a, b), (_, _, units) in chinese_pairs(seats, rules).items():
        stake = seats[a].get("bet") or seats[b].get("bet") or rules.get("unit", 1)
        money[a, b] = units * Fraction(stake)
    return money


ROYALTIES = {
    "middle": {"trips": 2, "straight": 4, "flush": 8, "full_house": 12, "quads": 20, "straight_flush": 30, "royal_flush": 50},
    "back": {"trips": 0, "straight": 2, "flush": 4, "full_house": 6, "quads": 10, "straight_flush": 15, "royal_flush": 25},
}  # fmt: skip
FRONT_ROYALTIES = dict(
    zip(["66", "77", "88", "99", "TT", "JJ", "QQ", "KK", "AA"], range(1, 10), strict=True)
)
FRONT_ROYALTIES |= dict(zip((r * 3 for r in RANKS), range(10, 23), strict=True))


def royalty_hand(row, cards):
    """A front as its pair or set, such as QQ; another row by the word in its rule key."""
    place, ranks = hand(cards)
    if row == "front":
        return RANKS[ranks[0] - 2] * {"pair": 2, "three of a kind": 3}.get(CHINESE[place], 1)
    if CHINESE[place] == "straight flush" and ranks[0] == 14:
        return "royal_flush"
    words = {"three of a kind": "trips", "four of a kind": "quads"}
    return words.get(CHINESE[place], CHINESE[place].replace(" ", "_"))


def open_face_fouls(seat, rules):
    return fouls(seat, {"equal_rows": "allowed"} | rules)


def royalties(seat, rules):
    """Of the front, the middle and the back."""
    if open_face_fouls(seat, rules):
        return [0, 0, 0]
    found = [FRONT_ROYALTIES.get(royalty_hand("front", seat["rows"][0]), 0)]
    for row, cards in zip(ROYALTIES, seat["rows"][1:], strict=True):
        name = royalty_hand(row, cards)
        found.append(rules.get(f"royalty_{row}_{name}", ROYALTIES[row].get(name, 0)))
    return found


def fantasyland(seat, rules):
    if open_face_fouls(seat, rules):
        return False
    front, middle, back = (CHINESE[hand(row)[0]] for row in seat["rows"])
    if front == "three of a kind":
        return True
    if not seat.get("in_fantasyland"):
        return royalty_hand("front", seat["rows"][0]) in ("QQ", "KK", "AA")
    return back in CHINESE[7:] or (rules.get("stay") == "full-house" and middle in CHINESE[6:])


def open_face_pairs(seats, rules, counts=lambda sign: True):
    """By (seat, seat): the rows' signs, the units and the money. `counts` is for slips."""
    pairs, stacks = {}, [seat.get("stack") for seat in seats]
    for a, b in combinations(range(len(seats)), 2):
        signs = row_signs(seats[a], seats[b], {"equal_rows": "allowed"} | rules)
        units = sum(signs)
        if abs(units) == 3:
            scoop = rules.get("scoop", 3)
            units += units if scoop == "double" else scoop * signs[0]
        both = zip(signs, royalties(seats[a], rules), royalties(seats[b], rules), strict=True)
        for sign, ours, theirs in both:
            units += (ours if counts(sign) else 0) - (theirs if counts(-sign) else 0)
        money = units * Fraction(rules.get("unit", 1))
        if None not in stacks:
            most = min(stacks[a], stacks[b])
            money = max(-most, min(money, most))
            stacks[a] += money
            stacks[b] -= money
        pairs[a, b] = signs, units, money
    return pairs


def open_face_totals(seats, rules, **slips):
    """Each seat's units, and each seat's money."""
    units, money = [0] * len(seats), [0] * len(seats)
    for (a, b), (_, won, paid) in open_face_pairs(seats, rules, **slips).items():
        units[a], units[b] = units[a] + won, units[b] - won
        money[a], money[b] = money[a] + paid, money[b] - paid
    return units, money


def telesina_hand(cards, rules, lowest, order=TELESINA):
    """The best five, as something to compare."""
    counted = {"deciding-card": 1, "every-card": 5, "none": 0}[
        rules.get("suit_ties", "deciding-card")
    ]
    return max(
        (*hand(five, order, lowest), suits_in_order(five, lowest)[:counted])
        for five in combinations(sorted(cards), 5)
    )


@cache
def suits_in_order(five, lowest):
    """From the deciding card on."""
    counts = Counter(map(rank, five))
    low = is_low_straight(five, lowest)
    ordered = sorted(
        five,
        key=lambda c: (
            counts[rank(c)] > 1,
            0 if low and c[0] == "A" else -rank(c),
            -SUITS.index(c[1]),
        ),
    )
    return [SUITS.index(card[1]) for card in ordered]


def lowest_rank(seats, rules):
    lowest = rules.get("lowest_rank", 7)
    return 11 - len(seats) if lowest == "players" else lowest


def telesina_pots(seats, vela, rules, order=TELESINA, side_pots=True):
    """What each put in, and for each pot what each paid and what each winner takes."""
    lowest = lowest_rank(seats, rules)
    stakes = [Fraction(seat["put"]) for seat in seats]
    whole = all(Fraction(amount).denominator == 1 for amount in [*stakes, rules.get("ante", 0)])
    chip = Fraction(rules.get("chip", 1 if whole else "0.01"))
    stakes = [min(stake, sorted(stakes)[-2]) for stake in stakes]
    live = [s for s, seat in enumerate(seats) if seat.get("status") != "folded"]
    low_hand = {"As", *(RANKS[r - 2] + "s" for r in range(lowest, lowest + 4))}
    pots, floor = [], 0
    for level in sorted({stakes[s] for s in live} - {0})[0 if side_pots else -1 :]:
        paid = [min(stake, level) - min(stake, floor) for stake in stakes]
        contenders = [s for s in live if stakes[s] >= level or not side_pots]
        winners = [
            s for s in contenders if seats[s].get("status") != "mucked" or len(contenders) == 1
        ]
        said = [s for s in winners if seats[s].get("status") == "won"]
        unseen = [s for s in said if not seats[s]["cards"]]
        if said:
            winners = [s for s in winners if seats[s]["cards"]]
        if len(winners) > 1:
            held = {s: seats[s]["cards"] + [vela] * bool(vela) for s in winners}
            values = {s: telesina_hand(held[s], rules, lowest, order) for s in winners}
            royal = any({"Ah", "Kh", "Qh", "Jh", "Th"} <= set(cards) for cards in held.values())
            low = [s for s in winners if low_hand <= set(held[s])]
            best = [s for s in winners if values[s] == max(values.values())]
            winners = low if royal and low and len(contenders) == 2 else best
        if unseen:
            winners = [s for s in said if s in unseen or s in winners]
        each = sum(paid) // chip // len(winners) * chip
        won = dict.fromkeys(winners, each)
        won[winners[0]] += sum(paid) - each * len(winners)
        pots.append((paid, won))
        floor = level
    return stakes, pots


def telesina_chips(seats, vela, rules, **slips):
    stakes, pots = telesina_pots(seats, vela, rules, **slips)
    return [sum(won.get(s, 0) for _, won in pots) - stake for s, stake in enumerate(stakes)]


def show_order(seats):
    live = [s for s, seat in enumerate(seats) if seat.get("status") != "folded"]
    first = next((live.index(s) for s in live if seats[s].get("last_bet")), 0)
    turns = live[first:] + live[:first] if len(live) > 1 else []
    return [turns.index(s) + 1 if s in turns else None for s in range(len(seats))]


def points(deal):
    """Units or chips."""
    if deal["game"] == "chinese":
        return chinese_units(deal["seats"], deal["rules"])
    if deal["game"] == "open-face":
        return open_face_totals(deal["seats"], deal["rules"])[0]
    return telesina_chips(deal["seats"], deal["vela"], deal["rules"])


def nets(deal):
    if deal["game"] == "open-face":
        return open_face_totals(deal["seats"], deal["rules"])[1]
    if deal["game"] == "chinese":
        money = [0] * len(deal["seats"])
        for (a, b), paid in chinese_money(deal["seats"], deal["rules"]).items():
            money[a], money[b] = money[a] + paid, money[b] - paid
        return money
    return [Fraction(deal["rules"].get("chip_value", 1)) * each for each in points(deal)]
