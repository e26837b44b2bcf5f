"""The night as a library object, with no terminal."""

import datetime

import pytest

from scorepad.games.recorder import OWN_LINE, Answer
from scorepad.library.recording.errors import NeedsConfirming, TooFewPlayers
from scorepad.library.recording.notebook_file import NotebookFile
from scorepad.library.recording.opening import Opening
from scorepad.schemas.errors import InvalidValue, ScorepadError

# The first wins all three rows. Without its suit its back is no flush, and it fouls.
STRONG, WEAK, NO_SUIT = "JJ5 88864 AQ973d", "K92 55443 TT77A", "JJ5 88864 AQ973"


@pytest.fixture
def path(tmp_path):
    return tmp_path / "night.txt"


@pytest.fixture
def night(path, capsys):
    opening = Opening(NotebookFile(str(path)))
    opening.set_game("chinese")
    opening.set("unit", "0.50")
    opening.seat(["Ann", "Bob"])
    yield opening.begin()
    assert capsys.readouterr() == ("", "")


def test_a_deal_is_saved_when_its_last_hand_is_in(night, path):
    assert (night.terms.label, night.state.question.player) == ("1", "Ann")
    night.enter(Answer(OWN_LINE, "Bob", WEAK))
    assert (night.state.question.player, path.exists()) == ("Ann", False)
    assert night.has_unsaved_entries()
    night.answer(STRONG)
    assert (night.terms.label, night.has_unsaved_entries()) == ("2", False)
    assert night.scores.standings() == night.file.scores().standings()
    assert night.scores.standings() == [("Ann", 150), ("Bob", -150)]
    assert night.scores.last_outcome().net.tolist() == [150, -150]
    night.pay("Bob paid Ann 1")
    assert night.scores.payments_due() == [("Bob", "Ann", 50)]


def test_a_refusal_changes_nothing(night):
    with pytest.raises(InvalidValue, match="12 cards"):
        night.answer(WEAK[:-1])
    with pytest.raises(TooFewPlayers):
        night.seat(["Ann"])
    with pytest.raises(NeedsConfirming, match="for want of a suit"):
        night.answer(NO_SUIT)
    assert (len(night.earlier), night.deal.entries, night.deal.players) == (0, (), ("Ann", "Bob"))
    night.answer(NO_SUIT, confirmed=True)
    night.answer(WEAK)
    assert night.scores.nets() == {"Ann": -150, "Bob": 150}


def test_a_whole_deal_waits_for_its_doubts(night, path):
    night.answer(STRONG)
    night.answer(f"{WEAK}, bet 5")
    assert [doubt.code for doubt in night.state.doubts] == ["unused-bet"]
    assert (night.state.question, night.state.fault, path.exists()) == (None, None, False)
    assert night.confirm() == ["allow: unused-bet"]
    assert night.scores.nets() == {"Ann": 150, "Bob": -150}
    with pytest.raises(InvalidValue, match="no doubt"):
        night.confirm()


def test_undo_goes_back_a_step_or_a_deal(night, path):
    for hand in STRONG, WEAK, "foul", STRONG:
        night.answer(hand)
    night.undo()
    assert (len(night.earlier), night.terms.label, night.state.question.player) == (3, "2", "Bob")
    assert len(night.file.scores().deals) == 1
    night.undo(whole_deal=True)
    night.undo(whole_deal=True)
    assert (len(night.earlier), path.exists()) == (0, False)


def test_a_change_from_outside_is_never_saved_over(night, path):
    night.answer(STRONG)
    night.answer(WEAK)
    path.write_text(path.read_text() + "paid: Bob to Ann 1\n")
    with pytest.raises(InvalidValue, match="changed from outside"):
        night.write_down(["# pizza"])
    assert night.follow_the_file()
    night.write_down(["# pizza"])
    assert night.file.scores().payments_due() == [("Bob", "Ann", 50)]


def test_an_opening_offers_what_the_file_says(path):
    path.write_text(f"date: 2020-03-06\nunit: 2\ndeal 7\nAnn: {STRONG}\nBob: {WEAK}\n")
    opening = Opening(NotebookFile(str(path)))
    assert (opening.game.name, opening.players) == ("chinese", ("Ann", "Bob"))
    assert (opening.old_date, opening.rules.text("unit")) == (datetime.date(2020, 3, 6), "2")
    with pytest.raises(InvalidValue, match="unit"):
        opening.set("unit", "lots")
    assert opening.begin().terms.label == "8"
    opening.set_date(datetime.date(2020, 3, 13))
    assert opening.begin().terms.label == "1"


def test_only_one_may_hold_a_notebook(path):
    first, second = NotebookFile(str(path)), NotebookFile(str(path))
    with first.held(), pytest.raises(ScorepadError, match="has this notebook open"), second.held():
        pass
    with second.held():
        assert not path.exists()


def test_the_button_moves_and_the_fifth_player_sits_out(record, ask):
    said = record(
        "chinese", "basic", "1", "Ann, Bob, Cy, Dee, Eve", STRONG, *["foul"] * 3,
        "Bob sits out", "button Cy", STRONG, *["foul"] * 3,
    )  # fmt: skip
    assert "Dee has the button. Eve sits out." in said
    assert "Eve has the button. Ann sits out." in said
    rows = ask("score", "night.txt", "--by", "deal")
    assert " ".join(row["player"] for row in rows) == "Ann Bob Cy Dee Dee Eve Ann Cy"
    assert [row["player"] for row in rows if row["net"] > 0] == ["Ann", "Ann"]
    assert "Deal 3: Ann, Bob, Dee, Eve" in record("")


def test_deals_that_are_added_by_hand_without_deal_lines_stay_apart(night, path):
    path.write_text(f"game: chinese\nAnn: {STRONG}\nBob: {WEAK}\n#2\nCy: foul\nDee: foul\n")
    night.follow_the_file()
    night.answer(STRONG)
    night.answer(WEAK)
    assert night.file.scores().nets() == {"Ann": 450, "Bob": -450, "Cy": 0, "Dee": 0}


def test_only_a_correction_changes_the_money_of_a_saved_deal(night, path):
    night.answer(STRONG)
    night.answer(WEAK)
    before = path.read_text()
    dearer = night.draft._replace(saved=before.replace("0.50", "5"))
    with pytest.raises(InvalidValue, match="money of a deal that is saved"):
        night.save(dearer)
    assert path.read_text() == before


def test_an_edit_that_takes_out_the_game_is_named(night, path):
    night.answer(STRONG)
    night.answer(WEAK)
    path.write_text("Ann +1, Bob -1\n")
    with pytest.raises(InvalidValue, match="no longer names the game"):
        night.follow_the_file()
