"""Asks for a line: with editing and history at a terminal, and plainly from a pipe."""

import sys
from collections.abc import Sequence

from prompt_toolkit import PromptSession
from prompt_toolkit.completion import WordCompleter

from scorepad.cli.output import terminal
from scorepad.schemas.names import clean, printable


class Keyboard:
    def __init__(self) -> None:
        is_terminal = sys.stdin and sys.stdin.isatty() and sys.stdout.isatty()
        self._session: PromptSession[str] | None = PromptSession() if is_terminal else None
        self._pasted: list[str] = []
        """The lines of a paste that are still to be taken."""

    def ask(self, prompt: str, choices: Sequence[str] = ()) -> str:
        """Tab completes one of the choices. The end of the input raises `EOFError`."""
        prompt = printable(prompt) + "> "
        if self._pasted or not self._session:
            line = clean(self._pasted.pop(0) if self._pasted else _piped_line())
            terminal.say(prompt + line)
            return line
        typed = self._session.prompt(
            [("bold", prompt)],
            completer=WordCompleter(list(choices), ignore_case=True, sentence=True),
            complete_while_typing=False,
            reserve_space_for_menu=0,
        )
        line, *self._pasted = typed.splitlines() or [""]
        return clean(line)


def _piped_line() -> str:
    line = sys.stdin.buffer.readline() if sys.stdin else b""
    if not line:
        raise EOFError
    return line.decode(errors="replace")
