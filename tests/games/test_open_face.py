"""Open Face beside the slow judge, and in every command."""

from collections import Counter, defaultdict
from decimal import ROUND_HALF_UP, Decimal
from pathlib import Path
from random import Random

import pytest

import scorepad
from tests import dealer, judge
from tests.scoring.test_against_the_judge import columns, scored

# Ann's royalties are 8 for the kings, 4 for the straight and 6 for the full house. Bob has none.
ANN, BOB = "KK2 / 34567 / 999TT", "A83 / JJ752 / QQ864"
DEAL = f"game: pineapple\nAnn: {ANN}{{}}\nBob: {BOB}{{}}\n"


def test_the_scorer_agrees_with_the_judge_on_deals_that_hit_every_royalty():
    made, seats, pairs, seen = dealer.deals(1, 500, ["open-face"]), [], [], Counter()
    for deal in made:
        rules, names = deal["rules"], [seat["name"] for seat in deal["seats"]]
        for seat, units, net in zip(
            deal["seats"], judge.points(deal), judge.nets(deal), strict=True
        ):
            foul, earns = judge.open_face_fouls(seat, rules), judge.fantasyland(seat, rules)
            seats.append((seat["name"], units, net, foul, sum(judge.royalties(seat, rules)), earns))
            seen[seat["in_fantasyland"], earns] += 1
            seen["capped"] += net != units * Decimal(rules.get("unit", 1))
            for row, cards in zip(
                ("front", "middle", "back"), [] if foul else seat["rows"], strict=False
            ):
                seen[row, judge.royalty_hand(row, cards)] += 1
        for (a, b), (signs, units, net) in judge.open_face_pairs(deal["seats"], rules).items():
            pairs.append((names[a], names[b], *signs, units, net))
    scores = scored(made)
    assert (
        columns(scores.deals, "player", "units", "net", "foul", "royalties", "fantasyland") == seats
    )
    assert (
        columns(scores.pairs, "player", "opponent", "front", "middle", "back", "units", "net")
        == pairs
    )
    wanted = [("front", name) for name in [*judge.FRONT_ROYALTIES, "55"]]
    wanted += [(row, name) for row, names in judge.ROYALTIES.items() for name in names]
    wanted += ["capped", (True, True), (True, False), (False, True)]
    assert [each for each in wanted if not seen[each]] == []


def test_the_order_of_cards_never_matters_and_no_stack_is_overdrawn():
    random, made = Random(2), dealer.deals(2, 100, ["open-face"])
    before = scored(made).deals
    every_seat = [seat for deal in made for seat in deal["seats"]]
    for cards in (cards for seat in every_seat for cards in seat["rows"] or []):
        random.shuffle(cards)
    assert scored(made).deals == before
    sums = Counter()
    for seat, (deal, net) in zip(every_seat, columns(before, "deal", "net"), strict=True):
        sums[deal] += net
        assert seat["stack"] is None or net >= -seat["stack"]
    assert set(sums.values()) == {0}


@pytest.mark.parametrize(
    ("text", "net"),
    [
        (DEAL.format("", ""), 24),
        (DEAL.format(", Fantasyland, discards: 2h 3 ??", ", in fantasy land"), 24),
        (DEAL.format(", stack 7.50", ", discards Ah, stack: 100"), 7.5),
        (DEAL.replace(" / ", " ").format(", stack 7.50, fantasyland", ", stack 9"), 7.5),
        ("scoop: 0\nroyalty_middle_straight: 5\n" + DEAL.format("", ""), 22),
        (f"game: ofc\nAnn: {ANN}\nBob: foul", 24),
        ("game: ofc\nAnn: foul\nBob: AA2 / KK973 / 55443", 0),
        ("game: ofc\nAnn: 432 / 9TJQK / 9TJQK\nBob: foul", 12),
        ("game: ofc\nunit: 2\nresult: Ann 4, Bob -4", 8),
        (f"Ann: {ANN}\nBob: {BOB}", 3),
        (f'Game: OFC\nDeal,Ann,Bob\n1,"{ANN}, stack 5","{BOB}, fantasyland, stack 9"', 5),
        (f"Game: OFC\nDeal,Ann,Ann discards,Bob,Bob discards\n1,{ANN},2h,{BOB},3h", 24),
    ],
)
def test_worked_deals(write, text, net):
    scores = scorepad.score(write(text))
    assert scores.problems.to_pylist() == []
    assert scores.deals["net"][0].as_py() == net


@pytest.mark.parametrize(
    ("text", "status", "words"),
    [
        (DEAL.format(", discards Ah", ", discards Ah"), 1, "the card Ah is dealt twice"),
        (DEAL.format(", discards 9 9", ""), 1, "four nines"),
        (DEAL.format(", discards 2h 3h 4h 5h 6h", ""), 1, "more than 4 cards"),
        (DEAL.format(", discards 2z", ""), 1, "'z', which is no card"),
        (DEAL.format(", stack -1", ", stack 5"), 1, "a stack of -1"),
        (DEAL.format("", "").replace("KK2", "K K Joker"), 1, "has a joker"),
        (DEAL.format("", "") + "Cy: six pairs", 1, "no specials"),
        (DEAL.format("", "") + "Cy: surrender", 1, "no surrender"),
        (DEAL.format("", "") + "vela: 7h", 1, "but has stakes, a Vela or rounds"),
        ("back_quads: 8\n" + DEAL.format("", ""), 0, "a key of Chinese Poker and does nothing"),
        (f"Ann: {ANN}, fantasyland\nBob: {BOB}", 1, "set 'game: open-face'"),
        (f"rules: open-face\nAnn: {ANN}\nBob: {BOB}", 1, "set game to open-face"),
        (f"deal,player,cards,discards\n1,Ann,{ANN},2h\n1,Bob,{BOB},", 1, "belongs to Open Face"),
    ],
)
def test_what_is_said(write, run, text, status, words):
    assert words in run("score", write(text), status=status).stderr


def test_show_names_each_royalty_and_fantasyland(write, run):
    shown = " ".join(run("show", write(DEAL.format(", stack 5", ", stack 9"))).stdout.split())
    for words in (
        "a pair of kings royalty 8",
        "a straight, seven high royalty 4",
        "nines full of tens royalty 6",
        "3 for the scoop, royalties +18",
        "Ann earns Fantasyland",
        "5.00 of 24.00 is paid",
    ):
        assert words in shown


def test_an_audit_names_the_slips_with_royalties(write):
    slips = {
        "royalties-forgotten": lambda sign: False,
        "royalties-only-when-won": lambda sign: sign > 0,
    }
    made, planted = dealer.deals(3, 18, ["open-face"]), {}
    for number, deal in enumerate(made):
        deal["result"], code = judge.points(deal), [*slips, None][number % 3]
        if code:
            wrong = judge.open_face_totals(deal["seats"], deal["rules"], counts=slips[code])[0]
            if wrong != deal["result"]:
                deal["result"], planted[deal["deal"]] = wrong, code
    found = dict(columns(scorepad.audit(write(dealer.notebook(made))), "deal", "cause"))
    assert found.keys() == planted.keys()
    assert all(code in found[label].split() for label, code in planted.items())
    assert set(planted.values()) == set(slips)


def test_an_audit_finds_a_tables_own_royalty(write, run):
    made = dealer.deals(4, 80, ["open-face"], rules={})
    for deal in made:
        house = deal | {"rules": {"royalty_back_quads": 8}}
        deal |= {"session": "Club", "date": "2026-01-02", "result": judge.points(house)}
    assert (
        "--set royalty_back_quads=8" in run("audit", write(dealer.notebook(made)), status=1).stdout
    )


def ratio(part, whole):
    return (Decimal(part) / whole).quantize(Decimal("0.01"), ROUND_HALF_UP) if whole else None


def test_statistics_equal_a_plain_count(write, run, ask):
    made, counts = (
        dealer.deals(6, 120, ["open-face", "open-face", "telesina"]),
        defaultdict(Counter),
    )
    for deal in (deal for deal in made if deal["game"] == "open-face"):
        rules = deal["rules"]
        for seat, units in zip(deal["seats"], judge.points(deal), strict=True):
            was, earns = seat["in_fantasyland"], judge.fantasyland(seat, rules)
            foul, by_row = judge.open_face_fouls(seat, rules), judge.royalties(seat, rules)
            front = judge.royalty_hand("front", seat["rows"][0]) if seat["rows"] else ""
            kind = "trips" if len(front) == 3 else front
            tries = not was and kind in ("QQ", "KK", "AA", "trips")
            counts[seat["name"]].update(
                dict(zip(("front", "middle", "back"), by_row, strict=True)),
                **{"inside" if was else "outside": units, kind: tries and not foul},
                tries=tries,
                failed=tries and foul,
                deals=1,
                royalties=sum(by_row),
                fouls=foul,
                was=was,
                entered=earns and not was,
                stayed=earns and was,
                fronts=bool(seat["rows"]),
            )
    run("import", write(dealer.notebook(made)))
    assert {row.pop("player"): list(row.values()) for row in ask("stats", "open-face")} == {
        player: [
            n["deals"],
            ratio(n["royalties"], n["deals"]),
            ratio(100 * n["fouls"], n["deals"]),
            ratio(100 * n["entered"], n["deals"] - n["was"]),
            n["was"],
            ratio(100 * n["stayed"], n["was"]),
            ratio(n["inside"], n["was"]),
            ratio(n["outside"], n["deals"] - n["was"]),
            *(ratio(n[row], n["deals"]) for row in ("front", "middle", "back")),
            *(n[kind] for kind in ("QQ", "KK", "AA", "trips")),
            n["tries"],
            ratio(100 * n["failed"], n["tries"]),
        ]
        for player, n in counts.items()
    }
    assert all(sum(counts.values(), Counter())[n] for n in ("QQ", "KK", "AA", "trips", "failed"))
    rows = {row["player"]: (row["deals"], row["fouls"]) for row in ask("stats", "rows")}
    assert rows == {player: (n["deals"], n["fouls"]) for player, n in counts.items()}
    fronts = Counter()
    for row in ask("stats", "hands"):
        fronts[row["player"]] += row["count"] if row["row"] == "front" else 0
    assert fronts == {player: n["fronts"] for player, n in counts.items()}


def test_the_other_commands_carry_it(write, run, ask):
    run("import", write(DEAL.format(", stack 5", ", stack 9")))
    assert run("settle", "--game", "ofc").stdout == "Bob pays Ann 5.00\n"
    assert [(row["units"], row["net"]) for row in ask("stats", "head-to-head")] == [
        (24, 5),
        (-24, -5),
    ]
    assert ask("luck") == []
    assert "1 deal of Open Face" in run("luck").stderr
    run("report", "-o", "page.html")
    assert "Open Face" in Path("page.html").read_text("utf-8")


def test_an_export_keeps_each_games_own_default_of_a_shared_key(write, run):
    hands = f"Ann: {ANN}\nBob: {BOB}\n"
    run(
        "import", write(f"scoop: 0\ngame: ofc\ndeal\n{hands}scoop: 3\ngame: chinese\ndeal\n{hands}")
    )
    for name in "all.txt", "all.csv":
        run("export", "-o", name)
        assert run("settle", name).stdout == "Bob pays Ann 27.00\n"
