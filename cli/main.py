"""The `scorepad` command: its list of commands, and the exit status of a run."""

import os
import re
import sys
from contextlib import suppress
from importlib import import_module
from typing import Any

import click

from scorepad import writing
from scorepad.cli import interrupts
from scorepad.cli.output.terminal import STORED, complain
from scorepad.schemas.errors import ScorepadError, quoted, suggest

GROUPS = {
    "For the host": {
        "serve": "Let the table keep score from its phones.",
        "record": "Take down a night at the table, checking each hand.",
        "score": "Say who won what.",
        "show": "Explain one deal, card by card.",
        "settle": "Say who pays whom, in the fewest payments.",
        "pay": "Store a payment, so that settle takes it off the debt.",
        "report": "Write a page for the group, or for one player.",
        "rules": "List the rule sets, or say what one pays.",
    },
    "For the auditor": {
        "audit": "Check recorded results, cards and betting.",
        "inspect": "Say how each file was read, and which rows were not counted.",
        "fairness": "Ask whether the cards look like a fair shuffle.",
    },
    "For the player": {
        "stats": "Answer a question about the players.",
        "find": "List the deals behind a number.",
        "luck": "Split each result into cards, play and chance.",
        "advise": "Say how to play a hand of Chinese Poker or Open Face.",
        "odds": "Give each Telesina hand's chances of taking the pot.",
        "sql": "Ask any other question, in DuckDB's SQL.",
    },
    "To keep a history": {
        "import": "Keep deals in the database.",
        "export": "Write out every stored deal, so that import can read it back.",
        "remove": "Take a session out of the database.",
        "merge": "Make two spellings one player.",
        "undo": "Take back the last import, pay, merge or remove.",
        "log": "List the changes that undo can take back.",
    },
}
"""The first line of each command's help stands here too, so that `--help` need load none."""
COMMANDS = [name for names in GROUPS.values() for name in names]
_SHARED_MODULES = {
    "fairness": "luck",
    **dict.fromkeys(("advise", "odds"), "advice"),
    **dict.fromkeys(("stats", "find", "sql"), "questions"),
    **dict.fromkeys(("import", "export", "pay", "remove", "merge", "undo", "log"), "history"),
}
"""Any other command lives in the module of its name."""
_NO_MEMORY = r"out of memory|cannot allocate|bad_alloc|(start new|launch worker) thread|map segment"
"""Each library has its own error for it, and so has a thread or a module that finds no room."""


class _Commands(click.Group):
    """A command's module is loaded only when the command is wanted."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name in COMMANDS:
            module = f"scorepad.cli.commands.{_SHARED_MODULES.get(cmd_name, cmd_name)}"
            for each in vars(import_module(module)).values():
                if isinstance(each, click.Command) and each.name == cmd_name:
                    return each
        if not ctx.resilient_parsing and not cmd_name.startswith("-"):
            fix = suggest(cmd_name, COMMANDS, "to score a file, run 'scorepad score FILE'")
            ctx.fail(f"there is no command {quoted(cmd_name)}; {fix}")
        return None

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        width = max(map(len, COMMANDS))
        for heading, summaries in GROUPS.items():
            with formatter.section(heading):
                formatter.write_dl([(name.ljust(width), text) for name, text in summaries.items()])

    def invoke(self, ctx: click.Context) -> Any:
        writing.committed.clear()
        try:
            return super().invoke(ctx)
        except (click.ClickException, click.Abort, click.exceptions.Exit):
            raise
        except Exception as error:
            if isinstance(error, ScorepadError):
                complain(str(error), "red")
            elif isinstance(error, MemoryError) or re.search(_NO_MEMORY, str(error), re.I):
                fix = "close other programs, or give it fewer files or deals at a time"
                complain(f"scorepad ran out of memory; {fix}", "red")
            elif isinstance(error, OSError):
                complain(f"scorepad could not finish: {error}", "red")
            elif os.environ.get("SCOREPAD_DEBUG"):
                raise
            else:
                fix = "please report it; SCOREPAD_DEBUG=1 shows where"
                complain(f"this is a fault in scorepad ({error!r}); {fix}", "red")
            if writing.is_stored():
                complain(f"{STORED} all the same.")
                ctx.exit(0)
            ctx.exit(2)


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="scorepad")
def cli() -> None:
    """Score recorded deals of Chinese Poker and Telesina.

    Exit status: 0 all is well; 1 a deal was left out, or audit or fairness found something;
    2 a wrong call, or a file that cannot be read.

    \b
    Example:
      scorepad score friday.txt
      scorepad settle friday.txt
    """


def main() -> None:
    """Run the command line as a program of its own, which ends the process."""
    # NumPy's linear algebra is not used, and its idle threads would compete with ours.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    if sys.platform == "linux":
        # Arrow's own allocator takes memory in huge pages, which costs a short run time and memory.
        os.environ.setdefault("ARROW_DEFAULT_MEMORY_POOL", "system")
    for stream in sys.stdout, sys.stderr:
        if hasattr(stream, "reconfigure"):
            # A pipe would get the console's code page, which lacks most of the world's names.
            stream.reconfigure(encoding=None if stream.isatty() else "utf-8", errors="replace")
    interrupts.run(_run_and_exit, command=sys.argv[1] if sys.argv[1:] else "")


def _run_and_exit() -> None:
    try:
        cli(prog_name="scorepad")
    except SystemExit as ending:
        for stream in filter(None, (sys.stdout, sys.stderr)):
            with suppress(OSError):
                stream.flush()
        # All is written and closed. Taking NumPy and Arrow apart would take a tenth of a
        # night's run.
        with writing.publishing:
            os._exit(int(ending.code or 0))
