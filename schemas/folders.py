"""Takes the local folders out of what other people will read."""

import os
import re
from collections.abc import Iterable


class FolderRemover:
    """Shortens each of some paths to its file's name, wherever it stands in a text.

    >>> FolderRemover(["/home/ann/fri.txt"])("it repeats /home/ann/fri.txt:3, a 2/3 share")
    'it repeats fri.txt:3, a 2/3 share'
    """

    def __init__(self, paths: Iterable[str]) -> None:
        with_folder = sorted({path for path in paths if os.path.dirname(path)}, key=len)
        self._paths = re.compile("|".join(map(re.escape, reversed(with_folder))) or "(?!)")

    def __call__(self, text: str) -> str:
        return self._paths.sub(lambda path: os.path.basename(os.path.abspath(path[0])), text)
