"""The other shapes of table, and what a table may leave ambiguous."""

from datetime import date
from decimal import Decimal

import pytest

import scorepad

A, B = "A98 / KK762 / 555QJ", "T43 / JJ862 / QQ973"
A3, B3 = A.replace(" / ", ","), B.replace(" / ", ",")
LONG = "deal,player,front,middle,back"

SHAPES = {
    "a column for each player": f"Deal,Ann,Bob,Cy\n1,{A},{B},\n",
    "with a word for a hand": f"Ann,Bob,Notes\n{A},foul,late\n",
    "three columns for each": f"#,Ann front,Ann middle,Ann back,Bob top,Bob mid,Bob bottom\n1,{A3},{B3}\n",
    "by compass": f"Deal,South,South front,South middle,South back,North,north_front,north_middle,north_back\n1,Bob,{B3},Ann,{A3}\n",
    "hands and results": f"Deal,Ann,Ann score,Bob,Bob score\n1,{A},3,{B},-3\n",
    "one column for the hand": f"Deal,Player,Hand\n1,Ann,{A}\n1,Bob,{B}\n",
    "Telesina by player": 'Deal,Ann,Bob\n1,"in 5","folded, in 3"\n',
    "a score sheet": "Game,Ann,Bob,Cy,Total\n1,+5,(5),-,0\n2,−2,2,,0\nTotal,3,-3,,0\n",
    "a score sheet with its own word for deal": "Runde;Ann;Bob\n1;1,50;-1,50\n2;1;-1\n3;0,50;-0,50\n",
    "a score sheet with unlabelled totals": "Hand,Ann,Bob\n1,1,-1\n2,2,-2\n,3,-3\n",
    "a score sheet with trailing minus signs": "Hand,Ann,Bob,Cy\n1,3,3-,\n",
    "a second header with other players": "Date,Ann,Bob\n2026-03-06,5,-5\n\nDate,Bob,Ann\n2026-03-13,2,-2\n",
    "a ledger under a score sheet": "Date,Ann,Bob,\n2026-03-06,5,-5\nDate,Player,Out,In\n2026-03-20,Ann,18,20\n,Bob,22,20\n",
    "a setting between two nights": "Game: chinese\nHand,Ann,Bob\n1,1,-1\nUnit: 2\n2,1,-1\n",
    "settings in a title": "Friday night - unit = 1,50\nGame Chinese\nHand,Ann,Bob\n1,2,-2\n",
    "a note that begins with Total": "Date,Ann,Bob,Notes\n2026-03-06,5,-5,\n2026-03-13,-2,2,Total wipeout\nTotal,3,-3,\n",
    "totals under other names": "Hand,Ann,Bob\n1,1,-1\nRunning total,1,-1\n2,2,-2\nBalance,3,-3\nAverage,1.5,-1.5\n",
    "a season's total": "Session,Ann,Bob\nTotal chaos,1,-1\nB,2,-2\nSeason total,3,-3\n",
    "columns of running totals": "Hand,Ann,Bob,Ann total,Bob total\n1,5,-5,5,-5\n2,-2,2,3,-3\n",
    "a first player who scores 1, 2, 3": "Date,Ann,Bob\n2026-03-06,1,-1\n2026-03-13,2,-2\n2026-03-20,3,-3\n2026-03-27,-3,3\n",
    "a block of totals": "Session,Player,Buy-in,Cash-out\nA,Ann,20,23\n,Bob,20,17\nSeason total,Ann,20,23\n,Bob,20,17\n",
    "a block of totals under its label": "Date,Player,Buy-in,Cash-out\n2026-03-06,Ann,20,23\n,Bob,20,17\nTotals,,,\n,Ann,20,23\n,Bob,20,17\n",
    "a label with a colon": "Hand,Ann,Bob\n1,1,-1\nTable: 2,2,-2\n",
    "settings side by side, and below": "Game,Chinese,Unit,0.50\nHand,Ann,Bob\n1,2,-2\nUnit,2\n2,1,-1\n",
    "a session called Total": "session,deal,player,result\nTotal,1,Ann,3\nTotal,1,Bob,-3\n",
    "a note that ends with total": "Ann,Bob,Notes\n5,-5,\n-2,2,best total\n",
    "a second header and no labels": "Ann,Bob\n5,-5\nBob,Ann\n2,-2\n",
    "times that mark deals": "Time,Ann,Bob\n20:01,1,-1\n20:05,0.5,-0.5\n20:10,1.5,-1.5\n",
    "dates with times": "Timestamp,Ann,Bob\n2026-03-06 20:01,1,-1\n2026-03-06 20:10,2,-2\n",
    "a count of weeks": "Week,Ann,Bob\n1,1,-1\n2,2,-2\n",
    "a ledger with rebuys and bare sums": "Player,Buy-in,Rebuy,Cash-out\nAnn,20,10,33\nBob,20,,17\n,40,10,50\n",
    "a score sheet by night": "Date,Ann,Bob\n2026-01-02,1,-1\n2026-01-09,2,-2\n",
    "a score sheet with settings above": "Game: Chinese\nUnit,0.50\nHand,Ann,Bob\n1,6,-6\n",
    "a ledger with a rebuy": 'Player,Buy-in ($),Cash out\nAnn,20,\nBob,"1,020.00",1017\nAnn,20,43\nTotal,1060,1060\n',
    "a ledger of two nights": "Date,Name,Buy in,Cash out\n20.3.26,Ann,5,6\n,Bob,5,4\n27.3.26,Ann,5,7\n,Bob,5,3\n",
}


@pytest.mark.parametrize("shape", SHAPES)
def test_shapes(write, shape):
    scores = scorepad.score(write(SHAPES[shape], "t.csv"))
    assert scores.problems.to_pylist() == []
    assert [(r["player"], r["net"]) for r in scores.players.to_pylist()] == [
        ("Ann", 3),
        ("Bob", -3),
    ]


@pytest.mark.parametrize(
    ("text", "status", "words"),
    [
        ("Hand,Ann,Bob\n1,5,-3\n", 1, "t.csv:2: deal 1: the results sum to +2"),
        ("Player,Buy-in,Cash-out\nAnn,20,30\nBob,20,5\n", 1, "sum to -5"),
        ("Ann,Bob\n1,-1\n3,-3\n4,-4\n", 1, "sum of others"),
        ("Hand,Ann,Bob\n1,1,-1\nTotal,2,-2\n", 1, "totals row gives Ann 2"),
        (
            "Hand,Ann,Bob\n1,5,-5\n\nPlayer,Net\nAnn,5\nBob,-5\n",
            0,
            "t.csv:4: warning: the rows from here look like a summary",
        ),
        ("Unti: 0.50\nHand,Ann,Bob\n1,5,-5\n", 1, "did you mean 'unit'"),
        ("Stakes: 0.50\nHand,Ann,Bob\n1,5,-5\n", 1, "was not read as a setting"),
        ("Hand,Ann,Bob\n1,5,-5\nUnit: 2\n", 1, "no deal follows"),
        ("Hand,Ann,Bob\n1,50¢,-50¢\n2,1,-1\n", 1, "not an amount"),
        ("Hand,Ann,Bob\n1,5,-5\n2,3,-3\nYTD 2026,8,-8\n", 1, "sum of others"),
        (
            "Date,Ann,Bob\n2026-03-06,5,-5\n,3,-3\n,8,-8\n2026-03-13,1,-1\n",
            1,
            "t.csv:4: this row is the sum",
        ),
        ("Player,Week 1,Week 2\nAnn,5,-5\nBob,-5,5\n", 2, "down the side"),
        ("Hand,Ann,ann\n1,1,-1\n", 2, "two columns"),
        ("Hand;Ann;Bob\n1;1.250;-1.250\n2;0.50;-0.50\n", 1, "--decimal-mark"),
        ("deal,player,result\n1,Ann,0,50\n1,Bob,-0,50\n", 1, "more cells"),
        ('deal,player,result\n1,"Ann,1\n1,Bob,-1\n', 2, "t.csv:2: a quotation mark"),
        (
            f"deal,Spieler,front,middle,back\n1,Ann,{A3}\n",
            2,
            "'Spieler', pass --column THEIRS=player",
        ),
        ("deal,player,score,points\n1,Ann,1,1\n", 2, "both be result"),
        (f"{LONG},seat\n1,Ann,{A3},N\n1,Bob,{B3},1\n", 1, "two players have seat 1"),
        (f"{LONG},seat\n1,Ann,{A3},N\n1,Bob,{B3},\n", 1, "only some"),
        (f"{LONG},unit\n1,Ann,{A3},1\n1,Bob,{B3},2\n", 1, "both '1' and '2'"),
        (f"{LONG},game\n1,Ann,{A3},chines\n1,Bob,{B3},\n", 1, "did you mean 'chinese'"),
        (f"{LONG},bonusses\n1,Ann,{A3},on\n1,Bob,{B3},on\n", 0, "did you mean 'bonuses'"),
        (f"{LONG}\n1,Ann,{A3}\n1,,{B3}\n", 1, "no name"),
        (f"{LONG}\n", 2, "holds no deals"),
        (f"{LONG}\n1,{'x' * 300},{A3}\n1,Bob,{B3}\n", 1, "limit of 200"),
        (f"{LONG}\n1,Ann,{'Q' * 200_000},,\n", 2, "limit of 100,000"),
        ("deal,player,result\n" + "".join(f"1,P{n},0\n" for n in range(1001)), 1, "at most 1,000"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_what_is_said(write, run, text, status, words):
    assert words in run("score", write(text, "t.csv"), status=status).stderr


def test_columns_of_other_names(write, nets):
    name = write("Partita,Chi,Punti,Score\n1,Ann,2,9\n1,Bob,-2,9\n", "t.csv")
    renames = ["Partita=deal", "chi=player", "Punti=result"]
    assert nets(name, *(f"--column={each}" for each in renames)) == {"Ann": 2, "Bob": -2}


def test_a_rule_column_that_is_partly_filled(write, run, nets):
    name = write(f"{LONG},unit\n1,Ann,{A3},\n1,Bob,{B3},2\n2,Ann,{A3},\n2,Bob,{B3},\n", "t.csv")
    refusal = run("score", name, status=2)
    assert (refusal.stdout, "unit" in refusal.stderr, "--fill-down" in refusal.stderr) == (
        "",
        True,
        True,
    )
    assert nets(name, "--fill-down") == {"Ann": 12, "Bob": -12}


def test_three_digits_after_a_mark(write, run, nets):
    name = write("Hand;Ann;Bob\n1;2.500;-2.500\n", "t.csv")
    assert run("score", name).stderr == ""
    assert nets(name)["Ann"] == 2500
    assert nets(name, "--decimal-mark", "point")["Ann"] == Decimal("2.5")
    assert run("score", name, "--decimal-mark", "comma").stderr == ""


@pytest.mark.parametrize(
    ("dates", "order", "expected"),
    [
        (["03/04/2026", "25/04/2026"], None, date(2026, 4, 3)),
        (["03/04/2026", "04/25/2026"], None, date(2026, 3, 4)),
        (["03/04/2026"], "mdy", date(2026, 3, 4)),
        (["03.04.2026"], None, date(2026, 4, 3)),
        (["03/04/2026", "25/04/2026", "04/26/2026"], None, None),
        (["2026-04-03T21:15:00+02:00"], None, date(2026, 4, 3)),
        (["Apr 3rd 2026"], None, date(2026, 4, 3)),
        (["3-Apr-26"], None, date(2026, 4, 3)),
        (["46115"], None, date(2026, 4, 3)),
    ],
)
def test_dates(write, dates, order, expected):
    rows = "".join(f"{day},{n},1,-1\n" for n, day in enumerate(dates))
    deals = scorepad.score(write("Date,Hand,Ann,Bob\n" + rows, "t.csv"), date_order=order).deals
    assert {row["deal"]: row["date"] for row in deals.to_pylist()}.get("0") == expected


def test_an_undated_session_may_follow_a_dated_one(write):
    text = "session,date,deal,player,result\nA,2026-01-02,1,Ann,1\nA,2026-01-02,1,Bob,-1\nB,,1,Ann,1\nB,,1,Bob,-1\n"
    assert scorepad.score(write(text, "t.csv")).deals["date"].to_pylist()[::2] == [
        date(2026, 1, 2),
        None,
    ]


@pytest.mark.parametrize(
    ("names", "encoding"),
    [(["Zoë", "Jürgen"], "cp1252"), (["Анна", "Лев"], "cp1251"), (["Éa", "Ñu"], "cp1252")],
)
def test_legacy_encodings(write, run, nets, names, encoding):
    name = write(f"Hand,{names[0]},{names[1]}\n1,1,-1\n".encode(encoding), "t.csv")
    assert list(nets(name)) == names
    assert f"Windows-{encoding[2:]}" in run("score", name).stderr
    assert run("score", name, "--encoding", encoding).stderr == ""


NAMES = [
    "Nan",
    "NA",
    "null",
    "007",
    "O'Neil",
    "[bold]",
    "=1+1",
    "-x",
    "'@y",
    'say "hi", ok',
    "陳大文",
    "<b>",
    "Total",
]


def test_names_stay_text_through_csv_and_back(write, run, nets):
    quoted = ['"' + name.replace('"', '""') + '"' for name in NAMES]
    results = ", ".join(f"{name} {n - 6}" for n, name in enumerate(quoted))
    run("score", write(f"result: {results}"), "--by", "deal", "-o", "out.csv")
    assert nets("out.csv") == {name: n - 6 for n, name in enumerate(NAMES)}
    assert "\n'=1+1,1,,0.00,\n" in run("score", "night.txt", "--format", "csv").stdout
    assert "[bold]" in run("score", "night.txt").stdout


def test_control_characters_never_reach_the_terminal(write, run):
    text = "session: a\x1b]0;x\x07\ndeal \x1b[2J\nA\x1b[31mnn\u202e: foul\nBob: foul\ndeal 2\nCy: \x1b[2J\x9b\nBob: foul"
    name = write(text, "\x1b[1m.txt")
    for command in (["score", "--by", "deal"], ["audit"], ["show"], ["stats", "sessions"]):
        assert not set(run(*command, name, status=1).output) & set("\x1b\x07\x9b\u202e")


@pytest.mark.parametrize(
    ("rare", "together", "warned"),
    [
        ("Mraco", False, True),
        ("Marc", False, True),
        ("Marko", True, False),
        ("player102", False, False),
        ("Dee", False, False),
    ],
)
def test_a_rare_name_near_a_regulars(write, run, rare, together, warned):
    regulars = "deal\nresult: Marco 1, player101 -1, Lee 0\n" * 6
    text = regulars + f"deal\nresult: {rare} 1, {'Marco' if together else 'Zoë'} -1"
    assert ("one typo from" in run("score", write(text), status=int(warned)).stderr) == warned


@pytest.mark.parametrize("names", [("Zoë", "Zoe"), ("Ann", "Ann.")])
def test_names_that_differ_in_an_accent_or_a_dot_are_suspect_at_once(write, run, names):
    text = "".join(f"deal\nresult: {name} 1, Bob -1\n" for name in names)
    assert run("score", write(text), status=1).stderr.count("one typo from") == 1


@pytest.mark.parametrize("name", ["Chip", "Bot", "Ante"])
def test_a_player_who_is_named_like_a_column_or_sits_out(write, nets, name):
    hands = f"Deal,Ann,Bob,{name}\n1,{A},{B},foul\n2,{A},{B},out\n3,{A},{B},x\n".replace(
        "foul", "432 / 87654 / TT832"
    )
    assert nets(write(hands, "t.csv")) == {"Ann": 12, "Bob": -6, name: -6}
    assert nets(write(f"Deal,Ann,Bob,{name}\n1,2,1,-3\n2,1,-1,out\n", "t.csv")) == {
        "Ann": 3,
        "Bob": 0,
        name: -3,
    }


def test_a_ledgers_payments(write, run):
    text = "Player,Buy-in,Cash-out,Paid\nAnn,20,30,\nBob,20,10,{}\n"
    assert (
        run("settle", write(text.format("Bob to Ann 4"), "t.csv")).stdout == "Bob pays Ann 6.00\n"
    )
    assert run("settle", write(text.format("yes"), "t.csv")).stdout == "Bob pays Ann 10.00\n"


@pytest.mark.parametrize("game_before", ["chinese", "telesina"])
def test_a_deal_with_rows_of_two_games_takes_no_game_from_the_deal_before(game_before, write, nets):
    """Ann's second row names no game, and belongs with Bob's whatever was played before."""
    rows = [f"1,Ann,1,{game_before}", f"1,Bob,-1,{game_before}", "2,Ann,2,", "2,Bob,-2,chinese"]
    rows += ["2,Cy,3,telesina", "2,Dee,-3,telesina"]
    path = write("\n".join(["deal,player,result,game", *rows, ""]).encode(), "two.csv")
    assert nets(path) == {"Ann": 3, "Bob": -3, "Cy": 3, "Dee": -3}


def test_a_rule_is_not_filled_down_from_the_file_before(write, nets):
    rows = "1,Ann,JJ5 / 88864 / AQ973d,{0}\n1,Bob,K92 / 55443 / TT77A,{0}\n"
    for number, unit in enumerate(["2", "", "2"]):
        write(f"deal,player,cards,unit\n{rows.format(unit)}", f"in/{number}.csv")
    assert nets("in", "--fill-down", "--allow", "copy") == {"Ann": 6 + 3 + 6, "Bob": -15}
