"""One run of `record`, from the first question to the last word on what is saved."""

from contextlib import suppress

import click

from scorepad.cli.output.terminal import say
from scorepad.cli.recording import screen
from scorepad.cli.recording.dialogue import Dialogue
from scorepad.cli.recording.keyboard import Keyboard
from scorepad.cli.recording.night import Night
from scorepad.cli.recording.notebook_file import NotebookFile
from scorepad.cli.recording.opening import existing_books, open_night
from scorepad.schemas.errors import counted

_INTERRUPTED = 130


def record(name: str) -> None:
    file, keyboard, night = NotebookFile(name), Keyboard(), None
    try:
        with suppress(EOFError):
            night = open_night(file, keyboard)
            Dialogue(night, keyboard).run()
        _close(file, night, settles=True)
    except KeyboardInterrupt:
        _close(file, night, settles=False)
        raise click.exceptions.Exit(_INTERRUPTED) from None


def _close(file: NotebookFile, night: Night | None, settles: bool) -> None:
    """The file is read again, so that this is true wherever the run was stopped."""
    text = file.read()
    books = existing_books(file.name, text)
    say()
    if night and night.deal.entries and text == night.state.draft.saved:
        screen.remark(f"Deal {night.state.coming.label} is unfinished and was not saved.", "yellow")
    if not text:
        screen.remark("No deal was finished, so nothing is saved.")
        return
    screen.remark(f"{file.name} holds {counted(books.deal_count, 'deal')}.")
    if not settles:
        screen.remark("Run record on it again to go on, or settle to see who pays whom.")
    elif books.deal_count or books.payments:
        screen.settlement(books)
