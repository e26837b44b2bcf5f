"""From what the user named (files, folders, standard input) to things that can be opened."""

import os
import re
import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from typing import IO, Any, NamedTuple

from scorepad.parsers import readers
from scorepad.parsers.formats import datasets, format_of
from scorepad.schemas.errors import ScorepadError, UnreadableFile, listed, listed_briefly, suggest
from scorepad.schemas.names import clean, printable
from scorepad.schemas.problems import PASSED_OVER, Problem
from scorepad.writing import spool

DEAL_SUFFIXES = (
    ".txt", ".csv", ".tsv", ".jsonl", ".ndjson", ".json", ".parquet", ".arrow", ".arrows",
    ".feather", ".xlsx", ".xlsm", ".xls", ".ods", ".hh", ".zip",
)  # fmt: skip
_MARKDOWN = ".md"
"""Such a file is seldom a notebook, so no warning names it."""
_NEVER_DEALS = (".py", ".pyc", ".toml", ".html", ".duckdb", ".wal", ".png", ".jpg", ".pdf")
STANDARD_INPUT, _TABLE, _STREAM = NAMELESS = "<stdin>", "<table>", "<stream>"
"""What stands for the name of a source that has none. Two of these need not be the same thing."""


class Source(NamedTuple):
    """A file, a member of a zip archive, an Arrow table in memory, or a dataset of many files."""

    name: str
    """As the user gave it."""
    copy: IO[bytes] | None = None
    """Of what came through a pipe or a file object."""
    table: Any = None
    archive: "Source | None" = None
    member: str | None = None
    parts: Sequence["Source"] = ()

    @property
    def base_name(self) -> str:
        return clean(os.path.basename(os.path.abspath(self.name) if self.parts else self.name))

    @property
    def stem(self) -> str:
        """Its name without the extension, which names a session that has no name or date."""
        return os.path.splitext(re.sub(r"(?i)\.gz$", "", self.base_name))[0].strip("<>")

    def paths(self) -> list[str]:
        """The files on disk that it is read from."""
        inner = [self.archive] if self.archive else self.parts
        return [path for each in inner for path in each.paths()] or [self.name]

    @contextmanager
    def open(self) -> Iterator[IO[bytes]]:
        """Its bytes from the start, unpacked if they are packed."""
        try:
            with ExitStack() as opened:
                if self.archive:
                    packed = opened.enter_context(self.archive.open())
                    member = readers.archives.unpacked(self.name, packed, self.member)
                    stream = opened.enter_context(member)
                else:
                    stream = self.copy or opened.enter_context(open(self.name, "rb"))
                if format_of(stream) == "gzip":
                    stream = opened.enter_context(readers.archives.unpacked(self.name, stream))
                yield stream
        except OSError as error:
            raise _cannot_be_read(self.name, error) from None


def _cannot_be_read(name: str, error: OSError) -> UnreadableFile:
    cause = f"cannot be read ({error.strerror or error})"
    return UnreadableFile(name, cause, "check the file and its permissions")


class Sources(NamedTuple):
    """What a run is to read."""

    files: list[Source]
    problems: list[Problem]
    skipped: Sequence[Source] = ()
    """The files of a folder that are not read. Whether they hold deals is yet to be seen."""

    @property
    def passed_over(self) -> list[Problem]:
        """A warning for each skipped file, which `problems` name only briefly."""
        cause = "it was passed over, as it is not named like a file of deals"
        fix = "if it holds deals, name it on the command line"
        names = (each.name for each in self.skipped if not each.name.lower().endswith(_MARKDOWN))
        return [Problem("warning", printable(n), None, cause, fix, PASSED_OVER) for n in names]


def find(inputs: Iterable[Any]) -> Sources:
    """Each file once, however often it is named. A folder gives its files in natural order."""
    finder = _Finder()
    for given in inputs:
        if hasattr(given, "read"):
            name = getattr(given, "name", None)
            name = name if isinstance(name, str) and name else _STREAM
            finder.add_contents(Source(name, _copy_of(given)))
        elif not isinstance(given, str | os.PathLike):
            finder.found.append(Source(_TABLE, table=given))
        elif os.path.isdir(name := os.fsdecode(given)):
            files, links = _walk(name)
            finder.add_folder(name, {path: Source(path) for path in files}, links)
        else:
            finder.add_file(_named_file(name), datasets.partitioned_root(name))
    skipped = [each for path, each in finder.skipped.items() if not finder.has_read(path)]
    return Sources(finder.found, finder.problems, skipped)


class _Finder:
    def __init__(self) -> None:
        self.found: list[Source] = []
        self.problems: list[Problem] = []
        self.skipped: dict[str, Source] = {}
        self._seen: set[str] = set()
        self._parts: dict[str, list[Source]] = {}
        """Of each dataset, by its folder's real path."""

    def has_read(self, path: str) -> bool:
        """A skipped file may be named by itself too, and so may all that a link leads to."""
        paths = _walk(path)[0] if os.path.isdir(path) else [path]
        wanted = [each for each in paths if each == path or _is_named_like_deals(each)]
        return bool(wanted) and all(os.path.realpath(each) in self._seen for each in wanted)

    def add_file(self, source: Source, dataset: str | None) -> None:
        """A dataset stands at the place of its first part."""
        is_in_a_copy = source.archive is not None and source.archive.copy is not None
        if (real := os.path.realpath(source.name)) in self._seen and not is_in_a_copy:
            return
        self._seen.add(real)
        if dataset:
            if not (parts := self._parts.setdefault(os.path.realpath(dataset), [])):
                self.found.append(Source(dataset, parts=parts))
            parts.append(source)
        else:
            self.add_contents(source)

    def add_contents(self, source: Source) -> None:
        """The file itself, or the members of a zip archive."""
        if not source.archive and (members := _zip_members(source)):
            self.add_folder(source.name, members, [])
        else:
            self.found.append(source)

    def add_folder(self, folder: str, files: dict[str, Source], skipped: list[str]) -> None:
        """`skipped` names what has been passed over already."""
        paths = sorted((p for p in files if not _is_clutter(folder, p)), key=_natural_order)
        roots = datasets.roots_of(paths)
        wanted: list[str] = []
        folders = set(roots.values())
        for path in paths:
            if not datasets.is_scratch(path, folders):
                (wanted if _is_named_like_deals(path) else skipped).append(path)
        if not wanted:
            fix = f"a folder is read for files that end in {listed(DEAL_SUFFIXES, 'or')}"
            raise UnreadableFile(folder, "holds no deal files", fix)
        self.skipped |= {path: files.get(path) or Source(path) for path in skipped}
        if names := [os.path.basename(p) for p in skipped if not p.lower().endswith(_MARKDOWN)]:
            cause = f"passed over {listed_briefly(names, 5)}"
            fix = "if one holds deals, name it on the command line"
            self.problems.append(Problem("warning", folder, None, cause, fix, "other-files"))
        for path in wanted:
            self.add_file(files[path], roots.get(path))


def _zip_members(source: Source) -> dict[str, Source]:
    """By their paths. A file that cannot be opened is refused later, when it is read."""
    with suppress(OSError), ExitStack() as opened:
        stream = source.copy or opened.enter_context(open(source.name, "rb"))
        if format_of(stream) == "zip":
            members = readers.archives.zip_members(source.name, stream)
            return {path: Source(path, archive=source, member=members[path]) for path in members}
    return {}


def _is_named_like_deals(path: str) -> bool:
    return path.lower().removesuffix(".gz").endswith(DEAL_SUFFIXES)


def _is_clutter(folder: str, path: str) -> bool:
    inside = os.path.normpath(path.removeprefix(folder))
    *folders, name = datasets.names_in(inside.lower())
    hidden = any(each.startswith((".", "__")) for each in folders)
    return hidden or name.startswith((".", "~$", "readme")) or name.endswith(_NEVER_DEALS)


def _natural_order(path: str) -> list[list[str | int]]:
    """A folder's own files come before its folders, and 2 comes before 10."""
    names = [re.split(r"([0-9]{1,18})", name) for name in datasets.names_in(path)]
    pieces = [[int(piece) if n % 2 else piece for n, piece in enumerate(name)] for name in names]
    return [*([1, *folder] for folder in pieces[:-1]), [0, *pieces[-1]]]


def _walk(folder: str) -> tuple[list[str], list[str]]:
    """The files in a folder and below it, and the links to folders, which are not followed."""

    def refuse(error: OSError) -> None:
        cause = f"cannot be listed ({error.strerror})"
        raise UnreadableFile(error.filename, cause, "check its permissions")

    files, links = list[str](), list[str]()
    for parent, folders, names in os.walk(folder, onerror=refuse):
        folders[:] = [name for name in folders if not name.startswith((".", "__"))]
        links += filter(os.path.islink, (os.path.join(parent, name) for name in sorted(folders)))
        paths = (os.path.join(parent, name) for name in names)
        files += [path for path in paths if os.path.isfile(path) or not os.path.exists(path)]
    return files, links


def _named_file(path: str) -> Source:
    if path == "-":
        if sys.stdin is None:
            raise ScorepadError("standard input is closed; name a file")
        return Source(STANDARD_INPUT, _copy_of(sys.stdin.buffer))
    if not os.path.exists(path):
        folder = os.path.dirname(path) or "."
        near = os.listdir(folder) if os.path.isdir(folder) and os.access(folder, os.R_OK) else []
        fix = suggest(os.path.basename(path), near, "check its name")
        raise UnreadableFile(path, "there is no such file", fix)
    if os.path.isfile(path):
        return Source(path)
    try:
        with open(path, "rb") as pipe:
            return Source(path, _copy_of(pipe))
    except OSError as error:
        raise _cannot_be_read(path, error) from None


def _copy_of(stream: IO[Any]) -> IO[bytes]:
    """A file object is read from where it stands to its end, and left open."""
    copy = spool()
    while block := stream.read(1 << 20):
        if isinstance(block, str):
            # The byte order mark says that this is UTF-8, whatever encoding was named for files.
            block = block if copy.tell() else "\ufeff" + block.removeprefix("\ufeff")
            block = block.encode(errors="replace")
        copy.write(block)
    return copy
