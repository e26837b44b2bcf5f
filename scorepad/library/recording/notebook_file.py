"""The notebook on disk. It is replaced whole, so that a kill leaves the old one or the new one."""

import os
from contextlib import AbstractContextManager

from scorepad import writing
from scorepad.library.recording.scored_notebook import ScoredNotebook, score_text
from scorepad.parsers.formats.sources import DEAL_SUFFIXES
from scorepad.schemas.errors import InvalidValue, ScorepadError, UnreadableFile
from scorepad.store import locks


class NotebookFile:
    """A notebook that can be written, and that need not exist yet."""

    def __init__(self, name: str) -> None:
        self.name = name
        self._path = os.path.realpath(name)
        self._refuse_if_unfit()
        self._is_new = not os.path.exists(self._path)
        self.last_written: str | None = None
        """The text of the last `write`, from the moment at which that began."""

    def _refuse_if_unfit(self) -> None:
        folder, exists = os.path.dirname(self._path), os.path.exists(self._path)
        suffix = os.path.splitext(self.name)[1].lower()
        if self.name == "-" or (exists and not os.path.isfile(self._path)):
            cause, fix = "this is not a file", "name a notebook, such as tonight.txt"
        elif suffix != ".txt" and suffix in (*DEAL_SUFFIXES, ".gz", ".duckdb"):
            cause, fix = f"record writes a notebook and not a {suffix} file", "name a .txt file"
        elif not os.path.isdir(folder):
            cause, fix = "there is no such folder", "make it first"
        elif not os.access(folder, os.W_OK) or (exists and not self._is_writable()):
            cause, fix = "it cannot be written", "check its permissions, or name another file"
        else:
            return
        raise UnreadableFile(self.name, cause, fix)

    def _is_writable(self) -> bool:
        """A file that is marked read-only stays as it is, even for the administrator."""
        return os.access(self._path, os.W_OK) and bool(os.stat(self._path).st_mode & 0o222)

    def held(self) -> AbstractContextManager[None]:
        """Keeps a second `record` or `serve` out, since each would save over the other's deals."""
        cause = f"{self.name}: another 'scorepad record' or 'serve' has this notebook open"
        return locks.held(self._path, 0, f"{cause}; go on there, or record into another file")

    def read(self) -> str:
        """Its text, with line ends and any byte order mark as they are."""
        try:
            with open(self._path, "rb") as file:
                return file.read().decode()
        except FileNotFoundError:
            return ""
        except UnicodeError:
            fix = "if it is a notebook, save it as UTF-8; or record into a new file"
            raise UnreadableFile(self.name, "this is not UTF-8 text", fix) from None

    def scores(self) -> ScoredNotebook:
        """What it holds now. Anything but a notebook without errors and open doubts is refused."""
        name, scores = self.name, score_text(self.name, self.read())
        for account in scores.accounts:
            if account.format not in ("", "a notebook"):
                kind = "a table" if account.headers else account.format
                fix = "record into a new file, and give both to the other commands"
                raise UnreadableFile(name, f"this is {kind}, and record writes only notebooks", fix)
        doubts = [
            doubt._replace(fix=f"{doubt.fix} (a line 'allow: {doubt.code}' takes it as it stands)")
            for doubt in scores.doubts
        ]
        if errors := scores.errors + doubts:
            advice = f"{name} is as it was: mend it, or record into a new file."
            raise ScorepadError("\n".join([*map(str, errors[:10]), advice]))
        return scores

    def write(self, text: str) -> None:
        """A file that was not there at first is removed when its text is taken back."""
        self.last_written = text
        try:
            if not text and self._is_new:
                os.remove(self._path)
            else:
                with writing.whole_file(self._path) as file:
                    file.write(text.encode())
        except OSError as error:
            cause = f"{self.name} cannot be written ({error.strerror or error}), and is as it was"
            raise InvalidValue(cause, "check the disk, and then make the entry again") from None
