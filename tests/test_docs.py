"""The manual's examples are run, and what it lists is held against the product."""

import doctest
import re
import shlex
from pathlib import Path

import pytest
from click.testing import CliRunner

from sample_data import deal
from scorepad.cli.main import COMMANDS, cli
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


def test_every_column_of_the_questions_and_views_is_in_the_manual(run):
    night = ROOT / "tests/store/fixtures/night.txt"
    asked = {name: ("stats", name) for name in QUESTIONS} | {
        view: ("sql", f"from {view}") for view in VIEWS
    }
    common = "deal_id session date table deal game stake time"
    for name, command in asked.items():
        (row,) = re.findall(
            rf"^\| `{name}` \|.*", (ROOT / "docs/statistics.md").read_text("utf-8"), re.M
        )
        columns = run(*command, night, "--format", "csv").stdout.splitlines()[0].split(",")
        assert set(columns) <= set(re.findall(r"\w+", f"{row} {common}"))


def test_the_samples_are_what_their_script_deals():
    for name, contents in deal.files().items():
        assert (ROOT / "sample_data" / name).read_text("utf-8") == contents
