import io
import sys

import pytest


class Typist(io.BytesIO):
    """Input that passes for a terminal's, and is echoed as that is."""

    def isatty(self):
        return True

    def readline(self, size=-1):
        line = super().readline(size)
        sys.stdout.write(line.decode())
        return line


@pytest.fixture
def record(run):
    """Type some lines at `record`, or pipe them, and give what it printed, with single spaces."""

    def record(*lines, file="night.txt", status=0, piped=False):
        typed = "".join(f"{line}\n" for line in lines).encode()
        result = run("record", file, stdin=typed if piped else Typist(typed), status=status)
        return " ".join(result.output.split())

    return record
