title: Moving average
statement: Return the mean of each run of `width` neighboring readings.
packages: [numpy]
prelude: given.py
function:
  name: moving_average
  args: {readings: "list[int]", width: int}
  returns: list[float]
constraints:
  - 1 <= len(readings) <= 50
  - -40 <= readings[i] <= 40
  - 1 <= width <= len(readings)
checker: {tolerance: 1e-6}
