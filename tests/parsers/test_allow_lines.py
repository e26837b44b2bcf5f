"""A notebook's `allow:` line, which answers doubts."""

import pytest

# Ann wins all three rows. A bet with no banker to take it is a doubt.
HANDS = "Ann: JJ5 / 88864 / AQ973d\nBob: K92 / 55443 / TT77A"
DOUBTFUL = f"deal 1\n{HANDS}, bet 5\n"


@pytest.mark.parametrize(
    "text",
    [
        f"allow: unused-bet\n{DOUBTFUL}",
        f"allow: copy, unused-bet, maybe-all-in\n\n{DOUBTFUL}",
        f"{DOUBTFUL}Allow: all  # we know",
        f"20/03/2026, 21:02 - Ann: {DOUBTFUL}allow: unused-bet",
    ],
)
def test_it_answers_wherever_it_stands(write, run, text):
    assert "Bob pays Ann 3.00" in run("settle", write(text)).stdout


def test_it_answers_only_the_codes_that_it_names(write, run):
    assert "pays" not in run("settle", write(f"allow: copy\n{DOUBTFUL}"), status=1).stdout


def test_a_wrong_code_is_an_error(write, run):
    told = run("settle", write(f"allow: unused-bat\n{HANDS}"), status=1).stderr
    assert "night.txt:1: 'unused-bat' is no doubt that can be allowed; did you mean" in told


def test_a_player_may_be_called_allow(write, nets):
    text = f"deal 1\n{HANDS.replace('Ann', 'Allow')}\nAllow: leaves early"
    assert nets(write(text)) == {"Allow": 3, "Bob": -3}
