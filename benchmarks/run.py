"""`python -m benchmarks.run [NAME...]` prints the table of docs/performance.md."""

import compileall
import os
import platform
import sys
from importlib.metadata import version

import scorepad
from benchmarks import lookups, luck, page, peers, questions, scaling, small_files

BENCHMARKS = {
    work.__name__: work
    for work in (
        *(peers.hands, peers.script, peers.read, peers.betting, peers.start),
        *(scaling.size, scaling.scattered, scaling.notebook, scaling.audit, scaling.store),
        *(scaling.noted, scaling.open_face, scaling.raked_audit),
        lookups.show,
        small_files.small_files,
        page.page,
        *(luck.luck, luck.all_ins, luck.many_rules),
        questions.questions,
    )
}
_STAGES = (
    "scorepad",
    "schemas",
    "parsers",
    "scoring",
    "games",
    "analysis",
    "store",
    "report",
    "cli",
)
_LIBRARIES = ("numpy", "pyarrow", "duckdb", "phevaluator", "pokerkit")


def main(names: list[str]) -> int:
    if unknown := set(names) - set(BENCHMARKS):
        raise SystemExit(f"there is no benchmark {min(unknown)}; use: {' '.join(BENCHMARKS)}")
    # An installed package has its bytecode, and a checkout may not.
    root = os.path.dirname(scorepad.__path__[0])
    for stage in _STAGES:
        compileall.compile_dir(os.path.join(root, stage), quiet=1)
    libraries = ", ".join(f"{name} {version(name)}" for name in _LIBRARIES)
    machine = f"{os.cpu_count()} cores, {platform.machine()}, Python {platform.python_version()}"
    print(f"{machine}, {libraries}\n")
    print("| work | measured | must | aim | basis |\n|---|---|---|---|---|")
    missed = 0
    for name in names or BENCHMARKS:
        for figure in BENCHMARKS[name]():
            print(figure, flush=True)
            missed += not figure.meets(figure.must)
    return int(missed > 0)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
