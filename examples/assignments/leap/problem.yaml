title: Leap years
statement: |
  Write `leap.py`, with two functions. `is_leap(year)` says whether a year of the Gregorian
  calendar has 366 days. `days_in_month(year, month)` counts the days of a month from 1 to 12, and
  raises a `ValueError` that says "month" for any other.
tests: [leap_test.py]
submit: [leap.py]
hidden: [test_century*]
points: {test_february: 20}
limits: {time: 1}
