from decimal import Decimal
from pathlib import Path

import numpy as np
import pytest

from scorepad.analysis.luck import Luck
from scorepad.parsers.formats import sources
from scorepad.parsers.options import ReadOptions
from scorepad.pipeline.batches import read_and_score
from scorepad.schemas.cards import ROWS
from tests import dealer

SAMPLES = Path(__file__).parents[2] / "sample_data"


def test_the_parts_sum_to_net_and_each_to_zero_over_the_table(write, ask, nets):
    name = write(dealer.notebook(dealer.deals(1, 20, ["chinese"], plain=True)))
    rows = ask("luck", name)
    assert {row["player"]: row["net"] for row in rows} == nets(name)
    assert all(row["cards"] + row["play"] + row["chance"] == row["net"] for row in rows)
    for part in ("cards", "play", "chance"):
        assert abs(sum(row[part] for row in rows)) <= Decimal("0.01") * len(rows)
    assert ask("luck", name, "--player", "zoë") == [row for row in rows if row["player"] == "Zoë"]


def test_cards_and_play_are_the_values_that_advise_gives(write, ask, run):
    hands = {
        "Ann": "2h 3d 5c / 7s 8s 9d Jc Qc / Ah Ad Ac Kh Kd",
        "Bob": "4h 4d 2c / 6s 6d Tc Th 3s / Qh Qd Qs 9c 9h",
        "Cy": "Ks Kc As / 7h 7d 5h 3h 2d / Jh Jd 8h 8d 4c",
    }
    best = {name: ask("advise", hand)[0]["expected"] for name, hand in hands.items()}
    lost = {
        n: Decimal(
            run("advise", h).stdout.split("gives away ")[1].split()[0].replace("nothing.", "0")
        )
        for n, h in hands.items()
    }
    name = write("unit: 10\n" + "\n".join(f"{name}: {hand}" for name, hand in hands.items()))
    for row in ask("luck", name):
        me = row["player"]
        assert abs(row["cards"] - 10 * sum(best[me] - other for other in best.values())) < Decimal(
            "0.03"
        )
        assert abs(row["play"] - 10 * sum(other - lost[me] for other in lost.values())) < Decimal(
            "0.03"
        )
        assert (row["gives_away"], row["best_found"]) == (lost[me], 100 * (lost[me] == 0))
    (mistake,) = ask("luck", name, "--player", "Ann", "--mistakes")
    top = ask("advise", hands["Ann"])[0]
    assert (mistake["better"], mistake["gives_away"]) == (
        " / ".join(top[row] for row in ROWS),
        lost["Ann"],
    )


def test_what_cannot_be_judged_is_counted_and_said(write, run, ask):
    name = write("""
        deal no-suits
        Ann: A98 / KK762 / 555QJ
        Bob: foul
        deal bare
        result: Ann 1, Bob -1
        deal no-rounds
        Ann: Ah Kd 9c 8s 7h, all-in 2
        Bob: As Kc 9d 8h Js, in 2
        vela: Qd
        deal no-all-in
        Ann: in 5
        Bob: folded, in 3
    """)
    assert run("luck", name).stderr.count("Not judged") == 3
    found = [
        (r["player"], r["deals"], r["net"], r["play"], r["chance"], r["unjudged"])
        for r in ask("luck", name)
    ]
    assert found == [("Ann", 1, 3, 3, 0, 1), ("Bob", 1, -3, -3, 0, 1)]


@pytest.mark.parametrize("night", ["chinese/2026-01-09.txt", "telesina/with-betting.txt"])
def test_a_players_deals_sum_to_their_row(night):
    batches = read_and_score(sources.find([SAMPLES / night]), ReadOptions())
    outcomes = [(o, np.ones(len(o.batch), bool)) for b in batches for o in b.scored.outcomes]
    player = outcomes[0][0].batch.player(0)
    luck = Luck(outcomes, [player], by_deal=True)
    deals, (row,) = luck.deals().to_pylist(), luck.table().to_pylist()
    assert {deal["player"] for deal in deals} == {player}
    assert len({deal["number"] for deal in deals}) == row["deals"]
    for part in ("cards", "play", "chance"):
        assert abs(sum(deal[part] or 0 for deal in deals) - (row[part] or 0)) <= Decimal("0.01")


def test_deals_under_many_rules_are_judged_as_each_is_alone(write):
    name = write(dealer.notebook(dealer.deals(2, 8, ["chinese"], plain=True)))
    batch, *_ = read_and_score(sources.find([name]), ReadOptions())
    (outcome,) = batch.scored.outcomes
    assert len(outcome.batch.rules) == 8

    def parts(*masks):
        deals = Luck([(outcome, mask) for mask in masks], by_deal=True).deals()
        return deals.sort_by([("number", "ascending"), ("player", "ascending")])

    assert parts(np.ones(8, bool)) == parts(*np.eye(8, dtype=bool))
