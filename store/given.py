"""Takes a filter's value as a notebook has it: from a list, a data frame or an earlier answer."""

from collections.abc import Iterable
from datetime import date
from typing import Any

import numpy as np
import pyarrow as pa

from scorepad.schemas.errors import ScorepadError


def plain(given: object) -> Any:
    """One value in Python's own types. A date becomes its text, without any time of day.

    >>> plain(np.datetime64("2026-03-20T21:00")), plain(np.int64(3))
    ('2026-03-20', 3)
    """
    if isinstance(given, pa.Scalar) and given.is_valid:
        given = given.as_py()
    if isinstance(given, np.datetime64):
        return str(given.astype("datetime64[D]"))
    if isinstance(given, date):
        return str(given).partition(" ")[0]
    return given.item() if isinstance(given, np.integer | np.str_) else given


def several(option: str, given: object) -> tuple[Any, ...]:
    """The values of an option that can be repeated.

    An empty list is refused. It comes from a search that found nothing, and to take it for "no
    filter" would answer about everything.
    """
    if given is None:
        return ()
    if not isinstance(given, Iterable) or isinstance(given, str | bytes):
        return (plain(given),)
    if not (values := tuple(map(plain, given))):
        raise ScorepadError(f"{option}: the list is empty; give a value, or leave the filter out")
    return values


def one_text(option: str, given: object) -> str:
    if not isinstance(value := plain(given), str):
        raise ScorepadError(f"{option}: {value!r} is not text; give it as a string")
    return value


def texts(option: str, given: object) -> tuple[str, ...]:
    return tuple(one_text(option, each) for each in several(option, given))
