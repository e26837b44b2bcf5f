"""The scorer beside the slow judge, on seeded deals, column by column."""

from collections import Counter
from fractions import Fraction
from random import Random

import pyarrow as pa
import pytest

import scorepad
from tests import dealer, judge


def scored(made, **options):
    """The deals as a table, which is read far quicker than a notebook that changes its rules."""
    scores = scorepad.score(pa.Table.from_pylist(dealer.rows(made)), **options)
    assert "error" not in scores.problems["level"].to_pylist()
    return scores


def columns(table, *names):
    return [tuple(row[name] for name in names) for row in table.to_pylist()]


def test_chinese_poker():
    made = dealer.deals(0, 400, ["chinese"])
    seats, pairs, seen = [], [], Counter()
    for deal in made:
        names, rules = [seat["name"] for seat in deal["seats"]], deal["rules"]
        for seat, units, net in zip(
            deal["seats"], judge.points(deal), judge.nets(deal), strict=True
        ):
            hands = seat["declared"] or " / ".join(
                judge.CHINESE[judge.hand(r)[0]] for r in seat["rows"]
            )
            seats.append(
                (
                    seat["name"],
                    units,
                    net,
                    judge.fouls(seat, rules),
                    None if hands == "foul" else hands,
                )
            )
            seen[seat["declared"], bool(seat["rows"])] += 1
        for (a, b), (signs, rows, units) in judge.chinese_pairs(deal["seats"], rules).items():
            pairs.append((names[a], names[b], *(rows or [None] * 3), units))
            seen["tie"] += bool(signs and any(signs) and 0 in signs)
    scores = scored(made)
    assert columns(scores.deals, "player", "units", "net", "foul", "hands") == seats
    assert columns(scores.pairs, "player", "opponent", "front", "middle", "back", "units") == pairs
    assert min(seen["tie"], *(seen[special, True] for special in judge.SPECIALS)) >= 3


@pytest.mark.parametrize("kind", ["telesina", "betting"])
def test_telesina(kind):
    made = dealer.deals(0, 320, [kind])
    seats, pots, seen = [], [], Counter()
    for deal in made:
        names = [seat["name"] for seat in deal["seats"]]
        stakes, cut = judge.telesina_pots(deal["seats"], deal["vela"], deal["rules"])
        won = [sum(takes.get(s, 0) for _, takes in cut) for s in range(len(names))]
        seats += zip(
            names, judge.nets(deal), stakes, won, judge.show_order(deal["seats"]), strict=True
        )
        for number, (paid, takes) in enumerate(cut, 1):
            pots += [
                (deal["deal"], number, sum(paid), names[s], share) for s, share in takes.items()
            ]
            seen.update(side=number > 1, split=len(takes) > 1, odd=len(set(takes.values())) > 1)
    scores = scored(made)
    assert columns(scores.deals, "player", "net", "put_in", "won", "show_order") == seats
    assert columns(scores.pots, "deal", "pot", "amount", "player", "won") == pots
    assert min(seen.values()) >= 2


def test_random_legal_betting_conserves_chips_and_is_never_flagged(write):
    made = dealer.deals(100, 300, ["betting"], rules={})
    scores = scorepad.score(write(dealer.notebook(made)))
    assert scores.problems.to_pylist() == []
    put, won = Counter(), Counter()
    for deal, put_in, takes in columns(scores.deals, "deal", "put_in", "won"):
        put[deal] += put_in
        won[deal] += takes
    assert put == won
    assert len(put) == len(made)


def test_the_order_of_cards_never_matters_and_money_sums_to_zero():
    random, made = Random(5), dealer.deals(5, 120, ["chinese", "telesina"])
    before = scored(made).deals
    for seat in (seat for deal in made for seat in deal["seats"]):
        for cards in seat.get("rows") or [seat.get("cards", [])]:
            random.shuffle(cards)
    assert scored(made).deals == before
    sums = Counter()
    for deal, net in columns(before, "deal", "net"):
        sums[deal] += Fraction(net)
    assert set(sums.values()) == {0}


def test_a_special_is_refused_exactly_where_the_judge_cannot_find_it(write):
    random, lines, false = Random(9), ["rules: special"], set()
    for number in range(1, 401):
        deck, special = dealer.deck_of(random, judge.RANKS), judge.SPECIALS[number % 4]
        cards = deck[:: random.choice([1, 2, 4])][:13]
        random.shuffle(cards)
        lines += [f"deal {number}", f"Ann: {special}, {' '.join(cards)}", "Bob: foul"]
        if not judge.bears_out(special, cards):
            false.add(str(number))
    assert set(scorepad.score(write("\n".join(lines))).problems["deal"].to_pylist()) == false
    assert 40 < len(false) < 360
