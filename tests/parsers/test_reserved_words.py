"""A key or a column takes no name from a player: what stands before a hand is a player."""

import pytest

import scorepad

NAMES = ["Rake", "Banker", "Wheel", "Won", "Bet", "Stay", "Ante", "Rake_Percent", "Deal_Rake"]
A, B = "A98 / KK762 / 555QJ", "T43 / JJ862 / QQ973"
PLACES = [
    "Hand,Ann,{0}\n1,-3,3",
    "{0},Ann\n1,-1\n2,-2",
    "Hand,Ann,Bob\n1,0,0\n\nHand,{0},Ann\n2,3,-3",
    f"Deal,{{0}},Ann\n1,{A},{B}",
    "deal,player,result\n1,{0},3\n1,Ann,-3",
    f"{{0}}: {A}\nAnn: {B}",
    f"{{0}}: foul\nAnn: foul\n\ndeal\nAnn: {B}\n{{0}}: {A}\nresult: {{0}} +3",
    "{0}: in 5\nAnn: folded, in 3",
    "result: {0} 3, Ann -3",
]


@pytest.mark.parametrize(
    ("name", "text"), [(name, text) for n, name in enumerate(NAMES) for text in PLACES[n % 3 :: 3]]
)
def test_a_player_may_be_named_like_one(write, name, text):
    scores = scorepad.score(write(text.format(name)))
    assert scores.problems.to_pylist() == []
    assert scores.players.select(["player", "net"]).to_pylist()[0] == {"player": name, "net": 3}


def test_it_is_still_a_key_beside_a_player_of_its_name(write):
    board = "Stay: 432 / 77755 / 999TT, fantasyland\nAnn: foul\n"
    scores = scorepad.score(write(f"game: ofc\ndeal\n{board}Stay: full-house\ndeal\n{board}"))
    assert scores.deals["fantasyland"].to_pylist()[::2] == [False, True]


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("All Big", "Hand,Ann,Bob\n1,0,0\n\nHand,{0},Ann\n2,3,-3"),
        ("all red", "Ann,Bob\n1,-1\n\n{0},Cy\n3,-3"),
        ("Dragon", f"Deal,Ann,Bob\n1,foul,foul\n\nDeal,{{0}},Bob\n2,{A},{B}"),
        ("All Big", "Hand,{0},Bob,Winner\n1,1,-1,{0}\n2,2,-2,{0}"),
        ("Dragon", f"deal 1\nAnn: foul\nBob: foul\ntable: {{0}}\ndeal 2\n{{0}}: {A}\nBob: {B}"),
    ],
)
def test_a_player_may_be_named_like_a_special(write, name, text):
    scores = scorepad.score(write(text.format(name)))
    assert "error" not in scores.problems["level"].to_pylist()
    assert scores.players.select(["player", "net"]).to_pylist()[0] == {"player": name, "net": 3}


@pytest.mark.parametrize(
    "rows", ["1,all big,foul", "1,foul,foul\n\nlast,all big,all small", f"last,all big,{B}"]
)
def test_a_special_is_still_a_hand_under_a_player(write, nets, rows):
    sheet = write(f"Deal,Ann,Bob\n{rows}", "night.csv")
    assert nets(sheet, "--rules", "taiwan") == {"Ann": 15, "Bob": -15}


@pytest.mark.parametrize(
    ("text", "code"),
    [
        (f"specials: dragon\nAnn: {A}\nBob: {B}", "not-a-player"),
        (f"equal rows: fouls\nAnn: {A}\nBob: {B}", "not-a-player"),
        (f"surrender: foul\nAnn: {A}\nBob: {B}", "not-a-player"),
        (f"bonuses of\nAnn: {A}\nBob: {B}", "misspelt-setting"),
        (f"wheel hihg\nAnn: {A}\nBob: {B}", "misspelt-setting"),
        ("Unit: fifty\nHand,Ann,Bob\n1,3,-3", "misspelt-setting"),
        (f"Wheel: maybe\nDeal,Ann,Bob\n1,{A},{B}", "misspelt-setting"),
    ],
)
def test_a_key_with_a_value_that_it_cannot_take_stops(write, run, text, code):
    assert f"--allow {code}" in " ".join(run("score", write(text), status=1).output.split())


@pytest.mark.parametrize("ante", [0, 2])
def test_a_rule_of_play_beside_whole_results_is_no_player(write, nets, ante):
    assert nets(write(f"Hand,Ante,Ann,Bob\n1,{ante},3,-3", "night.csv")) == {"Ann": 3, "Bob": -3}


@pytest.mark.parametrize("name", ["Wheel", "Chip"])
def test_a_key_before_a_foul_is_a_player(write, nets, name):
    night = write(f"Ann: {A}\n{name}: foul\nBob: {B}")
    assert nets(night) == {"Ann": 6, "Bob": 0, name: -6}
