"""Asks for a line: with editing and history at a terminal, and plainly from a pipe."""

import sys
from collections.abc import Callable, Sequence
from typing import TypeVar

import click
from prompt_toolkit import PromptSession
from prompt_toolkit.completion import WordCompleter

from scorepad.cli.output import terminal
from scorepad.cli.recording import screen
from scorepad.library.recording.errors import NeedsConfirming
from scorepad.schemas.errors import InvalidValue, UnreadableFile, counted
from scorepad.schemas.names import clean, printable

_T = TypeVar("_T")


class ScriptStopped(Exception):
    """A piped line was refused, so the lines after it would answer the wrong prompts."""

    def __init__(self, line_number: int) -> None:
        super().__init__(f"Stopped at line {line_number} of the input, which was not taken.")


class Keyboard:
    """Where the lines come from."""

    def __init__(self) -> None:
        self.is_piped = not (sys.stdin and sys.stdin.isatty())
        can_edit = not self.is_piped and sys.stdout.isatty()
        self._session: PromptSession[str] | None = PromptSession() if can_edit else None
        self._waiting: list[str] = []
        """The lines that are still to be taken: the rest of a paste, or one read ahead."""
        self._last_line, self._line_number = "", 0

    def until_taken(self, ask: Callable[[], str], take: Callable[[str, bool], _T]) -> _T:
        """Ask until `take` accepts a line. It is told whether that confirms a doubted one."""
        doubted = None
        while True:
            typed = ask()
            try:
                return take(typed, typed == doubted)
            except (InvalidValue, UnreadableFile) as bad:
                doubted = typed if isinstance(bad, NeedsConfirming) else None
                screen.refuse(bad)
                self._refused(may_be_repeated=doubted is not None)

    def ask(self, prompt: str, choices: Sequence[str] = ()) -> str:
        """Tab completes one of the choices. The end of the input raises `EOFError`."""
        prompt = printable(prompt) + "> "
        if self._waiting or self.is_piped:
            line = clean(self._waiting.pop(0) if self._waiting else _read_line())
            terminal.say(prompt + printable(line))
        elif self._session:
            typed = self._session.prompt(
                [("bold", prompt)],
                completer=WordCompleter(list(choices), ignore_case=True, sentence=True),
                complete_while_typing=False,
                reserve_space_for_menu=0,
            )
            line, *self._waiting = typed.splitlines() or [""]
        else:
            # A person types, and the output goes elsewhere too, as it does through `tee`.
            click.echo(prompt, nl=False)
            line = _read_line()
        self._last_line, self._line_number = clean(line), self._line_number + 1
        return self._last_line

    def _refused(self, may_be_repeated: bool) -> None:
        """The last line was not taken, and whoever wrote the next ones could not know that.

        They would give one player's hand to another, so they are not used. The exception is a line
        that says the same again, where that confirms it.
        """
        if self.is_piped and may_be_repeated:
            self._waiting.append(sys.stdin.buffer.readline().decode(errors="replace"))
        if may_be_repeated and self._waiting and clean(self._waiting[0]) == self._last_line:
            return
        if self.is_piped:
            raise ScriptStopped(self._line_number)
        if self._waiting:
            dropped = counted(len(self._waiting), "line")
            screen.remark(f"The rest of the paste, {dropped}, was not taken either.", "red")
            self._waiting.clear()


def _read_line() -> str:
    line = sys.stdin.buffer.readline() if sys.stdin else b""
    if not line:
        raise EOFError
    return line.decode(errors="replace")
