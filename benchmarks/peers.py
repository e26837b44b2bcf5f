"""scorepad beside other programs. Results are checked equal before anything is timed."""

from collections.abc import Iterator
from random import Random

import numpy as np
from phevaluator import evaluate_cards

import scorepad
from benchmarks import data
from benchmarks.timing import Command, Figure, ours, python, ratio, same, seconds
from scorepad.games.chinese.strategy.self_play import deal_hands
from scorepad.scoring.strength import evaluate

MILLION = 1_000_000
_CHUNK = 32_768


def hands() -> Iterator[Figure]:
    cards = np.ascontiguousarray(deal_hands(np.random.default_rng(1), MILLION)[:, :5])
    ids = ((cards[:100_000] & 15) * 4 + (cards[:100_000] >> 4)).tolist()

    def batched() -> list[np.ndarray]:
        return [evaluate(cards[at : at + _CHUNK]) for at in range(0, len(cards), _CHUNK)]

    def one_by_one() -> list[int]:
        return [evaluate_cards(*hand) for hand in ids]

    strengths = np.concatenate(batched())[: len(ids)], -np.array(one_by_one())
    same("the hands' orders", *(np.unique(s, return_inverse=True)[1].tolist() for s in strengths))
    mine, theirs = np.array([len(cards), len(ids)]) / seconds(batched, one_by_one)
    basis = f"{mine / MILLION:.0f} and {theirs / MILLION:.2f} million a second"
    yield Figure(
        "five-card hands, beside `phevaluator`", mine / theirs, "× as fast", basis, 50, 100, True
    )


def bare_read(path: object) -> Command:
    return python("-c", f"import pyarrow.csv; pyarrow.csv.read_csv({str(path)!r})")


def script() -> Iterator[Figure]:
    path = data.table("chinese", MILLION)
    score, plain = (
        ours("score", path, "--format", "csv"),
        python("-m", "benchmarks.plain_script", path),
    )
    same("the totals", score.column("units"), plain.column("units"))
    mine, theirs = seconds(score, plain, times=5)
    work = "`score`, a million Chinese Poker rows, beside a `csv` + `phevaluator` script"
    yield Figure(work, theirs / mine, "× as fast", f"{mine:.3f} s, {theirs:.3f} s", 12, 20, True)


def read() -> Iterator[Figure]:
    for kind, title, must, aim in (
        ("chinese", "Chinese Poker", 2.5, 1.5),
        ("telesina", "Telesina", 3, 2),
    ):
        path = data.table(kind, MILLION)
        score = ours("score", path, "--format", "csv")
        same("the rows counted", sum(map(int, score.column("deals").values())), MILLION)
        work = f"`score`, a million {title} rows, beside a bare `pyarrow.csv.read_csv`"
        yield ratio(work, seconds(score, bare_read(path), times=41), must, aim)


def _stud(deals: int) -> float:
    """Play four-handed seven-card stud with pokerkit. Gives the actions to a deal."""
    from pokerkit import Automation, FixedLimitSevenCardStud

    random, actions = Random(1), 0
    for _ in range(deals):
        state = FixedLimitSevenCardStud.create_state(tuple(Automation), True, 1, 1, 2, 4, 200, 4)
        while state.status:
            actions += 1
            if state.can_post_bring_in():
                state.post_bring_in()
            elif random.random() < 0.15 and state.can_complete_bet_or_raise_to():
                state.complete_bet_or_raise_to()
            elif state.checking_or_calling_amount and random.random() < 0.2:
                state.fold()
            else:
                state.check_or_call()
        same("pokerkit's chips before and after", sum(state.stacks), 800)
    return actions / deals


def betting() -> Iterator[Figure]:
    deals, stud_deals = 20_000, 200
    path = data.betting(deals)
    scores = scorepad.score(path)
    same("the deals replayed", (len(scores.deals), len(scores.problems)), (4 * deals, 0))
    rounds = [line for line in path.read_text("utf-8").splitlines() if line.startswith("round")]
    length = sum(line.count(",") + 1 for line in rounds) / deals
    times = seconds(lambda: scorepad.score(path).players, lambda: _stud(stud_deals), times=3)
    mine, theirs = np.array([deals, stud_deals]) / times
    basis = f"{mine:,.0f} and {theirs:,.0f} deals a second, "
    basis += f"of {length:.0f} and {_stud(stud_deals):.0f} actions"
    work = "Telesina betting read, replayed and scored, beside `pokerkit` playing stud"
    yield Figure(work, mine / theirs, "× as fast", basis, 10, 30, True)


def start() -> Iterator[Figure]:
    pair = seconds(ours("--help"), python("-c", "import click"), times=31)
    yield ratio("`--help`, beside `import click`", pair, 2, 1.3)
    night = ours("score", "sample_data/chinese/2026-01-09.txt")
    pair = seconds(night, python("-c", "import pyarrow, numpy, click"), times=15)
    yield ratio("one night's notebook, beside `import pyarrow, numpy, click`", pair, 2.5, 2)
