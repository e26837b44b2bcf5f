"""The audit as a club runs it: raked deals, what was not checked, and output to act on."""

from collections import Counter
from decimal import Decimal
from fractions import Fraction
from pathlib import Path
from random import Random

import openpyxl
import pytest

import scorepad
from tests import dealer, raked
from tests.analysis.test_audit import distinct

HANDS = "Ann: A98 / KK762 / 555QJ\nBob: T43 / JJ862 / QQ973\nCy: foul\n"
RIGHT, SWAPPED = "result: Ann 6, Bob 0, Cy -6\n", "result: Ann 0, Bob 6, Cy -6\n"
OTHER = HANDS.replace("A98", "A97")
KINDS = ("chinese", "telesina", "betting", "open-face")


def club(seed, percent, cap=None, slips=4):
    """Raked deals with results in money, and by how much each planted slip overpays whom."""
    random, made = Random(seed), distinct(dealer.deals(seed, 30, KINDS, rules={}))
    for deal in made:
        deal |= {"session": "Club", "date": "2026-01-02", "result": raked.nets(deal, percent, cap)}
    planted = {}
    for deal in random.sample(made, slips):
        errors = [Fraction(random.randrange(100, 900), 100), -random.randrange(1, 9)]
        for place, error in enumerate(errors):
            deal["result"][place] += error
            planted[deal["deal"], deal["seats"][place]["name"]] = error
    return "allow: unused-rule\nresult_in: money\n" + dealer.notebook(made), planted


def test_a_rake_with_no_cap_is_named(write, run):
    text, _ = club(1, "3", slips=0)
    assert "right with: --set rake_percent=3\n" in run("audit", write(text), status=1).stdout


def test_raked_slips_are_found_paid_back_and_corrected(write, run, ask):
    text, planted = club(2, "4.5", "1.50")
    flags = "--set rake_percent=4.5 --set rake_cap=1.50"
    unaware = run("audit", write(text), status=1).stdout
    assert unaware.count("rake_percent") == 1 and f"{flags}\n" in unaware
    assert unaware.count(": mismatch") == len(planted) // 2

    audit = ["audit", "night.txt", *flags.split()]
    found = ask(*audit, "--corrected", "right.txt", status=1)
    assert {(row["deal"], row["player"]): Fraction(row["difference"]) for row in found} == planted
    holds = Counter()
    for (_, player), error in planted.items():
        holds[player] += error
    by_player = ask(*audit, "--by", "player", status=1)
    assert {r["player"]: Fraction(r["overpaid"]) for r in by_player} == {
        name: amount for name, amount in holds.items() if amount
    }
    for paid in ask(*audit, "--by", "payment", status=1):
        holds[paid["payer"]] -= Fraction(paid["amount"])
        holds[paid["payee"]] += Fraction(paid["amount"])
    assert not any(amount for name, amount in holds.items() if name != "(house)")
    assert "Nothing is wrong" in run("audit", "right.txt", "--strict").stdout
    assert ask("score", "right.txt") == ask("score", *audit[1:])


def test_a_sites_rounding_is_named_and_forgiven(write, run):
    made = distinct(dealer.deals(3, 80, ["open-face"], rules={"unit": 5}))
    for deal in made:
        deal |= {"session": "Club", "date": "2026-01-02"}
        for seat in deal["seats"]:
            seat["stack"] = None
        deal["result"] = [round(net) for net in raked.nets(deal, 3)]
    name = write("result_in: money\n" + dealer.notebook(made))
    for flags in [], ["--set", "rake_percent=3"]:
        assert (
            "--set rake_percent=3 --tolerance 0.50" in run("audit", name, *flags, status=1).stdout
        )
    forgiven = run("audit", name, "--set", "rake_percent=3", "--tolerance", "0.50").stdout
    assert "--tolerance forgives" in forgiven
    run("audit", name, "--set", "rake_percent=3", "--tolerance", "0.20", status=1)
    assert "--tolerance -1" in run("audit", name, "--tolerance", "-1", status=2).stderr


def test_two_short_winners_among_many_right_ones_are_no_rake(write, run):
    deal = "deal\n" + HANDS.replace("Cy", "P{0}") + "result: Ann {1}, Bob 0, P{0} -6\n"
    text = "".join(deal.format(n, 5.4 if n < 2 else 6) for n in range(20))
    assert "rake" not in run("audit", write(f"result_in: money\n{text}"), status=1).stdout


@pytest.mark.parametrize(
    ("result", "cause"),
    [
        ("Ann 4.30, Bob 0, Cy -4.30", "short-stack"),
        # Cy pays Ann in full, and has too little left for Bob.
        ("Ann 6, Bob -1.70, Cy -4.30", "short-stack"),
        ("Ann 7.30, Bob 0, Cy -7.30", "unknown"),
        ("Ann 6, Bob 0, Cy -4.30", "unknown"),
    ],
)
def test_results_that_a_stack_cut_short(write, result, cause):
    found = scorepad.audit(write(f"result_in: money\n{HANDS}result: {result}"))
    assert set(found["cause"].to_pylist()) == {cause}


def test_a_rake_that_was_not_taken_off(write):
    found = scorepad.audit(write(f"result_in: money\nrake_percent: 5\n{HANDS}{RIGHT}")).to_pylist()
    assert [(r["cause"], r["difference"]) for r in found] == [("rake-forgotten", Decimal("0.30"))]


def test_there_is_no_all_clear_over_what_was_not_checked(write, run, ask):
    write(f"deal 1\n{HANDS}{RIGHT}", "club/a.txt")
    assert "Nothing is wrong" in run("audit", "club", "--strict").stdout
    write(f"deal 1\n{HANDS}{SWAPPED}", "club/b.log")
    write(
        f"deal 1\n{OTHER}deal 2\n{HANDS.replace('Cy', 'Dee')}result: Ann 6, Bob 0\n"
        "deal 3\nresult: Ann 1, Bob -1",
        "club/c.txt",
    )
    assert [row["cause"] for row in ask("audit", "club", status=1)] == ["skipped-sheet"]
    summary = " ".join(run("audit", "club", "--allow", "all").stdout.split())
    assert "Nothing is wrong" not in summary
    for words in "1 with no recorded", "1 player with no result", "1 file passed over", "b.log":
        assert words in summary
    found = ask("audit", "club", "--strict", "--allow", "all", status=1)
    assert [(r["kind"], r["cause"], r["deal"], r["player"]) for r in found] == [
        ("unchecked", "passed-over", None, None),
        ("unchecked", "no-result", "1", None),
        ("unchecked", "no-result", "2", "Dee"),
        ("unchecked", "no-cards", "3", None),
    ]
    assert scorepad.audit("club", strict=True, allow="all").num_rows == 4


def test_an_unreadable_file_is_no_all_clear_either(write, run):
    names = write(f"{HANDS}{RIGHT}"), write(b"PAR1 broken", "b.parquet")
    summary = run("audit", *names, status=2).stdout
    assert "1 file passed over" in summary and "Nothing is wrong" not in summary


def ledger(**nets):
    return "date,player,net\n" + "".join(f"2026-01-09,{name},{n}\n" for name, n in nets.items())


def test_a_ledger_is_held_against_the_nights_deals(write, run, ask):
    names = write(f"date: 2026-01-09\ndeal 1\n{HANDS}{SWAPPED}deal 2\n{OTHER}"), "ledger.csv"
    write(ledger(Ann=6, Bob=8, Cy=-14), "ledger.csv")
    found = [row for row in ask("audit", *names, status=1) if row["cause"] == "ledger"]
    assert [(r["player"], r["computed"], r["difference"], r["line"]) for r in found] == [
        ("Ann", 12, -6, 2),
        ("Bob", 0, 8, 3),
        ("Cy", -12, -2, 4),
    ]
    # The swap in deal 1 is in the ledger too, and is paid back once.
    assert run("audit", *names, "--by", "payment", "--corrected", "right.csv", status=1).stdout == (
        "Bob pays Ann 6.00\nBob pays Cy 2.00\n"
    )
    assert "Nothing is wrong" in run("audit", "right.csv").stdout
    write(ledger(Ann=12, Bob=0, Cy=-12), "ledger.csv")
    assert "1 ledger checked" in " ".join(run("audit", *names, status=1).stdout.split())
    assert ask("audit", *names, "--by", "payment", status=1) == []
    write(ledger(Ann=21, Bob=0, Cy=-12), "ledger.csv")
    assert run("audit", *names, "--by", "payment", status=1).stdout == "Ann pays (house) 9.00\n"
    assert "error" not in {row["kind"] for row in ask("audit", *names, status=1)}
    write(ledger(Kim=5, Lee=-5), "ledger.csv")
    assert "ledger" not in {row["cause"] for row in ask("audit", *names, status=1)}


def test_money_in_duplicate_and_unreadable_deals_is_at_risk(write, ask, run):
    text = f"""unit: 0.50
        deal 1\n{HANDS}{RIGHT}
        deal again\n{HANDS}{RIGHT}
        deal mistyped\n{HANDS.replace("A98", "A9X")}result: Ann 2, Bob -2
        deal card-twice\nAnn: Ah Kd, in 4\nDee: Ah Qd, folded, in 1
    """
    rows = ask("audit", write(text), "--by", "player", "--corrected", "right.xlsx", status=1)
    assert {row["player"]: (row["overpaid"], row["at_risk"]) for row in rows} == {
        "Ann": (0, 3 + 1 + 4),
        "Bob": (0, 1),
        "Cy": (0, 3),
        "Dee": (0, 1),
    }
    assert "1 deal checked" in run("audit", "right.xlsx", "--strict").stdout


def test_a_deal_with_a_breach_is_corrected_to_its_stakes(write, run, ask):
    text = """
        ante: 1
        limit: pot-limit
        deal 1
        Ann: Ks Kd Kc 9h 9s
        Bob: Ah Qh Jd 8c Tc
        vela: 7h
        round 1: Ann brings in 1, Bob raises to 50, Ann calls
        round 2: Ann checks, Bob checks
        round 3: Ann checks, Bob checks
        round 4: Ann checks, Bob checks
        round 5: Ann checks, Bob checks
        deal 2
        Ann: Ks Kd Kh 9h 9s, in 5
        Bob: Ah Qh Jd 8c Tc, in 5, won
        vela: 7h
    """
    found = ask("audit", write(text), "--corrected", "right.txt", status=1)
    assert {row["kind"] for row in found} == {"breach", "mismatch"}
    run("audit", "right.txt", "--strict")
    assert ask("score", "right.txt") == ask("score", "night.txt")


WEEKS = f"""date: 2026-01-09
deal 1\n{HANDS}{SWAPPED}
date: 2026-01-16
deal 1\n{HANDS}{RIGHT}
deal 2\n{HANDS.replace("Ann", "=Dee")}result: "=Dee" 5, Bob 1, Cy -6
"""


@pytest.mark.parametrize("source", [[], ["night.txt"]])
def test_the_filters_choose_from_files_and_from_the_database(write, run, ask, source):
    name = write(WEEKS)
    if not source:
        run("import", name)

    def found(*filters, status=1):
        return [(r["kind"], r["player"]) for r in ask("audit", *source, *filters, status=status)]

    later = [("duplicate", None), ("mismatch", "=Dee"), ("mismatch", "Bob")]
    assert found() == [("mismatch", "Ann"), ("mismatch", "Bob"), *later]
    assert found("--since", "2026-01-10") == found("--session", "2026-01-16") == later
    assert found("--player", "ann") == [("mismatch", "Ann"), ("duplicate", None)]
    assert found("--game", "telesina") == found("--until", "2025-01-01") == []
    assert "Ann" in run("audit", *source, "--player", "Anne", status=2).stderr


@pytest.mark.parametrize("suffix", ["json", "jsonl", "parquet", "xlsx"])
def test_findings_are_accepted_from_any_format(write, run, suffix):
    run("audit", write(WEEKS), "-o", f"seen.{suffix}", status=1)
    assert (
        "leaves out 3 findings" in run("audit", "night.txt", "--accepted", f"seen.{suffix}").stdout
    )


def test_accepted_findings_stay_out_until_they_change(write, run, ask):
    seen = "seen.csv"
    run("audit", write(f"{HANDS}{RIGHT}"), "-o", seen)
    run("audit", write(WEEKS), "--accepted", seen, status=1)
    run("audit", "night.txt", "-o", seen, status=1)
    run("import", write(f"# The lines move.\n{WEEKS}"))
    assert "leaves out 3 findings" in run("audit", "--accepted", seen).stdout
    write(WEEKS.replace(SWAPPED, "result: Ann 0, Bob 7, Cy -6\n"))
    rows = ask("audit", "night.txt", "--accepted", seen, "--by", "player", status=1)
    assert rows == [{"player": "Bob", "overpaid": 7, "at_risk": 0}]


def test_files_that_must_not_be_used_are_refused(write, run):
    name = write(WEEKS)
    table = write("deal,player,net\n1,Ann,1", "t.csv")
    assert "no table of findings" in run("audit", name, "--accepted", table, status=2).stderr
    assert "cannot be read" in run("audit", name, "--accepted", "none.csv", status=2).stderr
    assert "overwrite an input" in run("audit", name, "--corrected", name, status=2).stderr
    run("audit", name, "--corrected", "a.csv", "-o", "a.csv", status=2)


def test_a_workbook_has_amounts_as_numbers_and_names_as_text(write, run):
    names = ["=1+1", "007", "<r>x</r>"]
    text = "deal,player,net\n" + "".join(map("1,{},{}\n".format, names, [2.5, -1, -1.5]))
    run("score", write(text, "t.csv"), "-o", "out.xlsx")
    rows = list(openpyxl.load_workbook("out.xlsx").active.iter_rows(min_row=2))
    assert [(row[0].value, row[0].data_type) for row in rows] == [(name, "s") for name in names]
    assert [Decimal(str(row[3].value)) for row in rows] == [2.5, -1, -1.5]
    assert {row[3].data_type for row in rows} == {"n"}


def test_the_page_shows_each_findings_cards_and_report_points_to_it(write, run):
    name = write(WEEKS.replace("=Dee", "<i>Dee"))
    run("audit", name, "-o", "audit.html", status=1)
    page = Path("audit.html").read_text("utf-8")
    assert page.count('class="finding"') == 3 and page.count('class="card"') == 3 * 26
    assert "&lt;i&gt;Dee" in page and "<i>" not in page
    assert "3 findings" in run("report", name, "--no-luck", "-o", "page.html").stderr
    assert "3 findings" in Path("page.html").read_text("utf-8")
