version: 1
title: {en: N queens, zh: N 皇后}
checker: {kind: blocks, noun: {en: board, zh: 棋盘}, form: '[.Q]{1,10}'}
function: {name: solveNQueens, args: {n: int}, returns: "list[list[str]]", input: "n"}
constraints: [1 <= n <= 10]
feedback: feedback.py

cases:
  - {stdin: "1\n", stdout: "Q\n"}
  - {stdin: "3\n", stdout: ""}
  - stdin: "4\n"
    stdout: |
      .Q..
      ...Q
      Q...
      ..Q.

      ..Q.
      Q...
      ...Q
      .Q..

# Every valid input is here, the samples too: they earn no points of their own.
groups:
  # Up to 5, so that copying the samples is not enough.
  - name: small
    points: 30
    cases: [{stdin: "1\n"}, {stdin: "2\n"}, {stdin: "3\n"}, {stdin: "4\n"}, {stdin: "5\n"}]
  - name: medium
    points: 30
    cases: [{stdin: "6\n"}, {stdin: "7\n"}, {stdin: "8\n"}]
  - name: large
    points: 40
    cases: [{stdin: "9\n"}, {stdin: "10\n"}]
