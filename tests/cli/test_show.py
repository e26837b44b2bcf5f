from pathlib import Path

import pytest

from tests import dealer

VELA = "|vela: Ac"
CALLS = {
    "Ann: 432 / 99875 / KKQJ3|Bob: 432 / 99876 / KKQJ2": [
        "the kicker decides, six over five, for Bob",
        "suits break no tie",
    ],
    "Ann: 997 / 99632 / AAAKQ|Bob: foul": [
        "the front beats the middle (the kicker decides, seven over six)",
        "two fouls pay each other nothing",
    ],
    "rules: special|Ann: 444 / 99955 / 7777K|Bob: foul": [
        "nines full of fives",
        "a bonus of 4 to Ann for four sevens",
    ],
    "rules: special|Ann: dragon|Bob: six pairs": ["complete straight beats six pairs", "+13 units"],
    "home_run: on|scoop: 2|Ann: A98 / KK762 / 555QJ|B: foul|C: foul|D: foul": [
        "2 for the scoop, doubled for Ann's home run"
    ],
    "Ann: A98 / KK762 / 555QJ|Bob: foul|result: Ann +2": ["recorded as +2"],
    "Ann: Qh Qd As 9h 8h, in 2|Bob: Qs Qc Ad 9s 8s, in 2|vela: 7d": [
        "suit decides: A♦ over A♠, as diamonds beat spades"
    ],
    "Cy: folded, in 1|Ann: Kh Kd 9h 8h 7s, in 2|Bob: Ks Kc 9s 8s 7h, in 2" + VELA: [
        "the pot is split",
        "The odd chips (1) go to Ann",
    ],
    "Ann: Kh Kd 9h 8h 7s, all-in 2|Bob: Ks Kc Js 8s 7h, in 5|last bet: Bob" + VELA: [
        "1.  Bob",
        "jack over nine",
        "3 goes back to Bob",
    ],
    "Ann: Ah Kh Qh Jh Th, in 5|Bob: As 7s 8s 9s Ts, in 5" + VELA: ["Lowest beats highest"],
    "Ann: 7d 8d 9d Jd Kd, in 4|Bob: Qh Qs Qc Th Ts, in 4" + VELA: ["A flush beats a full house"],
    "ante: 1|Ann: 7c Ah|Bob: 7d Kh|round 1: Ann brings in, Bob calls|round 3: Bob bets 4, Ann folds": [
        "round 1  pot 6",
        "round 3  pot 10",
        "no showdown",
    ],
}


@pytest.mark.parametrize("lines", CALLS)
def test_each_close_call_names_its_rule(write, run, lines):
    shown = " ".join(run("show", write(lines.replace("|", "\n"))).stdout.split())
    assert [words for words in CALLS[lines] if " ".join(words.split()) not in shown] == []


def test_any_deal_can_be_shown(write, run):
    for deal in dealer.deals(12, 20, dealer.EVERY_KIND):
        shown = run("show", write(dealer.notebook([deal]))).stdout
        assert all(seat["name"] in shown.partition("Result")[2] for seat in deal["seats"])


def test_choosing_the_deal(write, run):
    name = write(
        "session: A\ndeal 1\nresult: Ann 1, Bob -1\n\nsession: B\ndeal 1\nresult: Ann 1, Bob -2\ndeal 2\nresult: Cy 1, Bob -1"
    )
    assert run("show", name).stdout.startswith("Deal 2, B")
    assert "--session" in run("show", name, "--deal", "1", status=2).stderr
    assert run("show", name, "--deal", "1", "--session", "a").stdout.startswith("Deal 1, A")
    assert "sum to -1" in run("show", name, "--deal", "1", "--session", "B", status=1).stderr


def test_the_audit_page_tells_what_show_tells(write, run):
    name = write(
        "deal 1\n<b>Ann: Qh Qd As 9h 8h, in 2\nBob: Qs Qc Ad 9s 8s, in 2\nvela: 7d\nresult: Bob -2\n"
        "deal 2\n<b>Ann: 432 / 99875 / KKQJ3\nBob: 432 / 99876 / KKQJ2\nresult: Bob +3"
    )
    run("audit", name, "-o", "audit.html", status=1)
    page = Path("audit.html").read_text("utf-8")
    assert "Main pot of 4, between &lt;b&gt;Ann and Bob: Bob takes 4." in page
    assert 'suit decides: <span class="cards"><span class="card red">A<span>♦</span>' in page
    assert "the kicker decides, six over five, for Bob" in page
    assert "<b>Ann" not in page
