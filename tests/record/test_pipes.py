"""A script cannot see a refusal, so it must not go on past one."""

from pathlib import Path

import pytest

OPENING = ("chinese", "basic", "1", "Ann, Bob")
STRONG, WEAK = "JJ5 88864 AQ973d", "K92 55443 TT77A"
RESULT = "result: Ann 1, Bob -1"


def test_a_whole_night(record):
    said = record(*OPENING, STRONG, WEAK, STRONG, "foul", piped=True)
    assert f"Bob> {WEAK}" in said and said.endswith("Bob pays Ann 6.00")


@pytest.mark.parametrize("refused", ["JJ5 88864 AQ97", "unit: lots", RESULT])
def test_a_refused_line_gives_no_hand_to_another_player(record, nets, refused):
    said = record(*OPENING, STRONG, WEAK, refused, WEAK, STRONG, WEAK, piped=True, status=1)
    assert "Stopped at line 7 of the input" in said and "pays" not in said.split("Run record")[0]
    assert nets("night.txt") == {"Ann": 3, "Bob": -3}


def test_a_refused_first_answer_stops_it_too(record):
    said = record("chinese", "basic", "lots", "2", "Ann, Bob", STRONG, WEAK, piped=True, status=1)
    assert "Stopped at line 3" in said
    assert not Path("night.txt").exists()


def test_an_entry_that_is_doubted_is_confirmed_by_the_next_line(record, nets):
    record(*OPENING, STRONG, WEAK, RESULT, RESULT, piped=True)
    assert nets("night.txt") == {"Ann": 4, "Bob": -4}


def test_no_line_is_passed_over_while_a_deal_cannot_be_scored(record):
    opening = ("telesina", "telesina", "1", "1", "Ann, Bob", "stakes")
    said = record(*opening, "f 4", "f 3", "5", "Ann: in 4", piped=True, status=1)
    assert "must be mended first" in said and "Stopped at line 9" in said
    assert not Path("night.txt").exists()


def test_input_that_ends_within_a_deal(record):
    assert "Deal 2 is unfinished" in record(*OPENING, STRONG, WEAK, STRONG, piped=True, status=1)
