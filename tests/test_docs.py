"""The manual's examples are run, and what it lists is held against the product."""

import csv
import doctest
import re
import shlex
from pathlib import Path

import pytest
from click.testing import CliRunner

from sample_data import deal
from scorepad.cli.main import COMMANDS, cli
from scorepad.parsers.options import SHAPE_NAMES
from scorepad.schemas.catalogue import CATALOGUE
from scorepad.store.sql_files import QUESTIONS
from scorepad.store.user_sql import VIEWS

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", ROOT / "sample_data/README.md", *sorted(ROOT.glob("docs/*.md"))]
MANUAL = "".join(page.read_text("utf-8") for page in PAGES)
BLOCK = re.compile(r"(?:<!-- file: (\S+) -->\n)?```(\w+)\n(.*?)```", re.S)


@pytest.mark.parametrize(
    "page",
    [p for p in PAGES if re.search("```(console|pycon)", p.read_text("utf-8"))],
    ids=lambda p: p.name,
)
def test_examples(page, write):
    Path("sample_data").symlink_to(ROOT / "sample_data")
    names = {}
    for name, kind, text in BLOCK.findall(page.read_text("utf-8")):
        if name:
            write(text, name)
        elif kind == "pycon":
            examples = doctest.DocTestParser().get_doctest(text, names, page.name, None, 0)
            assert doctest.DocTestRunner().run(examples, clear_globs=False).failed == 0
            names = examples.globs
        elif kind == "console":
            for example in text.split("$ scorepad ")[1:]:
                command, _, expected = example.partition("\n")
                assert CliRunner().invoke(cli, shlex.split(command)).output == expected


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links(page):
    for path, anchor in re.findall(r"\]\(([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        target = page.parent / path if path else page
        assert target.exists()
        if anchor:
            assert anchor in [
                h.lower().replace(" ", "-")
                for h in re.findall("#+ (.*)", target.read_text("utf-8"))
            ]


@pytest.mark.parametrize("name", COMMANDS)
def test_every_command_and_option_is_in_the_manual(name):
    assert f"`{name} " in MANUAL
    options = [each for option in cli.get_command(None, name).params for each in option.opts[:1]]
    assert [option for option in options if option[0] == "-" and option not in MANUAL] == []


@pytest.mark.parametrize("shape", SHAPE_NAMES)
def test_every_shape_is_in_the_manual_and_its_example_is_read(shape, write, run):
    page = (ROOT / "docs/files.md").read_text("utf-8")
    assert f"| [`{shape}`](#{shape}) |" in page
    section = page.split(f"\n### {shape}\n")[1].split("\n##")[0]
    for text in [text for _, kind, text in BLOCK.findall(section) if kind == "text"]:
        account = run("inspect", write(text, "example.csv")).stdout
        assert f"Shape {shape}," in account
        for title in text.splitlines()[0].split(","):
            assert f"\n    {title} " in account
        run("settle", "example.csv")


def test_every_column_of_the_questions_and_views_is_in_the_manual(run):
    run("import", ROOT / "tests/store/fixtures/night.txt", "--allow=all")
    asked = {name: ("stats", name) for name in QUESTIONS} | {
        view: ("sql", f"from {view}") for view in VIEWS
    }
    common = "deal_id session date table deal game stake time"
    for name, command in asked.items():
        page = ROOT / "docs/statistics.md"
        (row,) = re.findall(rf"^\| `{name}` \|.*", page.read_text("utf-8"), re.M)
        columns = run(*command, "--format", "csv").stdout.splitlines()[0].split(",")
        assert set(columns) <= set(re.findall(r"\w+", f"{row} {common}"))


def test_every_rule_key_is_in_the_manual_with_its_default(run):
    listed = csv.DictReader(run("rules", "--keys", "--format", "csv").stdout.splitlines())
    expected = {(each["game"], each["key"]): each["default"] for each in listed}
    written = {}
    for game in {game for game, _ in expected}:
        page = ROOT / "docs" / ("rules.md" if game == "both" else f"{game}.md")
        for key, default in defaults_on(page):
            written[game, key] = default
    assert {key: written.get(key) for key in expected} == expected


def defaults_on(page):
    """The keys and defaults in a page's tables of keys, of specials and of royalties."""
    for table in re.findall(r"(?:^\|.*\n)+", page.read_text("utf-8"), re.M):
        lines = table.replace("`", "").splitlines()
        header, _, *rows = ([cell.strip() for cell in line.split("|")[1:-1]] for line in lines)
        for row in rows:
            cells = dict(zip(header, row, strict=True))
            for name in row[0].split(", "):
                if "default" in cells:
                    yield name, cells["default"]
                elif "royal_flush" in cells:
                    yield from ((f"royalty_{name}_{hand}", cells[hand]) for hand in header[1:])
                elif "units" in cells:
                    yield name, cells["units"]


def test_the_samples_are_what_their_script_deals():
    for name, contents in deal.files().items():
        assert (ROOT / "sample_data" / name).read_text("utf-8") == contents


def test_the_page_of_problems_is_the_catalogue():
    page = (ROOT / "docs/problems.md").read_text("utf-8")
    listed = {}
    for part in page.split("\n## "):
        for code, *words in re.findall(r"^\| `([\w-]+)` \| (.*) \| (.*) \|$", part, re.M):
            listed[code] = (part.split()[0], *words)
    parts = {"error": "Errors", "unreadable": "Errors", "doubt": "Doubts", "warning": "Warnings"}
    assert listed == {c: (parts[e.level], e.meaning, e.answer) for c, e in CATALOGUE.items()}
