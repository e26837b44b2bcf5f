"""One run of `record`, from the first question to the last word on what is saved."""

from contextlib import suppress

import click

from scorepad.cli.output.terminal import complain, say
from scorepad.cli.recording import screen
from scorepad.cli.recording.dialogue import Dialogue
from scorepad.cli.recording.keyboard import Keyboard, ScriptStopped
from scorepad.cli.recording.opening import existing_books, open_night
from scorepad.library.recording.night import Night
from scorepad.library.recording.notebook_file import NotebookFile
from scorepad.schemas.errors import ScorepadError, counted

_LEFT_OUT, _INTERRUPTED = 1, 130


def record(name: str) -> None:
    file = NotebookFile(name)
    with file.held():
        _take_down(file)


def _take_down(file: NotebookFile) -> None:
    keyboard, night = Keyboard(), None
    try:
        with suppress(EOFError):
            night = open_night(file, keyboard)
            Dialogue(night, keyboard).run()
        _close(file, night, settles=True)
    except ScriptStopped as stop:
        complain(str(stop), "red")
        _close(file, night, settles=False)
        raise click.exceptions.Exit(_LEFT_OUT) from None
    except KeyboardInterrupt:
        try:
            _close(file, night, settles=False)
        except ScorepadError as broken_from_outside:
            complain(str(broken_from_outside), "red")
        raise click.exceptions.Exit(_INTERRUPTED) from None
    if keyboard.is_piped and night and night.deal.entries:
        raise click.exceptions.Exit(_LEFT_OUT)


def _close(file: NotebookFile, night: Night | None, settles: bool) -> None:
    """The file is read again, so that this is true wherever the run was stopped."""
    text = file.read()
    say()
    # Ctrl-C may come just after the file got the deal, while the night still has it open.
    is_just_saved = night and text == file.last_written != night.state.draft.saved
    if night and night.deal.entries and not is_just_saved:
        screen.remark(f"Deal {night.state.coming.label} is unfinished and was not saved.", "yellow")
    books = existing_books(file.name, text)
    if not text:
        screen.remark("No deal was finished, so nothing is saved.")
        return
    screen.remark(f"{file.name} holds {counted(books.deal_count, 'deal')}.")
    if not settles:
        screen.remark("Run record on it again to go on, or settle to see who pays whom.")
    elif books.deal_count or books.payments:
        screen.settlement(books)
