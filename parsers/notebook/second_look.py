"""Looks again at all that a notebook's reader did not use, once it has met every name and deal."""

from collections.abc import Callable, Iterable, Sequence

from scorepad.parsers.notebook import unused_settings
from scorepad.parsers.notebook.batches import scores_of
from scorepad.parsers.notebook.cast import Cast
from scorepad.parsers.notebook.deals import TypedDeal
from scorepad.parsers.notebook.notes import Notes
from scorepad.parsers.notebook.settings import NotebookSettings
from scorepad.parsers.notebook.unread import UnreadLines
from scorepad.parsers.options import Reading
from scorepad.schemas.deals import Payment


def look_again(
    reading: Reading,
    file: int,
    settings: NotebookSettings,
    notes: Notes,
    cast: Cast,
    paid: Sequence[Payment],
    deals_again: Callable[[], Iterable[list[TypedDeal]]],
) -> None:
    """The deals are read and scored a second time only if something has to be held against them."""
    notes.passed.sort(key=lambda note: note.number)
    unread = UnreadLines(notes, cast.mentions(), paid)
    unused = [
        *unused_settings.cancelled(settings),
        *unused_settings.late(settings),
        *unused_settings.in_notes([*notes.passed, *notes.titles], cast.is_known),
    ]
    for deals in deals_again() if unused or unread.needs_the_deals else ():
        scores = scores_of(reading, file, deals)
        unread.add(deals, scores)
        for each in unused:
            each.try_on(reading, file, deals, scores)
    unread.finish()
    for each in unused:
        each.tell(reading, file)
