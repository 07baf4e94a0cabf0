version: 1
title: {en: Grid walk, zh: 网格遍历}
# Any run of letters could be a piece of the board, so this form lets none be quoted.
checker: {kind: tokens, form: '(?!)'}
function:
  name: gridWalk
  args: {board: "list[list[char]]", r: int, c: int}
  returns: str
  input: "m n board[m][n] r c"
generator: generate.py
validator: validate.py
feedback: feedback.py

cases:
  - {stdin: "3 5\nJGEKW\nTRQOM\nUSNPL\n2 0\n", stdout: "USNPLMWKEGJTRQO\n"}
  - {stdin: "1 4\nabca\n0 1\n", stdout: "bcaa\n"}

groups:
  - name: small
    points: 30
    cases:
      - {name: one-cell, stdin: "1 1\nz\n0 0\n"}
      - {name: one-row, stdin: "1 3\nabc\n0 1\n"}
      - {name: one-column, stdin: "3 1\na\nb\nc\n1 0\n"}
      - {name: same-letters, stdin: "2 2\naA\nba\n0 1\n"}
      - {name: center, stdin: "3 3\nabc\ndef\nghi\n1 1\n"}
      - {name: last-cell, stdin: "4 3\nabc\ndef\nghi\njkl\n3 2\n"}
  # Walks that meet a dead end and go back, and numbers of two digits.
  - name: medium
    points: 30
    cases:
      - {generate: 4 5 0 2}
      - {generate: 6 5 2 3}
      - {generate: 13 12 11 10}
      - {generate: 1 50 0 37}
      - {generate: 50 1 23 0}
  - name: large
    points: 40
    cases:
      - {generate: 37 50 20 49}
      - {generate: 50 41 49 17}
      - {generate: 50 50 0 0}
      - {generate: 50 50 24 31}
