"""What a notebook or a chat leaves in doubt, how that is answered, and what only looks like it."""

import pytest

import scorepad

pytestmark = pytest.mark.filterwarnings("ignore::scorepad.ScorepadWarning")

# Ann wins all three rows of the first deal, and Bob all three of the second.
A1, B1 = "JJ5 / 88864 / AQ973d", "K92 / 55443 / TT77A"
ONE, TWO = f"Ann: {A1}\nBob: {B1}\n", "Ann: Q32 / 99762 / KKK44\nBob: AJ7 / TT553 / 8888J\n"
THREE = {"Ann": 3, "Bob": -3}
RESULT = "result: Ann +3, Bob -3"


def chat(*said):
    """Each message is a text, or the minutes after 21:00 and a text."""
    timed = (each if isinstance(each, tuple) else (0, each) for each in said)
    return "\n".join(f"20/03/2026, 21:{minute:02} - {text}" for minute, text in timed)


def after_a_deal(*said):
    return chat(f"Ann: {A1}", f"Bob: {B1}", "Cy: hello", *said)


@pytest.fixture
def judged(write):
    """The nets, and each error's code and words."""

    def judged(text, name="night.txt"):
        scores = scorepad.score(write(text, name))
        errors = [p for p in scores.problems.to_pylist() if p["level"] != "warning"]
        nets = {row["player"]: row["net"] for row in scores.players.to_pylist()}
        return nets, [(p["code"], f"{p['cause']}; {p['fix']}") for p in errors]

    return judged


DOUBTS = [
    ("late-setting", f"{ONE}unit: 0.50", "Ann +3.00 and Bob -3.00, and with it Ann +1.50"),
    ("late-setting", f"unit: 1\n{ONE}\nrules: 1-6", "with it Ann +6.00"),
    ("late-setting", f"{ONE}game: open-face", "no deal follows 'game: open-face'"),
    ("late-setting", f"{ONE}chip_value: 2", "with it Ann +6.00"),
    ("late-setting", f"{RESULT}\nunit: 2", "with it Ann +6.00"),
    ("late-setting", f"{ONE}date: 2026-03-06\nunit: 2", "move it up"),
    ("unused-rule", f"rules: 1-6\nrules: basic\n{ONE}", "'rules: 1-6' does nothing"),
    ("unused-rule", f"unit: 2\nunit: 1\n{ONE}", "with it Ann +6.00"),
    ("game-in-title", f"Pineapple\n\n{ONE}", "write 'game: open-face'"),
    ("game-in-title", f"# Open Face Chinese at Bob's\n{ONE}", "names Open Face"),
    ("game-in-title", f"session: OFC Friday\n{ONE}", "names Open Face"),
    ("game-in-title", chat('Ann created group "OFC club"', f"Ann: {ONE}"), "'OFC club'"),
    ("misspelt-setting", f"Friday, 50c a point\n{ONE}", "write 'unit: 0.50'"),
    ("misspelt-setting", f"1 point = $0.50\n{ONE}", "write 'unit: 0.50'"),
    ("misspelt-setting", f"each point is worth 50 cents\n{ONE}", "with it Ann +1.50"),
    ("misspelt-setting", f"Stakes: fifty cents\n{ONE}", "with it Ann +1.50"),
    ("misspelt-setting", f"1-6 scoring\n{ONE}", "write 'rules: 1-6'"),
    ("misspelt-setting", f"royalties: on\n{ONE}", "there is no setting 'royalties'"),
    ("deal-label", f"deal 1 corrected\n{ONE}", "counts as a deal of Ann +3.00 and Bob -3.00"),
    ("deal-label", f"deal 1\n{ONE}misdeal", "every deal counts"),
    ("deal-label", f"#1 void\n{ONE}", "every deal counts"),
    ("deal-label", after_a_deal("Cy: hand 1 doesn't count"), "every deal counts"),
    ("paid-twice", after_a_deal("Bob: I paid Ann 1", "Ann: Bob paid Ann 1"), "one payment of 2.00"),
    ("not-a-player", f"{ONE}Bob paid Dominos 12", "Dominos is in no deal"),
    ("unread-line", f"{ONE}Mary Lou foul", "a player's hand"),
    ("unread-line", f"{ONE}#2 Cy: foul", "take out the #"),
    ("unread-line", after_a_deal((9, "Cy: 632 kk962 qqqjj lol")), "a player's hand"),
    *(
        ("unread-line", f"{ONE}\n{line}", "may be a result")
        for line in (
            "Ann +5, Bob -5", "Ann +5\nBob -5", "Ann up 5, Bob down 5", "Ann won 5 from Bob",
            "last hand Ann +5 and Bob -5", "Dee +3, Ed -3", "Ann buys in 20, cashes out 45",
        )
    ),
    *(
        ("unread-line", after_a_deal(*said.split("|")), "was not counted")
        for said in (
            "Cy: I fouled", "Cy: fouled again 😭", "Cy: I have a dragon", "Ann: Cy fouled again",
            "Bob: sent you 3", "Bob: just paid Ann", "Ann: +5|Bob: -5", "Ann: well then Ann +9, Bob -9",
        )
    ),
]  # fmt: skip


@pytest.mark.parametrize(("code", "text", "words"), DOUBTS)
def test_a_doubt_says_how_else_it_may_be_read_and_leaves_nothing_out(judged, code, text, words):
    nets, errors = judged(text)
    assert nets == THREE
    assert [(found, words in told) for found, told in errors] == [(code, True)]


def test_each_line_that_may_be_a_payment_is_a_doubt(judged):
    lines = [
        "Bob paid Ann two", "Bob gave Ann 3", "Bob → Ann €3", "Bob hat Ann 3 gegeben", "Bob paid 3",
        "Bob ha pagato Ann 3", "Bob sent 3 to Ann", "Bob settled up with Ann", "bob paid anm 3",
        "note: Bob paid Ann 3", "Bob gave Ann 3 for last week",
    ]  # fmt: skip
    nets, errors = judged("\n".join([ONE, *lines]))
    assert nets == THREE
    assert [(code, told.partition(", and was not")[0]) for code, told in errors] == [
        ("unread-line", f"'{line}' may be a payment") for line in lines
    ]


@pytest.mark.parametrize(("code", "text"), {code: text for code, text, _ in DOUBTS}.items())
def test_it_stops_the_payments_until_it_is_allowed(write, run, code, text):
    assert not run("settle", write(text), status=1).stdout
    assert " pays Ann" in run("settle", write(f"{text}\nallow: {code}")).stdout


@pytest.mark.parametrize(
    "text",
    [
        f"unit: 1\n{ONE}unit: 1.00",
        f"{ONE}surrender: 2",
        f"{ONE}game: telesina\nante: 2",
        f"date: 2026-03-06\n{ONE}date: 2026-03-13\nunit: 2",
        f"surrender: 1\nsurrender: 2\n{ONE}",
        f"Chinese and Telesina night\n{ONE}",
        f"Pineapple pizza night\ngame: chinese\n{ONE}",
        f"50c a point last week\nunit: 1\n{ONE}",
        f"deal 1 # corrected\n{ONE}",
        f'deal "1 corrected"\n{ONE}',
        f"deal 1 of 10 (Ann deals) 21:30\n{ONE}",
        f"deal 1b\n{ONE}deal 2 misdeal\nresult: Ann 0, Bob 0",
        f"Ann {A1}\nBob foul",
        f"# game: open-face\n# unit: 2\n{ONE}",
        f"session: Unit 5\n{ONE}paid: Dee to Ann 2\nDee paid Bob 1",
        after_a_deal("Bob: I paid Ann 3", "Ann: got 3 from Bob, thanks"),
    ],
)
def test_what_changes_no_money_or_is_settled_by_the_file_is_no_doubt(judged, text):
    assert judged(text) == (THREE, [])


def test_notes_and_an_idle_setting_give_the_nets_that_the_night_has_without_them(judged):
    lines = [
        "Ann +3, Bob -3", "pineapple pizza came", "pizza came at 9", "Ann and Bob ordered 2 pizzas",
        "break 10 min", "Bob owes Ann 2 beers", "Bob paid for pizza 12", "Ann beat Bob 3 times",
        "Bob rebuys 20", "Ann had AAAKK last week", "# Cy: foul", "# Bob paid Ann 3", "players: 4",
        "venue: Ann's", "surrender: 2",
    ]  # fmt: skip
    assert judged(f"deal 1\n{ONE}" + "\n".join(lines)) == (THREE, [])


def test_so_does_talk(judged):
    said = [
        "Cy: nice foul", "Cy: ofc", "Cy: +1", "Cy: Spurs won 2, Leeds lost 2", "Bob: I fouled",
        "Cy: I nearly fouled", "Cy: foul?", "Bob: I'll pay Ann 3", "Ann: Bob pays Ann 3.00",
        "Bob: I sent Ann 3 photos", "Ann: so far: Ann +3, Bob -3", "Cy: in 10", "Cy: ante up",
        "Cy: kkkkkkkkkkkkkk", "Cy: game: tomorrow?", "Cy: allow: me to explain",
        "Cy: deal 1 was brutal",
    ]  # fmt: skip
    assert judged(after_a_deal(*said)) == (THREE, [])


def test_a_stake_alone_is_no_talk_where_others_are_played(judged):
    assert judged(chat("Ann: in 10", "Bob: folded, in 3")) == (THREE, [])


def test_a_files_name_is_a_title(judged):
    assert [code for code, _ in judged(ONE, "pineapple.txt")[1]] == ["game-in-title"]


def test_a_game_that_is_named_between_deals_is_for_those_below(judged):
    ((code, told),) = judged(f"game: chinese\n{TWO}\nnow OFC\n\n{ONE}")[1]
    # Ann then has 6 for her rows, and royalties of 6, 2 and 4 to Bob's none.
    assert (code, "Ann +3.00 and Bob -3.00, and with it Ann +18.00" in told) == (
        "game-in-title",
        True,
    )


@pytest.mark.parametrize(
    ("said", "is_a_doubt"),
    [
        ([f"Ann: {RESULT}", "Bob: result: Bob -3, Ann 3"], True),
        ([f"Ann: {RESULT}", (1, f"Ann: {RESULT}")], True),
        ([f"Ann: {RESULT}", (30, f"Bob: {RESULT}")], True),
        ([f"Ann: {ONE}{RESULT}", f"Bob: {RESULT}"], True),
        ([f"Ann: {ONE}", (30, f"Ann: {ONE}")], True),
        ([f"Ann: {RESULT}", (6, f"Ann: {RESULT}")], False),
        ([f"Ann: {RESULT}\n{RESULT}"], False),
        ([f"Ann: deal 1\n{RESULT}", f"Bob: deal 2\n{RESULT}"], False),
        ([f"Ann: {RESULT}", (9, f"Bob: {RESULT}"), (20, "Bob: result: Ann 0, Bob 0")], False),
    ],
)
def test_the_time_and_the_sender_tell_a_repeat_from_a_second_deal(judged, said, is_a_doubt):
    nets, errors = judged(chat(*said))
    assert nets == {"Ann": 6, "Bob": -6}
    assert [code for code, _ in errors] == ["posted-twice"] * is_a_doubt


@pytest.mark.parametrize(
    "text",
    [
        f"{ONE}Nice foul",
        f"Ann: {A1}\nNice foul\nBob: {B1}",
        f"Ann {A1}\nBob {B1}\nNice foul",
        f"{ONE}Nice foul\n\n{TWO}Nice foul",
        chat(f"Ann: {A1}", f"Bob: Mine {B1}"),
        "result: Ann +4, Bob -6, Rake +2",
    ],
)
def test_a_word_that_was_read_as_a_player(judged, text):
    assert [code for code, _ in judged(text)[1]] == ["not-a-player"]


@pytest.mark.parametrize(
    "text",
    [
        f"{ONE}Cy: foul",
        f"Ann {A1}\nCy foul\nBob {B1}",
        f"players: Ann, Bob, Cy\n{ONE}Cy foul",
        f"{ONE}Cy foul\nresult: Ann 6, Bob 0, Cy -6",
        chat(f"Ann: {ONE}", "Cy: hello", "Ann: Cy foul"),
    ],
)
def test_a_colon_a_list_a_result_or_a_message_bears_a_name_out(judged, text):
    assert judged(text) == ({"Ann": 6, "Bob": 0, "Cy": -6}, [])


def test_a_payment_between_players_who_have_only_results(write, run):
    assert "All square" in run("settle", write(f"{RESULT}\nbob paid ann 3")).stdout
