"""Each question beside a plain count of the same seeded deals."""

from collections import Counter, defaultdict
from fractions import Fraction
from itertools import groupby, permutations
from math import floor
from statistics import stdev

import pytest

from scorepad import History
from scorepad.store.sql_files import QUESTIONS
from tests import dealer, judge

MADE = dealer.deals(11, 240)
CHINESE = [deal for deal in MADE if deal["game"] == "chinese"]
TELESINA = [deal for deal in MADE if deal["game"] == "telesina"]


@pytest.fixture(scope="module")
def book(tmp_path_factory, run):
    """The deals' notebook, and a database that took them in two imports."""
    folder = tmp_path_factory.mktemp("questions")
    for name, made in ("first.txt", MADE[:25]), ("night.txt", MADE):
        (folder / name).write_text(dealer.notebook(made), "utf-8")
        run("import", folder / name, "--db", folder / "book.duckdb")
    return folder


@pytest.fixture
def stats(book, ask):
    return lambda question, *filters: ask("stats", question, "--db", book / "book.duckdb", *filters)


def results(made=MADE):
    for deal in made:
        for seat, points, net in zip(
            deal["seats"], judge.points(deal), judge.nets(deal), strict=True
        ):
            yield deal, seat["name"], points, net


def ratio(part, whole):
    if not whole:
        return None
    size = Fraction(floor(100 * abs(Fraction(part, whole)) + Fraction(1, 2)), 100)
    return size if part >= 0 else -size


@pytest.mark.parametrize(
    ("filters", "wanted"),
    [
        ([], lambda deal: True),
        (["--game", "telesina"], lambda deal: deal["game"] == "telesina"),
        (["--session", "Night  1"], lambda deal: deal["session"] == "night 1"),
        (
            ["--since", "2020-06-15", "--until", "2021-03-15"],
            lambda d: "2020-06-15" <= d["date"] <= "2021-03-15",
        ),
    ],
)
def test_leaderboard(stats, filters, wanted):
    rows = stats("leaderboard", *filters)
    assert [row["net"] for row in rows] == sorted((row["net"] for row in rows), reverse=True)
    assert len(rows) == len(dealer.NAMES)
    every = list(results(filter(wanted, MADE)))
    for row in rows:
        own = [result for result in every if result[1] == row["player"]]
        nets, units = [net for *_, net in own], [p for d, _, p, _ in own if d["game"] == "chinese"]
        assert (row["deals"], row["net"], row["units"]) == (
            len(own),
            sum(nets),
            sum(units) if units else None,
        )
        assert row["sessions"] == len({(deal["session"], deal["date"]) for deal, *_ in own})
        assert row["per_deal"] == ratio(sum(nets), len(nets))
        assert float(row["margin"]) == pytest.approx(
            1.96 * stdev(nets) / len(nets) ** 0.5, abs=0.006
        )


def test_head_to_head(stats):
    met, exact, roundings = Counter(), Counter(), Counter()
    for deal in MADE:
        names, gains = [seat["name"] for seat in deal["seats"]], Counter()
        if deal["game"] == "chinese":
            for pair, (_, _, units) in judge.chinese_pairs(deal["seats"], deal["rules"]).items():
                gains[pair] = units * Fraction(deal["rules"].get("unit", 1))
        else:
            for paid, won in judge.telesina_pots(deal["seats"], deal["vela"], deal["rules"])[1]:
                for winner, share in won.items():
                    for payer, stake in enumerate(paid):
                        gains[winner, payer] += (
                            stake * share / sum(paid) * deal["rules"].get("chip_value", 1)
                        )
        inexact = any((100 * gain).denominator > 1 for gain in gains.values())
        for a, b in permutations(range(len(names)), 2):
            met[names[a], names[b]] += 1
            exact[names[a], names[b]] += gains[a, b] - gains[b, a]
            roundings[names[a], names[b]] += inexact
    rows = {(row["player"], row["opponent"]): row for row in stats("head-to-head")}
    assert {pair: row["deals"] for pair, row in rows.items()} == met
    for pair, row in rows.items():
        assert row["net"] == -rows[pair[::-1]]["net"]
        assert abs(Fraction(row["net"]) - exact[pair]) <= Fraction(roundings[pair], 10)
    for leader in stats("leaderboard"):
        own = [row for row in rows.values() if row["player"] == leader["player"]]
        assert [sum(row[name] for row in own) for name in ("net", "units")] == [
            leader["net"],
            leader["units"],
        ]


def sides(deal):
    """Each seat's signs against each opponent whose rows it was compared with, and its units."""
    found = defaultdict(list)
    for (a, b), (signs, _, units) in judge.chinese_pairs(deal["seats"], deal["rules"]).items():
        found[a].append((signs, units))
        found[b].append((signs and [-sign for sign in signs], -units))
    return [(seat, found[s]) for s, seat in enumerate(deal["seats"])]


def test_rows(stats):
    counts = defaultdict(Counter)
    for deal in CHINESE:
        for seat, against in sides(deal):
            own, foul = counts[seat["name"]], judge.fouls(seat, deal["rules"])
            own.update(deals=1, fouls=foul)
            for signs in (signs for signs, _ in against if signs):
                own.update(compared=1, scoops=sum(signs) == 3, scooped=sum(signs) == -3)
                own.update(
                    {row: 0 if foul else Fraction(sign + 1, 2) for row, sign in enumerate(signs)}
                )
    assert {row.pop("player"): row for row in stats("rows")} == {
        name: {key: own[key] for key in ("deals", "compared", "scoops", "scooped", "fouls")}
        | {
            f"{r}_win": ratio(100 * own[n], own["compared"])
            for n, r in enumerate(("front", "middle", "back"))
        }
        for name, own in counts.items()
    }


def test_hands(stats):
    held = []
    for deal in CHINESE:
        for seat, against in sides(deal):
            if seat["declared"] in judge.SPECIALS:
                held.append(
                    (seat["name"], "special", seat["declared"], all(u > 0 for _, u in against))
                )
            elif seat["rows"]:
                for n, row in enumerate(("front", "middle", "back")):
                    won = {signs[n] for signs, _ in against if signs} == {1}
                    held.append(
                        (seat["name"], row, judge.CHINESE[judge.hand(seat["rows"][n])[0]], won)
                    )
    for deal in TELESINA:
        seats, rules = deal["seats"], deal["rules"]
        pots = judge.telesina_pots(seats, deal["vela"], rules)[1]
        for s, (seat, turn) in enumerate(zip(seats, judge.show_order(seats), strict=True)):
            if turn and seat["status"] != "mucked":
                place = judge.telesina_hand(
                    [*seat["cards"], deal["vela"]], rules, judge.lowest_rank(seats, rules)
                )[0]
                held.append(
                    (
                        seat["name"],
                        "showdown",
                        judge.TELESINA[place],
                        any(won.get(s) for _, won in pots),
                    )
                )
    counts, wins = Counter(each[:3] for each in held), Counter(each[:3] for each in held if each[3])
    found = {(r["player"], r["row"], r["category"]): (r["count"], r["won"]) for r in stats("hands")}
    assert found == {key: (count, wins[key]) for key, count in counts.items()}


def answers_to_bets(moves, seat, bettors):
    """What a seat did each time that the round's latest bet or raise was by one of `bettors`."""
    for at, move in enumerate(moves):
        bets = [m for m in moves[:at] if m.round == move.round and m.verb in ("bets", "raises to")]
        if move.seat == seat and bets and bets[-1].seat in bettors:
            yield move.verb


@pytest.mark.parametrize("opponent", [None, "Dee"])
def test_betting(stats, opponent):
    counts = defaultdict(Counter)
    for deal in (deal for deal in TELESINA if "played" in deal):
        played, seats = deal["played"], deal["seats"]
        if not (bettors := [s for s, seat in enumerate(seats) if opponent in (None, seat["name"])]):
            continue
        pots = judge.telesina_pots(seats, deal["vela"], deal["rules"])[1]
        stayed = [s for s in range(len(seats)) if played.folded.get(s) != 1]
        for s, (seat, turn) in enumerate(zip(seats, judge.show_order(seats), strict=True)):
            first = [
                m
                for m in played.moves
                if m.seat == s and m.round == 1 and m.verb not in ("checks", "folds")
            ]
            later = [m.verb for m in played.moves if m.seat == s and m.round > 1]
            answers = list(answers_to_bets(played.moves, s, bettors))
            counts[seat["name"]].update(
                deals=1,
                bets_faced=len(answers),
                folds=answers.count("folds"),
                voluntary=any(
                    m.verb != "brings in" or m.total > deal["rules"]["bring_in"] for m in first
                ),
                bets=later.count("bets") + later.count("raises to"),
                calls=later.count("calls"),
                third_cards=s in stayed and len(stayed) > 1,
                showdowns=bool(turn),
                won=bool(turn) and any(won.get(s) for _, won in pots),
            )
    assert sum(own["folds"] for own in counts.values()) > 3
    rows = stats("betting", *(["--opponent", opponent] if opponent else []))
    assert {row.pop("player"): row for row in rows} == {
        name: {
            key: own[key] for key in ("deals", "calls", "third_cards", "showdowns", "bets_faced")
        }
        | {
            "vpip": ratio(100 * own["voluntary"], own["deals"]),
            "aggression": ratio(own["bets"], own["calls"]),
            "wtsd": ratio(100 * own["showdowns"], own["third_cards"]),
            "fold_to_bet": ratio(100 * own["folds"], own["bets_faced"]),
            "wsd": ratio(100 * own["won"], own["showdowns"]),
        }
        for name, own in counts.items()
    }


def nights():
    found = defaultdict(list)
    for deal, name, _, net in results():
        found[deal["date"], deal["session"], name].append(net)
    return found


def test_sessions(stats):
    expected, running = [], Counter()
    for (date, session, name), nets in sorted(nights().items()):
        running[name] += sum(nets)
        expected.append((date, session, name, len(nets), sum(nets), running[name]))
    every = stats("sessions")
    rows = [
        tuple(r[k] for k in ("date", "session", "player", "deals", "net", "running")) for r in every
    ]
    assert sorted(rows) == expected
    assert [row[0] for row in rows] == [row[0] for row in expected]
    assert stats("sessions", "--player", "CY") == [r for r in every if r["player"] == "Cy"]


def test_records(stats):
    records = {row["record"]: row for row in stats("records")}
    totals = [sum(nets) for nets in nights().values()]
    assert [records[f"{kind} night"]["amount"] for kind in ("best", "worst")] == [
        max(totals),
        min(totals),
    ]
    takes = [
        sum(won.get(s, 0) for _, won in judge.telesina_pots(d["seats"], d["vela"], d["rules"])[1])
        * d["rules"].get("chip_value", 1)
        for d in TELESINA
        for s in range(len(d["seats"]))
    ]
    assert records["biggest pot"]["amount"] == max(takes)
    in_order = sorted(results(), key=lambda result: (result[1], result[0]["date"]))
    streaks = [
        len(list(run)) for (_, won), run in groupby(in_order, lambda r: (r[1], r[3] > 0)) if won
    ]
    assert records["longest streak"]["detail"] == f"{max(streaks)} deals won in a row"
    dragon = next(
        (d["deal"], s["name"])
        for d in sorted(CHINESE, key=lambda deal: deal["date"])
        for s in d["seats"]
        if s["declared"] == "complete straight"
    )
    assert (records["rarest hand"]["deal"], records["rarest hand"]["player"]) == dragon


@pytest.mark.filterwarnings("ignore:the files gave")
def test_files_and_the_database_give_the_same_answers(book, run):
    stored, files = History(book / "book.duckdb"), History.from_files(book / "night.txt")
    listed = run("stats").stdout
    for question in QUESTIONS:
        assert stored.stats(question) == files.stats(question)
        assert question in listed
    assert stored.settle() == files.settle()


def test_a_rate_of_nothing_is_null_and_a_bare_result_counts_where_it_can(write, ask):
    name = write(
        "ante: 1\ndeal\nAnn: 7c Ah\nBob: 7d Kh\nround 1: Ann brings in, Bob folds\ndeal\nresult: Ann 2, Bob -2"
    )
    row = ask("stats", "betting", name)[0]
    assert [row[rate] for rate in ("vpip", "aggression", "wtsd", "wsd")] == [0, None, None, None]
    assert [
        ask("stats", q, name)[0]["net"] for q in ("leaderboard", "sessions", "head-to-head")
    ] == [3, 3, 1]


def test_a_filter_that_names_nobody_is_an_error_and_undated_deals_are_said(write, run):
    name = write("result: Marco 1, Bob -1")
    assert "did you mean 'Marco'" in run("settle", name, "--player", "Marko", status=2).stderr
    assert "no session" in run("stats", "rows", name, "--session", "x'; drop", status=2).stderr
    assert (
        "1 deal with no date" in run("stats", "leaderboard", name, "--since", "2026-01-01").stderr
    )
