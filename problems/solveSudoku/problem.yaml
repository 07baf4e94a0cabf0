version: 1
title: {en: Sudoku, zh: 解数独}
function:
  name: solveSudoku
  args: {board: "list[list[char]]"}
  changes: board
  input: "board[9][9]"
constraints: ['board[i][j] in ".123456789"']
generator: generate.py
validator: validate.py

cases:
  - stdin: |
      .746..9.3
      1..84.625
      .62913874
      4..2.9368
      ..6384..7
      387..524.
      ..8.264.1
      2......8.
      65.43.792
    stdout: |
      874652913
      139847625
      562913874
      415279368
      926384157
      387165249
      798526431
      243791586
      651438792
  - stdin: |
      618.5..39
      5378916..
      49.7..51.
      .56143287
      78.26945.
      .24.7819.
      845.27.61
      269.14...
      17.685.24
    stdout: |
      618452739
      537891642
      492736518
      956143287
      781269453
      324578196
      845927361
      269314875
      173685924

groups:
  - {name: small, points: 50, cases: auto}
  - {name: large, points: 50, cases: auto}
