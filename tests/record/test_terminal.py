"""`record` in a pseudo-terminal, as a host meets it. The results were worked out from the rules."""

import re
import signal
import subprocess
import sys
from decimal import Decimal
from pathlib import Path

import pytest

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="it needs a pseudo-terminal")
ROOT = Path(__file__).parents[2]
UP, CTRL_C, CTRL_D = "\x1b[A", "\x03", "\x04"


class Host:
    def __init__(self):
        import pexpect

        arguments = ["-m", "scorepad", "record", "night.txt"]
        self.child = pexpect.spawn(
            sys.executable, arguments, encoding="utf-8", timeout=60, dimensions=(50, 120)
        )
        # Every key waits for its prompt, so none needs a pause before it.
        self.child.delaybeforesend = None
        self.closed = pexpect.EOF
        self.keys = 0

    def sees(self, text):
        """Colours and cursor movements may stand between the words."""
        self.child.expect(r"(?:\s|\x1b\[[0-9;?]*[a-zA-Z])+".join(map(re.escape, text.split())))

    def presses(self, prompt, keys):
        self.sees(prompt)
        self.child.send(keys)
        self.keys += len(keys)

    def answers(self, *exchanges):
        for prompt, answer in exchanges:
            self.presses(prompt, answer + "\r")
            # The terminal is told to leave paste mode when a line has been accepted.
            self.child.expect_exact("\x1b[?2004l")

    def status(self):
        self.child.expect(self.closed)
        return self.child.wait()


@pytest.fixture(autouse=True)
def _environment(monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(ROOT))
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.setenv("PROMPT_TOOLKIT_NO_CPR", "1")


@pytest.fixture
def host():
    host = Host()
    yield host
    host.child.close(force=True)


def begin_chinese(host, players):
    host.answers(
        ("[chinese]>", ""), ("Rules [basic]>", ""), ("unit [1]>", "0.50"), ("commas>", players)
    )


def test_chinese_poker_in_about_sixty_keys_and_ctrl_c_says_what_is_saved(host, nets):
    begin_chinese(host, "Ann, Bob, Cy, Dee")
    host.keys = 0
    host.answers(
        ("Ann>", "jj588864aq973d"),
        ("Bob>", "k9255443tt77a"),
        ("Cy>", "q32662jtkkkaa"),
        ("Dee>", "5429963jqqt87"),
    )
    assert host.keys == 57
    # The fronts rank Ann, Bob, Cy, Dee; the middles Ann, Bob, Dee, Cy; the backs Cy, Ann, Bob, Dee.
    # A row pays +3, +1, -1 and -3 in that order, so the units are +7, +1, -1 and -7.
    host.sees("Deal 1 is saved.")
    host.answers(("Ann>", "foul"))
    host.presses("Bob>", CTRL_C)
    host.sees("Deal 2 is unfinished and was not saved. night.txt holds 1 deal.")
    assert host.status() == 130
    assert nets("night.txt") == {
        "Ann": Decimal("3.5"),
        "Bob": Decimal("0.5"),
        "Cy": Decimal("-0.5"),
        "Dee": Decimal("-3.5"),
    }
    assert "Ann: JJ5 / 88864 / AQ973d\n" in Path("night.txt").read_text()


def test_open_face_with_a_slip_mended_from_the_history(host, nets):
    host.answers(("[chinese]>", "o\t"), ("unit [1]>", ""), ("commas>", "Ann, Zoë"))
    host.answers(("Ann>", "QQ4 KK552 AAA9"))
    host.sees("has 12 cards, not 13")
    host.answers(("Ann>", UP + "3"), ("Zoë>", "234 66789 TTJJ5"))
    host.presses("Ann (in Fantasyland)>", CTRL_D)
    # Three rows, 3 for the scoop, and 7 for queens in front.
    host.sees("Zoë pays Ann 13.00")
    assert host.status() == 0
    assert nets("night.txt") == {"Ann": 13, "Zoë": -13}


def test_a_paste_is_taken_until_a_refusal_and_a_kill_loses_only_the_open_deal(host, record, nets):
    begin_chinese(host, "Ann, Bob")
    host.answers(("Ann>", "\x1b[200~JJ5 88864 AQ97\nfoul\nfoul\x1b[201~"))
    host.sees("The rest of the paste, 2 lines, was not taken")
    host.answers(("Ann>", "\x1b[200~Bob: foul\nAnn: JJ5 88864 AQ973d\nfoul\x1b[201~"))
    host.sees("Deal 1 is saved.")
    host.sees("Bob>")
    host.child.kill(signal.SIGKILL)
    host.status()
    assert "Deal 2 is saved" in record("", "JJ5 88864 AQ973d", "foul")
    assert nets("night.txt") == {"Ann": 3, "Bob": -3}


KILLED_AT_EACH_STEP = """
import itertools, os, signal, sys
from pathlib import Path
from scorepad import writing
from scorepad.library.recording.notebook_file import NotebookFile

def count_steps(frame, event, argument):
    global steps_left
    if frame.f_code.co_filename != writing.__file__:
        return None
    steps_left -= 1
    if steps_left < 0:
        os.kill(os.getpid(), signal.SIGKILL)
    return count_steps

# Loading takes most of the time, so it is done once, and each write is a fork.
for steps_left in itertools.count():
    Path("night.txt").write_text("old")
    if not os.fork():
        sys.settrace(count_steps)
        NotebookFile("night.txt").write("new")
        os._exit(0)
    if os.waitstatus_to_exitcode(os.wait()[1]) != -signal.SIGKILL:
        break
    print(repr(Path("night.txt").read_text()), flush=True)
"""


def test_kills_all_through_the_write_leave_the_old_file_or_the_new():
    left = subprocess.check_output([sys.executable, "-c", KILLED_AT_EACH_STEP], text=True)
    assert set(left.split()) == {"'old'", "'new'"}
