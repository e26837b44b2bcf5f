"""The database remembers what an import left out, and the doubts that it let through."""

from pathlib import Path

import pytest

from scorepad import History
from scorepad.schemas.errors import ScorepadWarning
from tests.store.contents import notices, rows, stored

FIRST = """
deal 1
Ann: JJ5 / 88864 / AQ973d
Bob: K92 / 55443 / TT77A
"""
BAD, MENDED = "deal 2\nresult: Ann -3, Bob +2\n", "deal 2\nresult: Ann -3, Bob +3\n"
NEXT_WEEK = "date: 2026-03-13\ndeal 1\nresult: Ann +7, Bob -7\ndeal 2\nresult: Ann +1, Bob -1\n"
LEFT_OUT = "2026-03-06: deal 2 was left out (night.txt, line 6)."
NOTICE = ("2026-03-06", "2", None)


def night(*rest, day="2026-03-06"):
    return f"date: {day}{FIRST}{''.join(rest)}"


@pytest.fixture
def add(write, run):
    def add(text, *options, name="night.txt"):
        return run("import", write(text, name), *options, status=None)

    return add


def test_settle_and_audit_say_what_was_left_out_of_the_nights_that_they_are_asked_about(add, run):
    add(night(BAD), "--skip-bad", name="private/night.txt")
    add(NEXT_WEEK)
    for options in ["--explain"], ["--player", "Ann", "--until", "2026-03-06"]:
        assert f"warning: {LEFT_OUT}" in run("settle", *options).stderr
    assert "left out" not in run("settle", "--last", "1").output
    with pytest.warns(ScorepadWarning, match="deal 2 was left out"):
        History().settle()
    (found,) = History().audit(player="Ann").to_pylist()
    assert (found["kind"], found["deal"], found["file"]) == ("error", "2", "night.txt")
    assert "left out of 2026-03-06: the results sum to -1" in found["detail"]
    assert "left out" in run("audit", "--by", "payment", status=1).stderr
    assert "left out" not in run("audit", "--last", "1").output


def test_a_notice_lasts_until_its_deal_is_imported_and_is_undone_with_it(start, add, run):
    start(night(BAD), "--skip-bad")
    add(night(BAD), "--skip-bad")
    assert (notices(), len(stored()["changes"])) == ([NOTICE], 1)
    add("date: 2026-03-06\n" + MENDED, name="second.txt")
    assert notices() == []
    add(night(BAD), "--skip-bad")
    assert notices() == [], "a bad copy of a stored deal leaves nothing out"
    run("undo")
    assert notices() == [NOTICE]
    run("undo")
    assert notices() == []


def test_a_deal_that_is_deleted_from_its_file_is_forgotten_only_with_replace(start, add):
    start(night(BAD), "--skip-bad")
    assert "--replace forgets it" in add(night()).stderr
    add(NEXT_WEEK, "--replace")
    assert notices() == [NOTICE]
    add(night(), "--replace")
    assert notices() == []


def test_a_night_that_was_left_out_whole_can_be_chosen_and_removed(add, run):
    add(NEXT_WEEK.replace("03-13", "03-01") + "date: 2026-03-06\n" + BAD, "--skip-bad")
    assert "deal 2 was left out" in run("settle", "--last", "1").stderr
    run("remove", "2026-03-06")
    assert notices() == []
    run("undo")
    assert notices() == [NOTICE]


def test_a_night_with_a_bad_date_may_be_of_any_time_until_that_is_mended(add, run):
    add(NEXT_WEEK, name="other.txt")
    add(night(MENDED, day="2026-03-36"), "--skip-bad")
    assert "deal 2 was left out" in run("settle", "--since", "2026-03-01").stderr
    add(night(MENDED))
    assert notices() == []


def test_another_night_in_a_file_of_the_same_name_ends_no_notice(add):
    add("session: Week 1\n" + BAD, "--skip-bad")
    add("session: Week 2\n" + MENDED, "--replace")
    assert notices() == [("Week 1", "2", None)]


@pytest.mark.parametrize("name", ["night.txt", "second.txt"])
def test_a_notice_moves_with_its_night(start, add, name):
    start(night(BAD), "--skip-bad")
    add(night(BAD * (name == "night.txt"), day="2026-03-07"), "--skip-bad", "--replace", name=name)
    assert notices() == [("2026-03-07", "2", None)]


@pytest.mark.parametrize("lost", ["", "deal 3\nresult: Ann +1, Bob -1\n"])
def test_the_notice_of_another_file_moves_with_the_night_even_if_it_loses_a_deal(start, add, lost):
    start({"night.txt": night(lost), "second.txt": "date: 2026-03-06\n" + BAD}, "--skip-bad")
    assert ("Removed deal 3" in add(night(day="2026-03-07"), "--replace").stdout) == bool(lost)
    assert notices() == [("2026-03-07", "2", None)]


def test_a_second_deal_under_one_label_is_left_out_until_it_has_its_own(add):
    twice = night(MENDED, "deal 2\nresult: Ann +9, Bob -9\n")
    add(twice, "--skip-bad")
    add(twice, "--skip-bad")
    add(night(MENDED), name="copy.txt")
    assert notices() == [NOTICE]
    add(night(MENDED, "deal 3\nresult: Ann +9, Bob -9\n"))
    assert notices() == []


def test_a_payment_is_left_out_of_its_night_until_its_file_is_mended(add, run):
    add(night("paid: Bob to Ann -2\n", NEXT_WEEK), "--skip-bad")
    assert "2026-03-06: line 5 of night.txt was left out." in run("settle").stderr
    add("date: 2026-03-06\n" + MENDED)
    assert notices() == [("2026-03-06", None, None)], "that was another file of the same name"
    add(night("paid: Bob to Ann 2\n", NEXT_WEEK))
    assert notices() == []


def test_an_allowed_doubt_is_mentioned_and_stops_nothing(add, run):
    add(night("unit: 2\n", "allow: late-setting\n"))
    told = run("settle").stderr
    assert "line 5 of night.txt was taken as it stands despite the doubt late-setting" in told
    assert "warning" not in told and "late-setting" in run("audit").stdout
    add(night())
    assert notices() == []


def test_a_doubt_about_another_file_outlasts_importing_its_own_again(add, run):
    add(night("paid: Bob to Ann 2\n", NEXT_WEEK), name="private/first.txt")
    run("pay", "Bob", "Ann", "2", "--date", "2026-03-07", "--allow", "paid-twice")
    copy = NEXT_WEEK.replace("03-13", "03-20") + FIRST.replace("deal 1", "deal 3")
    add(copy.replace("+7, Bob", "+7, Bobb"), "--allow", "all", name="private/copy.txt")
    before = notices()
    assert {doubt for *_, doubt in before} == {"paid-twice", "near-name"}
    run("import", "private/copy.txt", "--allow", "all", "--replace")
    assert notices() == before
    assert "private" not in str(rows("from notices"))


def test_a_ledger_is_not_counted_against_a_night_that_lacks_a_deal(add, run):
    add("date: 2026-03-06\ndeal 1\nresult: Ann +4, Bob -4\n" + BAD, "--skip-bad")
    ledger = "date,player,buy_in,cash_out\n2026-03-06,Ann,10,11\n2026-03-06,Bob,10,9\n"
    add(ledger, "--allow", "counts-twice", name="cash.csv")
    assert "not counted as overpaid" in " ".join(run("audit", status=1).stdout.split())
    assert len(History().audit(by="payment")) == 0


def test_files_give_the_same_notices_as_their_import(write):
    name = write(night(BAD, "paid: Bob to Ann -2\n", "unit: 2\n"))
    with pytest.warns(ScorepadWarning):
        History().add(name, skip_bad=True, allow="all")
        of_files = History.from_files(name, allow="all").sql("from notices")
    assert len(of_files) >= 2 and of_files == History().sql("from notices")


def test_a_backup_carries_what_was_left_out(add, run):
    bad = night(BAD, "paid: Bob to Ann -2\n", "date: 2026-03-13\n", "paid: Bob to Bob 2\n")
    add(bad, "--skip-bad", name="Zoë's #1.txt")
    assert notices() == [NOTICE, ("2026-03-06", None, None), ("2026-03-13", None, None)]
    query = (
        "select * exclude (session_id) from notices join sessions using (session_id) order by all"
    )
    before = rows(query)
    for backup in "backup.txt", "backup.csv", "backup.xlsx":
        run("export", "-o", backup)
        Path("scorepad.duckdb").unlink()
        assert "left it out before this backup" in run("import", backup).stderr
        assert rows(query) == before
    add(night(MENDED, "paid: Bob to Ann 2\n"), name="Zoë's #1.txt")
    assert notices() == [("2026-03-13", None, None)]


@pytest.mark.parametrize("text", ["{", '{"file": "a"}', '{"file": 1, "cause": 1, "session": 1}, 2'])
def test_a_damaged_line_of_a_backup_is_an_error(write, run, text):
    assert "take it out" in run("score", write(night(f"leftout: {text}\n")), status=1).stderr


def test_a_label_in_a_backup_that_is_no_valid_text_is_still_stored(add):
    add(night('leftout: {"session": "x", "file": "a", "cause": "c", "deal": "\\ud800"}\n'))
    assert notices() == [("x", "?", None)]


def test_a_ledger_that_was_left_out_is_called_so(write, run):
    rows = "Date,Player,Buy-in,Cash-out\n2026-03-06,Ann,5,8\n2026-03-06,Bob,5,2\n"
    rows += "2026-03-13,Ann,5,9\n2026-03-13,Bob,5,2\n"
    run("import", write(rows, "cash.csv"), "--skip-bad", status=1)
    assert "2026-03-13: the ledger was left out" in run("settle", status=None).output
