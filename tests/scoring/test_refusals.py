"""Each bad deal gets one problem, on one of its own lines, and its neighbours are still scored."""

import pytest

import scorepad

A, B = "Ann: A98 / KK762 / 555QJ", "Bob: T43 / JJ862 / QQ973"
M, L = "Marco: Ah Kd 9c 8s 7h", "Lee: As Kc 9d 8h Js"
UP = "ante: 1|Marco: 7c Ah 8c|Lee: 7d Kh 8d"

REFUSED = {
    "Ann: Ah Ah 2c / KK762 / 555QJ|" + B: "Ah is dealt twice",
    "Ann: A98 / KK762 / 5559Q|Bob: 543 / JJ862 / QQ975": "fifth",
    "Ann: A98h / KK762 / 555QJ|Bob: A43h / JJ862 / QQ973": "Ah is dealt twice",
    "Ann: A982 / KK76 / 555QJ|" + B: "rows of 3, 5 and 5",
    "Ann: A98 / KK762 / 555QJ4|" + B: "14 cards",
    "Ann: Ah 9 8 / KK762 / 555QJ|" + B: "only some",
    "Ann: ?? 9h 8h / KK762 / 555QJ|" + B: "unseen",
    "Ann: 5 5 5 Q J K K 7 6 2 A 9 8|" + B: "put / between",
    f"{A}|Bob:": "no cards",
    f"{A}|{B}|Cy: foul|Dee: foul|Eve: foul": "at most 4",
    f"{A}|A NN: foul": "twice",
    f"{A}|Bob: sixpairs": "did you mean 'six pairs'",
    f"{A}|Bob: dragon": "not agreed",
    f"specials: on|{A}|Bob: three flushes, T43 JJ862 QQ973": "suits written",
    "specials: on|Ann: foul|Bob: three straights, KA2 34567 34567": "runs of",
    f"{A}|{B}|result: Ann +3, Bobb -3": "did you mean 'Bob'",
    f"{A}|{B}|result: Ann +3, Ann -3": "twice",
    f"{A}|{B}|reslt: Ann +3": "did you mean 'result'",
    f"{A}|Bob T43 / JJ862": "whole hand",
    f"{A}|Table: foul|{B}": "quotes",
    f"{A}|{B}|Table: foul": "quotes",
    "result: Ann +3, Bob -2.50": "+0.50",
    "result: Ann +0.125, Bob -0.125": "decimals",
    "result: Ann +99999999999, Bob -99999999999": "limit",
    "game: chinese|result: Ann +0.50, Bob -0.50": "whole number of units",
    f"unit: 9999999999|{A}|{B}": "limit",
    f"game: chinese|{M}, in 2|{L}, in 2": "Chinese Poker",
    f"{M}, in 2|{L}|vela: Qd": "what Lee put in",
    f"{M}, in 2|Lee: A Kh 9 8 J, in 2|vela: Qd": "suit",
    f"{M} Td, in 2|{L}, in 2|vela: Qd": "6 cards",
    f"{M}, in 2|{L}, in 2|vela: Qd Td": "one card",
    f"{M}, in 2|{L}, in 2|vela: 2d": "not in the deck",
    f"{M}, in 2, stack 1|{L}, in 2|vela: Qd": "stack of 1",
    f"{M}, in 2, mucked|{L}, in 2, mucked|vela: Qd": "mucked",
    f"{M}, all-in 2|Lee: mucked, in 5|Kim: mucked, in 5|vela: Qd": "mucked",
    f"{M}, in 2|{L}, in 2, folded|last bet: Lee": "yet folded",
    f"chip_value: 0.10|{M}, in 0.25|{L}, in 0.25|vela: Qd": "no whole cent",
    "Marco: 7c Ah|Lee: 7d Kh|round 1: Marco brings in, Lee folds": "ante",
    f"{UP}|round 2: Marco bets 2, Lee folds": "bring-in",
    f"{UP}|round 1: Marco checks, Lee folds": "bring-in",
    f"{UP}|round 1: Marco brings in, Lee raises to 2, Marco folds": "not above",
    f"{UP}|round 1: Marco brings in, Lee raises 4, Marco folds": "raises to N",
    f"{UP}|round 1: Marco brings in, Lee calls 5": "comes to 2",
    f"{UP}|round 1: Marco brings in, Lee cals": "did you mean 'calls'",
    f"{UP}|round 1: Marco brings in, Kim folds": "not in this deal",
    f"{UP}|round 1: Marco brings in, Lee all-in 9, Marco calls|round 2: Lee bets 1": "all-in",
    f"{UP}|round 1: Marco brings in, Lee folds|round 2: Marco bets 1": "have folded",
    f"{UP}, stack 9|round 1: Marco brings in, Lee all-in 5, Marco folds": "comes to 8",
    f"{UP}, folded|round 1: Marco brings in, Lee raises to 4, Marco folds": "not in any round",
    f"{UP}|round 1: Marco brings in, Lee calls|round 2: Marco bets, Lee folds": "no amount",
}


@pytest.mark.parametrize("lines", REFUSED)
def test_refused(write, lines):
    bad = lines.split("|")
    after = "\ngame: none\nunit: 1\ndeal after\nresult: Cy 1, Dee -1\nchip_value: 1"
    text = "\n".join(["deal before", A, B, "", "deal bad", *bad, after])
    scores = scorepad.score(write(text))
    (problem,) = [row for row in scores.problems.to_pylist() if row["deal"]]
    assert (problem["level"], problem["deal"]) == ("error", "bad")
    assert REFUSED[lines] in f"{problem['cause']}; {problem['fix']}"
    assert 5 <= problem["line"] <= 5 + len(bad)
    assert set(scores.deals["deal"].to_pylist()) == {"before", "after"}
