"""Plays a night of Chinese Poker on `scorepad serve`, over HTTP on loopback."""

import json
import re
import subprocess
import tempfile
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from decimal import Decimal
from http.client import HTTPConnection
from itertools import count
from pathlib import Path
from random import Random
from urllib.parse import urlencode, urlsplit

from benchmarks.timing import SCOREPAD, ours, same

_PLAYERS = ("Ann", "Bob", "Cy", "Dee")
_DECK = [rank + suit for rank in "23456789TJQKA" for suit in "hdcs"]


@contextmanager
def night(phones: int) -> Iterator[Iterator[float]]:
    """Plays a deal whenever its seconds are asked for. At the end, `score` checks the totals."""
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "night.txt")
        command = [SCOREPAD, "serve", str(file), "--port", "0"]
        with subprocess.Popen(command, stdout=subprocess.PIPE, encoding="utf-8") as server:
            try:
                link = next(line.strip() for line in server.stdout or () if "http://" in line)
                yield _deals(link, phones)
                screen = _ask(link, "screen")["screen"]
            finally:
                server.kill()
        shown = re.findall(r'<tr data-player="(\w+)">.*?"total"><.*?>(.*?)<', screen, re.DOTALL)
        scored = ours("score", file, "--format", "csv").column("net")
    totals = {name: Decimal(net.replace("−", "-").replace(",", "")) for name, net in shown}
    same("the totals", totals, {name: Decimal(net) for name, net in scored.items()})


def _deals(link: str, phones: int) -> Iterator[float]:
    random = Random(1)
    shown = _ask(link, "do/begin", {"game": "chinese", "name": _PLAYERS})
    with ThreadPoolExecutor(phones) as pool:
        for deal in count(1):
            deck, forms = random.sample(_DECK, 52), list[dict[str, object]]()
            for seat, player in enumerate(_PLAYERS):
                sheet = _ask(link, f"sheet/hand?player={player}")["sheet"]
                stamp = re.findall(r'name="stamp" value="(\w+)"', sheet)[0]
                cards = " ".join(deck[seat::4])
                forms.append({"stamp": stamp, "player": player, "0.cards": cards})
            waiting = [pool.submit(_watch, link, shown, deal + 1) for _ in range(phones)]
            started = time.perf_counter()
            for form in forms:
                shown = _ask(link, "do/hand", form | {"confirmed": "yes"})
            for phone in waiting:
                phone.result()
            yield time.perf_counter() - started


def _watch(link: str, shown: dict[str, str], deal: int) -> None:
    while f"<h1>Deal {deal}</h1>" not in shown.get("screen", ""):
        shown = _ask(link, f"screen?after={shown['version']}")


def _ask(link: str, path: str, form: dict[str, object] | None = None) -> dict[str, str]:
    address = urlsplit(link)
    connection = HTTPConnection(address.netloc)
    body = urlencode(form, doseq=True) if form else None
    headers = {"Entry-Id": str(time.perf_counter_ns())}
    connection.request("POST" if form else "GET", address.path + path, body, headers)
    answer = connection.getresponse()
    same(f"the statuses of {path}", answer.status, 200)
    found = json.load(answer)
    connection.close()
    return found
