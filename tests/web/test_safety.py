"""Nothing is lost, and nobody else is let in."""

import os
import re
import signal
import socket
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from types import SimpleNamespace

import pytest

from scorepad import writing
from scorepad.web import server
from scorepad.web.actions import ACTIONS
from scorepad.web.screens import SHEETS
from tests.web.phones import BEST, SECOND, THIRD, Phone, words

ID = {"Entry-Id": "12345678"}


def saved():
    return Path("night.txt").read_text("utf-8")


def started(*options):
    command = [sys.executable, "-m", "scorepad", "serve", "night.txt", *options]
    process = subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True)
    link = next(line.strip() for line in process.stdout if "http://" in line)
    return process, link


@pytest.mark.skipif(sys.platform == "win32", reason="it sends signals")
def test_after_a_kill_the_night_goes_on_at_the_same_link(run, nets):
    process, link = started("--port", "0")
    try:
        phone = Phone(link)
        phone.begin("chinese", "Ann", "Bob", "Cy", "Dee", "Eve")
        phone.deal(Ann=BEST, Bob=SECOND, Cy=THIRD)
        last = phone.hand_form("Dee", "", "foul")
        assert phone.send("hand", last, entry="the-last-hand")["message"] == "Deal 1 is saved."
        phone.send("terms", phone.form("terms", "terms") | {"chinese.stake.unit": "2"})
        half_entered = phone.hand_form("Eve", BEST)
        for second in "record", "serve":
            assert "has this notebook open" in run(second, "night.txt", status=2).output
        process.kill()
        process.communicate()

        process, again = started()
        assert again == link and link.startswith("http://127.0.0.1:")
        phone.send("hand", last, 409, entry="the-last-hand")
        phone.send("hand", half_entered)
        phone.deal(Bob="foul", Cy="foul", Dee="foul")
        assert (
            phone.standings()
            == nets("night.txt")
            == {"Ann": 9, "Bob": -3, "Cy": -9, "Dee": -15, "Eve": 18}
        )
        phone.request("do/hand", b"\xff", ID)
        process.send_signal(signal.SIGINT)
        said, logged = process.communicate(timeout=30)
    finally:
        process.kill()
    assert process.returncode == 0 and "holds 2 deals" in said and not logged
    secret = link.split("/")[-2]
    assert len(secret) == 22 and secret not in saved() + said
    assert os.stat(".night.txt.link").st_mode & 0o077 == 0


def test_a_deal_that_is_not_on_disk_is_not_called_saved(phone, monkeypatch, nets):
    def full(draft, target):
        raise OSError(28, "No space left on device")

    with monkeypatch.context() as patch:
        patch.setattr(writing, "publish", full)
        reply = phone.deal(Ann=BEST, Bob=SECOND, Cy=THIRD)
        assert "saved" not in reply["message"] and "No space left" in reply["screen"]
    assert phone.send("finish", phone.form("finish"))["message"] == "Deal 1 is saved."
    assert nets("night.txt")["Ann"] == 3


def test_a_double_tap_counts_once(phone):
    result = phone.form("result", "result") | {"0.result": "2", "1.result": "-2", "2.result": "0"}
    with ThreadPoolExecutor(4) as taps:
        replies = list(
            taps.map(lambda _: phone.send("result", result, entry="one-entry"), range(4))
        )
    assert {reply["message"] for reply in replies} == {"Deal 1 is saved."}
    payment = phone.form("pay")
    phone.send("pay", payment, entry="one-payment")
    phone.send("pay", payment, entry="one-payment")
    phone.result("2", "-2", "0")
    phone.send("pay", payment, 409)
    assert (saved().count("result:"), saved().count("paid:")) == (2, 1)


def test_an_entry_from_a_stale_screen_is_refused(phone):
    phone.deal(Ann=BEST, Bob=SECOND, Cy=THIRD)
    line = phone.lines()[0]
    stale = {
        "hand": phone.hand_form("Ann", "", "foul"),
        "result": phone.form("result", "result") | {f"{n}.result": "0" for n in range(3)},
        "correct": phone.form("correct", "correct", line=line) | {"2.words": "foul"},
        "take-back": phone.form("take-back", "deal", line=line),
        "seats": phone.form("seats", "seats"),
        "terms": phone.form("terms", "terms"),
        "pay": phone.form("pay"),
        "begin": {"game": "chinese", "name": ["Dee", "Eve"]},
    }
    phone.hand("Ann", BEST)
    phone.send("hand", stale["hand"], 409)
    stale["redeal"] = stale["finish"] = phone.form("redeal")
    phone.deal(Bob=SECOND, Cy=THIRD)
    phone.send("correct", stale["correct"] | {"1.words": "foul"})
    before = saved()
    for action, form in stale.items():
        assert "Deal 3" in phone.send(action, form, 409)["screen"]
    phone.send("take-back", phone.form("take-back", "deal", line=phone.lines()[1]))
    assert saved() != before
    phone.send("hand", stale["hand"], 409)


def test_a_waiting_phone_hears_of_an_entry_and_of_an_edit_by_hand(phone):
    def after(change):
        version = phone.request("screen")["version"]
        with ThreadPoolExecutor(1) as other:
            waiting = other.submit(phone.request, f"screen?after={version}")
            time.sleep(0.05)
            assert not waiting.done()
            change()
            return words(waiting.result()["screen"])

    assert "Bob pays Ann 1.00" in after(lambda: phone.result("2", "-2", "0"))
    good = saved().replace("Ann +2, Bob -2", "Ann +8, Bob -8")
    said = after(lambda: Path("night.txt").write_text(good.replace("+8", "+9")))
    assert "has an error" in said and "pays" not in said
    assert "mend the file" in phone.result("2", "-2", "0", status=422)["message"]
    assert "Bob pays Ann 4.00" in after(lambda: Path("night.txt").write_text(good))


def test_without_the_secret_nothing_is_read_or_changed(phone):
    before, secret = saved(), phone.link.path.strip("/")
    reads = [
        "",
        "screen",
        "page",
        "phone.js",
        "sheet/invite",
        *(f"sheet/{name}" for name in SHEETS),
    ]
    for start in "/", f"/{secret[:-1]}/", f"/{secret}x/", "/%C3%A9/":
        replies = [phone.request(start + path) for path in reads]
        replies += [phone.request(f"{start}do/{action}", "", ID) for action in ACTIONS]
        assert {(each.status, each.text) for each in replies} == {
            (404, "Ask the host for the whole link.")
        }
    for path in (
        "night.txt",
        "../night.txt",
        "%2e%2e/night.txt",
        "parts.html",
        "sheet/..%2fnight.html",
    ):
        assert phone.request(path).status == 404
    elsewhere = ID | {"Origin": "http://elsewhere.invalid"}
    for method, path in ("POST", "do/redeal"), ("OPTIONS", "do/redeal"), ("GET", "screen"):
        reply = phone.request(path, None, elsewhere, method)
        assert reply.status == 403 and "Access-Control-Allow-Origin" not in reply.headers
    page = phone.request("")
    assert "default-src 'self'" in page.headers["Content-Security-Policy"]
    assert page.headers["Referrer-Policy"] == "same-origin" and saved() == before


def test_names_stay_text(serve, nets):
    names = ['<img src=x onerror="f()">', "unit: 9\ndeal 7", "Smith, J. #1", "陳大文"]
    phone = serve().phone()
    phone.begin("chinese", *names)
    names[1] = "unit: 9 deal 7"
    phone.seats(banker=names[2])
    phone.deal(**dict.fromkeys(names, "foul") | {names[0]: BEST})
    phone.send("pay", phone.form("pay"))
    for sheet in "seats", "result", "deal", "correct":
        phone.sheet(sheet, line=phone.lines()[0])
    assert phone.standings() == nets("night.txt") == dict(zip(names, [3, 0, -3, 0], strict=True))
    assert "<img" not in phone.screen() + phone.request("page").text
    assert "<img" not in re.sub(r'"message":"(\\.|[^"])*"', "", phone.heard)
    assert serve().phone().form("seats", "seats")["name"] == names


def test_a_wrong_request_gets_a_clear_refusal(phone):
    before, hand = saved(), phone.hand_form("Ann", BEST)
    assert phone.request("do/hand", "x" * 20_000, ID).status == 413
    assert phone.request("do/hand", iter([b"x" * 20_000]), ID).status == 413
    assert "Entry-Id" in phone.request("do/hand", "").text
    assert phone.request("do/hand", b"\xff", ID).status == 400
    assert phone.request("do/hand").status == 405
    for action in ACTIONS:
        assert phone.send(action, {}, None).status in (409, 422)
    for path in (
        "sheet/hand?player=Zed",
        "sheet/deal?line=x",
        "sheet/correct?line=2",
        "row?cards=Ah&lowest=0",
        "page",
    ):
        assert 400 <= phone.request(path).status < 500
    for change, cause in [
        ({"0.cards": BEST[:-3]}, "12 cards"),
        ({"0.cards": BEST.replace("Qd", "Qh")}, "twice"),
        ({"0.cards": "Ah\nunit: 9"}, "not cards"),
        ({"0.cards": ""}, "no cards"),
        ({"0.words": "foul\nunit: 9"}, "cannot be said"),
        ({"0.amount.bet": "5"}, "cannot be given"),
    ]:
        assert cause in phone.send("hand", hand | change, 422)["message"]
    assert "not an amount" in phone.result("1e3", "0", "0", status=422)["message"]
    terms = phone.form("terms", "terms") | {"chinese.stake.unit": "3"}
    for change in (
        {"chinese.rules": "night.toml"},
        {"chinese.rule": "scoop"},
        {"game": "none"},
        {"way": "x"},
    ):
        phone.send("terms", terms | change, 422)
    for names in ["Ann"], ["Ann", "ann"], ["Ann", "B" * 41]:
        phone.seats(422, name=names)
    assert saved() == before and "unit 0.50" in phone.screen()


def test_only_lan_listens_beyond_this_machine(run, monkeypatch):
    """The addresses are made up, and the socket is on loopback whatever is asked for."""
    asked, create = [], socket.create_server
    found = ["127.0.0.1", "172.17.0.1", ("fe80::1", 0, 2), "169.254.3.4", "192.168.1.20"]
    adapters = [SimpleNamespace(ips=[SimpleNamespace(ip=address) for address in found])]
    monkeypatch.setattr(server.ifaddr, "get_adapters", lambda: adapters)
    monkeypatch.setattr(
        socket, "create_server", lambda at: asked.append(at) or create(("127.0.0.1", 0))
    )
    monkeypatch.setattr(server.Server, "run", lambda self, sockets: None)
    said = run("serve", "night.txt", "--port", "8123").output
    assert "add --lan" in said and "█" not in said
    said = run("serve", "night.txt", "--lan").output
    assert [address for address, _ in asked] == ["127.0.0.1", "0.0.0.0"] and asked[0][1] == 8123
    assert re.findall(r"http://([\d.]+):\d+/[\w-]{22}/", said) == ["192.168.1.20", "172.17.0.1"]
    assert "█" in said and "plain HTTP" in said
    adapters.clear()
    assert "no network" in run("serve", "night.txt", "--lan", status=2).output


def test_a_port_that_is_taken_is_refused(run):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        said = run("serve", "night.txt", "--port", taken.getsockname()[1], status=2).output
    assert "choose another with --port" in said
