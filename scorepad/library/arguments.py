"""Reads the arguments of the Python API: what to read, and how."""

import os
from collections.abc import Callable, Iterable, Iterator, Mapping
from decimal import Decimal
from typing import IO, TYPE_CHECKING, Any, Literal, TypeAlias, TypedDict

import pyarrow as pa

from scorepad.parsers.choices import read_options
from scorepad.parsers.formats import sources
from scorepad.pipeline.batches import ScoredBatch, read_and_score
from scorepad.schemas.catalogue import read_allowed
from scorepad.schemas.errors import ScorepadError, UnreadableFile
from scorepad.schemas.money import value_text
from scorepad.store.filters import GivenFilters, check_keywords

if TYPE_CHECKING:
    from pyarrow.dataset import Dataset

Path: TypeAlias = str | os.PathLike[str]
_OneInput: TypeAlias = "Path | IO[bytes] | IO[str] | pa.Table | Dataset"
Input: TypeAlias = "_OneInput | Iterable[_OneInput]"
Amount: TypeAlias = str | int | Decimal
Settings: TypeAlias = Mapping[str, str | int | bool | Decimal]
FILTERS = tuple(GivenFilters.__annotations__)
_SIGNS_OF_ONE_INPUT = ("__arrow_c_stream__", "to_table", "read")
"""What a table, a dataset and a file object have. These may be iterable too."""


class Options(TypedDict, total=False):
    """How to read the files, as the options of the command line say it."""

    rules: Path | Iterable[Path] | None
    """A built-in rule set or a rules file, or one for each game, as `--rules`."""
    settings: Settings
    """Rule keys, as `--set`."""
    columns: Mapping[str, str]
    """Their header to ours, as `--column`."""
    fill_down: bool
    encoding: str | None
    date_order: Literal["dmy", "mdy"] | None
    decimal_mark: Literal["point", "comma"] | None
    shape: str | None
    header_row: int | None
    sheet: str | Iterable[str] | None
    totals: Literal["auto", "labelled"] | None
    scale: Amount | None
    year: int | None
    unbalanced: Literal["refuse", "keep", "winners"] | None
    day_starts: str | None
    """A time of day such as "06:00", as `--day-starts`."""
    time_zone: str | None
    """Where the games were played, such as "America/New_York", as `--time-zone`."""
    allow: str | Iterable[str] | None
    """The codes of the doubts that are taken as they stand, or "all", as `--allow`."""


def database_path(chosen: Path | None) -> str:
    """The database that was chosen, or else the default one."""
    return os.fspath(chosen or os.environ.get("SCOREPAD_DB") or "scorepad.duckdb")


def allowed_codes(allow: str | Iterable[str] | None) -> frozenset[str]:
    """The doubts that `allow` answers."""
    return read_allowed([allow] if isinstance(allow, str) else allow or ())


def find_sources(source: Any) -> sources.Sources:
    """The files and tables behind one `Input`."""
    is_one = (
        isinstance(source, str | bytes | os.PathLike | Mapping)
        or any(hasattr(source, name) for name in _SIGNS_OF_ONE_INPUT)
        or not isinstance(source, Iterable)
    )
    inputs = [_input(each) for each in ([source] if is_one else source)]
    if not inputs:
        raise ScorepadError("there is nothing to read; give a path or a pyarrow Table")
    return sources.find(inputs)


def scored_batches(
    found: sources.Sources, options: Options, knows_both: Callable[[str, str], bool] | None = None
) -> Iterator[ScoredBatch]:
    """A file that cannot be read at all raises an error."""
    check_keywords(options, Options)
    given: dict[str, Any] = dict(options)
    rules, settings = given.pop("rules", None), given.pop("settings", None)
    reading = read_options(paths(rules), setting_texts(settings), **given)
    for batch in read_and_score(found, reading._replace(knows_both=knows_both)):
        for problem in batch.scored.problems.of_level("unreadable"):
            raise UnreadableFile(problem.file, problem.cause, problem.fix, problem.line)
        yield batch


def paths(given: Path | Iterable[Path] | None) -> list[str]:
    """For an option that the command line lets one repeat."""
    several = [given] if isinstance(given, str | os.PathLike) else given or ()
    return [os.fspath(path) for path in several if path]


def setting_texts(settings: Settings | None) -> list[tuple[str, str]]:
    """Rule keys and their values, as `--set` gives them."""
    return [(key, value_text(value)) for key, value in (settings or {}).items()]


def _input(given: Any) -> Any:
    # A data frame offers its columns as attributes, so it is told first.
    if hasattr(given, "__arrow_c_stream__"):
        try:
            return given if isinstance(given, pa.Table) else pa.table(given)
        except pa.ArrowException as error:
            cause = f"it cannot be read ({'; '.join(map(str, error.args))})"
            fix = "give a whole data frame, with values of one type in each column"
            raise UnreadableFile("the data frame", cause, fix) from None
    if isinstance(given, str | os.PathLike):
        return os.path.expanduser(given)
    if hasattr(given, "read"):
        return given
    if hasattr(given, "to_table"):
        try:
            return given.to_table()
        except (pa.ArrowException, OSError) as error:
            cause = f"it cannot be read ({str(error).splitlines()[0]})"
            raise UnreadableFile("the dataset", cause, "check its files") from None
    kinds = "a path, a file object, a data frame, or a pyarrow Table or Dataset"
    raise TypeError(f"expected {kinds}, not {type(given).__name__}")
