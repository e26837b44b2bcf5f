"""`record` asks about each doubt, and the file that it writes carries the answer."""

from pathlib import Path

import pytest

# Ann wins all three rows. Without its suit her back is no flush, and she fouls.
ANN, BOB, NO_SUIT = "JJ5 88864 AQ973d", "K92 55443 TT77A", "JJ5 88864 AQ973"
CHINESE = ("chinese", "", "0.50", "Ann, Bob")
TELESINA = ("telesina", "", "1", "1", "Ann, Bob", "stakes")
SHOWDOWN = ("7d", "Qs Qd Qc 9h 9s", "Ah Kh Jh 8c Tc")
ONE_DEAL = "deal 1\nAnn: JJ5 / 88864 / AQ973d\nBob: K92 / 55443 / TT77A\n"


def saved():
    return Path("night.txt").read_text()


@pytest.mark.parametrize("piped", [False, True])
def test_a_hand_that_fouls_for_want_of_a_suit_is_confirmed_as_a_foul(record, nets, piped):
    assert "type it again" in record(*CHINESE, NO_SUIT, NO_SUIT, BOB, piped=piped)
    assert "Ann: JJ5 / 88864 / AQ973, foul" in saved()
    assert "allow" not in saved()
    assert nets("night.txt") == {"Ann": -1.5, "Bob": 1.5}


def test_or_it_is_mended(record, nets):
    record(*CHINESE, NO_SUIT, ANN, BOB)
    assert nets("night.txt") == {"Ann": 1.5, "Bob": -1.5}


def test_a_short_stake_is_confirmed_as_all_in(record, nets):
    record(*TELESINA, "15", "10", "10", *SHOWDOWN)
    assert "all-in 10" in saved()
    assert nets("night.txt") == {"Ann": 10, "Bob": -10}


@pytest.mark.parametrize(
    ("answer", "won"),
    [("ok", 15), (SHOWDOWN[-1], 15), ("Ann: in 150", 150), ("Ann: all-in 15", 15)],
)
def test_a_doubt_about_an_earlier_entry_holds_the_deal_until_it_is_answered(
    record, nets, answer, won
):
    said = record(*TELESINA, "15", "150", *SHOWDOWN, answer)
    assert "Not saved yet: Ann is in for 15" in said
    assert "allow" not in saved()
    assert nets("night.txt") == {"Ann": won, "Bob": -won}


def test_an_unanswered_deal_is_not_saved(record):
    said = record(*TELESINA, "15", "150", *SHOWDOWN, "15", piped=True, status=1)
    assert "nothing is saved" in said


@pytest.mark.parametrize(("answer", "won"), [("ok", 1.5), ("banker: Ann", 15)])
def test_only_a_doubt_with_no_word_of_its_own_is_allowed(record, nets, answer, won):
    record(*CHINESE, ANN, f"{BOB}, bet 5", answer)
    assert ("allow: unused-bet" in saved()) == (answer == "ok")
    assert nets("night.txt") == {"Ann": won, "Bob": -won}


def test_undo_takes_the_answer_back(record):
    record(*CHINESE, ANN, f"{BOB}, bet 5", "ok", "undo", f"Bob: {BOB}")
    assert "allow" not in saved()
    assert "bet" not in saved()


def test_a_near_name_is_confirmed_with_a_players_line(record, nets):
    again = "players: Anne, Bob"
    said = record(*CHINESE, ANN, BOB, again, again, ANN, BOB, "join Cy", ANN, BOB, "foul")
    assert "'Anne' may be 'Ann'" in said
    assert "players: Ann, Bob, Anne" in saved()
    assert nets("night.txt") == {"Ann": 1.5, "Anne": 4.5, "Bob": -3, "Cy": -3}


def test_a_near_name_is_asked_about_when_the_night_goes_on(record, write, nets):
    write(f"players: Ann, Bob\n{ONE_DEAL}")
    assert "'Anne' may be 'Ann'" in record("Anne, Bob", "Ann, Bob", ANN, BOB)
    assert nets("night.txt") == {"Ann": 6, "Bob": -6}


@pytest.mark.parametrize(
    "last",
    [("unit: 2",), ("unit: 2", "# a note"), ("date: 2031-01-03", "unit: 2", "Bob paid Ann 1")],
)
def test_a_night_may_end_right_after_a_setting(record, write, nets, last):
    write(ONE_DEAL)
    record("", *last)
    assert nets("night.txt") == {"Ann": 3, "Bob": -3}


def test_a_payment_to_someone_who_is_not_playing_is_confirmed(record, run):
    said = record(*CHINESE, ANN, BOB, "Bob paid Dee 1", "Bob paid Dee 1")
    assert "Dee is in no deal" in said
    assert "allow" not in saved()
    assert "Dee pays Ann 1.00" in run("settle", "night.txt").stdout


def test_a_rule_that_no_deal_used_gives_way_to_the_next(record, nets):
    record(*CHINESE, "# we begin", "unit: 2", "rules: 2-4", "rules: 1-6", ANN, BOB)
    assert "allow" not in saved()
    assert nets("night.txt") == {"Ann": 12, "Bob": -12}


def test_a_rule_below_the_last_deal_gives_way_too(record, write, nets):
    write(f"{ONE_DEAL}unit: 1\n")
    record("", "unit: 2", ANN, BOB)
    assert "allow" not in saved()
    assert nets("night.txt") == {"Ann": 9, "Bob": -9}


@pytest.mark.parametrize(("answer", "won"), [("ok", 16.5), ("chip_value: 0.10", 3)])
def test_a_second_game_is_asked_for_its_own_stake(record, nets, answer, won):
    record(*CHINESE, ANN, BOB, "game: telesina", "15", "15", *SHOWDOWN, answer)
    assert "chip_value" in saved()
    assert nets("night.txt") == {"Ann": won, "Bob": -won}


def test_a_file_with_an_open_doubt_is_told_how_to_answer_it(record, write):
    write(f"{ONE_DEAL}unit: 2\n")
    said = record(status=2)
    assert "night.txt:4: no deal follows 'unit: 2'" in said
    assert "a line 'allow: late-setting' takes it as it stands" in said
    assert "--allow" not in said


@pytest.mark.parametrize("meant", ["1250", "1.25"])
def test_a_mark_in_doubt_can_be_answered_in_the_file(record, write, meant):
    write("Ann +1.250, Bob -1.250\n")
    assert "it is 1250 or 1.25; write it in one of those ways" in record(status=2)
    write(f"Ann +{meant}, Bob -{meant}\n")
    assert f"+{meant}" in record().replace(",", "")


def test_a_file_with_the_other_games_stake_is_asked_about_at_its_first_deal(record, write, nets):
    write("game: telesina\nunit: 0.50\n")
    said = record("Ann, Bob", "stakes", "5", "f 3", "chip_value: 0.50")
    assert "Not saved yet: unit does not count in Telesina" in said
    assert nets("night.txt") == {"Ann": 1.5, "Bob": -1.5}


def test_a_cash_game_under_a_stake_is_confirmed_as_money(record, nets):
    lines = "Ann in 20 out 25", "Bob in 20 out 15", "Bob in 20 out 15"
    said = record(*TELESINA, "chip_value: 0.10", *lines)
    assert "if they are chips, write what they are worth" in said and "--" not in said
    assert "allow: unused-stake" in saved() and "players:" not in saved()
    assert nets("night.txt") == {"Ann": 5, "Bob": -5}
