import pytest


@pytest.fixture
def record(run):
    """Pipe some lines to `record`, and give what it printed, with single spaces."""

    def record(*lines, file="night.txt", status=0):
        typed = "".join(f"{line}\n" for line in lines)
        return " ".join(run("record", file, stdin=typed, status=status).output.split())

    return record
