"""Which stored deals an import's deals are: corrected nights, reused names, and ids."""

import pytest

from tests import dealer
from tests.store.contents import balances, payments, sessions, stored

LEDGER = """\
player_nickname,player_id,session_start_at,session_end_at,buy_in,buy_out,stack,net
Ann,k3,2026-03-06T20:01:00.000Z,,20.00,,25,5
Bob,Zq,2026-03-06T20:02:00.000Z,,20,,15,-5
"""


def evening(head, seed=1, count=4, tail=""):
    """Chinese Poker at the default rules. The same seed gives the same cards."""
    deals = dealer.deals(seed, 4, ["chinese"], plain=True)[:count]
    lines = [head]
    for label, deal in enumerate(deals, 1):
        lines += [
            f"deal {label}",
            *(f'"{s["name"]}": {dealer.hand_text(s)}' for s in deal["seats"]),
        ]
    return "\n".join([*lines, tail])


MARCH_6 = evening("date: 2026-03-06", tail="paid: Bob to Ann 2")
MORE = "deal 5\nresult: Ann 1, Bob -1\npaid: Bob to Ann 2"


def test_a_corrected_night_is_refused_and_then_moved_whole(start, write, run):
    start(evening("date: 2026-03-06", tail=MORE))
    run("pay", "Bob", "Ann", "7", "--session", "2026-03-06")
    before = balances()
    write(evening("date: 2026-03-07", tail=MORE))
    assert "count twice" in run("import", "night.txt", status=1).stderr
    assert "Moved 5 deals" in run("import", "night.txt", "--replace").stdout
    assert sessions() == {"2026-03-07": 5}
    assert (payments(), balances()) == ([("2026-03-07", 2), ("2026-03-07", 7)], before)


@pytest.mark.parametrize(
    ("head", "name", "session"),
    [
        ("date: 2026-03-07", "night.txt", "2026-03-07"),
        ("session: Friday", "other.txt", "Friday"),
        ("", "friday.txt", "friday"),
    ],
)
def test_a_night_moves_when_it_gets_a_date_or_another_name(start, write, run, head, name, session):
    start(evening("", tail=MORE))
    before = balances()
    run("import", write(evening(head, tail=MORE), name), "--replace")
    assert (sessions(), payments(), balances()) == ({session: 5}, [(session, 2)], before)


def test_a_night_that_moved_and_lost_a_deal_leaves_nothing_behind(start, write, run):
    start(MARCH_6)
    corrected = write(evening("date: 2026-03-07", count=3, tail="paid: Bob to Ann 3"))
    assert "Removed deal 4" in run("import", corrected, "--replace").stdout
    assert (sessions(), payments()) == ({"2026-03-07": 3}, [("2026-03-07", 3)])


def test_a_deal_stays_that_a_night_lacks_which_moved_in_another_file(start, write, run):
    start(MARCH_6)
    renamed = write(evening("date: 2026-03-07", count=3), "other.txt")
    assert "lacks 1 stored deal of 2026-03-06" in run("import", renamed, "--replace").stderr
    assert sessions() == {"2026-03-06": 1, "2026-03-07": 3}


def test_two_nights_whose_dates_were_mixed_up_change_places(write, run):
    def both(first, second):
        return (
            write(evening(f"date: {first}", tail=MORE), "a.txt"),
            write(evening(f"date: {second}", seed=2, count=3), "b.txt"),
        )

    run("import", *both("2026-03-06", "2026-03-13"))
    before, owed = stored(), balances()
    files = both("2026-03-13", "2026-03-06")
    assert "count twice" in run("import", *files, status=1).stderr
    assert "0 deals added, 0 unchanged, 0 replaced" in run("import", *files, "--replace").stdout
    assert sessions() == {"2026-03-06": 3, "2026-03-13": 5}
    assert (payments(), balances()) == ([("2026-03-13", 2)], owed)
    run("undo")
    assert stored() == before


def test_a_night_is_not_moved_on_top_of_another(write, run):
    other = write(evening("date: 2026-03-13", seed=2, count=3), "other.txt")
    run("import", write(evening("date: 2026-03-06")), other)
    said = run("import", write(evening("date: 2026-03-13")), "--replace", status=1).stderr
    assert "correct its 'date:'" in said
    assert sessions() == {"2026-03-06": 4, "2026-03-13": 3}


@pytest.mark.parametrize("date", ["2026-03-06", "2026-03-07"])
def test_a_payment_that_is_corrected_in_a_renamed_file_is_a_doubt(start, write, run, date):
    start(MARCH_6)
    renamed = write(evening(f"date: {date}", tail="paid: Bob to Ann 3"), "renamed.txt")
    assert "as well as the payment of 2.00" in run("import", renamed, "--replace", status=1).stderr


def test_a_redated_night_of_stakes_without_cards_is_a_doubt(write, run):
    deals = "\nante: 1\ndeal 1\nAnn: in 5\nBob: folded, in 3\n"
    run("import", write("date: 2026-03-06" + deals))
    assert "--allow copy" in run("import", write("date: 2026-03-07" + deals), status=1).stderr


def test_a_reused_file_is_told_to_add_a_date_and_replaces_nothing(start, write, run):
    start(evening("", tail=MORE))
    said = run("import", write(evening("", seed=2, count=3)), status=1).stderr
    assert ("'date:'" in said, "--replace" in said) == (True, False)
    run("import", write(evening("date: 2026-03-13", seed=2, count=3)), "--replace")
    assert sessions() == {"night": 5, "2026-03-13": 3}


@pytest.mark.parametrize(("table", "labels"), [("2", "12"), ("2", "34"), ("1", "34")])
def test_files_of_one_name_remove_nothing_of_each_other(start, write, run, table, labels):
    def part(folder, table, labels):
        rows = (
            f"2026-03-06,{table},{label},{folder}{seat},{result},\n"
            for label in labels
            for seat, result in [("x", 1), ("y", -1)]
        )
        paid = f"2026-03-06,,,,,{folder}y to {folder}x 1\n"
        return f"date,table,deal,player,result,paid\n{''.join(rows)}{paid}"

    start({"a/part-0.csv": part("a", "1", "12")})
    second = write(part("b", table, labels), "b/part-0.csv")
    assert "Removed" not in run("import", second, "--replace").stdout
    run("import", write(part("a", "1", "1"), "a/part-0.csv"), "--replace")
    assert (sessions(), len(payments())) == ({"2026-03-06": 3}, 2)
    assert (balances()["ax"], balances()["bx"]) == (1 - 1, 2 - 1)


def test_a_night_at_other_stakes_than_the_one_before(write, run):
    def night(day, head):
        return write(evening(f"date: 2026-03-{day}\n{head}", seed=day, count=1), f"{day}.txt")

    assert "before" not in run("import", night(10, "unit: 0.50"), night(13, "unit: 0.50")).stderr
    said = run("import", night(20, ""), night(27, "scoop: 3")).stderr
    assert "has unit 1, where the night before, 2026-03-13, had 0.50" in said
    assert "has scoop 3" in said
    assert "before" not in run("import", "20.txt").stderr


def test_deals_that_day_starts_puts_on_another_night_move(write, run):
    rows = [("06 23:00", 1, 4), ("07 00:30", 2, 5), ("07 01:00", 3, 6)]
    lines = (f"2026-03-{at},{n},Ann,{won}\n2026-03-{at},{n},Bob,{-won}\n" for at, n, won in rows)
    name = write("date,deal,player,result\n" + "".join(lines), "late.csv")
    run("import", name, "--day-starts", "00:00")
    assert sessions() == {"2026-03-06": 1, "2026-03-07": 2}
    run("import", name, "--day-starts", "06:00", "--replace")
    assert sessions() == {"2026-03-06": 3}


def test_a_part_that_is_now_read_within_its_dataset_moves(tmp_path, write, run):
    (tmp_path / "all").mkdir()
    name = write("deal,player,result\n1,Ann,2\n1,Bob,-2\n", "all/date=2026-03-06/part-0.csv")
    run("import", write((tmp_path / name).read_text(), "part-0.csv"))
    run("import", "all", "--replace")
    assert sessions() == {"2026-03-06": 1}


def test_a_deal_that_was_stored_in_two_pieces_is_not_counted_twice(write, run):
    rows = "date,deal,player,result\n{0},1,Ann,1\n{0},1,Bob,-1\n{1},1,Cy,2\n{1},1,Dee,-2\n"
    run("import", write(rows.format("2026-03-06", "2026-03-07"), "a.csv"))
    write(rows.format("2026-03-06", "2026-03-06"), "a.csv")
    assert "--allow copy" in run("import", "a.csv", "--replace", status=1).stderr
    run("remove", "2026-03-07")
    run("import", "a.csv", "--replace")
    assert balances() == {"Ann": 1, "Bob": -1, "Cy": 2, "Dee": -2}


def test_nor_is_one_whose_pieces_were_two_parts_of_a_dataset(tmp_path, write, run):
    (tmp_path / "all").mkdir()
    for number, rows in enumerate(["1,Ann,1\n1,Bob,-1\n", "1,Cy,2\n1,Dee,-2\n"]):
        run("import", write(f"deal,player,result\n{rows}", f"part-{number}.csv"))
        write(f"deal,player,result\n{rows}", f"all/date=2026-03-06/part-{number}.csv")
    assert "--allow copy" in run("import", "all", "--replace", status=1).stderr


@pytest.mark.parametrize("day_starts", ["00:00", "06:00"])
def test_totals_that_were_stored_as_a_deal_are_a_doubt(start, write, run, day_starts):
    """The deals above them stay where they are, or move."""
    rows = "date,deal,player,result\n" + "".join(
        f"2026-03-{at} 01:00,{n},Ann,{n}\n2026-03-{at} 01:00,{n},Bob,-{n}\n"
        for at, n in [("06", 2), ("13", 3), ("31", 5)]
    )
    start({"a.csv": rows}, "--day-starts", "00:00")
    write(rows.partition("2026-03-31")[0], "a.csv")
    said = run("import", "a.csv", "--replace", "--day-starts", day_starts, status=1).stderr
    assert "gave before for 2026-03-31" in said


def test_a_total_is_not_counted_beside_the_nights_that_take_its_place(write, run):
    run("import", write("Date,Ann,Bob\n2026-03-31,5,-5\n", "a.csv"))
    write("Date,Ann,Bob\n2026-03-06,2,-2\n2026-03-13,3,-3\n", "a.csv")
    assert "--allow maybe-total" in run("import", "a.csv", "--replace", status=1).stderr


def test_an_id_says_who_is_who_in_later_imports(write, run):
    run("import", write(LEDGER, "one.csv"))
    later = LEDGER.replace("03-06", "03-13").replace("Ann,", "Annie,").replace("Zq", "zq")
    assert "'Bob (2)'" in run("import", write(later, "two.csv")).stderr
    assert balances() == {"Ann": 10, "Bob": -5, "Bob (2)": -5}
    run("merge", "Bob (2)", "Bob")
    assert "0 deals added, 2 unchanged" in run("import", "one.csv", "two.csv").stdout
    assert balances() == {"Ann": 10, "Bob": -10}


def test_a_session_named_like_a_date_is_filtered_and_ordered_by_it(write, run, ask):
    files = []
    for name, head, won in ("2026-03-20", "", 1), ("x", "date: 2026-03-13", 2), ("6.3.2026", "", 4):
        files.append(write(f"{head}\nresult: Ann {won}, Bob -{won}", f"{name}.txt"))
    run("import", *files)
    assert [row["running"] for row in ask("stats", "sessions", "--player", "Ann")] == [4, 6, 7]
    assert run("settle", "--since", "2026-03-10").output == "Bob pays Ann 3.00\n"


def test_a_night_that_is_mended_as_it_gets_its_date_is_not_counted_twice(write, run):
    run("import", write("Ann +12\nBob -7\nCy -5"))
    mended = write("6 March 2026\nAnn +12\nBob -8\nCy -4")
    assert "--allow copy" in run("import", mended, "--replace", status=1).stderr
    run("import", write("13 March 2026\nAnn -2\nBob +3\nCy -1"))
    assert balances() == {"Ann": 10, "Bob": -4, "Cy": -6}
