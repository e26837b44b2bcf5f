"""Each doubt about a table: its refusal, its answers, and an honest table that looks like it."""

from decimal import Decimal

import pytest

import scorepad

SHEET = "Hand,Ann,Bob\n1,4,-4\n2,7,-7\n"
HEAD = "deal,player,front,middle,back"
ANN, BOB = "1,Ann,JJ5,88864,AQ973d", "1,Bob,K92,55443,TT77A"
HANDS = f"{HEAD}\n{ANN}\n{BOB}\n"
"""Ann wins all three rows."""
LEDGER = "Date,Player,Buy-in,Cash-out\n2026-03-06,Ann,20,31\n,Bob,20,9\n"
NETS = "Session,Player,Net\nWeek 1,Ann,4\n,Bob,-4\nWeek 2,Ann,7\n,Bob,-7\n"
ACROSS = "Player,2026-03-06,2026-03-13,{}\nAnn,4,7,{}\nBob,-4,-7,{}\n".format
DATED = "Date,Note,Ann,Bob\n2026-03-06,,4,-4\n2026-03-13,,7,-7\n"


def with_column(title, ann, bob=None):
    return f"{HEAD},{title}\n{ANN},{ann}\n{BOB},{ann if bob is None else bob}\n"


def read(write, text, **options):
    """Ann's net, and the codes of the problems that stop a payment."""
    scores = scorepad.score(write(text, "t.csv"), **options)
    stops = {p["code"] for p in scores.problems.to_pylist() if p["level"] != "warning"}
    return next(r["net"] for r in scores.players.to_pylist() if r["player"] == "Ann"), stops


# The code, the table, and Ann's net as it stands.
DOUBTS = [
    ("misspelt-setting", f"Unti: 0.50\n{HANDS}", 3),
    ("misspelt-setting", f"Stakes,0.50\n{HANDS}", 3),
    ("misspelt-setting", f"Einsatz: 0.50\n{SHEET}", 11),
    ("misspelt-setting", f"Game: pinapple\n{HANDS}", 3),
    ("misspelt-setting", f"{LEDGER},Unit: $0.50 per point\n", 11),
    ("misspelt-setting", f"Rake: 10%\n{HANDS}", 3),
    ("misspelt-setting", with_column("scop", 3), 3),
    ("misspelt-setting", with_column("Stake", 2), 3),
    ("late-setting", f"{HANDS}Scoop: 3\n", 3),
    ("late-setting", f"Game: chinese\n{SHEET}Unit: 2\nTotal,11,-11\n", 11),
    ("unused-rule", f"Unit: 2\n{with_column('unit', '')}", 3),
    ("game-in-title", f"Pineapple night\n{HANDS}", 3),
    ("unused-stake", f"Unit: 0.50\n{SHEET}", 11),
    ("unused-stake", f"Friday at 50c a point\n{HANDS}", 3),
    ("unused-stake", "deal,player,put_in,status,unit\n1,Ann,5,,2\n1,Bob,3,folded,2\n", 3),
    ("unused-stake", f"100 chips = $10\n{SHEET}", 11),
    ("unused-stake", f"$20 buys 1,000 chips\n{LEDGER}", 11),
    ("unused-stake", f"1 chip = $0.10\n{SHEET}", 11),
    ("unused-stake", f"1000 points for $25\n{SHEET}", 11),
    ("unused-stake", f"10c a chip\n{LEDGER}", 11),
    ("unused-stake", f"{NETS},,,500 chips for 5 euros\n".replace("Net\n", "Net,Notes\n"), 11),
    ("unused-stake", f"1 point = 50c\n{SHEET}", 11),
    ("unused-stake", f"Unit: 0.50 (100 points = $50)\n{HANDS}", 3),
    ("unused-stake", f"{LEDGER},1 chip = $0.10\n", 11),
    ("unused-stake", f"Chips = $0.25\n{LEDGER}", 11),
    ("unused-stake", f"Chips: 25c\n{SHEET}", 11),
    ("late-setting", f"{LEDGER}Chip value: $0.10\n", 11),
    ("unread-line", "Player,Buy-in,Cash-out\nAnn,20,31\nBob,20,9\nBob paid Ann 5\n", 11),
    ("unused-stake", f"10 unit = $1\n{HANDS}", 3),
    ("unused-bet", f"Game: ofc\n{with_column('bet', 2, '')}", 18),
    ("money-or-units", "Game: chinese\nUnit: 2\nHand,Ann,Bob\n1,$3,-$3\n", 6),
    ("money-or-units", "Game: chinese\nUnit: 2\ndeal,player,Score ($)\n1,Ann,3\n1,Bob,-3\n", 6),
    ("unread-column", with_column("in_fantasyland", "false"), 3),
    ("unread-column", with_column("bankr", "Ann"), 3),
    ("unread-column", "deal,player,points,Geld\n1,Ann,6,3\n1,Bob,-6,-3\n", 6),
    ("unread-column", "Date,Player,Net,Bounties\n2026-03-06,Ann,6,5\n,Bob,-6,\n", 6),
    ("unread-column", "Date,Player,Net,Paid\n2026-03-06,Ann,6,\n,Bob,-6,4\n", 6),
    ("unread-column", "Player,In,Out,Gewinn\nAnn,20,31,11\nBob,20,9,-12\n", 11),
    ("money-or-units", "Game: chinese\nUnit: 2\nCurrency,Ann,Bob\nEUR,3,-3\n", 6),
    ("maybe-total", f"{SHEET},11,-11\nIn euros,1,-1\n", 12),
    ("unread-column", ACROSS("Extra", 2, -2), 11),
    ("maybe-total", f"{SHEET}Stand,11,-11\n", 22),
    ("maybe-total", "Ann,Bob\n4,-4\n3,-3\n0,0\n1,-1\n0,0\n2,-2\n10,-10\n", 20),
    ("maybe-total", "Hand,Ann,Bob\nStand,11,-11\n1,4,-4\n2,7,-7\n", 22),
    ("maybe-total", f"{SHEET}Total,11,-11\nIn euros,1,-1\n", 12),
    ("maybe-total", f"{DATED}2026-03-20,Stand,11,-11\n", 22),
    ("maybe-total", f"{DATED}2026-03-31,,11,-11\n", 22),
    ("maybe-total", f"{NETS}Saison,Ann,11\n,Bob,-11\n", 22),
    ("maybe-total", f"{NETS}Total,Ann,11\n,Bob,-11\nIn euros,Ann,1\n,Bob,-1\n", 12),
    ("maybe-total", NETS.replace("Session", "Deal") + "Stand,Ann,11\n,Bob,-11\n", 22),
    (
        "maybe-total",
        f"{LEDGER}2026-03-13,Ann,20,5\n,Bob,20,35\n2026-04-01,Ann,40,36\n,Bob,40,44\n",
        -8,
    ),
    ("maybe-total", ACROSS("2026-03-31", 11, -11), 22),
    ("total-differs", f"{SHEET}Total,12,-12\n", 11),
    ("total-differs", f"{SHEET}\nPlayer,Net\nAnn,12\nBob,-12\n", 11),
    ("total-differs", f"{LEDGER}Total,,40,41\n", 11),
    ("total-differs", "Player,Buy-in,Cash-out,Net\nAnn,20,31,12\nBob,20,9,-12\n", 11),
    ("total-differs", ACROSS("Total", 12, -12), 11),
    ("total-differs", "Hand,Ann,Bob,Ann total\n1,4,-4,4\n2,7,-7,12\n", 11),
    ("running-totals", "Hand,Ann,Bob\n0,0,0\n1,4,-4\n2,7,-7\n3,6,-6\n", 17),
    ("two-shapes", "deal,player,buy_in,cash_out,score\n1,Ann,1,4,6\n1,Bob,4,1,-6\n", 3),
    ("currencies", "Hand,Ann,Bob\n1,USD 4,USD -4\n2,CAD 7,CAD -7\n", 11),
    ("currencies", "Player,Buy-in ($),Cash-out (€)\nAnn,20,31\nBob,20,9\n", 11),
    ("decimal-mark", "Hand\tAnn\tBob\n1\t1.250\t-1.250\n", 1250),
    ("not-a-player", "Hand,Ann,Bob,Rake\n1,9,-10,1\n", 9),
    ("not-a-player", "Date,Player,Net\n2026-03-06,Ann,9\n,Bob,-10\n,House,1\n", 9),
    (
        "not-a-player",
        "Hand,Ann,Bob,Kasse\n"
        + "".join(f"{n},{(-1) ** n * 9},{-((-1) ** n) * 9 - 1},1\n" for n in range(8)),
        0,
    ),
    ("repayment", f"{DATED}2026-03-14,Bob paid Ann,-5,5\n", 6),
    ("repayment", f"{DATED}2026-03-14,Payment,-5,5\n", 6),
    ("repayment", f"{SHEET}Ausgleich,-11,11\n", 0),
    ("repayment", f"{NETS}Settled up,Ann,-5\n,Bob,5\n", 6),
    ("unread-line", f"{SHEET}Bob paid Ann 5\n", 11),
    ("unread-line", f"From last week: Ann +5\n{SHEET}", 11),
    ("unread-line", f"From last week: Ann 5, Bob 3\n{SHEET}", 11),
    ("unread-line", f"7,-7\n{SHEET}", 11),
    ("unread-line", with_column("Notes", "", "Bob paid Ann 2"), 3),
    ("deal-label", f"{SHEET}1 corrected,5,-5\n", 16),
    ("deal-label", "deal,player,result\n1,Ann,1\n1,Bob,-1\n1 (redo),Ann,2\n1 (redo),Bob,-2\n", 3),
]


@pytest.mark.parametrize(("code", "text", "net"), DOUBTS)
def test_a_doubt_stops_a_payment(write, code, text, net):
    assert read(write, text) == (net, {code})


@pytest.mark.parametrize(("code", "text", "net"), {each[0]: each for each in DOUBTS}.values())
def test_each_code_can_be_allowed(write, code, text, net):
    assert read(write, text, allow=code) == (net, set())


@pytest.mark.parametrize(
    ("text", "options", "net"),
    [
        (f"Unti: 0.50\n{HANDS}", {"settings": {"unit": 2}}, 6),
        (with_column("scop", 3), {"columns": {"scop": "scoop"}}, 6),
        (f"Pineapple night\nGame: chinese\n{HANDS}", {}, 3),
        (f"Unit: 0.50\n{SHEET}", {"settings": {"game": "chinese"}}, Decimal("5.50")),
        ("Game: chinese\nUnit: 2\nResult in: money\nHand,Ann,Bob\n1,$3,-$3\n", {}, 3),
        (f"100 chips = $10\n{SHEET}", {"scale": "0.1"}, Decimal("1.10")),
        (f"100 chips = $10\n{LEDGER}", {"scale": 1}, 11),
        (ACROSS("Extra", 2, -2), {"columns": {"Extra": "result"}}, 13),
        (ACROSS("Extra", 2, -2), {"columns": {"Extra": "ignore"}}, 11),
        (f"{SHEET}Stand,11,-11\n", {"totals": "labelled"}, 22),
        (f"{NETS}Total,Ann,11\n,Bob,-11\n", {}, 11),
        ("Hand,Ann,Bob\n0,0,0\n1,4,-4\n2,7,-7\n3,6,-6\n", {"shape": "running-totals"}, 6),
        ("Hand,Ann,Bob\n0,0,0\n1,4,-4\n2,7,-7\n3,6,-6\n", {"shape": "scores"}, 17),
        ("deal,player,buy_in,cash_out,score\n1,Ann,1,4,6\n1,Bob,4,1,-6\n", {"shape": "seats"}, 6),
        ("Hand\tAnn\tBob\n1\t1.250\t-1.250\n", {"decimal_mark": "point"}, Decimal("1.25")),
        ("players: Rake\nHand,Ann,Bob,Rake\n1,9,-10,1\n", {}, 9),
        ("Hand,Ann,Bob,deal_rake\n1,9,-10,1\n", {}, 9),
        ("Date,Ann,Bob,paid\n2026-03-06,4,-4,\n2026-03-14,,,Bob to Ann 4\n", {}, 4),
        (f"{SHEET}# Bob paid Ann 5\n", {}, 11),
        (f"# Bob paid Ann 5\n{SHEET}", {}, 11),
    ],
)
def test_the_answer_that_the_message_gives(write, text, options, net):
    assert read(write, text, **options) == (net, set())


@pytest.mark.parametrize(
    ("text", "net"),
    [
        (f"Pusoy night,Ann vs Bob,6 March 2026\nSeason 3\n{HANDS}", 3),
        (f"Pineapple night\n{SHEET}", 11),
        (f"Buy-in: $20\nPizza: $18.50\nWeek: 4\n{SHEET}", 11),
        (f"Stakes: 0.50\n{LEDGER}", 11),
        (f"50c a point\n{LEDGER}", 11),
        (f"3 rows = 6 points\n{SHEET}", 11),
        (f"20 chips = $20\n{LEDGER}", 11),
        (f"Chips: 1000\nChips: $20\n{LEDGER}", 11),
        ("100 chips = $10\nPlayer,In,Out\nAnn,$20,$31\nBob,$20,$9\n", 11),
        (f"100 chips = $10\nGame: telesina\nChip value: 0.10\n{SHEET}", Decimal("1.10")),
        ("Unit: 0.50\nHand,Ann,Bob\n1,$3,-$3\n", 3),
        ("Game: chinese\nHand,Ann,Bob\n1,$3,-$3\n", 3),
        (with_column("Payout", 3, -3), 3),
        ("Date,Player,Net,Hours,Per hour\n2026-03-06,Ann,$6,2,$3\n,Bob,-$6,2,-$3\n", 6),
        (f"{SHEET}3,11,-11\n", 22),
        (f"{SHEET}Total,11,-11\n3,1,-1\n", 12),
        (f"{DATED}2026-03-20,,11,-11\n", 22),
        (f"{NETS}Week 3,Ann,11\n,Bob,-11\n", 22),
        (ACROSS("2026-03-20", 11, -11), 22),
        ("Ann,Bob\n4,-4\n-1,1\n3,-3\n", 6),
        ("Night,Ann,Bob\nHome,1,-1\n,2,-2\nClub,3,-3\n,1,-1\n", 7),
        ("Hand,Ann,Bob\nTotal,11,-11\n1,4,-4\n2,7,-7\n", 11),
        (f"Game: chinese\nUnit: 2\n{SHEET}Total,22,-22\n", 22),
        (f"{SHEET}Total,11,-11\n3,1,-1\nTotal,1,-1\n4,2,-2\nTotal,2,-2\nTotal,3,-3\n", 14),
        (f"{LEDGER}\nPlayer,Nights,Net\nAnn,1,11\nBob,1,-11\n", 11),
        ("Hand,Ann,Bob,Ann total\n1,4,-4,4\n2,7,-7,11\n", 11),
        ("deal,player,buy_in,cash_out,result\n1,Ann,1,4,3\n1,Bob,4,1,-3\n", 3),
        ("Hand,Ann,Bob\n1,USD 4,USD -4\n2,$7,-$7\n", 11),
        ("Hand,Ann,Bob\n1,1.250,-1.250\n", Decimal("1.25")),
        ('Hand,Ann,Bob\n1,"1,250","-1,250"\n', 1250),
        ("Hand;Ann;Bob\n1;1,250;-1,250\n", Decimal("1.25")),
        ("Hand;Ann;Bob\n1;1,250;-1,250\n2;0.50;-0.50\n", Decimal("1250.50")),
        ("Hand\tAnn\tBob\n1\t1.250\t-1.250\n2\t0,50\t-0,50\n", Decimal("1250.50")),
        ("Hand,Ann,Bob,Rake\n1,9,-10,1\n2,1,1,-2\n", 10),
        (f"{DATED}2026-03-20,Ann paid for the pizza,-5,5\n", 6),
        (f"{DATED}2026-03-20,Bob scooped Ann,-11,11\n", 0),
        (f"{SHEET}Ann left at 11\n", 11),
        (f"{SHEET}2b,5,-5\n", 16),
    ],
)
def test_an_honest_look_alike_passes(write, text, net):
    assert read(write, text) == (net, set())


@pytest.mark.parametrize(
    ("code", "text", "mended"),
    [
        ("idle-setting", f"Bonusses: off\n{HANDS}", f"Bonuses: off\n{HANDS}"),
        ("idle-setting", f"{HANDS}Home run: on\n", f"Home run: on\n{HANDS}"),
        ("idle-setting", f"{SHEET}Session: Friday\n", f"Session: Friday\n{SHEET}"),
        ("note", f"Season,2026\n{SHEET}", SHEET),
        ("total-row", f"{SHEET}\nPlayer,Net\nAnn,11\nBob,-11\n", SHEET),
        ("total-row", f"{NETS}\n,Ann,11\n,Bob,-11\n", NETS),
        ("total-row", with_column("result", "") + "Total,Ann,,,,9\n", HANDS),
        ("ignored-columns", with_column("Mood", "glad"), HANDS),
        ("error-cell", with_column("Notes", "#REF!"), HANDS),
        ("time", with_column("Time", "2026-03-06"), with_column("Date", "2026-03-06")),
        (
            "player-id",
            "deal,uid,player,net\n1,a,Ann,3\n1,b,Bob,-3\n2,a,Annie,1\n2,b,Bob,-1\n",
            "Ann,Bob\n3,-3\n1,-1\n",
        ),
        (
            "unsplit",
            "deal,player,cards\n1,Ann,JJ588864AAAKK\n1,Bob,foul\n",
            "deal,player,cards\n1,Ann,JJ5/88864/AAAKK\n1,Bob,foul\n",
        ),
    ],
)
def test_a_warning_changes_no_net(write, code, text, mended):
    warned, clean = (scorepad.score(write(each, "t.csv")) for each in (text, mended))
    problems = warned.problems.to_pylist()
    assert {p["level"] for p in problems} == {"warning"}
    assert code in [p["code"] for p in problems]
    assert warned.players.select(["player", "net"]) == clean.players.select(["player", "net"])


def test_a_doubt_gives_both_amounts(write, run):
    said = run("score", write(f"Unti: 0.50\n{HANDS}", "t.csv"), status=1).stderr
    assert "unit 0.50 would give Ann +1.50 and not +3" in said
    said = run("score", write(f"1,000 chips = $25\n{SHEET}", "t.csv"), status=1).stderr
    assert "--scale 0.025 if the amounts are chips" in said


def test_thirteen_cards_that_are_legal_either_way(write):
    # Front first these are 223 / 44556 / 77788, and back first they would foul.
    text = "deal,player,cards\n1,Ann,{}\n1,Bob,K92 / QQ543 / AAKJJ\n".format
    assert read(write, text("2234455677788"))[1] == set()
    # Front first: 888 / 99945 / TTT23 wins every row. Back first: 88899 / 945TT / T23 loses the front.
    either = text("88899945TTT23")
    assert read(write, either) == (3, {"row-order"})
    assert read(write, either, allow="row-order") == (3, set())
    assert read(write, text("88899 / 945TT / T23")) == (-1, set())


def test_dates_in_an_unread_column_may_part_the_deals(write):
    rows = [ANN, BOB, "1,Cy,foul,,", "1,Dee,foul,,"]
    days = ["2026-03-06"] * 2 + ["2026-03-13"] * 2
    text = "\n".join([f"{HEAD},Datum", *map(",".join, zip(rows, days, strict=True))])
    assert read(write, text) == (9, {"unread-column"})
    assert read(write, text, columns={"Datum": "date"}) == (3, set())


def test_score_says_that_rows_were_added_up(write, run):
    assert "added up" in run("score", write(SHEET, "t.csv")).stdout
    assert "added up" not in run("score", "t.csv", "--shape", "running-totals").stdout
    assert "added up" not in run("score", write(LEDGER, "t.csv")).stdout
