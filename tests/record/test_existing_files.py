"""`record` adds to a notebook, and damages nothing."""

import datetime
import os
from pathlib import Path

import pytest

from scorepad.cli.recording.keyboard import Keyboard

STRONG, WEAK = "JJ5 88864 AQ973d", "K92 55443 TT77A"
NIGHT = f"unit: 2\n\ndeal 7\nAnn: {STRONG}\nZoë: {WEAK}"


@pytest.mark.parametrize(
    "contents",
    [
        NIGHT,
        "\ufeff" + NIGHT.replace("\n", "\r\n") + "\r\n",
        NIGHT.replace("deal 7\n", ""),
        NIGHT + "\n\nunit: 2\n# the end",
    ],
)
def test_it_goes_on_under_the_same_settings(record, write, nets, contents):
    write(contents.encode())
    assert "Zoë pays Ann 12.00" in record("", STRONG, WEAK)
    assert Path("night.txt").read_bytes().startswith(contents.encode())
    assert nets("night.txt") == {"Ann": 12, "Zoë": -12}


def test_an_old_night_goes_on_or_gives_way_to_a_new_one(record, write, ask):
    write("date: 2020-03-06\n" + NIGHT)
    record("2020-03-06", "", STRONG, WEAK)
    record("soon", "2020-03-13", "", STRONG, WEAK)
    deals = [(row["date"], row["deal"]) for row in ask("score", "night.txt", "--by", "deal")]
    assert deals[::2] == [("2020-03-06", "7"), ("2020-03-06", "8"), ("2020-03-13", "1")]


def test_it_goes_on_from_a_notebook_with_no_deal_lines_and_a_list_of_players(record, write, nets):
    write(f"players: Alan, Bob\n\na {STRONG}\nb foul\n\na {STRONG}\nb foul\n")
    assert "Deal 3 is saved" in record("", "join Al", "foul", "foul", STRONG)
    assert nets("night.txt") == {"Alan": 3, "Bob": -9, "Al": 6}


def test_a_file_of_settings_alone_is_a_template(record, write, nets):
    write(f"game: chinese\ndate: {datetime.date.today()}\nrules: 1-6\n")
    record("Ann, Bob", STRONG, WEAK)
    assert nets("night.txt") == {"Ann": 6, "Bob": -6}


@pytest.mark.parametrize(
    ("contents", "cause"),
    [
        (b"deal,player,result\n1,Ann,3\n1,Bob,-3\n", "this is a table"),
        (b'[{"deal": 1, "player": "Ann", "result": 0}]', "this is a table"),
        (b"deal 1\nAnn: JJ5\nBob: foul\n", "night.txt:2: deal 1"),
        (b"06/03/2026, 21:04 - Ann: foul\n06/03/2026, 21:05 - Bob: foul\n", "this is a chat"),
        (b"Dear Ann,\nthank you for the evening.\n", "neither a notebook"),
        (NIGHT.encode("utf-16"), "not UTF-8"),
        (b"PAR1\0\0\0", "night.txt"),
    ],
)
def test_any_other_file_is_refused_and_left_alone(record, write, contents, cause):
    write(contents)
    assert cause in record("", STRONG, WEAK, status=2)
    assert Path("night.txt").read_bytes() == contents


@pytest.mark.parametrize("name", ["night.csv", "missing/night.txt", ".", "-"])
def test_a_name_that_cannot_be_a_notebook_is_refused_before_any_question(record, name):
    assert "Game" not in record(file=name, status=2)
    assert os.listdir() == []


def test_a_read_only_file_is_refused(record, write):
    Path(write(NIGHT)).chmod(0o444)
    assert "cannot be written" in record(status=2)


def test_a_link_and_the_permissions_are_kept(record, write, nets):
    Path(write(NIGHT, "real.txt")).chmod(0o600)
    Path("night.txt").symlink_to("real.txt")
    record("", STRONG, WEAK)
    assert nets("real.txt") == {"Ann": 12, "Zoë": -12}
    assert Path("real.txt").stat().st_mode & 0o777 == 0o600


def test_an_edit_from_outside_is_kept(record, write, nets, monkeypatch):
    write(NIGHT)
    ask = Keyboard.ask

    def edit_before_the_last_hand(self, prompt, choices=()):
        if prompt == "Zoë":
            write(NIGHT + f"\n\ndeal 8\nAnn: {STRONG}\nZoë: foul\n")
        return ask(self, prompt, choices)

    monkeypatch.setattr(Keyboard, "ask", edit_before_the_last_hand)
    assert "Deal 9 is saved" in record("", STRONG, WEAK)
    assert nets("night.txt") == {"Ann": 18, "Zoë": -18}


def test_ctrl_c_after_an_edit_that_broke_the_file(record, write, monkeypatch):
    write(NIGHT)
    ask = Keyboard.ask

    def break_the_file_and_stop(self, prompt, choices=()):
        if prompt == "Zoë":
            write(NIGHT[:-1])
            raise KeyboardInterrupt
        return ask(self, prompt, choices)

    monkeypatch.setattr(Keyboard, "ask", break_the_file_and_stop)
    said = record("", STRONG, status=130)
    assert "Deal 8 is unfinished" in said and "12 cards" in said


def test_after_a_full_disk_the_entry_can_be_typed_again(record, write, nets, monkeypatch):
    write(NIGHT)

    def fail_once(descriptor):
        monkeypatch.setattr(os, "fsync", lambda descriptor: None)
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(os, "fsync", fail_once)
    assert "(No space left on device), and is as it was" in record("", STRONG, WEAK, WEAK)
    assert nets("night.txt") == {"Ann": 12, "Zoë": -12}
    assert os.listdir() == ["night.txt"]


@pytest.mark.parametrize("deal", [f"Ann {STRONG}\nZoë {WEAK}", "Ann Zoë\n3 -3", "Ann +3\nZoë -3"])
def test_a_new_stake_leaves_the_deals_above_it_as_they_were(record, write, nets, deal):
    write(f"game: chinese\nunit: 2\n\n{deal}\n")
    record("", "unit: 5", STRONG, WEAK)
    assert nets("night.txt") == {"Ann": 21, "Zoë": -21}
