"""Seeded files for the benchmark. They are kept in out/bench, and made only when missing."""

from collections.abc import Callable, Iterator
from pathlib import Path
from random import Random

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv as csv

import scorepad
from sample_data.betting import BettingRules, play
from sample_data.deal import shuffled_deck
from scorepad.games.chinese.strategy.self_play import deal_hands
from scorepad.schemas.arrays import Array
from scorepad.schemas.cards import ROW_SLICES, ROWS, UNSEEN, card, card_text
from scorepad.scoring.strength import evaluate

FOLDER = Path("out/bench")
NAMES = ["Ann", "Bob", "Cy", "Dee", "Zoë", "Marco", "Lee", "Kim", "Olga", "Piet", "Raj", "Sun"]
_CARDS = np.array([card_text(code).encode() for code in range(UNSEEN)], "S3")
_DEALS_AT_ONCE = 50_000


def _text(cards: Array) -> pa.Array:
    spaced = np.char.ljust(_CARDS[cards], 3).view(f"S{3 * cards.shape[1]}")[:, 0]
    return pc.utf8_rtrim_whitespace(pa.array(spaced).cast(pa.string()))


def _places(first: int, count: int) -> dict[str, pa.Array]:
    """Four players to a deal, and a hundred deals to a session."""
    deal, seat = np.divmod(np.arange(4 * first, 4 * (first + count)), 4)
    night = deal // 100
    return {
        "session": pc.binary_join_element_wise("night", pa.array(night).cast(pa.string()), " "),
        "deal": pa.array(deal % 100 + 1),
        "player": pa.array(NAMES).take((night + seat * (1 + night % 2)) % len(NAMES)),
    }


def _chinese(random: np.random.Generator, first: int, count: int) -> pa.Table:
    """Hands are set with the better five at the back, so about one in six fouls."""
    hands = deal_hands(random, 4 * count)
    swap = evaluate(hands[:, 3:8]) > evaluate(hands[:, 8:])
    hands[swap] = hands[swap][:, np.r_[0:3, 8:13, 3:8]]
    rows = {name: _text(hands[:, row]) for name, row in zip(ROWS, ROW_SLICES, strict=True)}
    return pa.table(_places(first, count) | rows)


def _telesina(random: np.random.Generator, first: int, count: int) -> pa.Table:
    """Two players stay. Each of the others stays, folds or is all-in for less."""
    deck = np.array([card(rank, suit) for rank in range(5, 13) for suit in range(4)], np.uint8)
    decks = random.permuted(np.tile(deck, (count, 1)), axis=1)
    status = random.permuted(random.integers(0, 3, (count, 4)) * [0, 0, 1, 1], axis=1).ravel()
    most = random.integers(5, 100, count).repeat(4)
    return pa.table(
        _places(first, count)
        | {
            "cards": _text(decks[:, :20].reshape(-1, 5)),
            "vela": _text(decks[:, 20:21].repeat(4, axis=0)),
            "put_in": np.where(status, random.integers(1, most), most),
            "status": pa.array(["", "folded", "all-in"]).take(status),
        }
    )


def _ledger(random: np.random.Generator, first: int, count: int) -> pa.Table:
    """Chinese Poker with results. In one deal of a hundred, the first player's is off by two."""
    table = _chinese(random, first, count)
    results = scorepad.score(table).deals["units"].to_numpy().copy()
    results[4 * random.choice(count, count // 100, replace=False)] += 2
    return table.append_column("result", pa.array(results))


_TABLES = {"chinese": _chinese, "telesina": _telesina, "ledger": _ledger}


def _kept(name: str, make: Callable[[Path], object]) -> Path:
    path = FOLDER / name
    if not path.exists():
        FOLDER.mkdir(parents=True, exist_ok=True)
        make(draft := FOLDER / f"draft-{name}")
        draft.rename(path)
    return path


def _write(path: Path, parts: Iterator[pa.Table]) -> None:
    options = csv.WriteOptions(include_header=False, quoting_style="none")
    with path.open("wb") as file:
        for number, part in enumerate(parts):
            file.write(b"" if number else f"{','.join(part.column_names)}\n".encode())
            csv.write_csv(part, file, options)


def table(kind: str, rows: int) -> Path:
    """A CSV file with a row for each seat: `chinese`, `telesina` or `ledger`."""
    random, deals = np.random.default_rng(rows), rows // 4
    firsts = range(0, deals, _DEALS_AT_ONCE)
    parts = (_TABLES[kind](random, at, min(_DEALS_AT_ONCE, deals - at)) for at in firsts)
    return _kept(f"{kind}-{rows}.csv", lambda path: _write(path, parts))


def nights(count: int) -> tuple[Path, Path]:
    """A folder with a notebook of twelve deals for each night, and one file of them all."""
    rows = _chinese(np.random.default_rng(count), 0, 12 * count).to_pylist()
    texts = []
    for night in range(count):
        lines = [f"session: night {night}", "unit: 0.50"]
        for number, row in enumerate(rows[48 * night :][:48]):
            if number % 4 == 0:
                lines += ["", f"deal {number // 4 + 1}"]
            lines.append(f"{NAMES[number % 4]}: {row['front']} / {row['middle']} / {row['back']}")
        texts.append("\n".join([*lines, "", "paid: Ann to Bob 5", "", ""]))

    def fill(folder: Path) -> None:
        folder.mkdir(exist_ok=True)
        for number, text in enumerate(texts, 1):
            (folder / f"{number}.txt").write_text(text, "utf-8")

    whole = _kept(f"nights-{count}.txt", lambda path: path.write_text("".join(texts), "utf-8"))
    return _kept(f"nights-{count}", fill), whole


def pineapple(deals: int) -> Path:
    """A notebook of Open Face for two, with streets and discards. The cards are placed anyhow,
    and one hand in five is in Fantasyland."""

    def lines() -> Iterator[str]:
        random = Random(deals)
        yield "game: open-face\n"
        for _ in range(deals):
            deck = shuffled_deck(random, "23456789TJQKA")
            yield "deal\n"
            for name in NAMES[:2]:
                streets = random.sample("0000011223344", 13) + list("1234")
                cards = [deck.pop() + street for street in streets]
                rows = " / ".join(" ".join(cards[row]) for row in ROW_SLICES)
                if random.random() < 0.2:
                    yield f"{name}: {rows}, fantasyland, discards {cards[13]}\n"
                else:
                    yield f"{name}: {rows}, discards {' '.join(cards[13:])}\n"

    return _kept(f"pineapple-{deals}.txt", lambda path: path.write_text("".join(lines()), "utf-8"))


def betting(deals: int) -> Path:
    """A notebook of four-handed Telesina deals, with every action written out."""

    def lines() -> Iterator[str]:
        random, names = Random(deals), NAMES[:4]
        yield "ante: 1\n"
        for _ in range(deals):
            deck = shuffled_deck(random, "789TJQKA")
            played = play(
                random, [200] * 4, deck[1:20:5], BettingRules(), lambda *_: (0.2, 0.15, 0.01)
            )
            yield f"deal\nvela: {deck[-1]}\n"
            for seat, name in enumerate(names):
                cards = deck[5 * seat :][: played.cards_dealt(seat)]
                yield f"{name}: {' '.join(cards)}, stack 200\n"
            yield from (f"round {n}: {moves}\n" for n, moves in played.rounds(names).items())

    return _kept(f"betting-{deals}.txt", lambda path: path.write_text("".join(lines()), "utf-8"))
