"""Risk, starts, margins and flows, beside plain counts of the same seeded deals."""

from collections import Counter, defaultdict
from fractions import Fraction
from itertools import accumulate, groupby
from math import ceil
from statistics import mean, stdev, variance

from tests import judge, raked
from tests.store.season import SEASON, as_notebook, in_order, names_of, seats_of
from tests.store.test_questions import ratio


def test_risk(chosen):
    nets = defaultdict(list)
    for _, seat, _, net in seats_of(in_order(SEASON)):
        nets[seat["name"]].append(net)
    rows = chosen().answer("risk").to_pylist()
    assert len(rows) == len(nets)
    for row in rows:
        own = nets[row["player"]]
        running = [0, *accumulate(own)]
        falls = [max(running[: at + 1]) - total for at, total in enumerate(running)]
        assert row == {
            "player": row["player"],
            "deals": len(own),
            "net": sum(own),
            "deviation": ratio(Fraction(stdev(own)), 1),
            "drawdown": max(falls),
            "longest_dip": max(len(list(run)) for below, run in groupby(falls, bool) if below),
            "deals_needed": ceil(Fraction("1.96") ** 2 * variance(own) / mean(own) ** 2),
        }


# By player: the nets, the margin, and then the drawdown, the longest dip and the deals needed.
FEW_OR_EVEN = {
    "Ann": ([-2, 1], None, 2, 2, None),
    "Bob": ([3, -1] * 4 + [3], None, 1, 1, None),
    # The deviation is the root of 40/9, and 1.96² × 40/9 is 17.07.
    "Cy": ([3, -1] * 5, Fraction("1.31"), 1, 1, 18),
    "Dee": ([1, -1] * 5, Fraction("0.65"), 1, 1, None),
    "Eve": ([1] * 10, 0, 0, 0, 10),
}


def test_what_few_or_even_deals_can_tell(write, ask):
    results = ((player, net) for player, (nets, *_) in FEW_OR_EVEN.items() for net in nets)
    name = write("".join(f"deal\nresult: {player} {net}, Max {-net}\n" for player, net in results))
    margins = {row["player"]: row["margin"] for row in ask("stats", "leaderboard", name)}
    risks = {row["player"]: row for row in ask("stats", "risk", name)}
    for player, (_, *expected) in FEW_OR_EVEN.items():
        risk = [risks[player][column] for column in ("drawdown", "longest_dip", "deals_needed")]
        assert [margins[player], *risk] == expected


def start_of(down, up):
    if "??" in (down, up):
        return "not known"
    high = sum(card[0] in "JQKA" for card in (down, up))
    if down[0] == up[0]:
        return "high pair" if high else "low pair"
    return ("two low", "one high", "two high")[high] + (", suited" if down[1] == up[1] else "")


def test_starts(chosen):
    held = defaultdict(list)
    for deal, seat, _, net in seats_of(SEASON):
        if deal["game"] == "telesina":
            held[seat["name"], start_of(*seat["cards"][:2])].append((net, seat["status"]))
    assert len({start for _, start in held}) == 9
    expected = {}
    for key, own in held.items():
        nets, count = [net for net, _ in own], len(own)
        expected[key] = {
            "deals": count,
            "net": sum(nets),
            "per_deal": ratio(sum(nets), count),
            "margin": ratio(Fraction(1.96 * stdev(nets) / count**0.5), 1) if count > 9 else None,
            "win_rate": ratio(100 * sum(net > 0 for net in nets), count),
            "fold_rate": ratio(100 * sum(status == "folded" for _, status in own), count),
        }
    rows = chosen().answer("starts").to_pylist()
    assert {(row.pop("player"), row.pop("start")): row for row in rows} == expected


def test_a_hand_without_suits_or_cards_has_no_known_start(write, ask):
    name = write("Ann: AAK97, in 5\nBob: 7h 8h 9c Tc Qd, in 5\nCy: folded, in 1\nvela: 8c")
    assert [row["start"] for row in ask("stats", "starts", name)] == [
        "not known",
        "two low, suited",
        "not known",
    ]


def test_flows_sum_to_each_net_in_every_game_with_rake(write, ask):
    made = SEASON[:60]
    flows = ask("sql", "from flows", write(as_notebook(made)), "--set", "rake_percent=5")
    nets, rakes, paid = Counter(), Counter(), Counter()
    for row in flows:
        assert row["amount"] > 0
        nets[row["deal"], row["payer"]] -= row["amount"]
        nets[row["deal"], row["payee"]] += row["amount"]
        if row["kind"] == "rake":
            rakes[row["deal"], row["payer"], row["payee"]] = row["amount"]
        elif row["game"] == "chinese":
            paid[row["deal"], row["payer"], row["payee"]] = row["amount"]
    for deal in made:
        label, names = deal["deal"], names_of(deal)
        assert [nets[label, name] for name in names] == raked.nets(deal, 5)
        assert [rakes[label, name, "(house)"] for name in names] == raked.rake(deal, 5)
        if deal["game"] == "chinese":
            for (a, b), (*_, units) in judge.chinese_pairs(deal["seats"], deal["rules"]).items():
                gain = paid[label, names[b], names[a]] - paid[label, names[a], names[b]]
                assert gain == units * Fraction(deal["rules"].get("unit", 1))


def test_a_bare_result_flows_from_and_to_nobody_known(write, ask):
    name = write("deal 1\ndeal rake: 1\nresult: Ann 4, Bob -5, Cy 0")
    rows = ask("sql", "select kind, payer, payee, amount from flows order by all", name)
    assert [tuple(row.values()) for row in rows] == [
        ("rake", "Ann", "(house)", 1),
        ("result", "Bob", None, 5),
        ("result", None, "Ann", 5),
    ]


def test_a_missing_deals_needed_is_explained(write, run):
    printed = run("stats", "risk", write("deal 1\nresult: Ann +5, Bob -5\n")).stdout
    assert "deals_needed takes ten deals, and a net that is not zero." in printed
