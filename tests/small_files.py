"""Seeded folders of small files: tidy ones, and ones that could spoil their neighbours."""

import csv
import gzip
import io
import json

import pyarrow as pa
import pyarrow.parquet as parquet

from scorepad.schemas import arrays

REGULARS = ["Ann", "Bob", "Cy", "Dee", "Marco", "Zoë"]
GUESTS = ["ann", "BOB", "Marcp", "Zoe", "M", "Kim", "kim", "Olga", "Olgaa", "Total"]
ODD_CELLS = {
    "session": ["", "friday", "Friday", "night 3", "2026-03-06"],
    "table": ["", "A", "a", "friday"],
    "date": [
        *("", "none", "03/04/2026", "25/04/2026", "04/25/2026", "03.04.2026", "04.25.2026"),
        *("17 May", "soon", "2026-03-06 23:50", "2026-03-07 00:10"),
    ],
    "game": ["", "chinese", "open-face", "telesina", "bridge"],
    "unit": ["", "0.50", "2", "1.250", "x"],
    "home_run": ["on", "off"],
    "rake_cap": ["3"],
    "rules": ["basic", "russian"],
    "paid": ["Ann to Bob 2", "Kim to Ann 3"],
    "player_id": ["", "7", "8"],
    "currency": ["EUR", "USD"],
    "time": ["23:50", "2026-03-06"],
    "mood": ["good", "#REF!"],
}
ODD_AMOUNTS = ["1.250", "1,250", "4,50", "4.50", "€3", "$3", "?", ""]
ODD_ROWS = ["", "Total", "# checked", "Unit: 2", "Checked by Ann", '"never closed', ",,,,,,,,,,,7"]
ODD_LINES = [
    *("unit: 0.50", "unit: 1.250", "chip_value: 2", "home_run: on", "banker: Ann", "untt: 2"),
    *("game: open-face", "date: 03/04/2026", "date: 25/04/2026", "date: 2026-03-06", "table: A"),
    *("paid: Ann to Bob 2", "paid: Kim to Marcp €3", "paid: Ann to Bob", "nice hand", "Kim folded"),
    *("session: Friday", "stay: 1"),
]


class Folder:
    """`oddness` is the chance that a file has each kind of quirk."""

    def __init__(self, random, oddness):
        self.random, self.oddness = random, oddness
        self.habits = [
            (random.choice(["chinese", "chinese", "telesina", "results"]), self._key_columns())
            for _ in range(3)
        ]
        self.writers = random.sample(
            [self._csv] * 6 + [self._notebook] * 3 + [self._json, self._parquet], 4
        )

    def write(self, folder, count):
        folder.mkdir()
        contents = b""
        for number in range(count):
            if self._is_odd(0.3):
                pass  # The file before comes again.
            elif self._is_odd(0.4):
                ledger = b"date,player,buy_in,cash_out\n2026-03-06,Ann,5,9\n2026-03-06,Bob,5,1\n"
                sheet = b"Hand,Ann,Bob\n1,4,-4\n"
                contents = self.random.choice([b"", b"\0\1", b"hello\n", ledger, sheet])
            else:
                contents = self.random.choice(self.writers)(self._deals(number))
            packed = gzip.compress(contents) if self._is_odd(0.2) else contents
            (folder / f"night {number}.txt").write_bytes(packed)

    def _is_odd(self, weight=1.0):
        return self.random.random() < self.oddness * weight

    def _key_columns(self):
        usual = [name for name in ("session", "date", "result") if self.random.random() < 0.6]
        odd = [name for name in ODD_CELLS if self._is_odd(0.7)]
        return list(dict.fromkeys([*usual, *odd]))

    def _deals(self, number):
        """Each deal is a list of rows."""
        random, deals = self.random, []
        game, columns = random.choice(self.habits)
        usual = {"session": f"night {number // 3}", "date": f"2026-03-{number // 3 % 28 + 1:02}"}
        first = 1 if self._is_odd() else 3 * number
        keys = {
            name: usual[name] if name in usual and not self._is_odd() else self._odd_cell(name)
            for name in columns
            if name != "result"
        }
        for label in range(first, first + random.randint(1, 3)):
            names = random.sample(REGULARS, random.randint(2, 4))
            if self._is_odd():
                names[0] = random.choice(GUESTS)
            rows = [keys | {"deal": str(label), "player": name} for name in names]
            for row, cells in zip(rows, getattr(self, f"_{game}")(len(rows)), strict=True):
                row |= cells
            if "result" in columns and game != "results":
                for row, cells in zip(rows, self._results(len(rows)), strict=True):
                    row |= cells
            if self._is_odd(0.5):
                row = random.choice(rows)
                name = random.choice(list(row))
                row[name] = self._odd_cell(name)
            deals.append(rows)
        if self._is_odd():
            for row in [row for rows in deals for row in rows][random.randint(0, 1) :]:
                row |= dict.fromkeys(keys, "")
        return deals

    def _odd_cell(self, name):
        return self.random.choice(ODD_CELLS.get(name, ODD_AMOUNTS))

    def _hands(self, ranks, players, size):
        deck = self.random.sample([r + s for r in ranks for s in "hdcs"], 4 * len(ranks))
        return [deck[size * n :][:size] for n in range(players)], deck[-1]

    def _chinese(self, players):
        hands, _ = self._hands("23456789TJQKA", players, 13)
        rows = [(" ".join(h[:3]), " ".join(h[3:8]), " ".join(h[8:])) for h in hands]
        return [dict(zip(("front", "middle", "back"), each, strict=True)) for each in rows]

    def _telesina(self, players):
        hands, vela = self._hands("789TJQKA", players, 5)
        return [{"cards": " ".join(hand), "vela": vela, "put_in": "10"} for hand in hands]

    def _results(self, players):
        amounts = [self.random.randint(-4, 4) for _ in range(players - 1)]
        texts = [str(amount) for amount in (*amounts, -sum(amounts))]
        if self._is_odd():
            won = self.random.choice(ODD_AMOUNTS)
            texts = [won, f"-{won}", "0", "0"][:players]
        return [{"result": text} for text in texts]

    def _csv(self, deals):
        rows, text = [row for rows in deals for row in rows], io.StringIO()
        writer = csv.DictWriter(text, list(rows[0]), lineterminator="\n")
        writer.writeheader()
        writer.writerows(self.random.sample(rows, len(rows)) if self._is_odd(0.5) else rows)
        return self._encoded(text.getvalue().splitlines(), ODD_ROWS)

    def _notebook(self, deals):
        lines = [f"{key}: {deals[0][0][key]}" for key in ("session", "date") if key in deals[0][0]]
        joint = " " if self._is_odd() else " / "
        for rows in deals:
            lines += ["", f"deal {rows[0]['deal']}"]
            for row in rows:
                if "front" in row:
                    hand = joint.join(row[name] for name in ("front", "middle", "back"))
                    lines.append(f"{row['player']}: {hand}")
                elif "cards" in row:
                    lines.append(f"{row['player']}: {row['cards']}, in {row['put_in']}")
            if "vela" in rows[0]:
                lines.append(f"vela: {rows[0]['vela']}")
            if "result" in rows[0]:
                lines.append("result: " + ", ".join(f"{r['player']} {r['result']}" for r in rows))
        while self._is_odd(2):
            lines.insert(self.random.choice([0, len(lines)]), self.random.choice(ODD_LINES))
        return self._encoded(lines, ODD_LINES)

    def _encoded(self, lines, odd_lines):
        if self._is_odd():
            lines.insert(self.random.randint(0, len(lines)), self.random.choice(odd_lines))
        encoding = "cp1252" if self._is_odd(0.5) else "utf-8"
        return "".join(f"{line}\n" for line in lines).encode(encoding)

    def _json(self, deals):
        return "".join(f"{json.dumps(row)}\n" for rows in deals for row in rows).encode()

    def _parquet(self, deals):
        rows, stream = [row for rows in deals for row in rows], io.BytesIO()
        columns = [arrays.strings([row[name] for row in rows]) for name in rows[0]]
        parquet.write_table(pa.Table.from_arrays(columns, list(rows[0])), stream)
        return stream.getvalue()
