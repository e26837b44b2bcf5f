"""The rules of other tables, typed at `record`. The results were worked out from the rules."""

from pathlib import Path

TELESINA = ("telesina", "telesina", "1", "1", "Ann, Bob, Cy")


def test_a_banker_with_bets(record, nets):
    said = record(
        "chinese", "basic", "1", "Ann, Bob, Cy", "banker: Eve", "banker: Bob", "banker: Ann",
        "K92 88864 AQ973d", "j5355443tt77a bet 5", "K92 QQJJ6 AATT2", "leave Ann",
    )  # fmt: skip
    assert "'Eve' is not in this deal" in said and "'Ann' is not in this deal" in said
    assert "Ann (banker)>" in said and "Warning" not in said
    assert "Bob: J53 / 55443 / TT77A, bet 5\n" in Path("night.txt").read_text()
    # Ann takes three rows at 5 from Bob and two at 1 from Cy. Those two do not meet.
    assert nets("night.txt") == {"Ann": 17, "Bob": -15, "Cy": -2}


def test_a_special_is_checked_against_its_cards(record, nets):
    hands = ["222333444556A, four trips", "222333444555A, four trips", "foul"]
    assert "but the cards are not" in record("chinese", "taiwan", "1", "Ann, Bob", *hands)
    assert nets("night.txt") == {"Ann": 6, "Bob": -6}


def test_with_no_vela_there_are_four_rounds(record, nets):
    moves = ["b", "c", "f", "c", "c", "c", "c", "5", "c"]
    said = record(*TELESINA, "betting", "velas: 0", "Ah", "Kd", "7s", *moves, "99A87", "KQJ97d")
    assert "Round 4" in said
    assert "Round 5" not in said and "Vela>" not in said and "Not taken" not in said
    assert nets("night.txt") == {"Ann": -8, "Bob": 9, "Cy": -1}


def test_a_winner_whose_cards_were_not_kept(record, nets):
    record(*TELESINA, "stakes", "10", "10", "f3", "", "w", "")
    assert nets("night.txt") == {"Ann": 13, "Bob": -10, "Cy": -3}


def test_suits_are_asked_for_only_where_they_decide(record, nets):
    said = record(
        *TELESINA, "stakes", "velas: 0",
        "10", "10", "f1", "AKK97", "QQ88J",
        "5", "5", "f1", "AKQJ9", "AKQJ9", "Ann: AhKdQdJd9d",
    )  # fmt: skip
    assert said.index("Deal 1 is saved") < said.index("depends on a suit")
    assert nets("night.txt") == {"Ann": -4, "Bob": 6, "Cy": -2}
