import gc
import json
import textwrap
from decimal import Decimal

import pytest
from click.testing import CliRunner

from scorepad.cli.main import cli


def pytest_collection_finish():
    """What the imports made lasts to the end, so Python need not search it for garbage."""
    gc.freeze()
    gc.set_threshold(50_000)


@pytest.fixture(autouse=True)
def _own_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("SCOREPAD_DB", raising=False)
    monkeypatch.setenv("SCOREPAD_DEBUG", "1")


@pytest.fixture
def write(tmp_path):
    """Write a file in the test's folder, and give its name."""

    def write(contents, name="night.txt"):
        if isinstance(contents, str):
            contents = textwrap.dedent(contents).lstrip("\n").encode()
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_bytes(contents)
        return name

    return write


@pytest.fixture(scope="session")
def run():
    """Run a command, and insist on its exit status unless that is None."""

    def run(*arguments, status=0, stdin=None):
        result = CliRunner().invoke(cli, list(map(str, arguments)), stdin, catch_exceptions=False)
        assert status in (result.exit_code, None), result.output
        return result

    return run


@pytest.fixture(scope="session")
def ask(run):
    """A command's table, as a list of rows."""

    def ask(*arguments, **options):
        return json.loads(
            run(*arguments, "--format", "json", **options).stdout, parse_float=Decimal
        )

    return ask


@pytest.fixture
def nets(ask):
    """Each player's net from `score`."""
    return lambda *given, **options: {
        r["player"]: r["net"] for r in ask("score", *given, **options)
    }
