"""`scorepad record`"""

from contextlib import suppress

import click

from scorepad.cli.output.terminal import complain, say
from scorepad.cli.recording import screen
from scorepad.cli.recording.dialogue import Dialogue
from scorepad.cli.recording.first_questions import open_night
from scorepad.cli.recording.keyboard import Keyboard, ScriptStopped
from scorepad.library.recording.night import Night
from scorepad.library.recording.notebook_file import NotebookFile
from scorepad.library.recording.opening import Opening
from scorepad.schemas.errors import ScorepadError

_LEFT_OUT, _INTERRUPTED = 1, 130


@click.command("record")
@click.argument("file", type=click.Path(readable=False))
def command(file: str) -> None:
    """Take down a night at the table, checking each hand.

    FILE is a notebook, which is saved after every deal. If it exists, the night goes on from it.
    Type help at a prompt to see what may be typed.

    \b
    Example:
      scorepad record friday.txt
    """
    notebook = NotebookFile(file)
    with notebook.held():
        _take_down(notebook)


def _take_down(file: NotebookFile) -> None:
    keyboard, night = Keyboard(), None
    try:
        with suppress(EOFError):
            opening = Opening(file)
            if opening.scores.deals:
                screen.going_on(file.name, opening.scores)
            night = open_night(opening, keyboard)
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
    say()
    if night and night.has_unsaved_entries():
        screen.remark(f"Deal {night.terms.label} is unfinished and was not saved.", "yellow")
    screen.closing(file, settles)
