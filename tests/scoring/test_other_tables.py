"""The rules of other tables, beside the slow judge, on seeded deals."""

from collections import Counter
from itertools import product
from random import Random

import pyarrow as pa

import scorepad
from tests import dealer, judge, other_tables


def scored(made):
    table = pa.Table.from_pylist(dealer.rows(other_tables.spelled_out(made)))
    return scorepad.score(table, allow="all")


def errors(scores):
    return [row for row in scores.problems.to_pylist() if row["level"] == "error"]


def test_chinese_poker():
    made, units, pairs, seen = other_tables.deals(1, 450, "chinese"), [], [], Counter()
    for deal in made:
        seats, rules = deal["seats"], deal["rules"]
        for (a, b), paid in judge.chinese_money(seats, rules).items():
            pairs.append((seats[a]["name"], seats[b]["name"], paid))
        units += judge.points(deal)
        seen.update(seat["declared"] for seat in seats if seat["rows"])
        for key in {"wheel", "overall_by", "special_order", "banker", "banker_ties"} & set(rules):
            without = {name: value for name, value in rules.items() if name != key}
            seen[key] += judge.chinese_units(seats, without) != units[-len(seats) :]
    scores = scored(made)
    assert errors(scores) == []
    assert scores.deals["units"].to_pylist() == units
    assert scores.deals["net"].to_pylist() == [net for deal in made for net in judge.nets(deal)]
    assert [(r["player"], r["opponent"], r["net"]) for r in scores.pairs.to_pylist()] == pairs
    assert set(seen) >= set(judge.SPECIAL_LIST)
    assert min(seen.values()) >= 2


def test_each_special_is_told_from_its_near_misses_and_from_the_others(write):
    random, lines, false, seen = Random(2), ["rules: taiwan"], set(), Counter()
    for number, special in enumerate(judge.SPECIAL_LIST * 45):
        cards = other_tables.special_hand(
            random, random.choice([special] * 3 + judge.SPECIAL_LIST[number % 11 :][:2])
        )
        cards = other_tables.near_miss(random, cards) if random.random() < 0.6 else cards
        lines += [f"deal {number}", f"Ann: {special}, {' '.join(cards)}", "Bob: foul"]
        seen[special, holds := judge.bears_out(special, cards)] += 1
        if not holds:
            false.add(str(number))
    assert {row["deal"] for row in errors(scorepad.score(write("\n".join(lines))))} == false
    assert min(seen[each] for each in product(judge.SPECIAL_LIST, (True, False))) >= 5


def test_telesina_without_a_vela_or_with_won():
    made = other_tables.deals(3, 300, "telesina")
    scores = scored(made)
    assert errors(scores) == []
    assert scores.deals["net"].to_pylist() == [net for deal in made for net in judge.nets(deal)]
    assert scores.problems["code"].to_pylist().count("wrong-winner") >= 5


def test_leaving_out_suits_changes_no_result_and_is_seldom_refused():
    random, made, true_nets = Random(0), dealer.deals(0, 300, ["telesina"]), {}
    for deal in made:
        true_nets[deal["deal"]] = judge.nets(deal)
        for seat in deal["seats"]:
            suits = Counter(card[1] for card in [*seat["cards"], deal["vela"]])
            if max(suits.values()) < 5 and random.random() < 0.7:
                seat["cards"] = [card[0] for card in seat["cards"]]
        deal["vela"] = deal["vela"][: random.choice([1, 2])]
    scores, nets = scored(made), {}
    for row in scores.deals.to_pylist():
        nets.setdefault(row["deal"], []).append(row["net"])
    assert nets == {label: true_nets[label] for label in nets}
    assert all("depends on a suit" in row["cause"] for row in errors(scores))
    assert 6 < len(errors(scores)) < 120


def test_they_are_stored_and_exported_whole(write, run):
    made = other_tables.deals(4, 24, "chinese") + other_tables.deals(5, 16, "telesina")
    night = write(dealer.notebook(other_tables.spelled_out(made)))
    run("import", night)
    for form in "back.txt", "back.csv", "back.parquet":
        run("export", "-o", form)
        assert "0 deals added, 40 unchanged" in run("import", form).output
    for label, game in (1, "chinese"), (2, "telesina"):
        chosen = "--deal", label, "--game", game
        assert run("show", *chosen).stdout == run("show", night, *chosen).stdout
