"""The `answers` checker: wording is free, and no wrong answer hides in it."""

import pytest

from grader.judge.answers import compare_answers
from grader.problem import Checker, CheckerKind

EVERY_NUMBER = [str(number) for number in range(200)]


def check(stdin, expected, got, *, hidden=False, **options):
    checker = Checker(CheckerKind.ANSWERS, **options)
    return compare_answers(checker, stdin.encode(), expected.encode(), got.encode(), hidden=hidden)


@pytest.mark.parametrize(
    ("stdin", "expected", "got"),
    [
        ("5", "Enter n: 120", "Enter n:120"),
        ("5", "Enter n: 120", "120"),
        ("5", "120", "Enter n120"),
        ("5", "120", "Enter n: 5\nThe factorial of 5 is 120."),
        ("5", "120", "Enter n: 5 120"),
        ("5", "120", "5! = 120"),
        ("5", "120", "120 is the factorial of 5"),
        ("1", "1", "The factorial of 1 is 1"),
        ("5", "120", "Enter a number (1-20): 120\nPress 0 to quit"),
        ("5", "120", "Enter a number between 1 and 20\n120"),
        ("5", "120", "请输入1到20的整数：结果是120"),
        ("5", "120", "1. Factorial\n2. Quit\n120"),
        ("7", "5040", "It is 5,040"),
        ("4 6", "10", "Enter number 1: Enter number 2: Sum=10"),
        ("4 6", "10", "Enter number 1 Enter number 2 10"),
        ("4 6", "10", "1st number? 2nd number? 4 + 6 = 10"),
        ("4 6", "-2", "4-6=-2"),
        ("4 6", "Enter 2 numbers: 10", "The sum of the 2 numbers is 10"),
        ("4 6", "24", "The area is 24 cm^2"),
        ("1 5 3", "5", "The largest of 1, 5 and 3 is 5"),
        ("1 5 3", "5", "5 is the largest of 1, 5 and 3"),
        ("3\n1 7 2", "7", "The largest of 3 numbers is 7"),
        ("3\n1 7 2", "1 7", "Enter 3 numbers: Min 1, max: 7"),
        ("3\n3 1 2", "1 2 3", "Before: 3 1 2\nAfter: [1, 2, 3]"),
        ("2\n5 1", "25\n1", "5 -> 25\n1 -> 1"),
        ("2\n5 6", "25\n36", "Case 1: 25\nCase 2: 36"),
        ("1 -5 6", "2 3", "x1 = 2.0, x2 = 3.0"),
        ("6", "3.0", "3.00"),
        ("6", "3.00", "3"),
        ("10", "3.33", "3.333333"),
        ("10", "3.3333333333333335", "3.33"),
        ("7", "YES", "Is 7 prime (yes/no)? Yes!"),
        ("7", "yes", "True"),
        ("8", "no", "No, 8 is not prime"),
        ("2\n4 6", "10", "No. of items: 10"),
        ("8", "not prime", "8 isn't a prime."),
        ("7", "Odd", "Enter n: the number is odd"),
    ],
)
def test_wording_is_free(stdin, expected, got):
    assert check(stdin, expected, got) is None


@pytest.mark.parametrize(
    ("stdin", "expected", "got"),
    [
        ("5", "120", ""),
        ("5", "120", "Enter n: 5"),
        ("5", "120", "The factorial of 5 is 24"),
        ("5", "120", "-120"),
        ("5", "120", "1200"),
        ("5", "120", "Enter a number below 120: 24"),
        ("5", "120", " ".join(EVERY_NUMBER)),
        ("5", "120", "\n".join(EVERY_NUMBER)),
        ("5", "120", " or ".join(EVERY_NUMBER)),
        ("5", "120", "Enter " + " ".join(EVERY_NUMBER)),
        ("5", "120", "Enter " + " ".join(EVERY_NUMBER) + ":"),
        ("5", "120", "".join(f"try {number}: " for number in EVERY_NUMBER)),
        ("5", "120", "1\n2\n6\n24\n120"),
        ("5", "5", "fib(5) = 8"),
        ("1 5 3", "5", "1 5 3"),
        ("1 5 3", "5", "Sorted: 1 3 5"),
        ("1 5 3", "5", "The largest of 1, 5 and 3 is 3"),
        ("3 5", "5", "The largest of 3 and 5 is 3"),
        ("3 5", "5", "3 is greater than 5"),
        ("3\n3 1 2", "1 2 3", "Before: 3 1 2\nAfter: 2 1 3"),
        ("6", "1 2 3", "Divisors: 1 2 3 6"),
        ("6", "1 2 3", "Divisor 1\nDivisor 2\nDivisor 3\nDivisor 6"),
        ("7", "5 3 2", "Enter n: 7 5 3 2"),
        ("4 6", "10 24", "24 10"),
        ("6", "3.0", "3.04"),
        ("10", "3.33", "3.3"),
        ("10", "3.33", "3.34"),
        ("7", "3.5", "3"),
        ("7", "yes", "yes no"),
        ("7", "yes", "Is it prime (yes/no)? no"),
        ("7", "true", "That is not true"),
        ("7", "prime", "not prime"),
        ("8", "not prime", "prime"),
        ("7", "7 is odd", "7 is even"),
        ("8", "even", "even odd"),
    ],
)
def test_a_wrong_answer_does_not_hide_in_wording(stdin, expected, got):
    assert check(stdin, expected, got) is not None


@pytest.mark.parametrize(
    ("got", "right"),
    [
        ("Odd", True),
        ("Even or odd? 7 is an odd number", True),
        ("7 is even", False),
        ("7 is not odd", False),
        ("even odd", False),
    ],
)
def test_an_author_names_the_words_that_are_answers(got, right):
    assert (check("7", "7 is odd", got, words=("even", "odd")) is None) == right


def test_a_tolerance_takes_the_place_of_rounding():
    assert check("10", "3.33", "3.3", absolute_tolerance=0.05) is None
    assert check("10", "3.33", "3.333", absolute_tolerance=0.001) is not None


def test_the_message_names_the_answer_and_leaks_no_long_number():
    assert check("5", "120", "Enter n: 5! is 24").message == "expected 120, got 24"
    assert "9999" not in check("5", "120", "9" * 50, hidden=True).message
