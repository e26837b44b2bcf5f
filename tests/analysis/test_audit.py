"""Slips are planted with the judge, and the audit must find each and name its cause."""

from collections import Counter, defaultdict
from fractions import Fraction
from itertools import chain
from random import Random

import pytest

import scorepad
from tests import dealer, judge


def chinese_slips(random, deal):
    seats, rules = deal["seats"], deal["rules"]
    found = [s for s in seats if not s["declared"] and judge.fouls(s, rules)]

    def blind(one, other, rules):
        foul = [judge.fouls(seat, rules) and seat is not found[0] for seat in (one, other)]
        if any(foul):
            return [foul[1] - foul[0]] * 3
        hands = zip(map(judge.hand, one["rows"]), map(judge.hand, other["rows"]), strict=True)
        return [(ours > theirs) - (ours < theirs) for ours, theirs in hands]

    row = random.randrange(3)

    def misjudging(one, other, rules):
        signs = judge.row_signs(one, other, rules)
        if (
            one is seats[0]
            and other is seats[1]
            and not any(judge.fouls(s, rules) for s in seats[:2])
        ):
            signs[row] = -signs[row] or 1
        return signs

    if found:
        yield "foul-missed", judge.chinese_units(seats, rules, blind)
    yield "row-misjudged", judge.chinese_units(seats, rules, misjudging)
    yield "bonuses-forgotten", judge.chinese_units(seats, rules | {"bonuses": "off"})
    if not any(seat["declared"] for seat in seats):
        yield (
            "other-rules",
            judge.chinese_units(seats, random.choice([{"overall": 1}, {"scoop": 3}])),
        )


def telesina_slips(random, deal):
    seats, vela, rules = deal["seats"], deal["vela"], deal["rules"]
    yield "flush-under-full-house", judge.telesina_chips(seats, vela, rules, order=judge.CHINESE)
    yield "suit-ignored", judge.telesina_chips(seats, vela, rules | {"suit_ties": "none"})
    yield "vela-ignored", judge.telesina_chips(seats, None, rules)
    yield "side-pot-ignored", judge.telesina_chips(seats, vela, rules, side_pots=False)
    chips = judge.points(deal)
    for _, won in judge.telesina_pots(seats, vela, rules)[1]:
        first, last = min(won), max(won)
        chips[first] -= won[first] - won[last]
        chips[last] += won[first] - won[last]
    yield "odd-chip", chips


def slips(random, deal):
    right = judge.points(deal)
    found = dict((chinese_slips if deal["game"] == "chinese" else telesina_slips)(random, deal))
    found["players-swapped"] = [right[1], right[0], *right[2:]]
    found["sign-lost"] = [*right[:-1], -right[-1]]
    return {code: result for code, result in found.items() if result != right}


def distinct(made):
    def held(deal):
        cards = (
            (s["name"], *sorted(s.get("cards") or chain(*s["rows"] or []))) for s in deal["seats"]
        )
        return frozenset(cards), deal.get("vela")

    return list({held(deal): deal for deal in made}.values())


def with_results(made):
    return [deal | {"result": judge.points(deal)} for deal in distinct(made)]


def test_every_planted_slip_is_found_and_named(write):
    random, made = Random(1), with_results(dealer.deals(1, 150))
    planted, counts = {}, Counter()
    for deal in made:
        # Alone in its session, a slip starts no search for house rules, which is slow here.
        deal["session"] = f"night {deal['deal']}"
        if (found := slips(random, deal)) and random.random() < 0.6:
            code = min(found, key=lambda code: counts[code])
            counts[code] += 1
            wrong = zip(deal["seats"], found[code], deal["result"], strict=True)
            planted[deal["deal"]] = (
                code,
                [(s["name"], ours, right) for s, ours, right in wrong if ours != right],
            )
            deal["result"] = found[code]
    rows = defaultdict(list)
    for row in scorepad.audit(write(dealer.notebook(made))).to_pylist():
        assert row["kind"] == "mismatch"
        assert planted[row["deal"]][0] in row["cause"].split()
        rows[row["deal"]].append((row["player"], row["recorded"], row["computed"]))
    assert rows == {label: players for label, (_, players) in planted.items()}
    assert len(counts) == 11


def test_a_clean_ledger_gives_no_finding(tmp_path, run):
    path = dealer.write(tmp_path / "clean.csv", dealer.rows(with_results(dealer.deals(2, 60))))
    assert "Nothing is wrong" in run("audit", path).stdout
    assert scorepad.audit(path).num_rows == 0


HANDS = "Ann: A98 / KK762 / 555QJ\nBob: T43 / JJ862 / QQ973\nCy: foul\n"


def test_a_slip_must_give_every_result_and_only_those_recorded_are_compared(write):
    def causes(result):
        return scorepad.audit(write(f"{HANDS}result: {result}")).to_pylist()

    assert causes("Ann +6") == []
    assert [row["cause"] for row in causes("Ann +6, Cy +6")] == ["sign-lost"]
    wrong = causes("Ann +7, Bob 0, Cy +6")
    assert [row["cause"] for row in wrong] == ["unknown"] * 2
    assert "sum to +13" in wrong[0]["detail"]


def test_overpaid_is_in_money(write, run):
    summary = run(
        "audit", write(f"unit: 0.25\n{HANDS}result: Ann 0, Bob +6, Cy -6"), status=1
    ).stdout
    assert "Bob  overpaid   1.50" in summary
    assert "Ann  underpaid  1.50" in summary


def test_duplicates_go_by_players_and_cards(write):
    text = f"""
        deal first\n{HANDS}
        deal reset\nBob: 34T / QQ973 / JJ862\nCy: foul\nann: 555 / KK762 / A98QJ
        deal other-players\n{HANDS.replace("Cy", "Dee")}
        deal bare\nresult: Ann 1, Bob -1
        deal bare-again\nresult: Ann 1, Bob -1
        deal no-cards\nAnn: foul\nBob: foul
        deal no-cards-again\nAnn: foul\nBob: foul
        deal t\nAnn: Ah Kd 9s, in 2\nBob: folded, in 1\nvela: 7h
        deal other-vela\nAnn: Ah Kd 9s, in 2\nBob: folded, in 1\nvela: 8h
        deal few-cards\nAnn: ?? Ah, in 2\nBob: ?? Kd, folded, in 1
        deal few-again\nAnn: ?? Ah, in 2\nBob: ?? Kd, folded, in 1
        deal other-stakes\nAnn: Kd 9s Ah, in 9\nBob: folded, in 4\nvela: 7h
    """
    found = scorepad.audit([write(text), write(f"session: night\ndeal first\n{HANDS}", "copy.txt")])
    assert [(r["file"], r["deal"], r["kind"]) for r in found.to_pylist()] == [
        ("night.txt", "reset", "duplicate"),
        ("night.txt", "other-stakes", "duplicate"),
        ("copy.txt", "first", "duplicate"),
    ]


def test_an_audit_that_compared_nothing_is_no_all_clear(write, run, ask):
    name = write(
        "deal,player,front,middle,back,Payout\n1,Ann,A98,KK762,555QJ,3\n1,Bob,T43,JJ862,QQ973,-3",
        "t.csv",
    )
    (row,) = ask("audit", name, status=1)
    assert (row["kind"], "'Payout'" in row["detail"]) == ("unchecked", True)
    assert ask("audit", name, "--column", "Payout=result") == []
    assert "No result was compared" in run("audit", write(HANDS)).stdout


@pytest.mark.parametrize(
    ("kind", "house", "flags"),
    [
        ("chinese", {"scoop": 3}, "--set scoop=3"),
        ("chinese", {"scoop": "double", "bonuses": "on"}, "--set bonuses=on --set scoop=double"),
        ("chinese", {"overall": 4}, "--set overall=4"),
        ("chinese", {"scoop": 5, "unit": 2}, "--set scoop=5 --set result_in=money --set unit=2"),
        ("chinese", {"unit": "0.25"}, "--set result_in=money --set unit=0.25"),
        ("telesina", {"suit_ties": "none"}, "--set suit_ties=none"),
    ],
)
def test_house_rules_are_said_once_with_flags_that_fit(write, run, kind, house, flags):
    made = distinct(dealer.deals(4, 40, [kind], rules={}, plain=True))
    for deal in made:
        deal |= {
            "session": "Club",
            "date": "2026-01-02",
            "result": judge.nets(deal | {"rules": house}),
        }
    text = run("audit", write("allow: unused-rule\n" + dealer.notebook(made)), status=1).stdout
    assert text.count(flags) == 1
    assert "recorded  " not in text
    run("audit", "night.txt", *flags.split())


def test_a_few_slips_are_not_taken_for_house_rules(write, run):
    made = with_results(dealer.deals(4, 80, ["chinese"], rules={"bonuses": "on"}, plain=True))
    forgetful = [d for d in made if "bonuses-forgotten" in slips(Random(0), d)]
    for deal in made:
        deal |= {"session": "Club", "date": "2026-01-02"}
    for deal in forgetful[:3]:
        deal["result"] = [Fraction(units) for units in judge.chinese_units(deal["seats"], {})]
    assert len(forgetful) > 10
    assert "House rules" not in run("audit", write(dealer.notebook(made)), status=1).stdout


def test_a_setting_that_spoils_later_deals_is_no_house_rule(write, run):
    quads = "deal\nAnn: 432 / 99875 / KKKK{}\nBob: foul\nresult: Ann {}\n"
    text = "".join(f"deal\n{HANDS.replace('Cy', f'P{n}')}result: Ann 6\n" for n in range(60))
    text += "".join(map(quads.format, "AQJT65", [6, 6, 6, 6, 3, 3]))
    assert "House rules" not in run("audit", write(f"rules: special\n{text}"), status=1).stdout


def test_money_that_is_read_as_units_is_pointed_out_however_short_the_sessions(write, run):
    # Ann takes 6 units and Cy loses 6, which at 0.50 a unit is the 3 that is written.
    nights = "".join(
        f"session: {name}\n{hands}result: Ann +3, Bob 0, Cy -3\n"
        for name, hands in (("a", HANDS), ("b", HANDS.replace("A98", "A97")))
    )
    name = write(f"unit: 0.50\n{nights}")
    assert "result_in=money" in run("audit", name, "--by", "payment", status=1).stderr
    assert "Most deals" not in run("audit", name, "--set", "result_in=money").stdout
    wrong_stake = run("audit", name, "--set=result_in=money", "--set=unit=2", status=1).stdout
    assert "Most deals" in wrong_stake and "not units" not in " ".join(wrong_stake.split())
    one_slip = write(f"{HANDS}result: Ann +3, Bob 0, Cy -3\n")
    assert "Most deals" not in run("audit", one_slip, status=1).stdout
