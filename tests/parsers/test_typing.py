"""Nights as a thumb types them."""

from itertools import cycle

import pytest

import scorepad

# Ann wins all three rows of the first deal, and Bob all three of the second.
A1, B1 = "JJ5 / 88864 / AQ973d", "K92 / 55443 / TT77A"
A2, B2 = "Q32 / 99762 / KKK44", "AJ7 / TT553 / 8888J"
ONE, TWO = f"Ann: {A1}\nBob: {B1}\n", f"Ann: {A2}\nBob: {B2}\n"
BOTH = [("1", "Ann", 3), ("1", "Bob", -3), ("2", "Ann", -3), ("2", "Bob", 3)]


@pytest.fixture
def scored(write):
    def scored(text):
        scores = scorepad.score(write(text))
        rows = [(r["deal"], r["player"], r["net"]) for r in scores.deals.to_pylist()]
        return rows, [
            (p["level"], f"{p['cause']}; {p['fix']}") for p in scores.problems.to_pylist()
        ]

    return scored


def bare(hand):
    return hand.replace(" /", "").lower()


@pytest.mark.parametrize(
    "text",
    [
        f"deal 1\nAnn {A1}\nBob - {B1}\ndeal 2\nann {bare(A2)}\nBOB {bare(B2)}",
        f"unit: 1 # as ever\nAnn: {A1} # lucky: again\nBob {B1} #2 tonight\n{TWO}",
        f"{ONE}result: Ann +3, Bob -3 # ouch\n\n{TWO}",
        f"{ONE}\nresult: Ann +3, Bob -3\n{TWO}",
        f"{ONE}{TWO}",
        f"#1\n{ONE}#2\n{TWO}#3",
        f"1.\n{ONE}2)\n{TWO}",
        f"Ann: {A1}\n\nBob: {B1}\n\nAnn: {A2}\n\nBob: {B2}",
        "result: Ann +3, Bob -3\nresult: Ann -3, Bob +3",
        f"players: Ann, Bob and Cy\nA {A1}\nb: {B1}\nresult: a 3, B -3\nAn. {A2}\nBo {B2}",
        f"players: Ann Bob\n{ONE}{TWO}",
        "players: Ann, Bob\nA in 3\nB folded, in 3\n\nA folded, in 3\nB: in 3",
    ],
)
def test_ways_to_type_two_deals(scored, text):
    assert scored(text) == (BOTH, [])


def test_a_player_who_comes_again_begins_the_deal_at_the_blank_line_above(scored):
    rows, problems = scored(f"{ONE}\nunit: 2\nCy: {A1}\nAnn: {B1}")
    assert (rows[2:], problems) == ([("2", "Cy", 6), ("2", "Ann", -6)], [])


def test_a_number_whose_hands_all_go_to_the_next_deal_is_no_error(scored):
    rows, problems = scored(f"#1\n\nAnn: {A1}\nBob: {B1}\nAnn: {A2}\nBob: {B2}")
    assert len(rows) == 4 and not problems


def test_with_deal_lines_a_player_twice_is_an_error_and_a_number_a_comment(scored):
    assert "twice" in scored(f"deal 1\n{ONE}#2\nAnn: foul")[1][0][1]


def test_a_hash_may_be_part_of_a_name(write):
    text = f"session: Game # two\ndeal #4\nNo #1: {A1}\nNo #b: {B1}\nresult: No #1 +3, No #b -3"
    scores = scorepad.score(write(text))
    assert scores.problems.num_rows == 0
    rows = [(r["session"], r["deal"], r["player"]) for r in scores.deals.to_pylist()]
    assert rows == [("Game # two", "4", "No #1"), ("Game # two", "4", "No #b")]


def test_beginnings_stand_for_names_in_the_betting_and_in_payments(write, run):
    text = """
        players: Ann, Bob
        ante: 1
        A: ?? 7h
        B: ?? Kh
        round 1: A brings in 1, B raises to 3, A folds
        a paid b 0.50
    """
    assert "Ann pays Bob 1.50" in run("settle", write(text)).stdout


@pytest.mark.parametrize(
    ("line", "words"),
    [("Bbo", "did you mean 'Bob'?"), ("B", "may be Bob or Bea"), ("Zed", "not among the players")],
)
def test_a_name_that_is_not_on_the_list(scored, line, words):
    rows, problems = scored(f"players: Ann, Bob, Bea\n{ONE}\n{line}: {B2}\nAnn: {A2}")
    assert rows == BOTH[:2]
    assert [(level, words in text) for level, text in problems] == [("error", True)]


@pytest.mark.parametrize("name", ["Bbo", "B", "b."])
def test_without_a_list_a_slip_in_a_name_is_a_doubt(scored, name):
    ((level, text),) = scored(f"{ONE}Ann: {A2}\n{name}: {B2}")[1]
    assert (level, f"'{name}'" in text, "'Bob'" in text) == ("error", True, True)


def test_a_note_costs_no_deal(scored):
    notes = [
        "Cy leaves", "Cy: sits out", "Bob: leaves early", "Cy leaves at 22:30", "nice flush", "game over",
        "what a foul", "Reminder: bring chips", "rebuy: Bob 20", "Bob rebuys for €20", "Bob buys in 20",
        "Bob: rebuy 20", "Bob paid for pizza 12", "players: 4", "Dee is at the door", "Katja leaves",
        "nice game", "Ann told us",
    ]  # fmt: skip
    rows, problems = scored("\n".join([f"deal 1\n{ONE.strip()}", *notes, f"deal 2\n{TWO}"]))
    assert rows == BOTH
    assert [level for level, _ in problems] == ["warning"] * len(notes)


@pytest.mark.parametrize(
    "line",
    [
        "Cy 632 kk962 qqqj", "Cy fowl", "Cy: six piars", "Cy surender", "Cy: threeflushs", "632 kk962 qqqjj", "Cy 632",
        "bonuses on", "bonus on", "unit 2", "last bet Ann", "Cy: KKQ", "Qs Qd Qc 9h 9s, in 15", "Cy owes 3",
    ],
)  # fmt: skip
def test_what_nearly_counts_is_an_error(scored, line):
    assert "error" in [level for level, _ in scored(f"deal 1\n{ONE}{line}")[1]]


def test_a_sentence_that_ends_in_a_declaration_is_pointed_out(scored):
    assert "was read as a player" in scored(f"{ONE}Obvious foul")[1][0][1]


def test_payments_in_words(write, run):
    lines = "Bob paid Ann 0.50\nbob paid ann €1 # cash\nBob paid 1.50 to Ann"
    assert "All square" in run("settle", write(f"{lines}\n{ONE}")).stdout


def test_a_setting_that_the_next_one_cancels(scored):
    rows, problems = scored(f"rules: special\nrules: 1-6\n{ONE}")
    assert rows[0] == ("1", "Ann", 6)
    assert "'rules: special' does nothing" in problems[0][1]


@pytest.mark.parametrize(
    "stamp",
    [
        "06/03/2026, 21:{:02} - ",
        "3/6/26, 9:{:02}\u202fPM - ",
        "06.03.26, 21:{:02} - ",
        "\u200e[06/03/2026, 21:{:02}:07] ",
        "[21:{:02}, 06/03/2026] ",
    ],
)
def test_a_chat(scored, stamp):
    said = [
        "Messages are end-to-end encrypted.", "Cy: deal me in, at 9", "Cy: deal 1", f"Ann: {A1}",
        "Cy: Bob: no QQQ for you?", f"Bob: {B1} <This message was edited>", "Bob: <Media omitted>",
        f"Cy: deal 2\nAnn: {A2}\nBob {bare(B2)}", "Ann: Deal!", "Cy: https://example.org/a",
    ]  # fmt: skip
    rows, problems = scored("\n".join(stamp.format(n) + text for n, text in enumerate(said)))
    assert rows == BOTH
    ((level, text),) = problems
    assert (level, "6 lines of chatter, with figures on lines 2 and 5;" in text) == (
        "warning",
        True,
    )


def test_each_night_of_a_chat_is_a_session(write, ask, run):
    said = {
        "20/03/2026, 23:58": f"Ann: {A1}",
        "21/03/2026, 00:01": f"Bob: {B1}",
        "21/03/2026, 09:00": "Bob: I paid Ann 3",
        "27/03/2026, 21:00": f"Bob: {B2}",
        "27/03/2026, 21:01": f"Ann: {A2}",
    }
    name = write("\n".join(f"{stamp} - {text}" for stamp, text in said.items()))
    rows = ask("stats", "sessions", name, "--player", "Ann")
    assert [(r["session"], r["net"]) for r in rows] == [("20/03/2026", 3), ("27/03/2026", -3)]
    assert "Ann pays Bob 3.00" in run("settle", name).stdout


def test_problems_stand_above_the_totals(write, run):
    output = run("score", write(f"{ONE}Ann: {A2}\nBob: AJ7"), status=1).output
    assert output.index("night.txt:4") < output.index("player  deals")


@pytest.mark.parametrize("parting", ["date: 2026-03-13", "#2 # Cy joins"])
def test_a_newcomer_who_is_typed_first_is_in_the_new_deal(scored, parting):
    rows, _ = scored(f"{ONE}{parting}\nCy: {A1}\nAnn: {B1}")
    assert [row[1:] for row in rows] == [("Ann", 3), ("Bob", -3), ("Cy", 3), ("Ann", -3)]


def chat(*said):
    return "\n".join(f"20/03/2026, 21:{minute:02} - {text}" for minute, text in said)


def test_a_pause_in_a_chat_parts_deals(scored):
    rows, _ = scored(
        chat((0, f"Ann: {A1}"), (1, f"Bob: {B1}"), (30, f"Cy: {A1}"), (30, f"Ann: {B1}"))
    )
    assert rows[2:] == [("2", "Cy", 3), ("2", "Ann", -3)]


def test_a_word_before_a_hand_in_a_chat_is_pointed_out(scored):
    _, problems = scored(chat((0, f"Ann: {A1}"), (1, f"Bob: lol {B1}")))
    assert "was read as a player's name" in problems[0][1]


@pytest.mark.parametrize(
    "text",
    [
        f"{ONE}Cy foul!",
        f"{ONE}Cy: foul 😭",
        chat((0, f"Host: Ann {A1}\nBob {B1}\nCy foul")),
        chat((0, f"Host: {ONE}"), (1, "Cy: Foul! 😭")),
    ],
)
def test_a_foul_is_never_lost(scored, text):
    assert [row[1:] for row in scored(text)[0]] == [("Ann", 6), ("Bob", 0), ("Cy", -6)]


@pytest.mark.parametrize("written", ['"a: b"', "a: b", "Team: Ann"])
def test_a_name_may_hold_a_colon(scored, written):
    assert scored(f"deal 1\n{written}: {A1}\nBob: foul")[0][0] == ("1", written.strip('"'), 3)


def test_a_name_of_two_words_needs_no_colon(scored):
    assert scored(f"Mary Lou {A1}\nBob {B1}") == ([("1", "Mary Lou", 3), ("1", "Bob", -3)], [])


def test_later_cards_show_that_two_words_before_a_foul_are_a_name(scored):
    night = f"Mary Lou foul\nBob {B1}\n\nMary Lou {A1}\nBob {B1}"
    rows = [("1", "Mary Lou", -3), ("1", "Bob", 3), ("2", "Mary Lou", 3), ("2", "Bob", -3)]
    assert scored(night) == (rows, [])
    rows, problems = scored(f"Ann {A1}\nBob {B1}\nVery Nice foul")
    assert len(rows) == 2 and "may be a player's hand" in problems[0][1]


def test_a_banker_needs_the_colon_and_a_player_called_banker_does_not(scored):
    rows, problems = scored(f"banker Ann\n{ONE}")
    assert (rows, "write 'banker: Ann'" in problems[0][1]) == ([], True)
    rows, problems = scored(f"Banker {A1}\nBob {B1}\nBanker leaves")
    assert (rows[0], [level for level, _ in problems]) == (("1", "Banker", 3), ["warning"])


THREE = f"{ONE}Cy: foul\n"
NIGHTS = ["deal 1\n{three}deal 2\n{two}{line}", "{three}\n{line}\n{two}", "{three}\n{two}{line}"]
SLIPS = [
    "Cy: sic pairs", "Cy sux pairs", "Cy: bust", "c: mis-set", "Cy fouled again", "Cy: fouled again",
    "Cy folu", "Cy 632 kk962 qqqjx", "Cy goul",
]  # fmt: skip


@pytest.mark.parametrize(("night", "line"), [*zip(cycle(NIGHTS), SLIPS)])
def test_a_hand_that_cannot_be_read_never_takes_its_player_out_of_the_deal(scored, night, line):
    text = night.format(three=THREE, two=TWO, line=line)
    rows, problems = scored(f"players: Ann, Bob, Cy\n{text}")
    # Ann wins three rows from each, and Bob three from Cy's foul.
    assert rows == [("1", "Ann", 6), ("1", "Bob", 0), ("1", "Cy", -6)]
    assert [level for level, _ in problems] == ["error"]


@pytest.mark.parametrize("line", ["Cy: bust", "Cy fowl"])
def test_nor_does_it_as_the_first_line_of_the_night(scored, line):
    rows, problems = scored(f"players: Ann, Bob, Cy\n{line}\n{ONE}")
    assert (rows, [level for level, _ in problems]) == ([], ["error"])


def test_a_first_hand_that_lacks_a_row_is_no_setting_and_spoils_only_its_deal(scored):
    rows, ((level, text),) = scored(f"Ann: JJ5 / 88864\nBob: {B1}\n\n{TWO}")
    assert (rows, level, "Ann" in text, "setting" in text) == (BOTH[2:], "error", True, False)


def test_a_newcomers_mistyped_hand_is_an_error(scored):
    assert scored(f"Cy As Ad 7s 8s 9d, al-in 5\n{ONE}")[1][0][0] == "error"
    ((level, text),) = scored(f"deal 1\n{ONE}Cy: sic pairs")[1]
    assert (level, "did you mean 'six pairs'?" in text) == ("error", True)


def test_a_listed_player_may_still_have_a_note(scored):
    notes = "Cy: sits out\nCy: gone home\nCy: rebuy 20\nBob: nice one"
    rows, problems = scored(f"players: Ann, Bob, Cy\ndeal 1\n{ONE}{notes}\ndeal 2\n{TWO}")
    assert rows == BOTH
    assert [level for level, _ in problems] == ["warning"] * 4


def test_a_payment_in_other_words_is_told_ours(scored):
    assert "'Bob paid Ann 3'" in scored(f"{ONE}Bob gave Ann 3")[1][0][1]


def test_a_stuck_key_is_only_a_note(scored):
    assert [level for level, _ in scored(f"{ONE}Bob {'foul' * 3000}")[1]] == ["warning"]


@pytest.mark.parametrize("line", ["unitx 0.50", "bonus on", "scoops 3"])
def test_a_mistyped_setting_with_no_colon_is_an_error_above_the_deals_too(scored, line):
    rows, problems = scored(f"{line}\n\ndeal 1\n{ONE}")
    assert (rows, [level for level, _ in problems]) == ([], ["error"])


@pytest.mark.parametrize("line", ["dael 2", "dealy2", "dea l2", "d3al 2", "dealing 2"])
def test_a_mistyped_deal_line_never_gives_its_result_to_the_deal_above(scored, line):
    rows, problems = scored(f"deal 1\n{ONE}\n{line}\nresult: Ann -3, Bob +3")
    assert rows == BOTH[:2]
    assert [(level, "did you mean 'deal'?" in text) for level, text in problems] == [
        ("error", True)
    ]


@pytest.mark.parametrize(
    "night", ["deal 1\n{one}\n{lines}\n\ndeal 2\n{two}", "{one}\n{lines}\n\n{two}"]
)
def test_a_remark_between_deals_costs_none_whatever_it_mentions(scored, night):
    lines = "Ann had AAAKK last week\nBest hand ever AAAKK QQQJJ\nRound 2 after pizza"
    rows, problems = scored(night.format(one=ONE, two=TWO, lines=lines))
    assert (rows, [level for level, _ in problems]) == (BOTH, ["warning"] * 3)
