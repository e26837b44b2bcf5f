from decimal import Decimal

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from scorepad.schemas.errors import InvalidValue
from scorepad.schemas.money import MAX_HUNDREDTHS, amount_text, parse_amount


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("1,234.5", "1234.5"), ("1.234,50 €", "1234.5"), ("1 234,5", "1234.5"), ("1'234.50", "1234.5"),
        ("1.234.567", "1234567"), ("12,34,567", "1234567"), ("-$5", "-5"), ("$-5", "-5"), ("($5.25)", "-5.25"),
        ("$ (5)", "-5"), ("5-", "-5"), ("– 3", "-3"), (".5", "0.5"), ("0.250", "0.25"), ("1234.500", "1234.5"),
        ("7 руб.", "7"), ("EUR 2", "2"), ("1.0E-01", "0.1"), ("-1,25E+03", "-1250"), ("１２", "12"),
    ],
)  # fmt: skip
def test_amounts(text, value):
    amount = parse_amount(text)
    assert (amount.value, amount.guess) == (Decimal(value) * 100, "")


@pytest.mark.parametrize(
    "text",
    [
        "",
        "-",
        "1,2,3",
        "1 2",
        "--1",
        "(-1)",
        "(1",
        "1e3",
        "0.125",
        "nan",
        "1.2.3",
        "5%",
        "1O",
        "12.34,5",
        "2²",
        "1$2",
    ],
)
def test_what_is_no_amount(text):
    with pytest.raises(InvalidValue):
        parse_amount(text)


@settings(derandomize=True, database=None)
@given(st.integers(-MAX_HUNDREDTHS, MAX_HUNDREDTHS))
def test_an_amount_reads_back_as_it_is_written(hundredths):
    assert parse_amount(amount_text(hundredths, signed=True)).value == hundredths
    assert parse_amount(f"{Decimal(hundredths) / 100:,.2f}").value == hundredths
