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
      - {name: last-cell, stdin: "2 3\nabc\ndeF\nF\n"}
      - {name: first-letter, stdin: "1 4\nAbxa\nab\n"}
      - {name: middle-start, stdin: "1 6\naxabxa\nab\n"}
      - {name: one-column, stdin: "4 1\nz\nZ\nx\nX\nXxZz\n"}
      - {name: case-inside, stdin: "2 3\naBc\nbCA\nabc\n"}
  - name: moves
    points: 25
    cases:
      - {name: diagonals, stdin: "3 3\nbxb\nxax\nbxb\nab\n"}
      # Each a would reach a b by leaving one edge for the opposite one, or by skipping a cell.
      - {name: wrap-left-up, stdin: "3 3\naxb\nxxx\nbxx\nab\n"}
      - {name: wrap-right-down, stdin: "3 3\nxxb\nxxx\nbxa\nab\n"}
      # The same from the end of one row to the start of the next, and back.
      - {name: next-row, stdin: "4 6\nxxxxxa\nbxxxxx\nxxxxxb\naxxxxx\nab\n"}
      - {name: spiral, stdin: "3 3\nabc\nhid\ngfe\nabcdefghi\n"}
      - {name: wide, stdin: "2 6\nZYXWVU\nOPQRST\nOPQRSTUVWXYZ\n"}
      - {name: tall, stdin: "6 2\nzo\nyp\nxq\nwr\nvs\nut\nopqrstuvwxyz\n"}
  - name: backtracking
    points: 25
    cases:
      # The first start fails, and the trace from the second runs through it.
      - {name: second-start, stdin: "1 3\nBAA\nAAB\n"}
      # The board has enough of each letter, so counting them does not give the answer away.
      - {name: back-to-start, stdin: "2 4\nabxa\ndcxx\nabcda\n"}
      - {name: crossing, stdin: "3 4\nxfxb\nabcx\nxedx\nabcdebf\n"}
      # A used cell must not match when it is marked by X or by changing its case.
      - {name: marks, stdin: "2 5\nXaBzb\nzzzzA\naBA\n"}
      - {name: mark-X, stdin: "1 4\nabzX\nabX\n"}
      # The trace needs a cell that a dead end used: in one of these two, whichever direction is
      # tried first, and in the third under every order.
      - {name: dead-end-right, stdin: "2 3\nabc\nbbx\nabbbc\n"}
      - {name: dead-end-down, stdin: "3 2\nab\nbb\ncx\nabbbc\n"}
      - {name: dead-ends, stdin: "3 3\naac\naaa\ncaa\ncaaaaacaa\n"}
      # True only if a cell is freed too early, while the trace still runs through it.
      - {name: freed-early, stdin: "2 4\naaab\naabb\naaababa\n"}
      - {name: inner-start, stdin: "3 4\nAABA\nABBA\nAABA\nBBABAAAA\n"}
  - name: large
    points: 25
    cases:
      # The only trace starts in the last cell, and the second case differs in its 15th letter.
      - {name: longest, stdin: "6 6\nkjihgf\nlAAAAe\nmAAAAd\nnAAAAc\noAAAAb\npAAAAa\nabcdefghijklmno\n"}
      - {name: last-letter, stdin: "6 6\nkjihgf\nlAAAAe\nmAAAAd\nnAAAAc\noAAAAb\npAAAAa\nabcdefghijklmnp\n"}
      - {generate: found 6 5 12 4}
      - {generate: missing 5 6 12 3}
      - {generate: found 6 6 15 2}
      - {generate: missing 6 6 15 3}
