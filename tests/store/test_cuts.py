"""`--by`, and the remarks on what an answer pools."""

from collections import Counter
from datetime import date

import pytest

from scorepad.schemas.errors import ScorepadError
from scorepad.store.cuts import CUTS
from scorepad.store.remarks import remarks
from scorepad.store.sql_files import QUESTIONS
from tests.store.season import SEASON, seats_of, stake_of

WEEK = ["Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday", None]
SUMS = {
    *("deals", "units", "net", "compared", "scoops", "scooped", "fouls", "count", "won", "calls"),
    *("third_cards", "showdowns", "bets_faced", "in_fantasyland"),
}
KEYS = ("session", "date", "player", "opponent", "row", "category", "start")


def part_of(deal, seat, cut):
    if cut in ("month", "year", "weekday"):
        day = deal["date"] != "none" and date.fromisoformat(deal["date"])
        parts = day and {"month": f"{day:%Y-%m}", "year": day.year, "weekday": WEEK[day.weekday()]}
        return parts[cut] if parts else None
    table = None if deal["table"] == "none" else deal["table"]
    return {"stake": stake_of(deal), "seat": seat, "table": table, "game": deal["game"]}[cut]


@pytest.mark.parametrize("by", [*((cut,) for cut in CUTS), ("game", "year")], ids="-".join)
def test_each_part_holds_its_own_deals_and_they_come_in_order(chosen, by):
    deals, nets = Counter(), Counter()
    for deal, seat, number, net in seats_of(SEASON):
        key = (*(part_of(deal, number, cut) for cut in by), seat["name"])
        deals[key] += 1
        nets[key] += net
    rows = chosen().answer("leaderboard", by).to_pylist()
    found = {tuple(row[name] for name in (*by, "player")): row for row in rows}
    assert {key: (row["deals"], row["net"]) for key, row in found.items()} == {
        key: (deals[key], nets[key]) for key in deals
    }
    order = [
        [WEEK.index(row[c]) if c == "weekday" else (row[c] is None, row[c]) for c in by]
        for row in rows
    ]
    assert order == sorted(order)


def sums(table):
    found = Counter()
    for row in table.to_pylist():
        key = tuple(row.get(name) for name in KEYS)
        found.update({(key, name): row[name] or 0 for name in SUMS & row.keys()})
    return found


@pytest.mark.parametrize("question", [each for each in QUESTIONS if each != "records"])
def test_the_parts_sum_to_the_whole(chosen, question):
    selection = chosen()
    whole = sums(selection.answer(question))
    assert whole
    for by in ("seat",), tuple(CUTS):
        assert sums(selection.answer(question, by)) == whole, by


@pytest.mark.parametrize("question", QUESTIONS)
def test_a_part_is_answered_as_if_it_were_all_there_is(chosen, question):
    rows = chosen().answer(question, "table").to_pylist()
    part = [row for row in rows if row.pop("table") is None]
    assert part == chosen(table="none").answer(question).to_pylist() != []


def test_an_unknown_cut_is_refused(chosen):
    with pytest.raises(ScorepadError, match="did you mean 'month'"):
        chosen().answer("risk", ["months"])
    with pytest.raises(ScorepadError, match="cannot be cut by '3'"):
        chosen().answer("risk", 3)
    assert chosen().answer("risk", ["year", "year"]) == chosen().answer("risk", "year")


def test_an_answer_says_what_it_pools_until_it_is_cut_or_filtered(chosen):
    def said(question, *by, **filters):
        text = " ".join(remarks(chosen(**filters), question, by))
        return {word for word in ("--by game", "--by stake", "units covers") if word in text}

    assert (
        said("leaderboard") == said("head-to-head") == {"--by game", "--by stake", "units covers"}
    )
    assert said("leaderboard", "game") == said("starts") == {"--by stake"}
    assert said("risk", "stake") == said("rows") == {"--by game"}
    assert said("leaderboard", "game", "stake") == said("betting") == set()
    assert said("leaderboard", game="telesina", stake=2) == set()


def test_how_a_cut_and_its_remarks_are_printed(write, run):
    name = write("""
        game: chinese
        unit: 0.5
        deal 1
        result: Ann 2, Bob -2

        unit: 2
        deal 2
        result: Ann 1, Bob -1
    """)
    asked = ("stats", "leaderboard", name, "--player", "Ann")
    assert run(*asked, "--by", "month", "--by", "stake").stdout.splitlines()[:3] == [
        "month  stake  player  sessions  deals  units   net  per_deal",
        "none   0.50   Ann            1      1      2  1.00      1.00",
        "none   2.00   Ann            1      1      1  2.00      2.00",
    ]
    remark = "This pools stakes of 0.50 and 2.00; --by stake parts them.\n"
    assert run(*asked).stdout.endswith(remark)
    done = run(*asked, "--format", "csv")
    assert (done.stdout.splitlines()[1:], done.stderr) == (["Ann,1,2,3,3.00,1.50,,"], remark)
