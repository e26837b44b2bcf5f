"""The doubts that need a whole run in view: names, copies, summaries and idle settings."""

from decimal import Decimal
from random import Random

import openpyxl
import pytest

import scorepad

CHINESE = "Ann: JJ5 / 88864 / AQ973d\nBob: K92 / 55443 / TT77A\n"
QUADS = "Ann: JJ5 / AAK63 / 88884\nBob: K92 / 55443 / TT77A\n"
TELESINA = "Ann: Qs Qd Qc 9h 9s, in 15\nBob: Ah Kh Jh 8c Tc, in 15\nvela: 7d\n"


def codes(*files, **options):
    """The code of each problem, with a ! for those that stop a payment."""
    problems = scorepad.score(list(files), **options).problems.to_pylist()
    return [each["code"] + "!" * (each["level"] == "error") for each in problems]


def results(*lines):
    return "".join(f"deal\nresult: {line}\n" for line in lines)


def wins(*pairs):
    return results(*(f"{winner} +1, {loser} -1" for winner, loser in pairs))


def test_a_doubt_stops_settle_and_import_until_it_is_answered(write, run, ask):
    text = wins(("Ann", "Bob"), ("Anne", "Bob"))
    night = write(text)
    for more in ((), ("--skip-bad",), ("--allow", "copy")):
        refused = run("settle", night, *more, status=1)
        assert refused.stdout == ""
        assert "--allow near-name" in refused.stderr
    run("import", night, status=1)
    as_it_stands = [("Bob", "Ann", 1), ("Bob", "Anne", 1)]
    for given in (
        (night, "--allow", "near-name"),
        (night, "--allow", "all"),
        (write(f"{text}allow: near-name", "allowed.txt"),),
        (write(f"players: Ann, Anne, Bob\n{text}", "listed.txt"),),
    ):
        assert [tuple(row.values()) for row in ask("settle", *given)] == as_it_stands
    assert codes(night, allow="near-name") == codes(night, allow=["all"]) == ["near-name"]


def test_a_wrong_code_is_refused(write, run):
    said = run("settle", write(wins(("Ann", "Bob"))), "--allow", "near-nam", status=2).stderr
    assert "did you mean 'near-name'?" in said


def test_a_files_answer_is_for_that_file_alone(write):
    first = write("allow: all\n" + wins(("Ann", "Bob"), ("Anne", "Bob")), "a.txt")
    second = write(wins(("Marco", "Cy"), ("Marko", "Cy")), "b.txt")
    assert codes(first, second) == ["near-name!", "near-name"]


def test_a_run_lists_all_its_doubts(write):
    night = f"unit: 0.50\n{wins(('Cy', 'Dee'), ('Cy', 'Dea'))}deal\n{TELESINA}"
    assert {"unused-stake!", "near-name!"} <= set(codes(write(night)))


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("Ann", "Anne"),
        ("Bob", "Bbo"),
        ("Bobby", "Bob"),
        ("Zoë", "Zoe"),
        ("Ann", "Ann (FL)"),
        ("Ann [dealer]", "Ann (FL)"),
        ("Ann", "Ann Smith"),
        ("Ann", "Ann."),
    ],
)
def test_like_names_in_one_session_are_a_doubt_however_often_they_play(write, one, other):
    assert codes(write(wins(*[(one, "Cy")] * 6, *[(other, "Cy")] * 6))) == ["near-name!"]
    assert codes(write(wins((one, "Cy"), (other, "Cy"), (one, other)))) == []


@pytest.mark.parametrize(
    ("one", "other"),
    [("Al", "Alex"), ("Bob K", "Bob M"), ("Marcel", "Marco"), ("Alex", "Alex (2)"), ("Dee", "Lee")],
)
def test_names_that_are_told_apart(write, one, other):
    assert codes(write(wins((one, "Cy"), (other, "Cy"), (one, "Cy")))) == []


def test_an_initial_and_ids(write):
    rows = "deal,player,player_id,result\n1,Marco,{},1\n1,Cy,{},-1\n2,M,{},1\n2,Cy,{},-1\n"
    assert codes(write(rows.format("", "", "", ""), "t.csv")) == ["near-name!"]
    assert codes(write(rows.format("m1", "c", "m2", "c"), "t.csv")) == []


def test_a_near_name_in_another_session_is_a_warning(write):
    first = write(wins(*[("Ann", "Bob")] * 3), "one.txt")
    assert codes(first, write(wins(("Anne", "Bob")), "two.txt")) == ["name"]


def test_in_a_crowd_only_a_rare_name_is_a_doubt(write):
    crowd = wins(*((f"Guest {n}", "Cy") for n in range(12)), *[("Maria", "Cy")] * 8)
    assert codes(write(crowd + wins(*[("Mario", "Cy")] * 4))) == []
    assert codes(write(crowd + wins(("Mario", "Cy")))) == ["near-name!"]


@pytest.mark.parametrize(("name", "code"), [("Bbo", "near-name!"), ("Zed", "name")])
def test_a_name_that_is_only_in_a_payment(write, name, code):
    night = f"{wins(('Ann', 'Bob'))}paid: {name} to Ann 1\n"
    assert codes(write(night)) == [code]
    assert codes(write(f"players: Ann, Bob, {name}\n{night}")) == []


@pytest.mark.parametrize("copy", ["friday (1).txt", "Copy of friday.txt", "friday-2.txt"])
@pytest.mark.parametrize(
    "night", [f"deal 1\n{CHINESE}", wins(("Ann", "Bob")), "paid: Bob to Ann 3"]
)
def test_a_copy_of_a_file(write, night, copy):
    assert codes(write(night, "friday.txt"), write(night, copy)) == ["copy!"]


def test_a_copy_that_went_on_or_was_mended(write):
    first = write(results("Ann +3, Bob -3", "Ann +1, Bob -1", "Ann -2, Bob +2"), "friday.txt")
    later = results("Ann +3, Bob -3", "Ann +4, Bob -4", "Ann -2, Bob +2", "Ann +9, Bob -9")
    assert codes(first, write(later, "friday (1).txt")) == ["copy!"]
    assert codes(first, write(later, "saturday.txt")) == []


def test_the_same_cards_are_a_copy_only_where_the_files_name_the_sessions(write):
    deal = f"deal 1\n{CHINESE}"
    assert codes(write(deal, "mine.txt"), write(deal, "yours.txt")) == ["copy!"]
    assert codes(write(f"{deal}deal 2\n{CHINESE}")) == []
    assert codes(write(f"date: 2026-03-06\n{deal}date: 2026-03-13\n{deal}")) == []


def test_a_night_without_cards_under_a_new_date(write):
    def two_nights(*lines):
        return write(f"date: 2026-03-06\n{results(*lines)}date: 2026-03-13\n{results(*lines)}")

    assert codes(two_nights("Ann +31, Bob -12.50, Cy -18.50")) == ["copy!"]
    assert codes(two_nights("Ann +3, Bob -3", "Ann -7, Bob +7", "Ann +5, Bob -5")) == ["copy!"]
    assert codes(two_nights("Ann +3, Bob -3")) == []
    assert codes(two_nights("Ann +60, Bob -20, Cy -20, Dee -20")) == []


def test_the_same_payment_in_two_files(write, ask):
    night = f"date: 2026-03-06\n{results('Ann +9, Bob -9')}paid: Bob to Ann 4\n"
    paid = write("date: 2026-03-06\npaid: Bob to Ann 4", "paid.txt")
    assert codes(write(night), paid) == ["paid-twice!"]
    assert codes("night.txt", write(night, "again.txt")) == ["counts-once", "counts-once"]
    assert ask("settle", "night.txt", "again.txt") == ask("settle", "night.txt")


def test_a_deal_that_two_files_give_counts_once(write, nets):
    night = write(f"date: 2026-03-06\ndeal 1\n{CHINESE}")
    again = write(f"date: 2026-03-06\ndeal 1\n{CHINESE}", "again.txt")
    assert codes(night, again) == ["duplicate"]
    assert nets(night, again) == nets(night) == {"Ann": 3, "Bob": -3}


def workbook(**sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, scores in sheets.items():
        sheet = book.create_sheet(name)
        for row in (["Deal", "Ann", "Bob"], *([n, s, -s] for n, s in enumerate(scores, 1))):
            sheet.append(row)
    book.save("book.xlsx")
    return "book.xlsx"


def test_a_sheet_or_a_file_that_adds_up_the_others(write, nets):
    assert codes(workbook(March=[3, 4], April=[5, 2], Year=[14])) == ["maybe-total!"]
    assert nets("book.xlsx", "--totals", "labelled") == {"Ann": 28, "Bob": -28}
    assert nets("book.xlsx", "--sheet", "March", "--sheet", "April") == {"Ann": 14, "Bob": -14}
    assert codes(workbook(Week1=[3, 4], Week2=[5, 2], Week3=[14])) == []
    assert codes(workbook(March=[3, 4], April=[5, 2], May=[6, 6, 2])) == []
    nights = {"may": [1, 2], "june": [5, -1], "season": [7]}
    files = [
        write(results(*(f"Ann {n:+}, Bob {-n:+}" for n in won)), f"{name}.txt")
        for name, won in nights.items()
    ]
    assert codes(*files) == ["maybe-total!"]


def test_a_ledger_beside_its_deals(write):
    deals = write(f"date: 2026-03-06\ndeal 1\n{CHINESE}")
    ledger = "Date,Game,Player,Net\n2026-03-06,{0},Ann,3\n2026-03-06,{0},Bob,-3\n"
    assert codes(deals, write(ledger.format(""), "t.csv")) == ["counts-twice!"]
    assert codes(deals, write(ledger.format("telesina"), "t.csv")) == []


def test_a_night_that_runs_past_midnight_has_the_same_nets(write, nets):
    rows = "date,deal,player,result\n" + "".join(
        f"{time},{n},Ann,{n}\n{time},{n},Bob,-{n}\n"
        for n, time in enumerate(["2026-03-06 23:50", "2026-03-07 00:10"], 1)
    )
    assert codes(write(rows, "t.csv")) == ["two-days"]
    assert nets("t.csv") == nets("t.csv", "--day-starts", "06:00") == {"Ann": 3, "Bob": -3}


def test_the_other_games_stake(write, nets):
    night = write(f"unit: 0.10\ndeal 1\n{TELESINA}")
    assert codes(night) == ["unused-stake!"]
    assert nets(night, "--set", "chip_value=0.10")["Ann"] == Decimal("1.50")
    assert nets(night, "--allow", "unused-stake")["Ann"] == 15
    assert codes(write(f"chip_value: 2\ndeal 1\n{CHINESE}")) == ["unused-stake!"]
    assert codes(write(f"deal 1\n{TELESINA}"), settings={"unit": "0.10"}) == ["unused-stake!"]
    assert codes(write(f"unit: 1\ndeal 1\n{TELESINA}")) == []
    table = "deal,player,cards,put_in,vela,unit\n1,Ann,Qs Qd Qc 9h 9s,15,7d,0.1\n1,Bob,Ah Kh Jh 8c Tc,15,7d,0.1\n"
    assert codes(write(table, "t.csv")) == ["unused-stake!"]


def test_one_stake_for_two_games(write):
    deals = f"deal 1\n{CHINESE}deal 2\n{TELESINA}"
    assert codes(write(f"unit: 0.50\n{deals}")) == ["unused-stake!"]
    assert codes(write(f"unit: 0.50\nchip_value: 1\n{deals}")) == []


@pytest.mark.parametrize(
    ("setting", "matters", "does_not"),
    [
        ("back_quads: 8", QUADS, CHINESE),
        ("back_quads: 4", QUADS, CHINESE),
        ("game: open-face\nback_quads: 8", QUADS, CHINESE),
        ("rake_cap: 5", "rules: 1-6\n" + CHINESE, CHINESE),
    ],
)
def test_an_idle_key_is_a_doubt_only_where_it_would_change_money(
    write, nets, setting, matters, does_not
):
    rules, _, hands = matters.rpartition("Ann")
    assert codes(write(f"{setting}\n{rules}deal 1\nAnn{hands}")) == ["unused-rule!"]
    assert codes(write(f"{setting}\ndeal 1\n{does_not}")) == ["idle-setting"]
    mended = write(f"{setting.rpartition(chr(10))[0]}\ndeal 1\n{does_not}", "mended.txt")
    assert nets("night.txt") == nets(mended)


def test_a_key_of_open_face_above_closed_hands(write):
    assert codes(write(f"royalty_back_quads: 12\ndeal 1\n{QUADS}")) == ["unused-rule!"]
    assert codes(write(f"limit: pot-limit\ndeal 1\n{QUADS}")) == ["idle-setting"]


def honest_season(random, write):
    """Some nights of one group, each in a file of its own, with results as small as units are."""
    names = random.sample(
        ["Ann", "Bob", "Cy", "Dee", "Marco", "Maria", "Sam", "Samir", "Lee", "Zoë"],
        random.randint(2, 5),
    )
    titles = random.choice(
        [[f"week {n}" for n in range(1, 7)], ["jan", "feb", "mar", "apr", "may", "june"]]
    )
    files = []
    for title in titles[: random.randint(1, 4)]:
        lines = []
        for _ in range(random.choice([1, 3, 12])):
            amounts = [random.randint(-9, 9) for _ in names[1:]]
            pairs = zip(names, [-sum(amounts), *amounts], strict=True)
            lines.append(", ".join(f"{name} {amount:+}" for name, amount in pairs))
        files.append(write(results(*lines), f"{title}.txt"))
    return files


def test_honest_seasons_are_seldom_stopped(write):
    random = Random(5)
    stopped = [c for _ in range(100) for c in codes(*honest_season(random, write)) if "!" in c]
    assert stopped == []


def test_a_file_that_turns_bonuses_off_has_settled_its_bonus_keys(write):
    assert codes(write(f"bonuses: off\nback_quads: 8\ndeal 1\n{QUADS}")) == ["idle-setting"]


def test_two_files_in_two_currencies(write):
    euros = write(results("Ann +€5, Bob -€5"), "rome.txt")
    assert codes(euros, write(results("Ann +£2, Bob -£2"), "york.txt")) == ["currencies!"]
    assert codes(euros, write(results("Ann +€2, Bob -€2"), "york.txt")) == []


def test_an_import_knows_who_has_sat_together(write, run):
    run("import", write("date: 2026-03-06\n" + wins(("Maria", "Mario"))))
    later = write("date: 2026-03-13\n" + wins(("Maria", "Cy"), ("Mario", "Cy")), "later.txt")
    run("import", later, "--db", "other.duckdb", status=1)
    assert run("import", later).stderr == ""


def test_a_result_that_differs_and_a_folders_other_files_change_no_net(write, nets):
    write(f"deal 1\n{CHINESE}result: Ann +1, Bob -1", "season/friday.txt")
    write("Bring chips", "season/reminder.note")
    assert sorted(codes("season")) == ["other-files", "results-differ"]
    assert nets("season") == nets(write(f"deal 1\n{CHINESE}")) == {"Ann": 3, "Bob": -3}
