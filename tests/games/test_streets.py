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
    "dashes.txt": DEAL.replace(" / ", "—"),
    "no-colons.txt": DEAL.replace("Ann:", "Ann").replace("Bob:", "Bob"),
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


def test_each_card_keeps_its_street_in_the_database(write, ask, run):
    run(
        "import",
        *(write(text, f"{n}-{name}") for n, (name, text) in enumerate(SPELLINGS.items())),
        "--allow",
        "all",
    )
    query = "select streets, discard_streets, discards from seats order by session, seat"
    assert ask("sql", query) == len(SPELLINGS) * [
        {"streets": ANN, "discard_streets": DISCARDS, "discards": "2h 8s Ks As"},
        {"streets": BOB, "discard_streets": None, "discards": None},
    ]


def test_three_cards_without_suits_are_no_card_with_a_street(write, nets):
    plain = "game: ofc\nnotation: italian\nAnn: KQ2 / 34567 / 999TT\nBob: AQ3 / JJ752 / QQ864\n"
    # Ann wins two rows of three, and has royalties of 4 and 6.
    assert nets(write(plain)) == {"Ann": 11, "Bob": -11}


def test_a_written_foul_and_an_unseen_discard_keep_their_streets(write, run):
    run("import", write(DEAL.replace("Bob: ", "Bob: foul, ").replace("8s2", "??2")))
    backup = run("export").stdout
    assert f"Bob: foul, {BOB}\n" in backup
    assert "discards 2h1 ??2 Ks3 As4\n" in backup


def test_show_goes_street_by_street(write, run):
    run("import", night := write(DEAL))
    shown = run("show", "--deal", "1").stdout
    assert shown == run("show", night, "--deal", "1").stdout
    assert "Discards" not in shown
    assert (
        "  street 3  Ann  7♥ T♥ K♠        middle, back, discarded\n"
        "            Bob  8♥ 4♣           front, back\n"
        "  street 4  Ann  2♣ T♦ A♠        front, back, discarded\n"
    ) in shown


def test_a_backup_keeps_the_streets(write, run, ask):
    run("import", write(f"{DEAL}\ndeal 2\nAnn: KK2 / 34567 / 999TT\nBob: {BOB}\n"))
    query = "select cards, streets, discard_streets from seats order by deal, seat"
    stored = ask("sql", query)
    assert [row["streets"] for row in stored] == [ANN, BOB, None, BOB]
    for backup in "all.txt", "all.csv", "all.parquet":
        run("export", "-o", backup)
        assert ask("sql", query, backup) == stored


def test_other_streets_are_another_record_but_another_order_is_not(write, run):
    run("import", write(DEAL))
    assert "1 unchanged" in run("import", write(DEAL.replace("Kh0 Kd1", "Kd1 Kh0"))).stdout
    changed = write(DEAL.replace("Kh0 Kd1", "Kh1 Kd0"))
    assert "1 replaced" in run("import", changed, "--replace").stdout


def test_streets_in_another_game_suggest_open_face(write, run):
    said = run("score", write(f"Ann: {ANN}\nBob: {BOB}\n"), status=1).stderr
    assert "if this is Open Face, set 'game: open-face'" in said
