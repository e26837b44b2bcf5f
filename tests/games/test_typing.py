"""Words that a host may type, the advice on a bad hand, and keys that can do nothing."""

import pytest

BOB = "Bob: K92 / 55443 / TT77A\n"
TWO = f"deal 1\nAnn: JJ5 / 88864 / AQ973d\n{BOB}"
STAKES = "deal 1\nAnn: in 5\nBob: folded, in 3"


@pytest.mark.parametrize("line", ["fold", "Folds", "folded.", "fold, 632 KK862 QQQJJ"])
def test_a_fold_is_a_surrender(write, nets, line):
    assert nets(write(f"surrender: 2\ndeal 1\nAnn: {line}\n{BOB}")) == {"Ann": -2, "Bob": 2}


def test_a_fold_needs_agreement_and_is_still_a_fold_in_telesina(write, run, nets):
    assert "not agreed" in run("score", write(f"Ann: fold\n{BOB}"), status=1).stderr
    night = "ante: 1\ndeal 1\nAnn: folded\nBob: Ah Kh\nround 1: Bob brings in 2, Ann {}"
    assert nets(write(night.format("folds"))) == {"Ann": -1, "Bob": 1}
    assert "not in any round" in run("score", write(night.format("calls")), status=1).stderr


@pytest.mark.parametrize(
    ("hand", "advice"),
    [
        ("JJ5 / 88864 / AQ973f", "end a flush with its suit (h d c s), as in AQ973h"),
        ("JJ5 / 88864 / AQ973 flush", "as in AQ973h"),
        ("632 / kk862 / qqqj", "has 12 cards, not 13; the rows need 3, 5 and 5"),
        ("632 / kk862 / 9876jq", "has 14 cards, not 13; the rows need 3, 5 and 5"),
        ("JJx / 88864 / AQ973d", "has 'x', which is no card"),
        ("Jc Jq 5f / 88864 / AQ973p", "notation: italian"),
        ("ВВ5 / 88864 / ТД973d", "notation: russian"),
        ("JJ5 / 88864 / AQ973d вот", "a card is a rank"),
        ("Ah Kd Ks 9c 7h", "Telesina needs its stake"),
    ],
)
def test_advice_on_a_bad_hand(write, run, hand, advice):
    assert advice in run("score", write(f"deal 1\nAnn: {hand}\n{BOB}"), status=1).stderr


@pytest.mark.parametrize(
    ("night", "warning"),
    [
        (f"back_quads: 4\n{TWO}", ":1: warning: back_quads does nothing while bonuses is off"),
        (f"six_pairs: 4\n{TWO}", "while specials is off"),
        (f"home_run: on\n{TWO}", "no deal has four players"),
        (f"limit: pot-limit\nmin_bet: 2\n{STAKES}", "limit and min_bet do nothing"),
        (f"game: ofc\nstay: full-house\n{TWO}", "no hand was played in Fantasyland"),
    ],
)
def test_a_key_that_can_do_nothing_gets_a_warning(write, run, night, warning):
    assert warning in run("score", write(night)).stderr


def test_a_key_that_is_off_or_acts_in_some_deal_gets_none(write, run):
    night = f"home_run: off\nback_quads: 6\n{TWO}bonuses: on\ndeal 2\nAnn: foul\n{BOB}"
    assert "warning" not in run("score", write(night)).stderr
    assert "--set: warning: home_run" in run("score", "night.txt", "--set", "home_run=on").stderr


def test_a_fifth_card_of_a_rank_names_every_holder(write, run):
    night = write(
        "deal 1\nAnn: 732 / 99552 / AAKKQ\nBob: 432 / TT842 / 777JJ\nCy: 753 / 88663 / QQQ94"
    )
    assert "Cy has a fifth (Ann 1, Bob 3, Cy 1)" in run("score", night, status=1).stderr


def results_of(*pairs, date="2026-03-06"):
    deals = (f"deal\nresult: {winner} +1, {loser} -1\n" for winner, loser in pairs)
    return f"date: {date}\n" + "".join(deals)


def test_an_import_notices_a_newcomer_who_may_be_a_stored_player(write, run):
    run("import", write(results_of(("Ann", "Bob"), ("Zoë", "Dan"))))
    later = write(results_of(("Anne", "Bobby"), ("Dan", "Dani"), date="2026-03-13"), "later.txt")
    assert [line.partition(";")[0] for line in run("import", later).stderr.splitlines()] == [
        "later.txt:2: warning: 'Anne' is a new player, and one typo from the stored 'Ann'",
        "later.txt:2: warning: 'Bobby' is a new player, and begins like the stored 'Bob'",
    ]
    assert run("import", later).stderr == ""
    assert "did you mean 'Zoë'" in run("stats", "risk", "--opponent", "Zoe", status=2).stderr
