import pytest
from leap import days_in_month, is_leap


@pytest.mark.parametrize(("year", "expected"), [(2023, False), (2024, True), (1900, False)])
def test_year(year, expected):
    assert is_leap(year) == expected


def test_february():
    assert [days_in_month(year, 2) for year in (2023, 2024)] == [28, 29]


def test_no_such_month():
    with pytest.raises(ValueError, match="month"):
        days_in_month(2024, 13)


@pytest.mark.parametrize("year", [1600, 2000])
def test_century_that_leaps(year):
    assert is_leap(year)


@pytest.mark.parametrize("year", [1700, 2100])
def test_century_that_does_not(year):
    assert not is_leap(year)
