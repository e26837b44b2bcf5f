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

    def ask(self, prompt: str, choices: Sequence[str] = ()) -> str:
        """Tab completes one of the choices. The end of the input raises `EOFError`."""
        prompt = printable(prompt) + "> "
        if self._session:
            line = self._session.prompt(
                [("bold", prompt)],
                completer=WordCompleter(list(choices), ignore_case=True, sentence=True),
                complete_while_typing=False,
                reserve_space_for_menu=0,
            )
            return clean(line)
        line = sys.stdin.buffer.readline().decode(errors="replace") if sys.stdin else ""
        if not line:
            raise EOFError
        terminal.say(prompt + clean(line))
        return clean(line)
