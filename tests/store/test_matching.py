"""Which stored deals an import's deals are: corrected nights, reused names, and ids."""

import pytest

from tests import dealer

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


@pytest.fixture
def sessions(ask):
    query = "select session, count(*) as deals from deals group by all"
    return lambda: {row["session"]: row["deals"] for row in ask("sql", query)}


@pytest.mark.parametrize(
    ("before", "after", "name", "session"),
    [
        ("date: 2026-03-06", "date: 2026-03-07", "night.txt", "2026-03-07"),
        ("session: Fryday", "session: Friday", "other.txt", "Friday"),
        ("", "date: 2026-03-07", "night.txt", "2026-03-07"),
        ("", "", "friday.txt", "friday"),
    ],
)
def test_a_corrected_night_is_refused_and_then_moved_whole(
    write, run, ask, sessions, before, after, name, session
):
    tail = "deal 5\nresult: Ann 1, Bob -1\npaid: Bob to Ann 2"
    run("import", write(evening(before, tail=tail)))
    (old,) = sessions()
    run("pay", "Bob", "Ann", "7", "--session", old)
    owed = run("settle").stdout
    assert "count twice" in run("import", write(evening(after, tail=tail), name), status=1).stderr
    assert "Moved 5 deals" in run("import", name, "--replace").stdout
    assert sessions() == {session: 5}
    assert ask("sql", "select session from payments") == [{"session": session}] * 2
    assert run("settle").stdout == owed


def test_a_night_that_moved_and_lost_a_deal_leaves_nothing_behind(write, run, sessions):
    run("import", write(evening("date: 2026-03-06", tail="paid: Bob to Ann 2")))
    corrected = write(evening("date: 2026-03-07", count=3, tail="paid: Bob to Ann 3"))
    assert "Removed deal 4" in run("import", corrected, "--replace").stdout
    assert sessions() == {"2026-03-07": 3}
    assert run("settle").stdout == run("settle", corrected).stdout


def test_two_nights_whose_dates_were_mixed_up_change_places(write, run, ask, sessions):
    def both(first, second):
        tail = "deal 5\nresult: Ann 1, Bob -1\npaid: Bob to Ann 2"
        return (
            write(evening(f"date: {first}", tail=tail), "a.txt"),
            write(evening(f"date: {second}", seed=2, count=3), "b.txt"),
        )

    run("import", *both("2026-03-06", "2026-03-13"))
    before = run("export").stdout
    files = both("2026-03-13", "2026-03-06")
    assert "count twice" in run("import", *files, status=1).stderr
    assert "0 deals added, 0 unchanged, 0 replaced" in run("import", *files, "--replace").stdout
    assert sessions() == {"2026-03-06": 3, "2026-03-13": 5}
    assert ask("stats", "sessions") == ask("stats", "sessions", *files)
    assert ask("sql", "select session from payments") == [{"session": "2026-03-13"}]
    run("undo")
    assert run("export").stdout == before


def test_a_night_is_not_moved_on_top_of_another(write, run, sessions):
    other = write(evening("date: 2026-03-13", seed=2, count=3), "other.txt")
    run("import", write(evening("date: 2026-03-06")), other)
    said = run("import", write(evening("date: 2026-03-13")), "--replace", status=1).stderr
    assert "correct its 'date:'" in said
    assert sessions() == {"2026-03-06": 4, "2026-03-13": 3}


@pytest.mark.parametrize("date", ["2026-03-06", "2026-03-07"])
def test_a_payment_that_is_corrected_in_a_renamed_file_is_a_doubt(write, run, date):
    run("import", write(evening("date: 2026-03-06", tail="paid: Bob to Ann 2")))
    renamed = write(evening(f"date: {date}", tail="paid: Bob to Ann 3"), "renamed.txt")
    assert "as well as the payment of 2.00" in run("import", renamed, "--replace", status=1).stderr


def test_a_redated_night_of_stakes_without_cards_is_a_doubt(write, run):
    deals = "\nante: 1\ndeal 1\nAnn: in 5\nBob: folded, in 3\n"
    run("import", write("date: 2026-03-06" + deals))
    assert "--allow copy" in run("import", write("date: 2026-03-07" + deals), status=1).stderr


def test_a_reused_file_is_told_to_add_a_date_and_replaces_nothing(write, run, sessions):
    run("import", write(evening(""), "tonight.txt"))
    write(evening("", seed=2, count=3), "tonight.txt")
    for flags in [], ["--replace"]:
        said = run("import", "tonight.txt", *flags, status=1).stderr
        assert ("'date:'" in said, "--replace" in said) == (True, False)
    run("import", write(evening("date: 2026-03-13", seed=2, count=3), "tonight.txt"))
    assert sessions() == {"tonight": 4, "2026-03-13": 3}


@pytest.mark.parametrize(("tables", "labels"), [("12", "12"), ("12", "34"), ("11", "34")])
def test_files_of_one_name_remove_nothing_of_each_other(write, run, ask, sessions, tables, labels):
    def part(folder, table, labels):
        rows = (
            f"2026-03-06,{table},{label},{folder}{seat},{result},\n"
            for label in labels
            for seat, result in [("x", 1), ("y", -1)]
        )
        paid = f"2026-03-06,,,,,{folder}y to {folder}x 1\n"
        return write(
            f"date,table,deal,player,result,paid\n{''.join(rows)}{paid}", f"{folder}/part-0.csv"
        )

    first, second = part("a", tables[0], "12"), part("b", tables[1], labels)
    for name in first, second, first:
        assert "Removed" not in run("import", name, "--replace").stdout
    assert sessions() == {"2026-03-06": 4}
    assert len(ask("sql", "from payments")) == 2
    assert "1 removed" in run("import", part("a", tables[0], "1"), "--replace").stdout
    assert sessions() == {"2026-03-06": 3}


def test_a_night_at_other_stakes_than_the_one_before(write, run):
    def said(day, seed, head):
        return run("import", write(evening(f"date: 2026-03-{day}\n{head}", seed))).stderr

    assert "night before" not in said("06", 1, "unit: 0.50")
    assert "night before" not in said("13", 2, "unit: 0.50")
    assert "has unit 1, where the night before, 2026-03-13, had 0.50" in said("20", 3, "")
    assert "night before" not in said("20", 3, "")
    assert "has scoop 3" in said("27", 4, "scoop: 3")


def test_deals_that_day_starts_puts_on_another_night_move(write, run, sessions):
    rows = [("06 23:00", 1, 4), ("07 00:30", 2, 5), ("07 01:00", 3, 6)]
    lines = (f"2026-03-{at},{n},Ann,{won}\n2026-03-{at},{n},Bob,{-won}\n" for at, n, won in rows)
    name = write("date,deal,player,result\n" + "".join(lines), "late.csv")
    run("import", name, "--day-starts", "00:00")
    assert sessions() == {"2026-03-06": 1, "2026-03-07": 2}
    assert "count twice" in run("import", name, "--day-starts", "06:00", status=1).stderr
    run("import", name, "--day-starts", "06:00", "--replace")
    assert sessions() == {"2026-03-06": 3}


def test_a_part_that_is_now_read_within_its_dataset_moves(tmp_path, write, run, sessions):
    (tmp_path / "all").mkdir()
    name = write("deal,player,result\n1,Ann,2\n1,Bob,-2\n", "all/date=2026-03-06/part-0.csv")
    run("import", write((tmp_path / name).read_text(), "part-0.csv"))
    assert "count twice" in run("import", "all", status=1).stderr
    run("import", "all", "--replace")
    assert sessions() == {"2026-03-06": 1}


def test_a_deal_that_was_stored_in_two_pieces_is_not_counted_twice(write, run):
    rows = "date,deal,player,result\n{0},1,Ann,1\n{0},1,Bob,-1\n{1},1,Cy,2\n{1},1,Dee,-2\n"
    run("import", write(rows.format("2026-03-06", "2026-03-07"), "a.csv"))
    write(rows.format("2026-03-06", "2026-03-06"), "a.csv")
    assert "--allow copy" in run("import", "a.csv", "--replace", status=1).stderr
    run("remove", "2026-03-07")
    run("import", "a.csv", "--replace")
    assert run("settle").stdout == "Bob pays Ann 1.00\nDee pays Cy 2.00\n"


def test_nor_is_one_whose_pieces_were_two_parts_of_a_dataset(tmp_path, write, run):
    (tmp_path / "all").mkdir()
    for number, rows in enumerate(["1,Ann,1\n1,Bob,-1\n", "1,Cy,2\n1,Dee,-2\n"]):
        run("import", write(f"deal,player,result\n{rows}", f"part-{number}.csv"))
        write(f"deal,player,result\n{rows}", f"all/date=2026-03-06/part-{number}.csv")
    assert "--allow copy" in run("import", "all", "--replace", status=1).stderr
    run("remove", "part-1")
    run("import", "all", "--replace")
    assert run("settle").stdout == "Bob pays Ann 1.00\nDee pays Cy 2.00\n"


@pytest.mark.parametrize("day_starts", ["00:00", "06:00"])
def test_totals_that_were_stored_as_a_deal_are_a_doubt(write, run, day_starts):
    """The deals above them stay where they are, or move."""
    rows = "date,deal,player,result\n" + "".join(
        f"2026-03-{at} 01:00,{n},Ann,{n}\n2026-03-{at} 01:00,{n},Bob,-{n}\n"
        for at, n in [("06", 2), ("13", 3), ("31", 5)]
    )
    run("import", write(rows, "a.csv"), "--day-starts", "00:00")
    write(rows.partition("2026-03-31")[0], "a.csv")
    said = run("import", "a.csv", "--replace", "--day-starts", day_starts, status=1).stderr
    assert "gave before for 2026-03-31" in said


def test_a_total_is_not_counted_beside_the_nights_that_take_its_place(write, run):
    run("import", write("Date,Ann,Bob\n2026-03-31,5,-5\n", "a.csv"))
    write("Date,Ann,Bob\n2026-03-06,2,-2\n2026-03-13,3,-3\n", "a.csv")
    assert "--allow maybe-total" in run("import", "a.csv", "--replace", status=1).stderr
    run("remove", "2026-03-31")
    run("import", "a.csv")
    assert run("settle").stdout == "Bob pays Ann 5.00\n"


def test_an_id_says_who_is_who_in_later_imports(write, run, ask):
    run("import", write(LEDGER, "one.csv"))
    later = LEDGER.replace("03-06", "03-13").replace("Ann,", "Annie,").replace("Zq", "zq")
    assert "'Bob (2)'" in run("import", write(later, "two.csv")).stderr
    board = {row["player"]: row["net"] for row in ask("stats", "leaderboard")}
    assert board == {"Ann": 10, "Bob": -5, "Bob (2)": -5}
    run("merge", "Bob (2)", "Bob")
    assert "0 deals added, 2 unchanged" in run("import", "one.csv", "two.csv").stdout
    assert run("settle").stdout == "Bob pays Ann 10.00\n"


def test_a_session_named_like_a_date_is_filtered_and_ordered_by_it(write, run, ask):
    for name, head, won in ("2026-03-20", "", 1), ("x", "date: 2026-03-13", 2), ("6.3.2026", "", 4):
        run("import", write(f"{head}\nresult: Ann {won}, Bob -{won}", f"{name}.txt"))
    assert [row["running"] for row in ask("stats", "sessions", "--player", "Ann")] == [4, 6, 7]
    assert run("settle", "--since", "2026-03-10").output == "Bob pays Ann 3.00\n"


def test_a_night_that_is_mended_as_it_gets_its_date_is_not_counted_twice(write, run):
    run("import", write("Ann +12\nBob -7\nCy -5"))
    mended = write("6 March 2026\nAnn +12\nBob -8\nCy -4")
    assert "--allow copy" in run("import", mended, "--replace", status=1).stderr
    run("import", write("13 March 2026\nAnn -2\nBob +3\nCy -1"))
    assert run("settle").stdout == "Bob pays Ann 4.00\nCy pays Ann 6.00\n"
