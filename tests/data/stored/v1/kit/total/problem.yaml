version: 1
title:
  en: Row totals
limits:
  time: 2.0
  memory: 256
  output: 16
  scratch: 64
  processes: 64
checker:
  kind: lines
  any_order_in_line: true
  noun: total
function:
  name: total
  args:
    rows: list[list[int]]
    scale: int
  returns: list[long]
  input: m scale rows[m][2]
  output:
  - ' '
cases:
- stdin_file: samples/1.in
  stdout_file: samples/1.out
