"""Writing to the terminal: colour, aligned columns, and a pipe that closes early."""

import os
import re
import shutil
import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from typing import IO, Any

import click

from scorepad import writing
from scorepad.schemas.cards import DIAMONDS, HEARTS, NO_CARD, SUIT_SYMBOLS, card_text
from scorepad.schemas.names import printable

STORED = "The change was stored"
_NARROWEST_CELL = 16

bold = partial(click.style, bold=True)
dim = partial(click.style, dim=True)
red = partial(click.style, fg="red")


def wants_colour(stream: IO[Any] | None) -> bool:
    plain = os.environ.get("NO_COLOR") or os.environ.get("TERM") == "dumb"
    return bool(stream and stream.isatty() and not plain)


def room() -> int:
    """The columns that a table may fill: the terminal's, or 80 in a pipe or a file."""
    if not (sys.stdout and sys.stdout.isatty()):
        return 80
    return shutil.get_terminal_size().columns


@contextmanager
def until_closed(stream: IO[Any]) -> Iterator[None]:
    """A reader that has seen enough, such as `head`, is no error and changes no exit status.

    Nor does any failure once a change is stored, as the user would then make the change again.
    """
    try:
        yield
        stream.flush()
    except OSError as error:
        is_stored = writing.is_stored()
        if not (is_stored or isinstance(error, BrokenPipeError)):
            raise
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
        if is_stored and stream is not sys.stderr:
            complain(f"{STORED}, but the output could not be written ({error.strerror}).")


def say(text: str = "", err: bool = False) -> None:
    """Print text that may be styled. Any user's text in it must be printable already."""
    if stream := sys.stderr if err else sys.stdout:
        with until_closed(stream):
            click.echo(text, err=err, color=wants_colour(stream))


def complain(text: str, colour: str | None = None) -> None:
    """On a terminal long lines break between words. For a script each stays one line."""
    lines = list(map(printable, text.split("\n")))
    if sys.stderr and sys.stderr.isatty():
        lines = ["\n  ".join(wrapped(line, room() - 2)) for line in lines]
    text = "\n".join(lines)
    say(click.style(text, fg=colour) if colour else text, err=True)


def warn(text: str) -> None:
    complain(f"warning: {text}", "yellow")


def cards(codes: Iterable[int]) -> str:
    """Cards with suit symbols, and the red suits in red."""
    texts = ((card_text(code, SUIT_SYMBOLS), code >> 4) for code in codes if code != NO_CARD)
    return " ".join(red(text) if suit in (HEARTS, DIAMONDS) else text for text, suit in texts)


def signed(text: str) -> str:
    """A gain in green and a loss in red."""
    if not text.strip("+-0.,"):
        return text
    return click.style(text, fg="red" if text[0] == "-" else "green")


def width(text: str) -> int:
    """The columns that a text fills. A style fills none, and a Chinese character two."""
    text = click.unstyle(text) if "\x1b" in text else text
    if text.isascii() or max(text) < "\u0300":
        return len(text)
    # Its tables take as long to load as click does, and most names need none.
    from wcwidth import wcswidth

    return max(wcswidth(text), 0) or len(text)


def wrapped(text: str, room: int, first: str = "", rest: str = "") -> list[str]:
    """Text in lines, indented by `first` and `rest`. A word that is too long stays whole."""
    if width(first + text) <= room:
        return [first + text]
    return filled(text.split(), room, first, rest)


def filled(pieces: Sequence[str], room: int, first: str = "", rest: str = "") -> list[str]:
    """Words or phrases in lines, which break between them and never inside one."""
    lines = [first + "".join(pieces[:1])]
    for piece in pieces[1:]:
        if width(f"{lines[-1]} {piece}") <= room:
            lines[-1] += f" {piece}"
        else:
            lines.append(rest + piece)
    return lines


def paragraph(text: str) -> list[str]:
    """Text that may be styled, in lines that fit. A style runs on from one line to the next."""
    return [line for part in text.split("\n") for line in wrapped(part, room())]


def fitted(lines: Iterable[str]) -> str:
    """Grids and sentences as one text, with the lines that are too wide wrapped."""
    return "\n".join(part for line in lines for part in _hanging(line))


def _hanging(line: str) -> list[str]:
    """A line of a grid or an indented sentence, with its last cell wrapped under itself."""
    if width(line) <= room():
        return [line]
    start = max((gap.end() for gap in re.finditer(" {2,}", line)), default=0)
    before, last = line[:start], line[start:]
    if before.strip() and room() - width(before) < _NARROWEST_CELL:
        return [before.rstrip(), *_hanging(f"    {last}")]
    indent = " " * (width(before) if before.strip() else len(before) + 2)
    first, *rest = wrapped(last, room() - len(indent))
    return [before + first, *(indent + each for each in rest)]


def grid(rows: Sequence[Sequence[str]], right: Sequence[bool] = (), indent: str = "") -> list[str]:
    """Rows of cells as lines. The columns that are marked in `right` are set flush right."""
    padded = []
    for index, cells in enumerate(zip(*rows, strict=True)):
        widths = list(map(width, cells))
        most = max(widths)
        pads = (" " * (most - each) for each in widths)
        flush = index < len(right) and right[index]
        if most:
            padded.append([p + c if flush else c + p for p, c in zip(pads, cells, strict=True)])
    return [(indent + "  ".join(row)).rstrip() for row in zip(*padded, strict=True)]
