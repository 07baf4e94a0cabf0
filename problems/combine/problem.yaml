version: 1
title: {en: Combinations, zh: 组合}
checker: {kind: lines, any_order_in_line: true, noun: subset, form: '\d{1,2}'}
function: {name: combine, args: {n: int, k: int}, returns: "list[list[int]]", input: "n k"}
validator: validate.py
feedback: feedback.py

cases:
  - stdin: "4 2\n"
    stdout: |
      1 2
      1 3
      1 4
      2 3
      2 4
      3 4
  - {stdin: "3 3\n", stdout: "1 2 3\n"}
  - {stdin: "2 3\n", stdout: ""}

groups:
  - name: small
    points: 25
    cases:
      - {stdin: "1 1\n"}
      - {stdin: "1 2\n"}
      - {stdin: "2 1\n"}
      - {stdin: "3 2\n"}
      - {stdin: "3 7\n"}
      - {stdin: "5 3\n"}
      - {stdin: "6 6\n"}
      - {stdin: "9 4\n"}
  # Numbers of two digits. Trying all 2^n subsets is still quick enough.
  - name: medium
    points: 25
    cases:
      - {stdin: "1 41\n"}
      - {stdin: "10 2\n"}
      - {stdin: "12 10\n"}
      - {stdin: "15 7\n"}
  # Too many subsets to try them all, but a search that stops at k numbers needs no more pruning.
  - name: large
    points: 20
    cases:
      - {stdin: "30 2\n"}
      - {stdin: "40 1\n"}
      - {stdin: "40 3\n"}
      - {stdin: "34 4\n"}
  # Few answers, and about 2^40 dead ends for a search that does not count the numbers left.
  - name: pruning
    points: 30
    cases:
      - {stdin: "40 38\n"}
      - {stdin: "40 39\n"}
      - {stdin: "40 40\n"}
      - {stdin: "40 41\n"}
