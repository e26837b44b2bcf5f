"""The figures of the two pages beside plain counts of the same seeded deals."""

import re
import shlex
from collections import Counter, defaultdict
from datetime import date, timedelta
from fractions import Fraction
from itertools import accumulate
from statistics import stdev

import pytest

from scorepad.report import build, charts, templates
from tests import dealer, judge
from tests.report import histories, pages
from tests.report.pages import Page, money, text_of

MADE = dealer.deals(5, 60, ["chinese", "chinese", "telesina"], rules={}, plain=True)
for number, deal in enumerate(MADE):
    deal["rules"] = {"unit": "0.25" if number % 3 else 2}
    if deal["game"] == "telesina":
        deal["rules"] = {"chip_value": 5}
# The nights are written from the latest to the earliest.
IN_ORDER = sorted(MADE, key=lambda deal: deal["date"])
ME, OTHER, THIRD = dealer.NAMES[:3]
PAID = f"""
session: the bank
date: 2020-10-20
paid: {OTHER} to {ME} 1250.50
date: 2020-08-01
paid: {THIRD} to {OTHER} 7
"""
VERDICTS = {
    "unclear": "may be noise",
    "too few deals": "too few deals",
    "better": "plays better",
    "worse": "plays worse",
}
FOUL = "Ann: Ah Ad 2c / 3h 4d 6s 8c 9h / Kh Ks Qd Jc 7s\n"
SOUND = "Bob: 2h 3d 5c / 6h 6d 7c 8s 9d / Th Td Ts 4c 4s\n"


NETS = {deal["deal"]: judge.nets(deal) for deal in MADE}


def nets(deal):
    return dict(zip((seat["name"] for seat in deal["seats"]), NETS[deal["deal"]], strict=True))


def totals(deals):
    found = Counter()
    for deal in deals:
        found.update(nets(deal))
    return found


def grouped(deals, key):
    groups = defaultdict(list)
    for deal in deals:
        groups[key(deal)].append(deal)
    return groups


def stake(deal):
    (amount,) = deal["rules"].values()
    return money(amount, signed=False)


def amount_of(text):
    return Fraction(text.replace("−", "-").replace(",", ""))


MINE = [deal for deal in IN_ORDER if ME in nets(deal)]


@pytest.fixture(scope="module")
def season(tmp_path_factory):
    """The file, and the flags that name the database which was made of it."""
    file = tmp_path_factory.mktemp("season") / "season.txt"
    file.write_text("allow: unused-rule\n" + dealer.notebook(MADE) + PAID, "utf-8")
    pages.run("import", file, "--db", file.with_name("season.duckdb"))
    return file, ("--db", file.with_name("season.duckdb"))


@pytest.fixture(scope="module")
def group(season):
    return Page(*season[1], path=season[0].with_name("group.html"))


@pytest.fixture(scope="module")
def mine(season):
    return Page(*season[1], "--player", ME, path=season[0].with_name("mine.html"))


@pytest.fixture(scope="module")
def of_ann(tmp_path_factory):
    """The file and the page of Ann, who fouls against Bob and should have surrendered to Cy."""
    file, hopeless = (
        tmp_path_factory.mktemp("ann") / "ann.txt",
        FOUL.replace("Ad", "Qs").replace("Ks", "5s"),
    )
    deals = (
        f"deal\n{FOUL}{SOUND}surrender: 1\nunit: 2\ndeal\n{hopeless}{SOUND.replace('Bob', 'Cy')}"
    )
    file.write_text(deals, "utf-8")
    return file, Page(file, "--player", "Ann", path=file.with_suffix(".html"))


@pytest.fixture(scope="module")
def luck(season, ask):
    """The rows of `scorepad luck`."""
    return ask("luck", *season[1])


@pytest.fixture
def page(tmp_path):
    return lambda *given, **options: Page(*given, path=tmp_path / "page.html", **options)


def test_the_page_opens_with_the_stakes_and_the_last_night(group):
    assert "60 deals in 6 sessions · 2020-07-15 to 2020-12-15" in group.header
    assert "Chinese Poker at 0.25 and 2.00 a unit; Telesina at 5.00 a chip." in group.header
    assert next(iter(group.sections)) == "The last night"
    assert "night 0, 2020-12-15 · 10 deals" in group.text("The last night")
    best_first = totals(IN_ORDER[-10:]).most_common()
    assert group.rows("The last night") == [[name, money(net)] for name, net in best_first]


def test_each_night_is_listed_newest_first(group):
    nights = reversed(grouped(IN_ORDER, lambda deal: deal["date"]).items())
    for (label, results), (day, deals) in zip(group.rows("Night by night"), nights, strict=True):
        assert label.startswith(f"{deals[0]['session']}, {day} 10 deals")
        assert set(re.findall(r"\d+\.\d\d", label)) == set(map(stake, deals))
        assert results == " ".join(f"{n} {money(net)}" for n, net in totals(deals).most_common())


def test_the_payments_made_and_those_still_owed_clear_everyone(group, mine):
    assert group.rows("Payments made") == [
        [f"{OTHER} paid {ME} 2020-10-20", "1,250.50"],
        [f"{THIRD} paid {OTHER} 2020-08-01", "7.00"],
    ]
    left = totals(MADE)
    for words, amount in group.rows("Payments made") + group.rows("Who pays whom"):
        payer, payee = re.split(" pa(?:id|ys) ", re.sub(" 2020.*", "", words))
        left[payer] += amount_of(amount)
        left[payee] -= amount_of(amount)
    assert set(left.values()) == {0}
    for heading in "Payments made", "Who pays whom":
        own = [row for row in group.rows(heading) if ME in row[0].split()]
        named = [
            [words.replace("You pay", f"{ME} pays").replace("you", ME), amount]
            for words, amount in mine.rows(heading)
        ]
        assert own and named == own


def test_the_leaderboard_and_its_lines(group):
    best_first = totals(MADE).most_common()
    assert [row[1:4] for row in group.rows("Leaderboard")] == [
        [name, str(sum(name in nets(deal) for deal in MADE)), money(net)]
        for name, net in best_first
    ]
    assert (
        "This pools Chinese Poker and Telesina. This pools stakes of 0.25, 2.00 and 5.00."
        in group.text("Leaderboard")
    )
    lines, error = group.curves()
    for line, (name, _) in zip(lines, best_first, strict=True):
        so_far = [float(totals(IN_ORDER[:deals])[name]) for deals in range(0, 61, 10)]
        assert line == pytest.approx(so_far, abs=error)


def test_a_players_totals(mine):
    own = [nets(deal)[ME] for deal in MINE]
    running = list(accumulate(own, initial=0))
    fall = max(max(running[: at + 1]) - total for at, total in enumerate(running))
    last_night = totals(deal for deal in MINE if deal["date"] == MINE[-1]["date"])[ME]
    assert mine.header.startswith(f"{ME} {len(own)} deals in 6 sessions")
    assert f"Net {money(sum(own))} in {len(own)} deals" in mine.text("")
    assert f"Deepest fall {money(fall, signed=False)}" in mine.text("")
    assert f"The last night {money(last_night)}" in mine.text("")


@pytest.mark.parametrize(
    ("heading", "key"), [("By month", lambda deal: deal["date"][:7]), ("By stake", stake)]
)
def test_a_players_results_by_month_and_by_stake(mine, heading, key):
    groups, rows = grouped(MINE, key), mine.rows(heading)
    assert sorted(row[0].split()[0] for row in rows) == sorted(groups)
    for label, deals, net, per_deal in rows:
        own = [nets(deal)[ME] for deal in groups[label.split()[0]]]
        assert (deals, net) == (str(len(own)), money(sum(own)))
        expected = [sum(own) / len(own)]
        if len(own) >= 10:
            expected.append(1.96 * stdev(own) / len(own) ** 0.5)
        assert list(map(amount_of, per_deal.split(" ± "))) == pytest.approx(expected, abs=0.0051)


def test_a_players_results_by_opponent_and_by_night(mine):
    rows = mine.rows("By opponent")
    assert sum(amount_of(net) for *_, net in rows) == totals(MINE)[ME]
    nights = reversed(grouped(MINE, lambda deal: deal["date"]).values())
    for (label, net), deals in zip(mine.rows("Night by night"), nights, strict=True):
        assert f"{deals[0]['date']} {len(deals)} deals" in label
        assert net == money(totals(deals)[ME])


def test_heads_up_a_player_takes_from_each_opponent_what_they_won(of_ann):
    assert of_ann[1].rows("By opponent") == [["Bob", "1", "−3.00"], ["Cy", "1", "−6.00"]]


def test_the_expected_curve_is_the_net_less_the_luck_so_far(season, mine, luck, ask):
    (net, expected), error = mine.curves()
    so_far = accumulate((float(nets(deal)[ME]) for deal in MINE), initial=0)
    assert net == pytest.approx(list(so_far), abs=error)
    first_night = ask("luck", *season[1], "--player", ME, "--until", "2020-07-15")
    for day, found in ("2020-07-15", first_night), ("2020-12-15", luck):
        rows = [row for row in found if row["player"] == ME]
        lucky = Fraction(sum((row["cards"] or 0) + row["chance"] for row in rows))
        deals = [deal for deal in MINE if deal["date"] <= day]
        assert abs(lucky) > 2 * error + 0.02
        without_luck = totals(deals)[ME] - lucky
        assert expected[len(deals)] == pytest.approx(float(without_luck), abs=error + 0.02)
    assert f"Expected {money(without_luck)}" in text_of(mine.html)
    unjudged = len(MINE) - sum(row["deals"] for row in rows)
    assert f"The luck of {unjudged} deals could not be judged" in text_of(mine.html)


def test_a_page_of_files_is_the_page_of_their_database(season, mine, page):
    of_file = page(season[0], "--player", ME, "--player", ME.upper())
    assert of_file.html.replace("<kbd>season.txt</kbd> ", "") == mine.html


def test_both_pages_give_the_margins_and_verdicts_of_luck(group, mine, luck):
    assert {row["play_margin"] is None for row in luck} == {True, False}
    for shown, row in zip(group.rows("Good, or lucky?"), luck, strict=True):
        play = money(row["play"])
        if row["play_margin"] is not None:
            play += f" ± {money(row['play_margin'], signed=False)}"
        rest = money(row["net"] - row["play"])
        assert shown == [f"{row['player']} {VERDICTS[row['verdict']]}", play, rest]
        if row["player"] == ME:
            assert f"Play {play}" in mine.text("Good, or lucky?")
    assert "Not judged, and left out of this section" in group.text("Good, or lucky?")


def test_a_costly_setting_is_drawn_beside_the_better_one(of_ann, ask):
    file, own = of_ann
    articles = re.findall("<article.*?</article>", own.sections["Your costliest settings"], re.S)
    (section,) = (each for each in articles if "deal 1" in text_of(each))
    played, better = re.findall("<figure.*?</figure>", section, re.S)
    assert text_of(played) == "You played foul A♥A♦2♣9♥8♣6♠4♦3♥K♥K♠Q♦J♣7♠"
    (mistake,) = (
        m for m in ask("luck", file, "--mistakes") if (m["player"], m["deal"]) == ("Ann", "1")
    )
    assert f"Cost {mistake['cost']}" in text_of(section)
    as_typed = text_of(better).translate(str.maketrans("♠♣♦♥", "scdh", " "))
    assert as_typed == "Better" + re.sub("[ /]", "", mistake["better"])
    rows = zip(FOUL[5:].split("/"), mistake["better"].split("/"), strict=True)
    moved = sum(len(set(new.split()) - set(old.split())) for old, new in rows)
    assert (better.count("moved"), better.count("card red")) == (moved, 7)


def test_a_declaration_is_given_in_words(of_ann):
    assert "Better Surrender" in of_ann[1].text("Your costliest settings")


def test_a_players_page_opens_with_what_they_owe_and_needs_no_cards(write, page):
    night = "deal\nresult: Ann 7, Bob 2, Cy -9\ndeal\nresult: Ann -2, Cy 2\npaid: Cy to Ann 1"
    own = page(write(night), "--player", "Cy")
    assert list(own.sections) == [
        "Who pays whom",
        "",
        "Running net",
        "Records",
        "Payments made",
        "Deal by deal",
    ]
    assert "You owe 6.00 You pay Ann 4.00 You pay Bob 2.00" in own.text("Who pays whom")
    (line,), error = own.curves()
    assert line == pytest.approx([0, -9, -7], abs=error)
    assert "too few deals to judge by" in own.text("") and "±" not in own.text("")


def test_telesina_has_no_settings_and_the_page_says_what_was_filtered(season, page):
    own = page(*season[1], "--player", ME, "--game", "telesina", "--since", "2020-08-01")
    assert "Only: Telesina; from 2020-08-01." in own.header
    assert "For the chosen deals alone" in own.text("Who pays whom")
    assert len(own.curves()[0]) == 2 and "Your costliest settings" not in own.sections


def test_a_deal_has_its_betting_and_order_of_showing_and_a_sample_is_said_to_be_one(write, page):
    name = write("""
        ante: 1
        bring_in: 0
        deal
        vela: 7c
        Ann: Ah Ad 8c 9c Jh, stack 10
        Bob: Kh Kd 8d 9d Jd, stack 10
        Cy: Qh Qd 8h 9h Jc, stack 10
        Dee: Th Td 8s 9s Js, stack 10
        round 1: Ann bets 9, Bob calls, Cy calls, Dee calls
        deal
        vela: 7c
        Ann: Ah Ad 8c 9c Jh
        Bob: Kh Kd 8d 9d Qc
        round 1: Ann bets 9, Bob calls
    """)
    own = page(name, "--player", "Bob")
    words = own.text("Good, or lucky?")
    assert "comes from a sample" in words and "Sampling may move" in words
    _, text = own.deals().values()
    assert "round 1 pot 20 Ann bets 9, Bob calls 9" in text
    assert re.search(r"1\. Ann A♥A♦J♥9♣8♣ a pair of aces 2\. Bob K♥K♦", text)
    assert "Ann takes 20" in text


def test_a_long_curve_is_thinned_to_points_that_lie_on_it(write, page, monkeypatch):
    monkeypatch.setattr(charts, "MOST_POINTS", 10)
    won = [(7 * number) % 23 - 10 for number in range(30)]
    name = write("".join(f"deal\nresult: Ann {each}, Bob {-each}\n" for each in won))
    (line, _), error = page(name).curves()
    assert line == pytest.approx(list(accumulate(won, initial=0))[::3], abs=error)


def test_several_players_get_the_groups_page_with_their_rows(season, group, page):
    both = page(*season[1], "--player", ME, "--player", OTHER, "--no-luck")
    assert f"Only: {ME} and {OTHER}." in both.header
    assert "from all the nights" in both.text("Who pays whom")
    theirs = [row[1:] for row in group.rows("Leaderboard") if row[1] in (ME, OTHER)]
    assert [row[1:] for row in both.rows("Leaderboard")] == theirs


def test_one_stake_is_no_ground_for_a_payment_and_without_luck_there_is_one_curve(season, page):
    own = page(*season[1], "--player", ME, "--stake", "2", "--no-luck")
    assert "No payments are shown" in own.text("Who pays whom")
    assert "Payments made" not in own.sections and "pool" not in own.text("")
    assert len(own.curves()[0]) == 1
    assert not re.search("xpected|lucky|costliest", text_of(own.html))


def test_only_the_findings_of_the_chosen_deals_are_counted(write, page):
    wrong = f"deal\n{FOUL}{SOUND}result: Ann 1, Bob -1\n"
    right = f"deal\n{FOUL}{SOUND}".replace("2c", "2d")
    name = write(
        f"date: 2026-01-01\n{wrong}date: 2026-01-02\n{right}unit: 2\n{wrong.replace('2c', '2s')}"
    )
    for flags, findings in (["--last", "1"], "1"), (["--last", 1, "--stake", 1], ""):
        header = page(name, "--no-luck", *flags).header
        assert "".join(re.findall(r"(\d) finding", header)) == findings


def test_a_page_with_a_deal_left_out_says_so_and_settles_nothing(write, page):
    name = write("deal\nresult: Ann 5, Bob -5\ndeal\nresult: Ann 1, Bob -2")
    for flags, settles in ([], False), (["--skip-bad", "--player", "Bob"], True):
        html = page(name, *flags, status=1).html
        assert ("incomplete" in html, ">pay" in html) == (True, settles)


def test_the_pages_need_no_network_and_keep_names_as_text(tmp_path, page):
    me, table = "<script>alert(1)</script>", dealer.rows(MADE[7:14])
    for row in table:
        row |= {"session": "<img src=x>", "table": "<i>", "deal": "<link>" + row["deal"]}
        row["player"] = me if row["player"] == ME else f'"><i>{row["player"]}'
    name = dealer.write(tmp_path / "odd.csv", table)
    for flags in [], ["--player", me, "--table", "<i>"]:
        html = page(name, "--title", "</title><i>Ours", *flags).html
        assert not re.search(r"<script|<i>|<link|<img|https?:|url\(", html)
        assert me in text_of(html) and "default-src 'none'" in html


def test_a_page_stops_growing_and_says_what_it_leaves_out(write, page, monkeypatch):
    for module in build, templates:
        monkeypatch.setattr(module, "MOST_ROWS", 40)
    monkeypatch.setattr(charts, "MOST_POINTS", 40)

    def history(nights):
        days = (date(2000, 1, 1) + timedelta(number) for number in range(nights))
        night = "date: {0}\ndeal\nresult: Ann 2, Guest{0:%Y%j} -2\npaid: Bob to Ann 0.02\n"
        return write("".join(map(night.format, days)))

    small, large = (page(history(nights)) for nights in (42, 100))
    assert len(large.html) < 1.01 * len(small.html)
    left_out = {"Night by night": 60, "Payments made": 60, "Who pays whom": 60, "Leaderboard": 61}
    for heading, count in left_out.items():
        assert len(large.rows(heading)) == 40
        assert f"Not listed: {count} more" in large.text(heading)


def test_a_page_shows_no_payments_on_a_doubt_and_says_why(write, page):
    name = write("deal\nAnn: JJ5 / 88864 / AQ973\nBob: K92 / 55443 / TT77A")
    html = page(name, "--no-luck", "--skip-bad", status=1).html
    assert "depend on 1 doubt" in html and "for want of a suit" in html
    assert ">pay" not in html and "incomplete" not in html and "finding" not in text_of(html)


def test_a_page_shows_no_payments_where_a_filter_may_settle_the_wrong_debt(write, page):
    name = write("""
        date: 2026-03-06
        result: Ann 10, Bob -10

        date: 2026-03-13
        result: Ann 4, Bob -4
        paid: Bob to Ann 10
    """)
    html = page(name, "--no-luck", "--last", 1, status=1).html
    assert "Bob paid Ann 10.00, which would be taken off" in html and ">pays<" not in html
    assert ">pays<" in page(name, "--no-luck", "--last", 1, "--allow", "older-debt").html


def test_each_deal_of_the_latest_five_nights_opens_to_its_cards_and_nets(group, mine):
    told = {text.split()[1].rstrip(","): text for text in group.deals().values()}
    for deal in IN_ORDER[-50:]:
        text = told[deal["deal"]]
        assert " ".join(f"{name} {money(net)}" for name, net in nets(deal).items()) in text
        if deal["game"] == "chinese":
            assert "Pair by pair" in text
            for card in (card for seat in deal["seats"] for row in seat["rows"] for card in row):
                assert card.replace("T", "10").translate(str.maketrans("scdh", "♠♣♦♥")) in text
        else:
            assert "Vela" in text and "Main pot of" in text
    own = {text.split()[1] for text in mine.deals().values() if text.split()[1].isdigit()}
    assert own == {deal["deal"] for deal in IN_ORDER[-50:] if ME in nets(deal)}


def test_a_record_links_to_its_deal_however_old(write, page):
    later = "".join(f"date: 2026-02-0{day}\ndeal 1\nresult: Ann 1, Bob -1\n" for day in range(1, 7))
    whole = page(write(f"date: 2026-01-01\ndeal 7\n{FOUL}{SOUND}{later}"), "--no-luck")
    streak, rarest = re.findall('href="#(.*?)"', whole.sections["Records"])
    assert whole.deals()[streak].startswith("Deal 1, 2026-02-01 Ann +1.00")
    assert whole.deals()[rarest].startswith("Deal 7, 2026-01-01 Ann −3.00 Bob +3.00")
    assert len(whole.deals()) == 5 + 2


def test_the_command_of_an_older_night_makes_that_nights_page(write, page):
    nights = [("Ann's", 1), ("Late", 1), *(("Ann's", day) for day in range(2, 8))]
    night = "session: {}\ndate: 2026-01-0{}\nresult: Ann {won}, Bob -{won}\n"
    name = write("".join(night.format(*each, won=at + 1) for at, each in enumerate(nights)))
    alone, late, early = (shlex.split(command)[2:-2] for command in page(name).commands())
    assert alone == [name, "--since", "2026-01-02", "--until", "2026-01-02"]
    assert late == [word.replace("Ann's", "Late") for word in early]
    assert page(*early).rows("Who pays whom") == [["Bob pays Ann", "1.00"]]


def test_the_last_night_has_every_session_of_its_day(write, page):
    name = write("""
        date: 2026-03-06
        result: Ann 100, Bob -100
        session: Early
        date: 2026-03-13
        result: Ann 5, Bob -5
        session: Late
        date: 2026-03-13
        result: Ann -2, Cy 2
    """)
    assert page(name).rows("The last night") == [
        ["Ann", "+3.00"],
        ["Cy", "+2.00"],
        ["Bob", "−5.00"],
        ["Late, 2026-03-13 1 deal", "Cy +2.00 Ann −2.00"],
        ["Early, 2026-03-13 1 deal", "Ann +5.00 Bob −5.00"],
    ]
    own = page(name, "--player", "Ann")
    assert "The last night +3.00 2 sessions on 2026-03-13" in own.text("")
    assert "You are owed 103.00 Bob pays you 103.00" in own.text("Who pays whom")


def test_a_page_of_ledgers_speaks_of_nights(tmp_path, page):
    name = dealer.write(tmp_path / "cash.csv", histories.ledgers(4))
    whole, own = page(name), page(name, "--player", "Bo")
    assert "4 nights" in whole.header and "Per night" in whole.text("Leaderboard")
    assert list(whole.sections) == [
        "The last night",
        "Who pays whom",
        "Leaderboard",
        "Records",
        "Running net, night by night",
        "Night by night",
    ]
    for each in whole, own, page(name, "--last", 1):
        words = text_of(each.html.partition("<body>")[2])
        assert not re.findall("(?i)deal|ledger|stake|luck|opponent", words)


@pytest.mark.parametrize(("flags", "most"), [([], 120_000), (["--last", 1], 60_000)])
def test_a_page_keeps_to_its_size_by_showing_fewer_deals(season, page, monkeypatch, flags, most):
    monkeypatch.setattr(templates, "MOST_BYTES", most)
    small = page(*season[1], "--no-luck", *flags)
    assert len(small.html.encode()) < most
    assert any(text.startswith("Deal 10 ") for text in small.deals().values())
    if flags:
        assert "There is no room for the first" in small.text("Deal by deal")
    else:
        assert len(small.commands()) > 1 and len(small.rows("Night by night")) == 6


def test_a_stored_night_says_which_deal_was_left_out(write, run, page):
    night = "session: Friday\ndate: 2026-03-06\ndeal\nresult: Ann 5, Bob -5\ndeal\nresult: Ann 1, Bob -2"
    before = write("date: 2026-02-27\nresult: Ann 1, Bob -1", "before.txt")
    run("import", before, write(night, "friday.txt"), "--skip-bad", status=None)
    for each in page("--player", "Bob"), page("--opponent", "Bob"):
        for words in each.header, each.text("Who pays whom"):
            assert "Friday (2026-03-06): deal 2 was left out" in words
        assert "Left out: deal 2" in each.text("Deal by deal")
        assert ["Left out: deal 2" in row[0] for row in each.rows("Night by night")] == [1, 0]
    assert "left out" not in page("--until", "2026-03-01").html.lower()


def test_an_allowed_doubt_is_noted_under_the_payments(write, run, page):
    name = write("deal\nAnn: JJ5 / 88864 / AQ973\nBob: K92 / 55443 / TT77A")
    run("import", name, "--allow", "missing-suit")
    whole = page("--no-luck")
    assert "deal 1 was taken as it stands despite the doubt" in whole.text("Who pays whom")
    assert 'class="alert"' not in whole.html and ">pays<" in whole.html


def test_a_record_links_to_each_deal_that_shares_its_label(write, page):
    telesina = "game: telesina\nvela: 7c\nAnn: Ah Qd 8c 9c Jh, in 5\nBob: Kh Kd 8d 9d Qc, in 5"
    whole = page(
        write(f"date: 2026-01-01\ndeal 1\n{FOUL}{SOUND}", "one.txt"),
        write(f"date: 2026-01-01\ndeal 1\n{telesina}", "other.txt"),
    )
    pot, *_ = re.findall('href="#(.*?)"', whole.sections["Records"])
    assert "Main pot of 10" in whole.deals()[pot]
    assert "full house 2026-01-01, deal 1 of Chinese Poker or deal 1 of Telesina" in whole.text(
        "Records"
    )
