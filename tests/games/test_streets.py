"""The streets of Pineapple: how they are read, checked, shown and kept."""

import pytest

ANN = "Kh0 Kd1 2c4 / 3s0 4d0 5c2 6h2 7h3 / 9s0 9d0 9c1 Th3 Td4"
BOB = "Ac1 8h3 3d4 / Jh0 Js0 7c2 5d2 2s4 / Qh0 Qs0 8d0 6c1 4c3"
DISCARDS = "2h1 8s2 Ks3 As4"
DEAL = f"game: pineapple\nAnn: {ANN}, discards {DISCARDS}\nBob: {BOB}\n"
TABLE = (
    "game,deal,player,front,middle,back,discards\n"
    f"ofc,1,Ann,{ANN.replace(' / ', ',')},{DISCARDS}\nofc,1,Bob,{BOB.replace(' / ', ',')},\n"
)
BACK_FIRST = DEAL.replace(ANN, " / ".join(reversed(ANN.split(" / "))))
ITALIAN = DEAL.replace("pineapple", "ofc\nnotation: italian")
for english, italian in zip("cdhs", "fqcp", strict=True):
    for street in "01234":
        ITALIAN = ITALIAN.replace(english + street, italian + street)
SPELLINGS = {
    "night.txt": DEAL,
    "night.csv": TABLE,
    "back-first.txt": BACK_FIRST,
    "symbols.txt": DEAL.replace("Th", "10♥️").replace("Kd", "k♦").replace(" / ", "|"),
    "italian.txt": ITALIAN,
}


@pytest.mark.parametrize("name", SPELLINGS)
def test_streets_change_no_money(write, nets, name):
    assert nets(write(SPELLINGS[name], name)) == {"Ann": 24, "Bob": -24}


@pytest.mark.parametrize(
    ("right", "wrong", "said"),
    [
        ("Kd1", "Kd", "Ann's hand has streets, but not on 1 card"),
        (DISCARDS, "2h 8s", "Ann's hand has streets, but not on 2 cards"),
        ("Kd1", "Kd0", "Ann places 6 cards on street 0, not 5"),
        ("2c4", "2c7", "Ann places 1 card on street 4, not 2"),
        ("8s2", "8s1", "Ann's discards are not each of another street"),
        ("2h1", "2h0", "Ann's discards are not each of another street"),
    ],
)
def test_wrong_streets_are_refused_except_in_fantasyland(write, run, nets, right, wrong, said):
    text = DEAL.replace(right, wrong)
    assert said in " ".join(run("score", write(text), status=1).stderr.split())
    assert nets(write(text.replace(", discards", ", fantasyland, discards")))["Ann"] == 24
