"""WhatsApp's exports, as phones in many languages write them."""

import pytest

import scorepad

ANN, BOB = "JJ5 / 88864 / AQ973d", "K92 / 55443 / TT77A"
ONE_DEAL = {"Ann": 3, "Bob": -3}
# Each has 23:58 on 20 March, 00:01 and 00:40 in that night, and 14:00 on the next afternoon.
STAMPS = {
    "English": ("3/{}/26, {} - ", "11:58\u202fPM", "12:01\u202fAM", "12:40 AM", "2:00 PM"),
    "Finnish": ("{}.3.2026 klo {} - ", "23.58", "0.01", "0.40", "14.00"),
    "Chinese": ("2026/3/{} {} - ", "下午11:58", "上午12:01", "上午12:40", "下午2:00"),
    "Taiwanese": ("[2026/3/{} {}] ", "晚上11:58:10", "凌晨12:01:00", "凌晨12:40:00", "下午2:00:00"),
    "Korean": ("2026년 3월 {}일 {} - ", "오후 11:58", "오전 12:01", "오전 12:40", "오후 2:00"),
    "German": ("{}.03.26, {} - ", "11:58 nachm.", "12:01 vorm.", "12:40 vorm.", "2:00 nachm."),
    "Greek": ("[{}/3/26, {}] ", "11:58:01 μ.μ.", "12:01:00 π.μ.", "12:40:00 π.μ.", "2:00:00 μ.μ."),
    "Arabic": ("{}\u200f/٣\u200f/٢٠٢٦، {} - ", "١١:٥٨ م", "١٢:٠١ ص", "١٢:٤٠ ص", "٢:٠٠ م"),
    "Bulgarian": ("{}.03.26 г., {} ч. - ", "23:58", "0:01", "0:40", "14:00"),
    "Canadian French": ("2026-03-{} {} - ", "23 h 58", "00 h 01", "00 h 40", "14 h 00"),
    "Vietnamese": ("{1} {0}/3/26 - ", "23:58", "00:01", "00:40", "14:00"),
    "copied": ("[{1}, 2026/3/{0}] ", "下午11:58", "上午12:01", "上午12:40", "下午2:00"),
}


def chat(*stamps):
    """Ann and Bob take turns to post their hands."""
    hands = [f"Ann: {ANN}", f"Bob: {BOB}"] * len(stamps)
    return "".join(f"{stamp}{hand}\n" for stamp, hand in zip(stamps, hands, strict=False))


def sessions(name):
    """The session of each deal."""
    return scorepad.score(name, allow="copy").deals["session"].to_pylist()[::2]


@pytest.mark.parametrize("language", STAMPS)
def test_stamps_give_the_night_and_never_a_player(write, language):
    form, *clocks = STAMPS[language]
    late, midnight, small_hours, afternoon = map(form.format, (20, 21, 21, 21), clocks)
    name = write(chat(late, midnight, small_hours, small_hours, afternoon, afternoon))
    scores = scorepad.score(name, allow="copy,posted-twice")
    assert set(scores.problems["level"].to_pylist()) <= {"warning"}
    assert {row["player"]: row["net"] for row in scores.players.to_pylist()} == {
        "Ann": 9,
        "Bob": -9,
    }
    first, second, third = scores.deals["session"].to_pylist()[::2]
    assert first == second != third


@pytest.mark.parametrize(
    ("evening", "later", "is_one_night"),
    [
        ("20/03/2026", "21/03/2026", True),
        ("31/12/2026", "01/01/2027", True),
        ("2/28/26", "3/1/26", True),
        ("20/03/2026", "22/03/2026", False),
        ("20/03/2026", "21/04/2026", False),
    ],
)
def test_the_small_hours_join_only_the_evening_before(write, evening, later, is_one_night):
    name = write(chat(*[f"{evening}, 22:00 - "] * 2, *[f"{later}, 00:30 - "] * 2))
    assert sessions(name) == [evening, evening if is_one_night else later]


def test_an_edited_message_counts(write, nets):
    marks = [
        "<This message was edited>",
        "\u200e<Diese Nachricht wurde bearbeitet.>",
        "<Se editó este mensaje.>",
        "<Ce message a été modifié>",
        "<Questo messaggio è stato modificato>",
        "<Mensagem editada>",
        "<Сообщение изменено>",
        "<这条消息已被编辑>",
    ]
    lines = chat(*["20/03/2026, 21:02 - "] * len(marks)).splitlines()
    text = "\n".join(f"{line} {mark}" for line, mark in zip(lines, marks, strict=True))
    assert nets(write(text), "--allow", "posted-twice") == {"Ann": 12, "Bob": -12}


def test_a_foul_in_angle_brackets_is_not_dropped_as_a_mark(write, nets):
    text = chat(*["20/03/2026, 21:02 - "] * 2).replace(BOB, f"{BOB} <a foul>")
    assert nets(write(text), status=None) != ONE_DEAL


def test_a_mention_is_its_player(write, run):
    name = write(f"""
        20/03/2026, 21:02 - Cy: @\u2068Ann\u2069: {ANN}
        @\u2068~\u202fBob\u2069 {BOB}
        20/03/2026, 21:04 - Bob: I paid @\u2068Ann\u2069 1
    """)
    assert run("settle", name).stdout.startswith("Bob pays Ann 2.00")


@pytest.mark.parametrize("top", ["unit: 1", "# Friday", "allow: copy"])
def test_a_chat_with_a_line_typed_above_it_is_a_chat(write, nets, top):
    assert nets(write(f"{top}\n" + chat(*["20.3.2026 klo 21.02 - "] * 2))) == ONE_DEAL


def test_a_title_with_a_time_makes_no_chat(write, run):
    name = write(f"20.3.2026 at 21.00 - Friday\n\nAnn: {ANN}\nBob: {BOB}\n")
    assert "a notebook" in run("inspect", name, status=None).stdout


def test_a_stamp_with_no_break_spaces_is_no_part_of_a_name(write, nets):
    stamp = "20/03/2026, 21:02 - "
    assert nets(write(chat(stamp, stamp.replace(" ", "\u00a0")))) == ONE_DEAL
