"""A column of whole numbers is read by a quicker way, which must give what any other column gives."""

from fractions import Fraction

import numpy as np
import pytest

from scorepad.cells.amounts import AmountReader
from scorepad.schemas import arrays
from scorepad.schemas.money import NO_AMOUNT


def read(texts, scale=Fraction(1)):
    reader = AmountReader("night.csv", None, scale)
    values, wrong, _ = reader.column(arrays.strings(texts), np.arange(len(texts)))
    return ["wrong" if bad else value for value, bad in zip(values.tolist(), wrong, strict=True)]


@pytest.mark.parametrize(
    ("text", "hundredths"),
    [
        ("0", 0),
        ("010", 1000),
        ("999999999", 99_999_999_900),
        ("10000000000", 10**12),
        ("10000000001", "wrong"),
        ("9" * 30, "wrong"),
        ("", NO_AMOUNT),
    ],
)
def test_digits_mean_the_same_among_whole_numbers_and_among_decimals(text, hundredths):
    assert read(["7", text]) == [700, hundredths]
    assert read(["7.50", text]) == [750, hundredths]


def test_whole_numbers_are_scaled():
    assert read(["150", "3"], Fraction(1, 100)) == [150, 3]
