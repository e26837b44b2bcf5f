"""Seeded files for the benchmark. They are kept in out/bench, and made only when missing."""

from collections.abc import Callable, Iterator
from pathlib import Path
from random import Random

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv as csv

import scorepad
from sample_data.betting import Stakes, play
from sample_data.deal import shuffled_deck
from scorepad.games.chinese.strategy.self_play import deal_hands
from scorepad.schemas import arrays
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


def _raked(random: np.random.Generator, first: int, count: int) -> pa.Table:
    """The same in money, after a rake of 3% that the table does not mention."""
    table = _chinese(random, first, count)
    cents = 100 * scorepad.score(table).deals["units"].to_numpy()
    cents -= np.maximum(cents, 0) * 3 // 100
    cents[4 * random.choice(count, count // 100, replace=False)] += 200
    return table.append_column("net", arrays.to_arrow(cents, pa.decimal128(18, 2)))


def _open_face(random: np.random.Generator, first: int, count: int) -> pa.Table:
    """The same hands as Chinese Poker's, with the game named on every row."""
    return _chinese(random, first, count).append_column("game", pa.repeat("open-face", 4 * count))


_TABLES = {
    "chinese": _chinese,
    "open-face": _open_face,
    "telesina": _telesina,
    "ledger": _ledger,
    "raked": _raked,
}


def kept(name: str, make: Callable[[Path], object]) -> Path:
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
    random, deals = np.random.default_rng(rows), rows // 4
    firsts = range(0, deals, _DEALS_AT_ONCE)
    parts = (_TABLES[kind](random, at, min(_DEALS_AT_ONCE, deals - at)) for at in firsts)
    return kept(f"{kind}-{rows}.csv", lambda path: _write(path, parts))


def scattered(rows: int) -> Path:
    """The Chinese Poker table with seats, and its rows shuffled."""

    def make(path: Path) -> None:
        whole = csv.read_csv(table("chinese", rows))
        whole = whole.append_column("seat", pa.array(np.arange(rows) % 4 + 1))
        _write(path, iter([arrays.take(whole, np.random.default_rng(0).permutation(rows))]))

    return kept(f"scattered-{rows}.csv", make)


def noted(rows: int) -> Path:
    """The Chinese Poker table with a remark on a last row of its own."""
    tidy = table("chinese", rows)
    return kept(
        f"noted-{rows}.csv", lambda path: path.write_bytes(tidy.read_bytes() + b"Checked by Ann\n")
    )


def totalled(rows: int) -> Path:
    """The table with results, and their sum on a last row."""
    tidy = table("ledger", rows)

    def make(path: Path) -> None:
        total = pc.sum(csv.read_csv(tidy)["result"]).as_py()
        path.write_bytes(tidy.read_bytes() + f"Total,,,,,,{total}\n".encode())

    return kept(f"totalled-{rows}.csv", make)


def notebook(deals: int) -> Path:
    """The same deals as the Chinese Poker table of four times as many rows."""

    def lines() -> Iterator[str]:
        for number, row in enumerate(csv.read_csv(table("chinese", 4 * deals)).to_pylist()):
            if number % 400 == 0:
                yield f"\nsession: {row['session']}\n"
            if number % 4 == 0:
                yield f"\ndeal {row['deal']}\n"
            yield f"{row['player']}: {row['front']} / {row['middle']} / {row['back']}\n"

    return kept(f"notebook-{deals}.txt", lambda path: path.write_text("".join(lines()), "utf-8"))


def betting(deals: int) -> Path:
    """A notebook of four-handed Telesina deals, with every action written out."""

    def lines() -> Iterator[str]:
        random, names = Random(deals), NAMES[:4]
        yield "ante: 1\n"
        for _ in range(deals):
            deck = shuffled_deck(random, "789TJQKA")
            played = play(random, [200] * 4, deck[1:20:5], Stakes(), lambda *_: (0.2, 0.15, 0.01))
            yield f"deal\nvela: {deck[-1]}\n"
            for seat, name in enumerate(names):
                cards = deck[5 * seat :][: played.cards_dealt(seat)]
                yield f"{name}: {' '.join(cards)}, stack 200\n"
            yield from (f"round {n}: {moves}\n" for n, moves in played.rounds(names).items())

    return kept(f"betting-{deals}.txt", lambda path: path.write_text("".join(lines()), "utf-8"))
