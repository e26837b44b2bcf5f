"""`python -m benchmarks.run` prints the table of docs/performance.md."""

import compileall
import os
import platform
import sys
from importlib.metadata import version
from pathlib import Path

import click

import scorepad
from benchmarks.measures import (
    audit,
    betting,
    growth,
    memory,
    nights,
    open_face,
    read,
    script,
    serve,
    store,
)

MEASURES = {
    measure.__name__: measure
    for measure in (read, script, betting, open_face, nights, audit, store, memory, growth, serve)
}
_LIBRARIES = ("numpy", "pyarrow", "duckdb", "phevaluator", "pokerkit")


@click.command()
@click.argument("names", nargs=-1, type=click.Choice(list(MEASURES)))
@click.option("--rows", default=1_000_000, help="Use 10000 to see quickly that it all runs.")
def main(names: tuple[str, ...], rows: int) -> None:
    """Print the table, or the named parts of it. Exit with 1 if a must is missed."""
    # An installed package has its bytecode, and a checkout may not.
    package = Path(scorepad.__path__[0])
    for folder in package, *package.glob("*/"):
        compileall.compile_dir(folder.resolve(), quiet=1)
    libraries = ", ".join(f"{name} {version(name)}" for name in _LIBRARIES)
    machine = f"{os.cpu_count()} cores, {platform.machine()}, Python {platform.python_version()}"
    print(f"{machine}, {libraries}\n")
    print("| work | measured | must | aim | basis |\n|---|---|---|---|---|")
    missed = False
    for name in names or MEASURES:
        for figure in MEASURES[name](rows):
            print(figure, flush=True)
            missed |= not figure.meets(figure.must)
    sys.exit(int(missed))


if __name__ == "__main__":
    main()
