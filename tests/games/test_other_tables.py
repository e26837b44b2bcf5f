"""The rules of other tables in each command, on deals that were worked out from the rules."""

from decimal import Decimal

import pytest

import scorepad
from scorepad.games import rule_sets

ANN, BOB, CY = "K92 / 88864 / AQ973d", "J53 / 55443 / TT77A", "K92 / QQJJ6 / AATT2"
BANKER = f"banker: Ann\ndeal 1\nAnn: {ANN}\nBob: {BOB}, bet 5\nCy: {CY}\n"
BANKER_NETS = {"Ann": 17, "Bob": -15, "Cy": -2}
WHEEL = "wheel: second\ndeal 1\nAnn: 762 / 88J43 / A2345\nBob: 763 / 88J42 / 9TJQK\n"
CASINO = "deal {}\nAnn: 532 / 99762 / 8888J\nBob: AJ7 / TT553 / KKQQ4\n"
SMALL = "2h 2d 3c 3s 4h 5d 5c 6s 6h 7d 7c 8s 8h"
SPECIALS = f"rules: taiwan\ndeal 1\nAnn: all small, {SMALL}\nBob: six pairs\nCy: three flushes\n"
FOUR_HEARTS = "deal 1\nAnn: Ah Qh 9h 7h 8c, in 10\nBob: {}, in 10\nvela: K\n"


@pytest.mark.parametrize(
    "table",
    [
        f"deal,player,cards,banker,bet\n1,Ann,{ANN},Ann,\n1,Bob,{BOB},,5\n1,Cy,{CY},,",
        f'Deal,Banker,Ann,Bob,Cy\n1,ann,{ANN},"{BOB}, bet 5",{CY}',
        f"Deal,Banker,Ann hand,Bob hand,Bob bet,Cy hand\n1,Ann,{ANN},{BOB},5,{CY}",
        f'Banker: Ann\nDeal,Ann,Bob,Cy\n1,{ANN},"{BOB}, bet 5",{CY}',
        f'Banker,Ann\nDeal,Ann,Bob,Cy\n1,{ANN},"{BOB}, bet 5",{CY}',
    ],
)
def test_a_banker_in_each_shape_of_table(write, nets, table):
    assert nets(write(table, "night.csv")) == BANKER_NETS


def test_a_banker_holds_until_changed_and_outlasts_a_rule_set(write, nets):
    deal = BANKER.partition("deal 1\n")[2]
    night = f"{BANKER}deal 2\n{deal}\nbanker: none\ndeal 3\n{deal.replace(', bet 5', '')}"
    assert nets(write(night), "--rules", "basic") == {"Ann": 39, "Bob": -36, "Cy": -3}


@pytest.mark.parametrize(
    ("night", "words"),
    [
        (BANKER.replace("banker: Ann", "banker: Anne"), "not in this deal; did you mean 'Ann'?"),
        (BANKER.replace("bet 5", "bet 0"), "Bob bets 0"),
        (SPECIALS.replace("taiwan", "special"), "set all_small to the units"),
        (SPECIALS.replace("8h", "9h"), "not all from 2 to 8"),
        ("deal 1\nAnn: AKK97, in 1\nBob: QQ88J, in 1", "velas: 0"),
        ("velas: 0\ndeal 1\nAnn: in 1\nBob: folded, in 1\nvela: 7h", "velas is 0"),
        ("velas: 2\ndeal 1\nAnn: in 1\nBob: folded, in 1", "several Velas are not scored"),
        ("deal 1\nAnn: AKK97, in 1\nBob: AKK97, in 1\nvela: 8", "depends on a suit"),
        ("deal 1\nAnn: AKK97, in 1\nBob: QKK97, in 1\nvela: K", "has a fifth"),
        (FOUR_HEARTS.format("JJ887"), "depends on a suit"),
        ("deal 1\nAnn: won 13, in 10\nBob: in 10", "takes no amount"),
        ("deal 1\nAnn: won, folded, in 10\nBob: in 10", "cannot be both"),
        ("deal 1\nAnn: won, all-in 5\nBob: in 10\nCy: in 10\nvela: 7h", "unseen or missing"),
    ],
)
def test_refused(write, run, night, words):
    assert words in run("score", write(night), status=1).stderr


@pytest.mark.parametrize("key", ["jokers=on", "low_middle=on"])
def test_a_rule_that_is_not_scored_is_refused_by_name(write, run, key):
    assert "not scored" in run("score", write(WHEEL), "--set", key, status=2).stderr


@pytest.mark.parametrize(
    ("night", "ann"),
    [
        (FOUR_HEARTS.format("JJJJ7"), -10),
        (FOUR_HEARTS.format("Kh Js Jd 8s 8d"), -10),
        ("deal 1\nAnn: AQ987h, in 10\nBob: JJJTT, in 10\nvela: K", 10),
        ("deal 1\nAnn: Ah Kd Ks 9c 7h, in 10\nBob: AKK97, in 10\nvela: 8", 10),
        ("deal 1\nAnn: QQ987, in 10\nBob: QQ987, in 10\nvela: A", 0),
        ("deal 1\nAnn: AKK97, in 10\nBob: AKK97, won, in 10\nvela: 8", -10),
        ("deal 1\nAnn: won, all-in 5\nBob: AAK97, in 9\nCy: QQK97, in 9\nvela: 8", 10),
    ],
)
def test_a_suit_that_could_change_nothing_is_not_asked_for(write, run, nets, night, ann):
    assert nets(write(night))["Ann"] == ann
    assert "Main pot" in run("show", "night.txt").stdout


def test_a_bet_without_a_banker_is_not_counted(write, run, nets):
    night = write(BANKER.replace("banker: Ann", "banker_ties: on"))
    assert nets(night, "--allow", "all") == {"Ann": 5, "Bob": -6, "Cy": 1}
    said = run("score", night, status=1).stderr
    assert "bet of '5' is not counted" in said
    assert "banker_ties does nothing" in said


@pytest.mark.parametrize(
    ("night", "words"),
    [
        (f"banker_ties: on\n{BANKER}", "Ann wins as the banker (banker_ties)"),
        (BANKER, "Bob bets 5 on each unit"),
        (WHEEL, "back: A-2-3-4-5 is the second highest straight (wheel), for Ann"),
        (WHEEL, "a straight, five high"),
        ("rules: us-casino\n" + CASINO.format(1), "1 to Bob for more rows (overall_by)"),
        (SPECIALS, "six pairs beats three flushes, as it pays more (special_order)"),
        ("deal 1\nAnn: won, in 10\nBob: in 10", "it is written that Ann won"),
        ("deal 1\nAnn: AAK97, won, in 1\nBob: QQQ97, in 1\nvela: 8", "a better hand is shown"),
        ("deal 1\nAnn: won, in 1\nBob: QQQ97, in 1", "Bob cannot be judged without the Vela"),
    ],
)
def test_show_names_the_rule_that_decided(write, run, night, words):
    assert words.casefold() in " ".join(run("show", write(night)).stdout.casefold().split())


@pytest.mark.parametrize("name", ["Ann", "Anna Maria Castellani"])
def test_show_fits_80_columns_and_loses_no_word(write, run, name):
    night = f"rules: taiwan\ndeal 1\n{name}: {ANN}\nBob: foul\nCy: foul\nBartholomew Jr: foul\n"
    shown = run("show", write(night)).stdout
    assert max(map(len, shown.splitlines())) <= 80
    remark = f"+12 doubled for the scoop, doubled for {name}'s home run"
    assert " ".join(shown.split()).count(remark) == 3


def test_without_a_vela_the_last_to_bet_in_round_4_shows_first(write, ask):
    night = """
        velas: 0
        ante: 1
        bring_in: 0
        deal 1
        Ann: AKK97
        Bob: QQ88J
        round 4: Ann checks, Bob bets 2, Ann calls
    """
    rows = ask("score", write(night), "--by", "deal")
    assert [(row["net"], row["show_order"]) for row in rows] == [(-3, 2), (3, 1)]


def test_an_all_in_without_a_vela_is_shared_over_one_card_each(write, ask):
    night = """
        velas: 0
        ante: 1
        bring_in: 0
        deal 1
        Ann: Ah Ad Kc Js 7h, stack 276
        Bob: Qh Qd 9c 8s 7d, stack 276
        round 3: Ann all-in, Bob calls
    """
    # Bob wins with a queen unless Ann draws an ace: 2 * 21 ways. He wins with one of six nines and
    # eights unless she draws one of eight aces, kings and jacks: 6 * 15 ways. There are 24 * 23.
    bob = next(row for row in ask("luck", write(night)) if row["player"] == "Bob")
    assert bob["chance"] == -(2 * 21 + 6 * 15)


@pytest.mark.parametrize(
    ("night", "result", "flags"),
    [
        (WHEEL.replace("wheel: second\ndeal 1", "deal {}"), "Ann 1, Bob -1", "--set wheel=second"),
        (f"bonuses: on\noverall: 1\n{CASINO}", "Ann 1, Bob -1", "--set overall_by=rows"),
        (f"deal {{}}\nAnn: {ANN}\nBob: {BOB}\nCy: {CY}\n", "Ann 5, Bob -3, Cy -2", "banker=Ann"),
        ("deal {}\nAnn: K92 / 88886 / 34567d\nBob: foul\n", "Ann 28, Bob -28", "--rules taiwan"),
    ],
)
def test_audit_finds_them_as_house_rules(write, run, night, result, flags):
    text = "".join(f"{night.format(number)}result: {result}\n\n" for number in (1, 2))
    assert flags in run("audit", write(text), status=1).stdout


def test_audit_values_a_unit_at_its_bet(write, run):
    said = run("audit", write(f"{BANKER}result: Ann 4, Bob -2, Cy -2"), status=1).stdout
    assert "Bob overpaid 5.00 Ann underpaid 5.00" in " ".join(said.split())


def test_the_cards_count_over_won_and_audit_says_so(write, run, ask, nets):
    night = write("deal 1\nAnn: AKK97, in 10\nBob: QQ88J, won, in 10\nvela: K")
    assert nets(night) == {"Ann": 10, "Bob": -10}
    (found,) = ask("audit", night, status=1)
    assert (found["kind"], found["cause"]) == ("mismatch", "wrong-winner")
    assert "give the pot to Ann" in run("audit", night, status=1).stdout


def test_advice_names_the_specials_and_follows_the_wheel(run):
    assert "declare all small: 12 units" in run("advise", SMALL, "--rules", "taiwan").stdout
    assert "all_small is off" in run("advise", SMALL).stdout
    hand = "Jh 7d 7c / Ah 2d 3c 4s 5h / 9h Td Jc Qs Kh"
    assert "fouls" not in run("advise", hand).stdout
    said = run("advise", hand, "--set", "wheel=second", "--top", 1).stdout
    assert "fouls" in said
    assert "K♥ Q♠ J♥ T♦ 9♥  A♥ 5♥ 4♠ 3♣ 2♦" in said.replace("J♣ T♦", "J♥ T♦")


def test_luck_judges_only_the_pairs_that_settle(write, ask):
    ann, bob, cy = (
        "Ann: 2h 3h 4d / 5h 5d 6h 7h 8d / Ah Ad Kh Qh Jd",
        "Bob: 2d 3d 4h / 6d 7d 8h 9h 9d / Th Td Kd Qd Jh",
        "Cy: 2c 3c 4s / 5c 5s 6c 7c 8s / Ac As Kc Qc Js",
    )

    def luck(night):
        rows = ask("luck", write(night))
        return {row["player"]: (row["cards"], row["play"]) for row in rows}

    banked = luck(f"banker: Ann\ndeal 1\n{ann}\n{bob}, bet 5\n{cy}")
    assert banked["Bob"] == luck(f"unit: 5\ndeal 1\n{ann}\n{bob}")["Bob"] != (0, 0)
    assert banked["Cy"] == luck(f"deal 1\n{ann}\n{cy}")["Cy"]
    assert abs(banked["Ann"][0] + banked["Bob"][0] + banked["Cy"][0]) <= Decimal("0.01")


def test_statistics_know_the_specials_and_the_pairs_that_met(write, run, ask):
    run("import", write(BANKER), write(SPECIALS, "later.txt"))
    assert ask("stats", "records")[-1]["detail"] == "all small"
    assert "all small" in [row["category"] for row in ask("stats", "hands")]
    met = {(row["player"], row["opponent"]): row["deals"] for row in ask("stats", "head-to-head")}
    assert (met["Bob", "Ann"], met["Bob", "Cy"]) == (2, 1)


def test_a_rule_set_is_told_in_words(run):
    assert "Whoever wins more rows takes 1 more." in run("rules", "us-casino").stdout


@pytest.mark.parametrize("name", rule_sets.BUILT_IN)
def test_a_printed_rule_set_loads_as_the_same_rules(write, run, name):
    loaded = rule_sets.load(str(write(run("rules", name).stdout, "house.toml")))
    built_in = rule_sets.load(name)
    assert (loaded.game, loaded.values) == (built_in.game, built_in.values)


def test_three_straight_flushes_are_rarer_than_twelve_royals(write, ask):
    # Twelve royals can be dealt in 1,820 * 36 + 560 ways. Suited runs of 5, 5 and 3 can be chosen
    # in fewer than 40 * 40 / 2 * 48.
    night = write("rules: taiwan\ndeal 1\nAnn: twelve royals\nBob: three straight flushes")
    assert ask("stats", "records", night)[-1]["detail"] == "three straight flushes"


def test_advice_says_that_another_games_rules_are_not_used(run):
    assert "for game=open-face" in run("advise", SMALL, "--rules", "open-face").stderr
    assert run("advise", SMALL, "--rules", "taiwan", "--set", "wheel=second").stderr == ""


def test_bets_among_the_cards_join_those_of_their_own_column(write):
    hands = [(ANN, ""), (f"{BOB}, bet 5", ""), (CY, "2"), (ANN, ""), (f"bet 5, {BOB}", "5")]
    seats = zip("11122", ["Ann", "Bob", "Cy", "Ann", "Bob"], hands, strict=True)
    rows = [f'{deal},Ann,{name},"{cards}",{bet}' for deal, name, (cards, bet) in seats]
    scores = scorepad.score(write("\n".join(["deal,banker,player,cards,bet", *rows]), "night.csv"))
    in_notebook = scorepad.score(write(BANKER.replace(CY, f"{CY}, bet 2")))
    assert scores.players == in_notebook.players
    assert "'5 and 5'" in scores.problems["cause"][0].as_py()


def test_an_audit_finds_the_other_banker_of_a_deal_with_rake(write, ask):
    rules = "result_in: money\nrake_percent: 10\n"
    deal = f"deal 1\nAnn: {ANN}\nBob: {BOB}\nCy: {CY}\n"
    as_paid = ask("score", write(f"{rules}banker: Bob\n{deal}"))
    result = ", ".join(f"{row['player']} {row['net']}" for row in as_paid)
    findings = ask("audit", write(f"{rules}banker: Ann\n{deal}result: {result}"), status=1)
    assert "other-banker" in str(findings)
