"""What may be typed at `record`, and what is said in return."""

import datetime
import re
from decimal import Decimal
from pathlib import Path

import pytest

from tests import dealer, judge

CHINESE = ("chinese", "basic", "1")
TELESINA = ("telesina", "telesina", "1", "1")
STRONG, WEAK = "JJ5 88864 AQ973d", "K92 55443 TT77A"
"""The first wins all three rows."""
MANUAL = Path(__file__).parents[2] / "docs/record.md"


def saved():
    return Path("night.txt").read_text("utf-8")


def test_the_notebook_is_an_ordinary_one_and_is_dated(record):
    before = datetime.date.today()
    record("c", "sp", "0.50", "Ann, Bob", "jj588864aq973d", "TT77A 55443 K92")
    assert saved() in [
        f"game: chinese\ndate: {today}\nrules: special\nunit: 0.50\n\n"
        "deal 1\nAnn: JJ5 / 88864 / AQ973d\nBob: K92 / 55443 / TT77A\n"
        for today in (before, datetime.date.today())
    ]


def test_a_wrong_answer_to_a_first_question_is_asked_again(record, nets):
    players = ["Ann", "Ann, ann", "Ann, Bob"]
    said = record("bridge", "c", "telesina", "1-6", "-2", "2", *players, STRONG, WEAK)
    assert said.count("Not taken") == 5
    assert nets("night.txt") == {"Ann": 12, "Bob": -12}


def test_a_wrong_entry_is_asked_again(record, nets):
    causes = {
        "K92 55443 TT77": "12 cards, not 13",
        "K92 55443 AKT82d": "Ad is dealt twice",
        "JJJ 55443 TT77A": "four jacks",
        "six pairs": "specials were not agreed",
        "Bbo: foul": "did you mean 'Bob'?",
        "unit: lots": "unit cannot be",
        "udno": "did you mean 'undo'?",
        "leave Ann": "two or more",
        "join ann": "two seats",
        "game: telesina": "within a deal",
        "paid: Bob": "not a payment",
        "Bob paid for pizza 12": "not read as a payment",
        "banana": "Not taken",
        "result: Eve 3": "not in this deal",
        "done": "would be lost",
    }
    replies = record(*CHINESE, "Ann, Bob", STRONG, *causes, WEAK).split("Bob> ")[1:-1]
    for cause, reply in zip(causes.values(), replies, strict=True):
        assert cause in reply
    assert nets("night.txt") == {"Ann": 3, "Bob": -3}


def test_a_clash_is_told_before_the_last_hand_and_an_earlier_hand_can_be_mended(record, nets):
    said = record(
        *CHINESE,
        "Ann, Bob, Cy",
        "JJJ 88864 AQ973d",
        "JJ2 55443 TTT7A",
        f"Ann: {STRONG}",
        "JJ2 55443 TTT7A",
        "foul",
    )
    assert said.index("four jacks") < said.index("Cy>")
    assert nets("night.txt") == {"Ann": 6, "Bob": 0, "Cy": -6}


@pytest.mark.parametrize("line", ["Bob K92 / 55443 / TT77A", "bob k9255443tt77a", "Bob foul"])
def test_the_colon_after_a_name_may_be_left_out(record, nets, line):
    assert "Not taken" not in record(*CHINESE, "Ann, Bob", line, STRONG)
    assert nets("night.txt") == {"Ann": 3, "Bob": -3}


def test_a_row_that_is_also_a_name_stays_a_row(record, nets):
    record(*CHINESE, "Ann, JJ5", STRONG, WEAK)
    assert nets("night.txt") == {"Ann": 3, "JJ5": -3}


def test_a_forgotten_suit_is_asked_about_at_once(record):
    said = record(*CHINESE, "Ann, Bob", "JJ5 88864 AQ973")
    assert "Not taken: Ann fouls for want of a suit on AQ973" in said
    assert not Path("night.txt").exists()


def test_undo_takes_back_an_entry_and_reopens_a_deal(record, nets):
    record(*CHINESE, "Ann, Bob", "foul", "undo", WEAK, "foul", "undo", STRONG)
    assert nets("night.txt") == {"Ann": -3, "Bob": 3}


def test_undo_deal_puts_the_file_back_as_it_was(record, nets):
    record(*CHINESE, "Ann, Bob", STRONG, WEAK)
    before = saved()
    said = record(
        "",
        WEAK,
        STRONG,
        "result: Ann 1, Bob -1",
        "result: Ann 1, Bob -1",
        "foul",
        *["undo deal"] * 4,
    )
    assert "Deal 3 is saved" in said and said.count("nothing to take back") == 1
    assert saved() == before


def test_undoing_the_first_deal_leaves_no_file(record):
    assert "nothing is saved" in record(*CHINESE, "Ann, Bob", STRONG, WEAK, "undo deal")
    assert list(Path().iterdir()) == []


def test_players_join_and_leave_and_the_night_ends_with_who_pays_whom(record):
    said = record(
        *CHINESE,
        "Ann, Bob",
        STRONG,
        WEAK,
        "join Cy",
        "Bob leaves",
        "unit: 2",
        STRONG,
        WEAK,
        "Cy paid Ann 1",
        "# Cy had no change",
        "done",
        "foul",
    )
    assert said.endswith("after what was paid Bob pays Ann 3.00 Cy pays Ann 5.00")
    assert "Cy had no change" in saved()


def test_a_result_after_the_cards_does_not_count_the_deal_twice(record, nets):
    assert "would be a new deal" in record(
        *CHINESE, "Ann, Bob", STRONG, WEAK, "result: Ann 3, Bob -3"
    )
    assert nets("night.txt") == {"Ann": 3, "Bob": -3}


def test_show_totals_and_help(record):
    said = record(*CHINESE, "Ann, Bob", "show", STRONG, WEAK, "show", "totals", "help")
    for text in "No deal has been", "a flush, ace high", "totals Ann +3.00 Bob -3.00", "undo deal":
        assert text in said


@pytest.mark.parametrize(
    "names",
    [
        ("Date", "undo", "done", "deal 3"),
        ("Players", "note", "Smith, J.", 'Al "Ace" B'),
        ("#1", "a: b", "李明", "7"),
        ("foul", "Kim calls", "Don", "c"),
        ("result", "Total", "Rebuy", "Bob"),
    ],
)
def test_any_name_can_play(record, nets, names):
    players = ", ".join('"' + name.replace('"', '""') + '"' for name in names)
    first, *others = names
    record(*CHINESE, players, *(f"{name}: foul" for name in others), f"{first}: {STRONG}")
    record("", "game: telesina", "ante: 1", "betting", "Ah", "Kh", "Qh", "Jh", "b", "f", "f", "f")
    assert nets("night.txt") == {first: 12, **dict.fromkeys(others, -4)}


def test_fantasyland_is_carried_into_the_next_deal(record):
    record("open-face", "1", "Ann, Bob", "QQ4 KK552 AAA93", "foul", STRONG, "foul", STRONG, "foul")
    assert saved().count("fantasyland") == 1
    assert "deal 2\nBob: foul\nAnn: JJ5 / 88864 / AQ973d, fantasyland\n" in saved()


def test_telesina_turn_by_turn_and_then_by_the_stakes(record, nets):
    exchanges = [
        ("[stakes]>", "b"),
        ("Marco's up card>", "Kh 100"),
        ("Ann's up card>", "Ad 30"),
        ("Lee's up card>", "Th"),
        ("Round 1, pot 3. Ann may bring in 2-29 or go all-in>", "b"),
        ("Round 1, pot 5. Lee may call 2, raise to 4+, go all-in or fold>", "f"),
        ("Round 1, pot 5. Marco may call 2, raise to 4-99, go all-in or fold>", "c"),
        ("Round 2, pot 7. Marco may check, bet 1-97, go all-in or fold>", "40"),
        ("Round 2, pot 47. Ann may call 27, go all-in or fold>", "c"),
        ("Vela>", "Kd"),
        ("Marco shows>", "KhKc7d7c9s"),
        ("Ann shows>", "Ad8s8dJcQs"),
        ("Marco's up card>", "stakes"),
        ("Marco put in>", "f1"),
        ("Ann put in>", "f3"),
        ("Lee put in>", "5"),
    ]
    said = record("t", "", "0.10", "", "Marco, Ann, Lee", *(typed for _, typed in exchanges))
    for prompt, typed in exchanges:
        assert f"{prompt} {typed}" in said
    # Marco's full house takes Ann's 30 and Lee's ante. Then Lee takes 1 and 3.
    assert nets("night.txt") == {"Marco": 3, "Ann": Decimal("-3.3"), "Lee": Decimal("0.3")}


def test_a_breach_is_taken_only_when_it_is_typed_again(record, nets):
    said = record(*TELESINA, "Ann, Bob", "betting", "Ah", "Kh", "b", "3", "3", "f")
    assert said.count("Not taken: in round 1 Bob makes it 3, and the least is 4") == 1
    assert nets("night.txt") == {"Ann": -3, "Bob": 3}


def test_the_pot_limit_and_an_unknown_opener(record, nets):
    said = record(
        *TELESINA, "Ann, Bob", "betting", "limit: pot-limit", "9", "", "", "2", "Bob 2", "f"
    )
    assert "needs its suit" in said and "cannot tell whose turn" in said
    # The bet of 2, the 4 that are in, and the call of 2.
    assert "Ann may call 2, raise to 4-8," in said
    assert nets("night.txt") == {"Ann": -1, "Bob": 1}


def test_a_shown_hand_must_hold_the_up_card(record):
    said = record(
        *TELESINA,
        "Ann, Bob",
        "betting",
        "Ah 3",
        "Kh",
        "b",
        "c",
        "7s",
        "AsQsJs9d8d",
        "AhQsJs9d8d",
        "m",
    )
    assert "up card Ah is not among these" in said
    assert "Ann: Qs Ah Js 9d 8d, stack 3\nBob: ?? Kh, mucked\n" in saved()


def test_a_telesina_correction_keeps_the_rest_of_the_line(record, nets):
    record(
        *TELESINA,
        "Ann, Bob",
        "stakes",
        "1",
        "10",
        "7s",
        "AhAsJs9d8d",
        "Ann: in 10",
        "Ann: QhQsJs9d8d",
        "KhKsTs9c8c",
    )
    assert nets("night.txt") == {"Ann": -10, "Bob": 10}


def test_a_deal_that_cannot_be_scored_stays_open_until_it_is_mended(record, nets):
    assert "all the players folded" in record(
        *TELESINA, "Ann, Bob", "stakes", "f 4", "f 3", "Ann: in 4"
    )
    assert nets("night.txt") == {"Ann": 3, "Bob": -3}


def answers_for(deal):
    """What a host types. No move names its player, so `record` must know whose turn it is."""
    seats = deal["seats"]
    if deal["game"] != "telesina":
        lines = dealer.notebook([deal]).splitlines()[-len(seats) :]
        return [line.partition(": ")[2] for line in lines]
    live = [seat for seat in seats if seat["status"] != "folded"]
    shown = ["m" if seat["status"] == "mucked" else "".join(seat["cards"]) for seat in live]
    if "played" in deal:
        short = {"checks": "c", "calls": "c", "folds": "f"}
        typed = ["betting", *(f"{seat['cards'][1]} {seat['stack']}" for seat in seats)]
        typed += ["a" if m.all_in else short.get(m.verb, m.total) for m in deal["played"].moves]
    else:
        short = {"folded": "f", "all-in": "a"}
        typed = ["stakes", *(short.get(s["status"], "") + dealer.text(s["put"]) for s in seats)]
    typed.insert(1, f"vela: {deal['vela']}")
    return typed + (shown if len(live) > 1 else [])


@pytest.mark.parametrize("kind", dealer.EVERY_KIND)
def test_seeded_deals_come_out_as_the_judge_says(record, nets, kind):
    for deal in dealer.deals(12, 2, [kind]):
        names, file = [seat["name"] for seat in deal["seats"]], f"{deal['deal']}.txt"
        Path(file).write_text(f"game: {deal['game']}\n")
        settings = [f"{key}: {value}" for key, value in deal["rules"].items()]
        way = [""] if deal["game"] == "telesina" else []
        said = record(", ".join(names), *way, *settings, *answers_for(deal), file=file)
        assert "Not taken" not in said
        assert nets(file) == dict(zip(names, judge.nets(deal), strict=True))


def test_the_manual_shows_what_is_printed(record):
    examples = re.findall(
        r"<!-- typed: (\S+) -->\n```text\n(.*?)```", MANUAL.read_text("utf-8"), re.S
    )
    assert examples
    for file, text in examples:
        said = record(*re.findall(r"> ?(.*)", text), file=file)
        for line in text.splitlines():
            _, found, said = said.partition(" ".join(line.split()) or " ")
            assert found, line


def test_rake_is_taken_down_as_a_setting_a_deals_line_or_a_players(record, nets):
    hands = "jj588864aq973d", "TT77A 55443 K92"
    deals = [*hands, "deal_rake: 0.50", *hands, f"{hands[0]}, rake 1", hands[1]]
    record("c", "", "1", "Ann, Bob", "rake_percent: 5", *deals)
    assert nets("night.txt") == {"Ann": Decimal("7.35"), "Bob": -9}
