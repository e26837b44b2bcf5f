"""Results, cash games, debts and hands, as people write them down."""

from random import Random

import pytest

import scorepad
from tests.parsers import honest_nights

pytestmark = pytest.mark.filterwarnings("ignore::scorepad.ScorepadWarning")

# Ann wins all three rows.
HANDS = "Ann: JJ5 / 88864 / AQ973d\nBob: K92 / 55443 / TT77A\n"
ROUNDS = "Ann +6, Bob -6\nAnn -1, Bob +1\n"
CASH = "Ann in 20 out 25\nBob in 20 out 15\n"


def chat(*said, day=20):
    return "".join(f"{day}/03/2026, 21:{n:02} - {text}\n" for n, text in enumerate(said))


@pytest.fixture
def judged(write):
    """The nets, and each error's code and words."""

    def judged(text, **options):
        scores = scorepad.score(write(text), **options)
        errors = [p for p in scores.problems.to_pylist() if p["level"] != "warning"]
        nets = {row["player"]: row["net"] for row in scores.players.to_pylist()}
        return nets, [(p["code"], f"{p['cause']}; {p['fix']}") for p in errors]

    return judged


def forms(nets):
    """One night in each way of writing it."""

    def each(form, between="\n"):
        return between.join(form(name, net) for name, net in nets.items())

    def in_words(name, net):
        return f"{name} {'up' if net > 0 else 'down'} ${abs(net)}" if net else f"{name} even"

    listed = each(lambda name, net: f"{name} {net:+}")
    in_a_line = listed.replace("\n", ", ")
    cash = each(lambda name, net: f"{name} in 100+100 out {200 + net}")
    blocks = each(lambda name, _: f"{name} 200"), each(lambda name, net: f"{name}: {200 + net}")
    twice, back = (each(lambda name, net, k=k: f"{name} {k * net}", " / ") for k in (2, -1))
    return [
        listed,
        in_a_line,
        listed.replace("\n", "\n\n"),
        "Friday, at mine\n" + each(lambda name, net: f"• {name}: {net},00 €"),
        each(in_words),
        f"6 March 2026\nR1: {twice}\nGame 2\n{back}\nTotal: {in_a_line}",
        cash,
        "Buy ins\n{}\n\nCash outs:\n{}".format(*blocks),
        "  ".join(nets) + "\n" + each(lambda _, net: str(net), "   "),
        chat("Zed: 5 more minutes", f"Zed: {listed}", "Zed: gg"),
        chat(f"Zed: {cash}"),
    ]


@pytest.mark.parametrize("seed", [0, 5])
def test_one_night_gives_the_same_nets_in_every_form(judged, seed):
    random = Random(seed)
    names = random.sample([*honest_nights.NAMES, "Top", "Won", "Player 1", "May", "Юра"], 2 + seed)
    amounts = [random.randint(1, 12), *(random.randint(-12, 12) for _ in names[2:])]
    nets = dict(zip(names, [*amounts, -sum(amounts)], strict=True))
    for text in forms(nets):
        assert judged(text) == (nets, []), text


@pytest.mark.parametrize(
    "text",
    [
        "Ann 5\nBob -5", "Ann+5 Bob-5", "1. Ann +5 🏆\n2. Bob -5 (left early)", "Ann - +5\nBob - -5",
        "Results:\nAnn won 5\nBob lost 5\nTotal: 0", "Totals\nAnn +5\nBob -5", "Ann +5,00\nBob -5,00",
        ROUNDS, "Ann +6\nBob -6\nAnn -1\nBob +1", "1) Ann +6, Bob -6\n2) Ann -1, Bob +1",
        "Round 1: Ann +6, Bob -6\nRound 2: Ann -1, Bob +1\noverall Ann +5, Bob -5",
        "deal 1\nAnn +6\nBob -6\nHand 2: Ann -1, Bob +1", "players: Ann, Bob\na +5, b -5",
        "Ann Bob\n0 0\n5 -5", "Runde Ann Bob\n1 6 -6\n2 -1 1\nTotal 5 -5", "Ann Bob\n-------\nR1 6 -6\nR2 -1 1",
        "game: chinese\nunit: 0.50\nAnn +10, Bob -10\nTotal: Ann +$5, Bob -$5",
        "game: chinese\nunit: 0.50\nAnn +$5, Bob -$5", f"game: chinese\nunit: 0.50\n{CASH}",
        f"{CASH}\nNet:\nAnn +5\nBob -5", "Ann: bought in $20, cashed out $25 (+5)\nBob in 9 out 4",
        "Ann buys in 5\nBob buys in 5\nBob rebuys 5\nAnn cashes out 10\nBob cashes out 5",
        f"{HANDS}Ann +3, Bob -3\n\nAnn +2, Bob -2", f"Buy ins\nAnn 20\nBob 20\n\n{ROUNDS}",
        f"milk 2\neggs 12\n\n{ROUNDS}", f"06/03/2026\n{ROUNDS}",
        chat("Ann: me up 5, Bob down 5", "Bob: oh"),
        "R1 Ann +6, Bob -6\nGame 2 Ann -1, Bob +1",
        "* Ann +5\n* Bob -5", chat("Ann: *Ann +5, Bob -5*"), "Ann +5, Bob -5 # (doubled)",
        "Fri: Ann +6, Bob -6\nSat: Ann -1, Bob +1", "After 9 rounds: Ann +5, Bob -5",
        f"Buy in 20\n{CASH}Bob had 2 beers", f"{CASH}Next game 13 March",
        f"chip_value: 0.10\nresult_in: money\n{CASH}",
        "chip_value: 0.10\nAnn in $20 out $25\nBob in $20 out $15",
        "Ann in $20 out $25\nBob in $20 out $15\n100 chips = $10", f"{CASH}$20 buys 20 chips",
        chat("Ann: Game 1\nAnn +6, Bob -6", "Ann: Game 2: Ann -1, Bob +1"),
    ],
)  # fmt: skip
def test_ann_wins_five(judged, text):
    assert judged(text) == ({"Ann": 5, "Bob": -5}, [])


@pytest.mark.parametrize(
    ("code", "text", "words"),
    [
        ("unbalanced", "Ann +12\nBob -7\nCy -4", "sum to +1"),
        ("unbalanced", "Dee 5\nAnn +5\nBob -5", "sum to +5"),
        ("unbalanced", "Ann in 20 out 25\nBob in 20 out 5", "sum to -10"),
        ("unbalanced", chat("Ann: Ann +5, Bob -4", "Bob: oh"), "sum to +1"),
        ("invalid", "Buy ins\nAnn 20\nBob 20", "still open"),
        ("invalid", "Ann Bob Cy\n4 -1 -3\n2 -2", "2 amounts for Ann, Bob and Cy"),
        ("total-differs", f"{ROUNDS}Total: Ann +6, Bob -6", "give Ann +5"),
        ("total-differs", "Ann in 20 out 25 = +6\nBob in 20 out 15", "given as 6"),
        ("maybe-total", f"{ROUNDS}Final: Ann +5, Bob -5", "sum of the results above"),
        ("maybe-total", f"{ROUNDS}\nAnn +5\nBob -5", "sum of the results above"),
        ("maybe-total", f"{ROUNDS}\nAnn +5, Bob -5", "sum of the results above"),
        ("maybe-total", f"Total: Ann +5, Bob -5\n\n{ROUNDS}", "move it there"),
        ("deal-label", f"{ROUNDS}Correction: Ann -2, Bob +2", "every deal counts"),
        ("posted-twice", "R1: Ann +5, Bob -5\nR1: Ann +4, Bob -4", "also called 'R1'"),
        ("posted-twice", chat("Ann: Ann +5, Bob -5", "Bob: Bob -5, Ann +5"), "repeats"),
        ("posted-twice", f"{CASH}\n{CASH}", "may repeat"),
        ("counts-twice", f"{CASH}\n{ROUNDS}", "ledger"),
        ("not-a-player", f"{ROUNDS}Now Ann +2, Bob -2", "'Now Ann'"),
        ("unread-line", f"{ROUNDS}\nAnn 45\nBob 15", "give each loss its sign"),
        ("unread-line", f"{ROUNDS}\nbig al +5\nlittle al -5", "may be a result"),
        ("unread-line", "Ann +5\nBob -5 (paid)", "may tell of a payment"),
        ("unread-line", f"{HANDS}\nAnn +5, Bob -5", "a result of its own"),
        ("unread-line", f"{ROUNDS}Bob owes Ann 5", "'debt: Bob owes Ann 5'"),
        ("paid-twice", f"6 May 2026\n{ROUNDS}13 May 2026\nBob owes Ann 5", "nights above"),
        ("paid-twice", f"Bob owes Ann 9\nBob owes Ann 9\n{ROUNDS}", "may repeat line 1"),
        ("invalid", "    Ann  Bob  Cy\n1    4        -4", "2 amounts for Ann, Bob and Cy"),
        ("invalid", "Ann Bob Cy\nR1 4 -4\nR2 2 -2", "2 amounts for Ann, Bob and Cy"),
        ("unused-stake", f"chip_value: 0.10\n{CASH}", "--scale 0.1,"),
        ("unused-stake", f"100 chips = $10\n{CASH}", "--scale 0.10,"),
        ("unused-stake", f"{CASH}100 chips = $10", "--scale 0.10,"),
        ("unused-stake", f"{CASH}chip_value: 0.10", "--scale 0.10,"),
        ("misspelt-setting", f"{ROUNDS}10c a chip", "with it Ann +0.50"),
        ("unused-stake", "chip_value: 0.10\nplayer,buy_in,cash_out\nAnn,2,3\nBob,2,1", "--scale"),
        ("deal-label", "Ann +10, Bob -10 (cancelled)", "beside a result"),
        ("deal-label", "Ann +10\nBob -10 (doubled)", "beside a result"),
        ("deal-label", "Ann +10, Bob -10 *", "has a *"),
        ("posted-twice", chat("Ann: Ann +1 Bob -1", "Ann: *Ann +10 Bob -10"), "has a *"),
        ("posted-twice", chat("Ann: Ann +1 Bob -1", "Ann: typo: Ann +9 Bob -9"), "correction"),
        ("posted-twice", chat("Ann: Ann +1 Bob -1", "Ann: oops", "Ann: Ann +9 Bob -9"), "'oops'"),
        ("posted-twice", chat("Ann: Ann +1 Bob -1", "Ann: Ann +9 Bob -9\ntypo"), "'typo'"),
        ("posted-twice", chat("Ann: Last week was\nAnn +9 Bob -9", "Bob: oh"), "quotation"),
        ("posted-twice", chat("Ann: Is this right?\nAnn +9 Bob -9", "Bob: oh"), "quotation"),
        ("running-totals", "After R1: Ann +5, Bob -5\nAfter R2: Ann +8, Bob -8", "only the last"),
        ("maybe-total", "Half time: Ann +5, Bob -5\nFinal: Ann +8, Bob -8", "'Final'"),
        ("maybe-total", f"{ROUNDS}\nEnd of night\nAnn +9\nBob -9", "'End of night'"),
        ("total-differs", f"{ROUNDS}\nAll time\nAnn +9\nBob -9", "give Ann +5"),
        ("unread-line", f"{CASH}Cy in 20, busted\nDee in 20, left with 40", "beside it"),
        ("unread-line", "Bob owes Ann 20\nCy owes Ann 5 and Bob 3", "may be a"),
        ("not-a-player", f"{ROUNDS}Bob owes pizza 5", "pizza is in no deal"),
        ("running-totals", "Ann Bob\n10 -10\n11 -11\n12 -12\n14 -14\n15 -15", "--shape"),
    ],
)
def test_what_stops(judged, code, text, words):
    assert {(found, words in told) for found, told in judged(text)[1]} == {(code, True)}


@pytest.mark.parametrize(
    "text",
    [
        f"{ROUNDS}Ann +3, Bob -5, Pizza +2",
        f"Pizza +2\nAnn +3\nBob -5\n\n{ROUNDS}",
        f"{ROUNDS}R3: Ann +2, Bob -5, Pizza +2, Beer +1",
        f"{ROUNDS}result: Ann +3, Bob -5, Pizza +2",
        "Ann Bob Pizza\n6 -6 -\n-1 1 -\n3 -5 2",
    ],
)
def test_a_name_that_only_once_gains_from_a_steady_table_may_be_a_cost(judged, text):
    nets, errors = judged(text)
    assert (nets["Pizza"], {code for code, _ in errors}) == (2, {"not-a-player"})
    assert "'Pizza' gains here and is in no other deal" in errors[0][1]


@pytest.mark.parametrize(
    "text",
    [
        f"players: Ann, Bob, Cy\n{ROUNDS}Ann +3, Bob -5, Cy +2",
        f"{ROUNDS}Ann +3, Bob -5, Cy +2\nBob paid Cy 2",
        f"{ROUNDS}Ann +3, Bob -5, Cy +2\nAnn +1, Bob -1, Cy 0",
        f"{ROUNDS}Ann +3, Bob -1, Cy -2",
        f"{ROUNDS}Ann -2, Cy +2",
        f"{ROUNDS}13 March 2026\nAnn +3, Bob -5, Cy +2",
        f"{ROUNDS}#3\nresult: Ann +3, Bob -5, Cy +2",
        "Ann +6, Bob -6\nAnn +3, Bob -5, Cy +2",
    ],
)
def test_a_latecomer_is_borne_out_or_breaks_no_pattern(judged, text):
    assert judged(text)[1] == []


def test_a_key_in_quotes_is_a_player(judged):
    assert judged('"Date" in 1 out 6\nBob in 6 out 1') == ({"Date": 5, "Bob": -5}, [])


def test_a_ledger_in_chips_is_scaled_when_chosen(write, run):
    name = write(f"chip_value: 0.10\n{CASH}")
    assert run("settle", name, "--scale", "0.1").stdout == "Bob pays Ann 0.50\n"


def test_a_debt_to_someone_who_is_not_in_the_result_cannot_repeat_it(write, run):
    assert "Bob pays Dee 20.00" in run("settle", write(f"{ROUNDS}Bob owes Dee 20")).stdout


@pytest.mark.parametrize(
    "text", ["Ann +12\nBob -7 paid\nCy -5", "Ann in 20 out 45\nBob in 2x20 out 15"]
)
def test_a_refusal_names_the_line_that_breaks_a_result(write, run, text):
    assert ":2: 'Bob " in run("settle", write(text), status=2).stderr


def test_running_totals_are_read_when_chosen(judged):
    text = "Ann Bob\n10 -10\n11 -11\n5 -5"
    assert judged(text, shape="running-totals") == ({"Ann": 5, "Bob": -5}, [])


@pytest.mark.parametrize("text", ["milk 2\neggs 12", "Ann: 45\nBob: 15", "- milk - 2\n- eggs - 2"])
def test_a_list_without_signs_is_never_money(write, run, text):
    assert "does not say who won" in run("settle", write(text), status=2).stderr


@pytest.mark.parametrize(
    "text",
    [
        f"{HANDS}Ann +4\nBob -4",
        f"{HANDS}\nAnn up 3, Bob down 3",
        "Ann\nTop: JJ5\nMid: 88864\nBot: AQ973d\n\nBob:\nback TT77A\nmiddle 55443\nfront K92",
        chat("Ann: Top: JJ5\nMid: 88864\nBot: AQ973d", "Bob: K92 55443 TT77A"),
    ],
)
def test_hands_decide_and_make_one_deal(write, ask, text):
    rows = ask("score", write(text))
    assert [(row["player"], row["deals"], row["net"]) for row in rows] == [
        ("Ann", 1, 3),
        ("Bob", 1, -3),
    ]


def test_a_date_line_sets_the_date_and_in_a_chat_only_that_of_its_night(write):
    def dates(text):
        return [str(day) for day in scorepad.score(write(text)).deals["date"].to_pylist()[::2]]

    text = "Fri 6 March 2026\nMay 5\nBob -5\n2 decks\n2026-03-13\nMay -1, Bob +1"
    assert dates(text) == ["2026-03-06", "2026-03-13"]
    text = chat("Ann: 6 March 2026\nAnn +5, Bob -5") + chat("Ann: Ann +1, Bob -1", day=27)
    assert dates(text) == ["2026-03-06", "None"]


def test_a_debt_changes_what_is_owed_and_no_net_wherever_it_goes(write, run, nets, ask, tmp_path):
    name = write(f"Bob owes Ann 20\n{ROUNDS}Bob paid Ann 1\ndebt: Ann owes Bob 4")
    run("import", name)
    for copy in ("copy.txt", "copy.csv"):
        run("export", "-o", copy)
    for source in ([name], [], ["copy.txt"], ["copy.csv"]):
        settled = run("settle", *source)
        assert settled.stdout == "Bob pays Ann 20.00\n"
        assert "Bob owes Ann 20.00" in settled.stderr
    for source in (name, "copy.txt", "copy.csv"):
        assert nets(source) == {"Ann": 5, "Bob": -5}
    assert [row["net"] for row in ask("stats", "leaderboard")] == [5, -5]
    assert [(r["carried"], r["paid"]) for r in ask("settle", "--explain")] == [(16, 0), (-16, 1)]
    run("report", "-o", "page.html")
    assert (
        "with the 2 debts carried in, after the 1 payment" in (tmp_path / "page.html").read_text()
    )


def test_a_night_typed_below_an_answer_is_not_written_over(write, run, tmp_path):
    run("settle", write(ROUNDS), "-o", "answer.txt")
    (tmp_path / "answer.txt").write_text((tmp_path / "answer.txt").read_text() + "Cy +2\nDee -2\n")
    run("settle", "night.txt", "-o", "answer.txt", status=2)


NUMBERS = [
    "Spurs won {n}, Leeds lost {n}", "{a} +1", "+{n}", "table for {n}", "beer {n}, crisps 3",
    "{a} {n}", "it's -{n} outside", "{n}/3", "BTC up {n}, ETH down {n}", "{n} March",
    "pizza {n}\nwings 6\ntotal 20", "{a} in {n}", "I cashed out {n} once", "Leeds 2-{n} Spurs",
    "Mon -{n}, Tue -2", "in", "out", "{a} and {b} come at {n}",
]  # fmt: skip


@pytest.mark.parametrize("seed", range(2))
def test_plain_talk_with_numbers_gives_no_result(judged, seed):
    random, lines = Random(seed), [*NUMBERS, *honest_nights.TALK]
    names, said = random.sample(honest_nights.NAMES, 4), []
    for line in random.sample(lines, len(lines)):
        a, b, sender = random.sample(names, 3)
        said.append(f"{sender}: {line.format(a=a, b=b, n=random.randint(2, 15))}")
    text = chat(*said) + chat("Kim: Kim +4, Lou -4", day=27)
    assert judged(text) == ({"Kim": 4, "Lou": -4}, [])


@pytest.mark.parametrize("label", ["Totals", "Earlier nights"])
def test_no_line_under_a_label_that_leads_standings_is_counted(judged, label):
    text = f"{HANDS}result: Ann +3, Bob -3\n\n{label}:\nAnn +3, Bob -3\nAnn +20, Bob -20\n"
    nets, errors = judged(text)
    assert nets == {"Ann": 3, "Bob": -3} and [code for code, _ in errors] == ["unread-line"]


@pytest.mark.parametrize(
    "text",
    [
        "Ann +1 000kr\nBob -1 000kr",
        "Ann up 1 000р, Bob down 1 000р",
        "Ann +1 000$CAD\nBob -1 000$CAD",
        "result: Ann +1 000EUR, Bob -1 000EUR",
    ],
)
def test_thousands_may_be_parted_by_a_space_and_touch_their_currency(judged, text):
    assert judged(text) == ({"Ann": 1000, "Bob": -1000}, [])


@pytest.mark.parametrize("row", ["Total +5 pts -5 pts", "R2 +$5 CAD -$5 CAD"])
def test_a_label_and_a_currency_in_a_row_of_amounts_are_no_players(judged, row):
    nets, errors = judged(f"Ann Bob\n+1 -1\n{row}")
    assert nets == {"Ann": 1, "Bob": -1} and [code for code, _ in errors] == ["unread-line"]
