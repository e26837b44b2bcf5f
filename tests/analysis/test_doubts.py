"""What the audit, `show`, `inspect` and Python make of a doubt, and of having no deal."""

import warnings
from pathlib import Path

import pytest

import scorepad

IN_DOUBT = "deal 1\nAnn: JJ5 / 88864 / AQ973\nBob: K92 / 55443 / TT77A\nresult: Ann 3, Bob -3\n"
CLEAR = "deal 2\nAnn: JJ4 / 88864 / AQ973d\nBob: K92 / 55443 / TT77A\nresult: Ann 3, Bob -3\n"
BAD = "deal 3\nAnn: JJ5\nBob: foul\n"
TWO_CURRENCIES = "result_in: money\n" + CLEAR.replace("Ann 3, Bob -3", "Ann $3, Bob -€3")
HANDS = "ante: 1\nbring_in: 0\ndeal 1\nAnn: AAK97{}\nBob: QQJ87{}\nvela: T\n"


def test_a_doubt_is_a_finding_and_its_deal_is_still_compared(write, run, ask):
    rows = ask("audit", write(IN_DOUBT), status=1)
    assert [row["kind"] for row in rows] == ["doubt", "mismatch", "mismatch"]
    assert rows[0]["cause"] == "missing-suit"
    said = " ".join(run("audit", "night.txt", status=1).stdout.split())
    assert "1 doubt missing-suit" in said and "depends on 1 doubt" in said


def test_an_audit_gives_no_payments_on_a_doubt(write, run, ask):
    assert ask("audit", write(IN_DOUBT), "--by", "payment", status=1) == []
    assert "nothing to pay" not in run("audit", "night.txt", "--by", "payment", status=1).output
    run("audit", "night.txt", "-o", "audit.html", status=1)
    page = Path("audit.html").read_text("utf-8")
    assert "missing-suit" in page and "while a doubt is open" in page and ">pays<" not in page
    allowed = ask("audit", "night.txt", "--by", "payment", "--allow", "missing-suit", status=1)
    assert allowed == [{"payer": "Ann", "payee": "Bob", "amount": 6}]


def test_an_accepted_doubt_stays_out_until_its_amounts_change(write, run):
    night = IN_DOUBT.partition("result")[0]
    run("audit", write(night), "-o", "seen.csv", status=1)
    run("audit", write(f"# The lines move.\n{night}"), "--accepted", "seen.csv")
    run("audit", write(f"unit: 2\n{night}"), "--accepted", "seen.csv", status=1)


def test_currencies_do_not_stop_an_audit(write, run):
    assert "warning: the amounts are in" in run("audit", write(TWO_CURRENCIES)).stderr
    with pytest.warns(scorepad.ScorepadWarning, match="the amounts are in"):
        assert scorepad.audit("night.txt").num_rows == 0


def test_a_ledger_beside_its_deals_is_compared(write, run):
    ledger = write(
        "date,player,buy-in,cash-out\n2026-03-06,Ann,20,23\n2026-03-06,Bob,20,17", "l.csv"
    )
    night = write(f"date: 2026-03-06\n{CLEAR}")
    said = run("audit", night, ledger)
    assert ("1 ledger checked" in said.stdout, said.stderr) == (True, "")
    with warnings.catch_warnings(action="error"):
        assert scorepad.audit([night, ledger]).num_rows == 0


def test_an_audit_with_no_deal_to_look_at_fails(write, run):
    for arguments in (
        [write("paid: Bob to Ann 3", "paid.txt")],
        [write(CLEAR), "--game", "telesina"],
    ):
        assert "no deal to look at" in run("audit", *arguments, status=1).stdout
    with pytest.warns(scorepad.ScorepadWarning, match="no deal to look at"):
        scorepad.audit("paid.txt")


@pytest.mark.parametrize("function", [scorepad.score, scorepad.audit])
def test_python_warns_of_a_deal_left_out_and_of_a_doubt(write, function):
    with pytest.warns(scorepad.ScorepadWarning, match="left out for 1 error") as caught:
        function(write(CLEAR + BAD))
    assert [each.filename for each in caught] == [__file__]
    with pytest.warns(scorepad.ScorepadWarning, match="depends on 1 doubt"):
        function(write(IN_DOUBT))
    with warnings.catch_warnings(action="error"):
        function("night.txt", allow="missing-suit")


@pytest.mark.parametrize(
    ("night", "won", "cause"),
    [
        (HANDS.format(", in 23", ", in 23"), 17, "unknown"),
        (HANDS.format("", "") + "round 5: Ann bets 22, Bob calls", 17, "short-stack"),
        (HANDS.format("", "") + "round 5: Ann checks, Bob bets 22, Ann calls", 17, "short-stack"),
        (HANDS.format("", "") + "round 5: Ann bets 22, Bob calls 22", 17, "unknown"),
        (HANDS.format("", ", in 23") + "round 5: Ann bets 22, Bob calls", 17, "unknown"),
        (HANDS.format("", ", stack 50") + "round 5: Ann bets 22, Bob calls", 17, "unknown"),
        # Bob bet 20 himself, so only the last 2 can have been lacking.
        (
            HANDS.format("", "") + "round 4: Ann checks, Bob bets 20, Ann calls\n"
            "round 5: Ann bets 2, Bob calls",
            17,
            "unknown",
        ),
    ],
)
def test_short_stack_is_named_only_where_a_call_may_have_been_for_less(write, night, won, cause):
    found = scorepad.audit(write(f"{night}\nresult: Ann {won}, Bob -{won}"))
    assert found["cause"].to_pylist() == [cause, cause]


@pytest.mark.parametrize(("paid", "cause"), [(8, "short-stack"), (15, "unknown")])
def test_no_stack_explains_a_loss_above_a_written_one(write, paid, cause):
    hands = "Ann: KK2 / 34567 / 999TT\nBob: A83 / JJ752 / 8TJQ9, stack 10"
    night = write(f"game: open-face\nresult_in: money\n{hands}\nresult: Ann {paid}, Bob -{paid}")
    assert set(scorepad.audit(night, allow="missing-stack")["cause"].to_pylist()) == {cause}


def test_show_gives_the_deal_with_its_own_doubt(write, run):
    shown = run("show", write(IN_DOUBT + CLEAR), "--deal", 1, status=1)
    assert "Result" in shown.stdout and shown.stderr.count("--allow missing-suit") == 1
    assert run("show", "night.txt", "--deal", 2).stderr == ""


def test_inspect_keeps_the_role_of_a_line_in_doubt(write, ask):
    rows = ask("inspect", write(IN_DOUBT), status=1)
    assert [row["role"] for row in rows] == ["deal"] * 4
    assert [row["line"] for row in rows if "missing-suit" in row["detail"]] == [2]


def test_a_doubt_about_a_whole_file_is_told_by_show_and_found_by_audit(write, run, ask):
    night = write("unit: 0.10\ndeal 1\nAnn: won, in 15\nBob: in 15")
    shown = run("show", night, status=1)
    assert "Result" in shown.stdout and shown.stderr.count("--allow unused-stake") == 1
    (found,) = ask("audit", night, status=1)
    assert (found["kind"], found["cause"], found["deal"]) == ("doubt", "unused-stake", None)
