"""A night on the phones, over HTTP. The results were worked out from the rules."""

import datetime
from decimal import Decimal
from pathlib import Path

import pytest

from tests.web.phones import BEST, SECOND, THIRD, words


def saved():
    return Path("night.txt").read_text("utf-8")


def test_a_deal_is_scored_when_its_last_hand_is_in(phone, nets):
    assert phone.hand("Cy", THIRD)["message"] == "Cy's hand is in."
    assert phone.deal(Ann=BEST, Bob=SECOND)["message"] == "Deal 1 is saved."
    assert phone.standings() == nets("night.txt") == {"Ann": 3, "Bob": 0, "Cy": -3}
    said = words(phone.screen())
    assert "a pair of queens" in said and "Cy pays Ann 3.00" in said
    phone.send("pay", phone.form("pay"))
    assert "paid: Cy to Ann 3" in saved() and "All square" in phone.screen()
    phone.send("take-back", phone.form("take-back"))
    assert "Cy pays Ann 3.00" in words(phone.screen())
    page = phone.request("page")
    assert "night.html" in page.headers["Content-Disposition"] and "Ann" in page.text


def test_hands_are_sealed_until_the_last_is_in(phone, nets):
    other, clashing = type(phone)(phone.link.geturl()), SECOND.replace("Jh", "Qh")
    phone.hand("Ann", BEST)
    assert other.hand("Bob", clashing)["message"] == "Bob's hand is in."
    for player in "Ann", "Bob":
        assert other.form("hand", "hand", player=player)["0.cards"] == [""]
    assert "Qh" not in other.screen() + other.request("").text and "both hold" not in other.heard
    screen = other.hand("Cy", "", "foul")["screen"]
    assert "Ann and Bob both hold Q♥" in screen and screen.count("Check it") == 2
    assert "deal 1" not in saved()
    assert other.hand("Bob", SECOND)["message"] == "Deal 1 is saved."
    assert nets("night.txt") == {"Ann": 3, "Bob": 0, "Cy": -3}


def test_a_hand_that_fouls_must_be_confirmed(phone):
    form = phone.hand_form("Ann", "Qh Qd 4c Ah Kh 8h 6h 3h 9s 9d 9c 5s 2d")
    assert phone.send("hand", form, 409)["message"] == "Ann's hand fouls."
    phone.send("hand", form | {"confirmed": "yes"})
    assert phone.request("row?game=chinese&lowest=0&cards=Qh+Qd+4c")["words"] == "a pair of queens"
    low = phone.request("row?game=telesina&lowest=5&cards=Ah+7d+8c+9c+Tc")
    assert low["words"].startswith("a straight")


def test_the_buttons_are_those_of_the_rules(phone, nets):
    assert "surrender" not in phone.sheet("hand", player="Ann")
    assert "cannot be said" in phone.hand("Ann", "", "six pairs", status=422)["message"]
    terms = {"chinese.rules": "special", "chinese.rule": "surrender", "chinese.value": "2"}
    phone.send("terms", phone.form("terms", "terms") | terms)
    phone.seats(banker="Ann")
    phone.hand("Ann", BEST)
    phone.hand("Bob", "", "six pairs", bet="5")
    phone.hand("Cy", "", "surrender")
    assert nets("night.txt") == {"Ann": -14, "Bob": 15, "Cy": -1}
    phone.seats(name=["Bob", "Cy"])
    phone.deal(Bob=BEST, Cy="foul")
    assert phone.standings() == nets("night.txt") and "banker: none" in saved()


def test_the_button_moves_and_players_sit_out_in_turn(phone, ask):
    phone.seats(name=["Ann", "Bob", "Cy", "Dee", "Eve"])
    for out in "Eve", "Ann", "Bob":
        assert f"Sitting out: {out}" in words(phone.screen())
        if out == "Bob":
            phone.seats(out=(out := "Dee"))
        phone.deal(**{name: "foul" for name in ("Ann", "Bob", "Cy", "Dee", "Eve") if name != out})
    order = " ".join(row["player"] for row in ask("score", "night.txt", "--by", "deal"))
    assert order == "Ann Bob Cy Dee Bob Cy Dee Eve Bob Cy Eve Ann"


def test_fantasyland_carries_over_and_keeps_its_seat(serve, nets):
    phone = serve().phone()
    phone.begin("open-face", "Ann", "Bob", "Cy", "Dee", "Eve")
    phone.deal(Ann=BEST, Bob="foul", Cy="foul", Dee="foul")
    said = words(phone.screen())
    assert "Fantasyland" in said.partition("Seats")[0] and "Sitting out: Bob" in said
    phone.deal(Ann=THIRD, Cy="foul", Dee="foul", Eve="foul")
    assert saved().count("fantasyland") == 1
    # 6 and royalties of 7, 2 and 4 from each of three, and then 6 from each.
    assert nets("night.txt")["Ann"] == 3 * 19 + 3 * 6


def test_telesina_asks_for_what_the_showdown_lacks(serve, nets):
    phone = serve().phone()
    phone.begin("telesina", "Ann", "Bob", "Cy", chip_value="0.10")
    assert 'data-card="7h"' in (sheet := phone.sheet("hand", player="Ann")) and '"6h"' not in sheet
    assert "missing" in phone.hand("Ann", status=422)["message"]
    phone.hand("Ann", "Qs Qd Qc 9h 9s", "all-in", in_="10")
    phone.hand("Bob", "Ah Kh Jh 8c Tc", in_="15")
    assert "The Vela is needed" in phone.hand("Cy", in_="15")["screen"]
    assert "Cy must show" in phone.hand("", "7h", "Cy")["screen"]
    said = words(phone.hand("Cy", "As Ad 8d 7c Js", in_="15")["screen"])
    assert "Main pot of 30" in said and "Side pot 1 of 10" in said and "1. Cy" in said
    assert nets("night.txt") == {"Ann": 2, "Bob": Decimal("-1.5"), "Cy": Decimal("-0.5")}
    form = phone.form("correct", "correct", line=phone.lines()[0])
    phone.send("correct", form | {"3.cards": "Qh", "3.words": []})
    assert nets("night.txt") == {"Ann": 2, "Bob": Decimal("-0.5"), "Cy": Decimal("-1.5")}


def test_a_doubt_is_answered_with_a_tap(serve, nets):
    phone = serve().phone()
    phone.begin("telesina", "Ann", "Bob")
    phone.hand("Ann", "", "won", in_="2")
    assert "It is right" in phone.hand("Bob", "", "mucked", in_="20")["screen"]
    assert phone.send("finish", phone.form("finish"))["message"] == "Deal 1 is saved."
    assert nets("night.txt") == {"Ann": 2, "Bob": -2} and "all-in" in saved()


def test_results_from_the_pad(phone, nets):
    assert "sum" in phone.result("3", "-1", "-1", status=422)["message"] + phone.heard
    phone.result("3", "-1", "-2")
    phone.result("0", "4", "-4")
    form = phone.form("correct", "correct", line=phone.lines()[0])
    assert (
        phone.send("correct", form | {"0.result": "5", "1.result": "-3"})["message"]
        == "Deal 1 was corrected."
    )
    assert phone.standings() == nets("night.txt") == {"Ann": 2.5, "Bob": 0.5, "Cy": -3}


def test_any_deal_is_corrected_or_taken_back(phone, nets):
    for _ in range(2):
        phone.deal(Ann=BEST, Bob=SECOND, Cy=THIRD)
    phone.hand("Ann", BEST)
    form = phone.form("correct", "correct", line=phone.lines()[0])
    assert phone.send("correct", form)["message"] == "Nothing was changed."
    assert "dealt twice" in phone.send("correct", form | {"0.cards": THIRD}, 422)["message"]
    screen = phone.send("correct", form | {"0.cards": THIRD, "2.cards": BEST})["screen"]
    assert "Deal 1 was corrected" in screen and ">corrected<" in screen
    assert nets("night.txt") == {"Ann": 0, "Bob": 0, "Cy": 0} and saved().count("# corrected") == 2
    phone.send("take-back", phone.form("take-back", "deal", line=phone.lines()[0]))
    assert phone.standings() == nets("night.txt") == {"Ann": 3, "Bob": 0, "Cy": -3}
    assert "deal 1" in phone.sheet("deals")
    assert phone.deal(Bob=SECOND, Cy=THIRD)["message"] == "Deal 3 is saved."


def test_a_stake_outlasts_the_only_deal_that_used_it(phone, nets):
    phone.result("2", "-2", "0")
    phone.send("terms", phone.form("terms", "terms") | {"chinese.stake.unit": "5"})
    phone.result("2", "-2", "0")
    phone.send("take-back", phone.form("take-back", "deal", line=phone.lines()[1]))
    assert nets("night.txt")["Ann"] == 1
    phone.result("1", "-1", "0")
    assert nets("night.txt")["Ann"] == 6 and "next deal" not in saved()


def test_a_correction_keeps_what_the_phone_has_no_place_for(write, serve, nets):
    write(
        f"game: open-face\r\ndate: {datetime.date.today()}\r\nAnn: KK2 / 34567 / 999TT, discards 2h 8d\r\nBob: A83 / JJ752 / 8TJQ9"
    )
    phone = serve().phone()
    form = phone.form("correct", "correct", line=phone.lines()[0])
    phone.send("correct", form | {"0.words": "foul"})
    assert "Ann: K K 2 / 3 4 5 6 7 / 9 9 9 T T, foul, discards 2h 8d\n" in saved()
    assert nets("night.txt") == {"Ann": -8, "Bob": 8}


def test_an_old_file_asks_for_the_night_and_keeps_its_notation(write, serve, ask):
    write("game: chinese\ndate: 2020-01-03\nnotation: italian\ndeal 1\nAnn: foul\nBob: foul\n")
    phone = serve().phone()
    assert "2020-01-03" in phone.screen()
    phone.send("begin", phone.form("begin"))
    phone.deal(Ann=BEST, Bob=SECOND)
    assert "A♥ K♥ 8♥ 6♥ 3♥" in saved()
    assert len({row["date"] for row in ask("score", "night.txt", "--by", "deal")}) == 2


def test_a_cash_game_is_open_until_it_balances(serve, run, nets):
    phone = serve().phone()
    phone.begin("telesina", "Ann", "Bob", "Smith, J.", way="cash", chip_value="0.25")
    phone.purse("Ann", "20")
    first = phone.form("purse", "purse", player="Bob")
    phone.send("purse", first)
    phone.send("purse", first, 409)
    assert "still open" in run("settle", "night.txt", status=1).output
    phone.purse("Smith, J.", "20", "10,5")
    phone.purse("Bob", "-5", status=422)
    phone.send("terms", phone.form("terms", "terms") | {"way": "cards"}, 422)

    phone = serve().phone()
    assert "70.50 on the table" in phone.screen()
    phone.purse("Ann", "20", "20", out="45")
    phone.purse("Bob", "20", out="0")
    said = words(phone.purse("Smith, J.", "20", "10.50", out="44.50")["screen"])
    assert "1.00 less than the buy-ins" in said and "pays" not in said
    phone.purse("Smith, J.", "20", "10.50", out="45.50")
    assert "Ann in 20+20 out 45\nBob in 20 out 0\n" in saved()
    assert phone.standings() == nets("night.txt") == {"Smith, J.": 15, "Ann": 5, "Bob": -20}
    phone.send("pay", phone.form("pay"))
    phone = serve().phone()
    assert "Bob paid" in words(phone.screen()) and phone.request("page").status == 200
    assert "pays" not in words(phone.purse("Bob", "20", "20")["screen"])


def test_a_cash_game_follows_older_nights_but_not_tonights_deals(write, serve, ask):
    write(
        "game: chinese\ndate: 2020-01-03\nAnn in 10 out 13\nBob in 10 out 7\nBob owes Ann 4 from before\n"
    )
    phone = serve().phone()
    phone.send("begin", phone.form("begin") | {"way": "cash"})
    phone.purse("Ann", "5", out="0")
    said = words(phone.purse("Bob", "5", out="10")["screen"])
    assert "Bob pays Ann 2.00" in said and "Bob already owed Ann 4.00" in said
    assert len({row["date"] for row in ask("score", "night.txt", "--by", "deal")}) == 2
    old = phone.form("correct", "correct", line=phone.lines()[0])
    phone.send("correct", old | {"0.result": "1", "1.result": "-1"}, 422)

    phone = serve("other.txt").phone()
    phone.begin("chinese", "Ann", "Bob")
    phone.result("1", "-1")
    assert (
        "has deals" in phone.send("terms", phone.form("terms", "terms") | {"way": "cash"}, 422).text
    )


def test_results_jotted_by_hand_can_be_corrected_and_taken_back(write, serve, nets):
    write("Ann +12\nBob -7\nCy -5\n\nAnn -1\nBob +1\nBob paid Ann 2\n")
    phone = serve().phone()
    phone.send("begin", phone.form("begin"))
    form = phone.form("correct", "correct", line=phone.lines()[0])
    phone.send("correct", form | {"0.result": "10", "1.result": "-5"})
    phone.send("take-back", phone.form("take-back", "deal", line=phone.lines()[1]))
    assert nets("night.txt") == {"Ann": 10, "Bob": -5, "Cy": -5} and "\nBob paid Ann 2" in saved()


@pytest.mark.parametrize(
    "text",
    [
        "Buy ins\n\nAnn $20\nBob - 20\nBob 5\nTotal 45\n",
        "date: 2020-01-03\nAnn buys in 20\nBob buy-in 20  # in coins\nbob rebuys 5\n",
        "game: telesina\nAnn buy-in 20\nBob buy-in 20+5\n",
        "Ann buy-in 20\nBob buy-in 20+5\n",
        "game: chinese\nthe usual buy-in 20\n\nAnn buy-in 20\nBob buy-in 25\n",
        "Buy ins: Ann 20, Bob 25\nCash outs\nAnn 3\n",
    ],
)
def test_a_cash_game_that_was_begun_by_hand_goes_on(write, serve, nets, text):
    write(text)
    phone = serve().phone()
    if "A new night" in phone.screen():
        phone.send("begin", phone.form("begin"))
    for player, out in ("Ann", "35"), ("Bob", "10"):
        phone.send("purse", phone.form("purse", "purse", player=player) | {"out": out})
    assert phone.standings() == nets("night.txt") == {"Ann": 15, "Bob": -15}
    assert ("in coins" in saved()) == ("in coins" in text)


def test_a_rebuy_that_is_added_by_hand_counts(write, serve):
    phone = serve().phone()
    phone.begin("chinese", "Ann", "Bob", way="cash")
    phone.purse("Ann", "20")
    write(saved() + "Ann rebuys 10\n")
    assert "50.00 on the table" in phone.purse("Bob", "20")["screen"]


def test_buy_ins_beside_deals_make_no_cash_game(write, serve):
    write("game: chinese\nAnn buy-in 20\nBob buy-in 20\n\ndeal 1\nresult: Ann +1, Bob -1\n")
    assert serve().phone().standings() == {"Ann": 1, "Bob": -1}


def test_players_may_be_named_like_the_words_of_a_cash_game(serve, nets):
    phone, outs = serve().phone(), {"Total": "25", "Up": "15", "Out": "22", "Rebuy": "18"}
    phone.begin("chinese", *outs, way="cash")
    for player, out in outs.items():
        phone.purse(player, "20", out=out)
    assert nets("night.txt") == {"Total": 5, "Up": -5, "Out": 2, "Rebuy": -2}


def test_a_banker_who_is_changed_before_the_first_deal_has_one_line(phone):
    phone.seats(banker="Ann")
    phone.seats(banker="Bob")
    phone.deal(Ann=BEST, Bob=SECOND, Cy=THIRD)
    assert saved().count("banker:") == 1
    # Bob loses three rows to Ann and takes three from Cy. Those two do not meet.
    assert phone.standings() == {"Ann": 1.5, "Bob": 0, "Cy": -1.5}
