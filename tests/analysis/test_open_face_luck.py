from decimal import Decimal
from fractions import Fraction
from itertools import chain, product
from pathlib import Path
from random import Random

import numpy as np
import pytest

import scorepad
from scorepad.analysis.luck import Luck
from scorepad.games.open_face.rules import OpenFaceRules
from scorepad.games.open_face.strategy.last_streets import street_3, street_4
from scorepad.games.open_face.strategy.worth import worth_under
from scorepad.parsers.formats import sources
from scorepad.parsers.options import ReadOptions
from scorepad.pipeline.batches import read_and_score
from scorepad.schemas.cards import card_text
from scorepad.scoring.deck import rest_of_deck
from tests import slow_open_face as slow

SAMPLE = Path(__file__).parents[2] / "sample_data/hand-history"
HEAD = "game: open-face\nunit: 2\n"
ANN = "Ann: Qs0 Qd1 2d3 / Ac0 8d1 8s2 Ah3 3c4 / 4h0 9h0 Jh0 Kh2 2h4"
ANNS_DISCARDS = ", discards 2c1 3s2 7c3 9c4"
BOB = "Bob: 6c0 4d2 4s4 / 5d0 5s0 7d1 7s3 Td4 / Tc0 Ts0 Js1 Jd2 Jc3"
BOBS_DISCARDS = ", discards 3d1 2s2 3h3 Th4"
CY = "Cy: Kc0 6d1 6s3 / 9s0 9d0 Qc2 5h3 4c4 / As0 Ad0 8h1 8c2 7h4"
IN_FANTASYLAND = "Cy: 6d 6s Kc / 9s 9d Qc 5h 4c / As Ad 8h 8c 7h, fantasyland"


def by_player(rows):
    return {row["player"]: row for row in rows}


def placed(line, until):
    rows = line.partition(": ")[2].split(" / ")
    return [[card[:2] for card in row.split() if int(card[2]) <= until] for row in rows]


def cards_of(line, until):
    return list(chain(*placed(line, until)))


def test_a_player_is_judged_on_what_lay_face_up_at_the_time(write, ask):
    # Bob has played street 3 before Ann does, and Cy has not.
    line = "Ann: Qs0 Qd1 2d3 / Ac0 8d1 8s2 7c3 3c4 / 4h0 9h0 Jh0 Kh2 2h4"
    night = write(f"{HEAD}{BOB}\n{line}, discards 2c1 3s2 Ah3 9c4\n{CY}")
    dead = ["2c", "3s", *cards_of(BOB, 3), *cards_of(CY, 2)]
    seen = [*cards_of(line, 3), "Ah", *dead]
    board = " / ".join(map(" ".join, placed(line, 2)))
    best = scorepad.advise("2d Ah 7c", board=board, dead=dead, settings={"game": "ofc"})
    unseen = [card for card in slow.DECK if card not in seen]
    expected = slow.expected(placed(line, 3), unseen, {})[0]

    ann = by_player(ask("luck", night))["Ann"]
    lost = Fraction(best["expected"][0].as_py()) - expected
    assert lost > 0.01
    assert abs(Fraction(ann["gives_away"]) - lost) < 0.0011
    # No card of her last draw beats her queens, so she fouls, against two at 2 a unit.
    assert abs(Fraction(ann["chance"]) - (-6 - expected) * 2 * 2) < 0.011
    (mistake,) = ask("luck", night, "--mistakes")
    assert (mistake["decision"], mistake["drawn"]) == ("street 3", "2d 7c Ah")
    assert mistake["better"] == " / ".join(best[row][0].as_py() for row in best.column_names[:3])


def test_a_hand_in_fantasyland_lies_face_down(write, ask):
    def anns(*lines):
        return by_player(ask("luck", write(HEAD + "\n".join(lines))))["Ann"]["gives_away"]

    hands = ANN + ANNS_DISCARDS, BOB
    assert anns(IN_FANTASYLAND, *hands) == anns(*hands) != anns(CY, *hands)


def test_each_street_is_a_mistake_of_its_own_and_play_is_their_balance(write, ask):
    # Ann throws away the heart that made her flush, and fouls.
    ann = ANN.replace("2h4", "9c4") + ANNS_DISCARDS.replace("9c4", "2h4")
    night = write(f"{HEAD}{ann}\n{BOB}{BOBS_DISCARDS}")
    mistakes = ask("luck", night, "--mistakes", "--player", "Ann")
    assert [each["decision"] for each in mistakes] == ["street 4", "street 3"]
    assert mistakes[0]["played"].endswith("(foul)")
    assert (mistakes[0]["gives_away"], mistakes[0]["cost"]) == (21 + 6, 2 * 27)

    rows = by_player(ask("luck", night))
    balance = 2 * (rows["Bob"]["gives_away"] - rows["Ann"]["gives_away"])
    assert abs(rows["Ann"]["play"] - balance) < Decimal("0.01")
    for row in rows.values():
        assert row["cards"] + row["play"] + row["chance"] == row["net"]
        assert row["compared"] == 1
    assert all(rows["Ann"][part] == -rows["Bob"][part] for part in ("cards", "play", "chance"))


def test_fantasyland_is_judged_with_its_discards(write, ask):
    # As it is set, only the two sixes earn a royalty, of 1.
    night = write(f"{HEAD}{IN_FANTASYLAND}, discards Kd\n{BOB}")
    held = [*IN_FANTASYLAND[4:].partition(",")[0].replace("/", "").split(), "Kd"]
    best = scorepad.advise(held, settings={"game": "ofc"})["expected"][0].as_py()
    (mistake,) = ask("luck", night, "--mistakes")
    assert (mistake["decision"], mistake["gives_away"]) == ("Fantasyland", best - 1)
    assert by_player(ask("luck", night))["Cy"]["chance"] == 0


@pytest.mark.parametrize(
    ("lines", "decisions"),
    [
        ([ANN + ANNS_DISCARDS, BOB], {"street 3", "street 4"}),
        ([ANN + ANNS_DISCARDS, "Bob: foul"], {"street 4"}),
        ([ANN + ", discards ??1 3s2 7c3 9c4", BOB], {"street 4"}),
        ([ANN + ", discards 2c1 3s2 7c3", BOB], {"street 3"}),
    ],
)
def test_only_decisions_whose_cards_are_all_known_are_judged(write, ask, lines, decisions):
    text = "\n".join(lines).replace("9c4", "6h4").replace("2h4", "9c4")
    assert {each["decision"] for each in ask("luck", write(HEAD + text), "--mistakes")} == decisions


def test_a_deal_with_no_such_decision_is_left_out_and_counted(write, run):
    said = run("luck", write(f"{HEAD}{ANN}\n{IN_FANTASYLAND}")).output
    assert "No deal could be judged" in said
    assert "1 deal of Open Face without the streets and discards" in said


def dealt(random, slips, hidden=()):
    """A deal in which each player takes a play at random so often, and else the best one.

    The early streets fill the rows from the back with cards that come in order of rank.
    """
    deck, worth = random.sample(rest_of_deck([]), 52), worth_under(OpenFaceRules(), False)
    boards, discards, streets = {}, {}, {}
    for name in slips:
        early = sorted((deck.pop() for _ in range(9)), key=lambda code: code & 15)
        boards[name], discards[name] = [early[:2], early[2:5], early[5:]], [deck.pop(), deck.pop()]
        streets |= zip(early + discards[name], (0, 0, 0, 0, 0, 1, 1, 2, 2, 1, 2), strict=True)
    for street, name in product((3, 4), slips):
        drawn = [deck.pop() for _ in range(3)]
        streets |= dict.fromkeys(drawn, street)
        unseen = rest_of_deck([*drawn, *discards[name], *chain(*chain(*boards.values()))])
        if street == 3:
            plays = street_3(boards[name], drawn, unseen, worth)
        else:
            plays = street_4(boards[name], drawn, worth)
        play = random.choice(plays) if random.random() < slips[name] else plays[0]
        boards[name] = play.board
        discards[name] += play.discards

    def text(cards):
        return " ".join(f"{card_text(code)}{streets[code]}" for code in cards)

    lines = [
        f"{name}: {' / '.join(map(text, boards[name]))}"
        + ("" if name in hidden else f", discards {text(discards[name])}")
        for name in slips
    ]
    return "\n".join(["deal", *lines, ""])


def season(seed, deals, slips, hidden=()):
    random = Random(seed)
    seatings = (dict(random.sample(list(slips.items()), len(slips))) for _ in range(deals))
    return "".join(dealt(random, seating, hidden) for seating in seatings)


def test_a_hundred_deals_tell_a_player_who_errs_from_one_who_does_not(write, ask):
    careful, careless = ask("luck", write(HEAD + season(1, 100, {"Ann": 0, "Bob": 0.25})))
    assert (careful["player"], careful["verdict"], careless["verdict"]) == (
        "Ann",
        "better",
        "worse",
    )
    assert (careful["gives_away"], careful["best_found"]) == (0, 100)
    assert careless["gives_away"] > careless["margin"] > 0


def test_equal_players_are_told_apart_no_more_often_than_the_margin_allows(write, ask):
    pairs = (season(n, 10, {f"North {n}": 0.25, f"South {n}": 0.25}) for n in range(20))
    rows = ask("luck", write(HEAD + "".join(pairs)), "--allow", "all")
    assert {row["verdict"] for row in rows} == {"unclear"}
    assert sum(abs(row["play"]) > row["play_margin"] for row in rows) <= len(rows) / 20


def test_a_player_whose_discards_are_hidden_is_ranked_against_nobody(write, ask, run):
    slips = {"Ann": 0.5, "Bob": 0.5, "Cy": 0}
    night = write(HEAD + season(2, 12, slips, hidden=["Cy"]))
    *known, cy = ask("luck", night)
    assert (cy["player"], cy["play"], cy["compared"], cy["verdict"]) == (
        "Cy",
        0,
        0,
        "too few deals",
    )
    assert cy["gives_away"] is cy["best_found"] is cy["play_margin"] is None
    assert known[0]["play"] == -known[1]["play"] != 0
    assert "compared with nobody" in run("luck", night).stderr

    alone = write(HEAD + season(3, 12, {"Ann": 1, "Cy": 0}, hidden=["Cy"]))
    ann = by_player(ask("luck", alone))["Ann"]
    assert (ann["play"], ann["verdict"]) == (0, "too few deals")
    assert ann["gives_away"] > 0


def test_progress_is_told_deal_by_deal():
    told = []
    batches = read_and_score(sources.find([SAMPLE]), ReadOptions())
    outcomes = ((o, np.ones(len(o.batch), bool)) for b in batches for o in b.scored.outcomes)
    Luck(outcomes, progress=told.append)
    assert told == [1] * 24


def test_the_database_and_the_players_page_have_the_same_plays(run, ask):
    run("import", SAMPLE)
    assert ask("luck") == ask("luck", SAMPLE)
    mistakes = ask("luck", "--player", "Kim", "--mistakes", "--top", 6)
    run("report", "--player", "Kim", "-o", "kim.html")
    page = Path("kim.html").read_text("utf-8")
    assert len(mistakes) == 6
    assert all(f"{each['gives_away']} units to each opponent" in page for each in mistakes)
    assert "The early streets cannot be judged" in page
