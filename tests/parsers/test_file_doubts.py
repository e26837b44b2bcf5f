"""Files that may be misread or passed over: their text, their names and their folders."""

import io
import ntpath
import os
import zipfile

import pytest

import scorepad
from scorepad.parsers.formats import datasets
from scorepad.parsers.formats.text import TextFile
from scorepad.schemas.errors import UnreadableFile

NIGHT = "deal 1\nresult: Ann 3, Bob -3\n"
NETS = {"Ann": 3, "Bob": -3}
RICH = (
    r"{\rtf1\ansi\ansicpg1252\cocoartf2761" + "\n\\f0\\fs24 \\cf0 deal 1\\\nresult: Ann 3, Bob -3}"
)


@pytest.mark.parametrize(
    "text",
    [
        'Hand,Ann,Bob,Notes\n1,3,-3,"new deck\n2,7,-7,\n3,1,-1,pizza 12"\n',
        'Notes,Hand,Ann,Bob\n"new deck,1,7,-7\n12",2,3,-3\n',
        'Hand, Ann, Bob, Notes\n1, 3, -3, "new deck\n2, 7, -7, 12"\n',
        'Hand;Ann;Bob;Notes\n1;3;-3;"new deck\n2;0,50;-0,50;12"\n',
        'Hand,Ann,Bob,Notes,Venue,Host\n1,3,-3,"new deck\n2,7,-7\nlate",,\n',
        'Hand,Ann,Bob,Notes,paid\n1,3,-3,"new deck\n,,,,Bob > Ann 2\nlate",\n',
    ],
)
def test_rows_that_a_quotation_mark_swallows(write, run, nets, text):
    said = run("settle", write(text, "t.csv"), status=1).stderr
    assert said.startswith("t.csv:2: a quoted cell runs on")
    assert nets("t.csv", "--allow", "swallowed-rows") == NETS


@pytest.mark.parametrize(
    "note",
    [
        "good game\nAnn, Bob, and Cy left at 11",
        "to buy:\n2 decks, 300 chips, 1 mat",
        "next:\nMarch 6, 2026, at Ann's",
        "phone\n555 0101",
    ],
)
@pytest.mark.parametrize(
    "form", ['Hand,Ann,Bob,Notes\n1,3,-3,"{}"\n', 'Hand,Notes,Ann,Bob\n1,"{}",3,-3\n']
)
def test_a_note_of_several_lines_is_no_doubt(write, run, note, form):
    result = run("settle", write(form.format(note), "t.csv"))
    assert (result.stdout, result.stderr) == ("Bob pays Ann 3.00\n", "")


class Endless(io.RawIOBase):
    """A file whose last line is 500 MB long."""

    def __init__(self, start, filling):
        self.start, self.filling, self.at, self.furthest = start, filling, 0, 0

    def readable(self):
        return True

    def seekable(self):
        return True

    def seek(self, offset, whence=0):
        self.at = offset + (self.at if whence else 0)
        return self.at

    def readinto(self, buffer):
        size = min(len(buffer), (500 << 20) - self.at)
        skip = max(self.at - len(self.start), 0) % len(self.filling)
        rest = (self.filling * (size // len(self.filling) + 2))[skip:]
        buffer[:size] = (self.start[self.at :] + rest)[:size]
        self.at += size
        self.furthest = max(self.furthest, self.at)
        return size


@pytest.mark.parametrize("way", ["lines", "whole"])
@pytest.mark.parametrize(
    ("start", "filling", "encoding"),
    [
        ("a\n", "a", "utf-8"),
        ("a\n", "я", "utf-8"),
        ("Zoë\n", "a", "cp1252"),
        ("a\n", "a", "utf-16"),
    ],
)
def test_a_huge_line_is_refused_without_being_read(start, filling, encoding, way):
    file = Endless(start.encode(encoding), filling.encode(encoding).removeprefix(b"\xff\xfe"))
    with pytest.raises(UnreadableFile, match="over the limit") as refusal:
        list(getattr(TextFile("huge", io.BufferedReader(file), None), way)())
    assert refusal.value.line == 2
    assert file.furthest < 5 << 20


def test_lines_that_end_in_a_return_alone_make_no_huge_line():
    lines = [f"line {number:040}" for number in range(40_000)]
    assert list(TextFile("old", io.BytesIO("\r".join(lines).encode()), None).lines()) == lines


def test_rich_text_is_named_as_such(write, run):
    assert "Make Plain Text" in run("score", write(RICH), status=2).stderr


@pytest.mark.parametrize(
    ("name", "encoding"),
    [("Zoë", "utf-8"), ("金曜", "utf-8"), ("Zoë", "cp437"), ("Среда", "cp866")],
)
def test_a_members_name_without_the_mark_of_utf8(write, name, encoding):
    written, packed = name.encode(encoding), io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        archive.writestr("Q" * len(written) + ".txt", NIGHT)
    data = packed.getvalue().replace(b"Q" * len(written) + b".txt", written + b".txt")
    assert scorepad.score(write(data, "nights.zip")).deals["session"][0].as_py() == name


@pytest.mark.parametrize(
    ("name", "contents"), [("b.text", NIGHT), ("b.md", NIGHT), ("b.rtf", RICH)]
)
def test_a_folders_other_file_with_deals_is_a_doubt(write, run, nets, name, contents):
    write(NIGHT, "season/a.txt")
    write(contents.replace("3", "5"), f"season/{name}")
    assert f"{name}: it holds deals" in run("settle", "season", status=1).stderr
    assert nets("season", "--allow", "skipped-sheet") == NETS


def test_naming_the_other_file_answers_the_doubt(write, nets):
    write(NIGHT, "season/a.txt")
    assert nets("season", write(NIGHT.replace("3", "5"), "season/b.text"))["Ann"] == 8


def test_a_link_to_a_folder_of_deals_is_a_doubt(write, run, nets):
    write(NIGHT, "season/a.txt")
    write(NIGHT.replace("3", "5"), "old/b.txt")
    os.symlink(os.path.abspath("old"), "season/old")
    assert "--allow skipped-sheet" in run("settle", "season", status=1).stderr
    assert nets("season", "old")["Ann"] == 8


@pytest.mark.parametrize(
    ("name", "contents"),
    [
        ("a.txt~", NIGHT.replace("3", "5")),
        ("a.txt.bak", NIGHT.replace("3", "5")),
        ("a.old", NIGHT),
        ("todo.md", "# To do\n- buy 2 decks\n"),
        ("voice.opus", b"OggS\0\0\1"),
        ("Cy.vcf", "BEGIN:VCARD\nVERSION:3.0\nFN:Cy\nTEL:+1 555 0101\nEND:VCARD\n"),
    ],
)
def test_backups_and_other_things_in_a_folder_are_no_doubt(write, nets, name, contents):
    write(NIGHT, "season/a.txt")
    write(contents, f"season/{name}")
    assert nets("season") == NETS


def dataset(write, key, *parts):
    os.mkdir("data")
    for value, rows in enumerate(parts, 1):
        write(f"deal,player,result\n{rows}", f"data/{key}={value}/part-0.csv")
    return "data"


def test_folders_that_may_part_a_deal(write, run, ask):
    name = dataset(write, "room", "1,Ann,3\n1,Bob,-3\n", "1,Cy,2\n1,Dee,-2\n")
    assert "--column 'room=table'" in run("settle", name, status=1).stderr
    for answer, deals in ("table", 2), ("ignore", 1):
        assert f"{deals} deal" in run("score", name, "--column", f"room={answer}").stdout


def test_folders_that_may_give_the_stake(write, run):
    name = dataset(write, "stake", "1,Ann,3\n1,Bob,-3\n")
    assert "--column 'stake=unit'" in run("settle", name, status=1).stderr


def test_folders_that_change_no_money(write, run, nets):
    name = dataset(write, "batch", "1,Ann,1\n1,Bob,-1\n", "2,Ann,2\n2,Bob,-2\n")
    assert "'batch' was not read" in run("score", name).stderr
    assert nets(name) == nets(name, "--column", "batch=table") == NETS


@pytest.mark.parametrize(
    "path", [r"C:\data\date=2026-03-06\a.csv", r"C:\data/date=2026-03-06/a.csv"]
)
def test_a_dataset_on_windows(monkeypatch, path):
    with monkeypatch.context() as patch:
        patch.setattr(datasets, "os", type("Windows", (), {"path": ntpath}))
        assert datasets.partition_values(path) == {"date": "2026-03-06"}
        assert datasets.partitioned_root(path) == r"C:\data"
        assert datasets.is_scratch(path.replace("a.csv", "_a.csv"), [r"C:\data"])
        assert not datasets.is_scratch(path, [r"C:\data"])


def test_a_wrong_guess_of_the_encoding_that_splits_a_player(write, run, nets):
    ours = write(NIGHT.replace("Ann", "Paweł"), "a.txt")
    theirs = write("deal 1\nresult: Paweł 5, Bob -5\n".encode("cp1250"), "b.txt")
    said = run("settle", ours, theirs, status=1).stderr
    assert "--encoding cp1250" in said and "--allow wrong-encoding" in said
    assert nets(ours, theirs, "--encoding", "cp1250") == {"Paweł": 8, "Bob": -8}


def test_a_right_guess_of_the_encoding_is_a_warning(write, run, nets):
    ours = write(NIGHT.replace("Ann", "José"), "a.txt")
    theirs = write("deal 1\nresult: José 5, Bob -5\n".encode("cp1252"), "b.txt")
    assert "not UTF-8" in run("settle", ours, theirs).stderr
    assert (
        nets(ours, theirs) == nets(ours, theirs, "--encoding", "cp1252") == {"José": 8, "Bob": -8}
    )


@pytest.mark.parametrize(
    ("code", "text", "cause", "mended"),
    [
        ("no-year", f"date: 6 March\n{NIGHT}", "March", "March 2026"),
        ("time", f"{NIGHT}deal_time: 2026-02-30 21:00\n", "02-30", "02-28"),
        (
            "note",
            '// {"deal": 0}\n{"deal": 1, "player": "Ann", "result": 3}\n'
            '{"deal": 1, "player": "Bob", "result": -3}\n',
            '// {"deal": 0}\n',
            "",
        ),
    ],
)
def test_a_warning_moves_no_money(write, nets, code, text, cause, mended):
    assert scorepad.score(write(text)).problems["code"].to_pylist() == [code]
    assert nets(write(text)) == nets(write(text.replace(cause, mended))) == NETS
