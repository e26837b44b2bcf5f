"""A server on loopback, and phones that know only what its pages tell them."""

import http.client
import json
import re
import secrets
import threading
from decimal import Decimal
from html import unescape
from html.parser import HTMLParser
from typing import NamedTuple
from urllib.parse import urlencode, urlsplit

from scorepad.library.recording.cash_game import FileWithCashGame
from scorepad.web import server
from scorepad.web.shared_night import SharedNight

# Each beats the next in all three rows, and the last is beaten by both.
BEST = "Qh Qd 4c 9s 9d 9c 5s 2d Ah Kh 8h 6h 3h"
SECOND = "Jh Jd 3c Ts Td 7c 7s 2c As Ad Ac 4d 5d"
THIRD = "2h 3s 5c 6s 6d 4h 7h 8c Ks Kd Qs Jc 9h"


class Host:
    def __init__(self, file):
        night = SharedNight(FileWithCashGame(file))
        listener, link = server.listen(file, server.LOOPBACK, 0)
        self.link, self._server = link.at(server.LOOPBACK), server.Server(night, link.secret)
        threading.Thread(target=self._server.run, args=([listener],)).start()

    def phone(self):
        return Phone(self.link)

    def stop(self):
        """Its thread ends by itself in a fifth of a second, for which no test need wait."""
        self._server.should_exit = True


class Reply(NamedTuple):
    status: int
    text: str
    headers: http.client.HTTPMessage

    def __getitem__(self, key):
        return json.loads(self.text)[key]


class Forms(HTMLParser):
    """Each form of some HTML, as its action and the fields that it would send untouched."""

    def __init__(self, html):
        super().__init__()
        self.found = []
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        given = dict(attributes)
        if tag == "form":
            self.found.append((given["data-do"], {}))
        elif tag == "input" and (
            given.get("type") not in ("checkbox", "radio") or "checked" in given
        ):
            self.found[-1][1].setdefault(given["name"], []).append(given.get("value", ""))


def words(html):
    return " ".join(unescape(re.sub("<[^>]*>", " ", html)).split())


def standings(screen):
    rows = re.findall(r'<tr data-player="(.*?)">.*?class="total">(.*?)</td>', screen, re.S)
    return {
        unescape(name): Decimal(words(net).replace("−", "-").replace(",", "")) for name, net in rows
    }


class Phone:
    def __init__(self, link):
        self.link, self.heard = urlsplit(link), ""

    def request(self, path, body=None, headers=None, method=None):
        connection = http.client.HTTPConnection(self.link.netloc, timeout=30)
        path = path if path.startswith("/") else self.link.path + path
        connection.request(method or ("GET" if body is None else "POST"), path, body, headers or {})
        answer = connection.getresponse()
        reply = Reply(answer.status, answer.read().decode(), answer.headers)
        connection.close()
        self.heard += reply.text
        return reply

    def screen(self):
        return self.request("screen")["screen"]

    def sheet(self, name, **query):
        return self.request(f"sheet/{name}?{urlencode(query)}")["sheet"]

    def form(self, action, sheet=None, **query):
        """The first form for an action, on a sheet or else on the screen."""
        html = self.sheet(sheet, **query) if sheet else self.screen()
        return next(fields for to, fields in Forms(html).found if to == action)

    def send(self, action, fields, status=200, entry=None):
        headers = {"Entry-Id": entry or secrets.token_hex(8)}
        reply = self.request(f"do/{action}", urlencode(fields, doseq=True), headers)
        assert status in (reply.status, None), reply.text[:300]
        return reply

    def begin(self, game, *names, rules="", way="cards", status=200, **stakes):
        fields = {"game": game, "name": names, f"{game}.rules": rules, "way": way}
        fields |= {f"{game}.stake.{key}": value for key, value in stakes.items()}
        return self.send("begin", self.form("begin") | fields, status)

    def hand_form(self, player, cards="", *said, **amounts):
        form = self.form("hand", "hand", player=player)
        form |= {"0.cards": cards, "0.words": [*form.get("0.words", []), *said]}
        return form | {f"0.amount.{word.rstrip('_')}": value for word, value in amounts.items()}

    def hand(self, player, cards="", *said, status=200, **amounts):
        return self.send("hand", self.hand_form(player, cards, *said, **amounts), status)

    def deal(self, **hands):
        for player, cards in hands.items():
            reply = self.hand(player, *(["", cards] if cards.isalpha() else [cards]))
        return reply

    def result(self, *amounts, status=200):
        results = {f"{place}.result": amount for place, amount in enumerate(amounts)}
        return self.send("result", self.form("result", "result") | results, status)

    def purse(self, player, *ins, out="", status=200):
        form = self.form("purse", "purse", player=player)
        return self.send("purse", form | {"in": ins, "out": out}, status)

    def lines(self):
        """Where each saved deal begins, the first deal first."""
        return [int(line) for line in re.findall(r"deal\?line=(\d+)", self.sheet("deals"))][::-1]

    def seats(self, status=200, **changes):
        return self.send("seats", self.form("seats", "seats") | changes, status)

    def standings(self):
        return standings(self.screen())
