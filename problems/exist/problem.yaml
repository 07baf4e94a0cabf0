version: 1
title: {en: Word search, zh: 单词搜索}
checker: {kind: tokens, ignore_case: true, form: 'true|false'}
function:
  name: exist
  args: {board: "list[list[char]]", word: str}
  returns: bool
  input: "m n board[m][n] word"
generator: generate.py
validator: validate.py
feedback: feedback.py

cases:
  - {stdin: "3 4\nSTAR\nEKCO\nPLAN\nSTACK\n", stdout: "true\n"}
  - {stdin: "3 4\nSTAR\nEKCO\nPLAN\nSTATS\n", stdout: "false\n"}
  - {stdin: "2 2\nGo\nal\ngo\n", stdout: "false\n"}

groups:
  - name: small
    points: 25
    cases:
      - {name: one-cell, stdin: "1 1\na\na\n"}
      - {name: other-case, stdin: "1 1\na\nA\n"}
      - {name: too-long, stdin: "1 2\naa\naaa\n"}
      - {name: second-start, stdin: "1 3\naab\nab\n"}
  - name: moves
    points: 25
    cases:
      - {name: diagonals, stdin: "3 3\nbxb\nxax\nbxb\nab\n"}
      - {name: wrap-left, stdin: "1 3\naxb\nab\n"}
      - {name: wrap-up, stdin: "3 1\na\nx\nb\nab\n"}
      - {name: spiral, stdin: "3 3\nabc\nhid\ngfe\nabcdefghi\n"}
  - name: backtracking
    points: 25
    cases:
      - {name: loop, stdin: "2 3\nabx\ndca\nabcda\n"}
      - {name: dead-end-1, stdin: "2 3\nAAA\naAb\nbAaAAA\n"}
      - {name: dead-end-2, stdin: "2 2\naa\nab\naaab\n"}
  - name: large
    points: 25
    cases:
      - {generate: found 6 6 15 3}
      - {generate: missing 6 6 15 3}
      - {generate: found 6 6 15 2}
      - {generate: missing 6 6 15 2}
