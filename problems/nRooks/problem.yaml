version: 1
title: {en: N rooks, zh: N 车}
checker: {kind: blocks, noun: {en: board, zh: 棋盘}, form: '[.Q]{1,7}'}
function: {name: nRooks, args: {n: int}, returns: "list[list[str]]", input: "n"}
constraints: [1 <= n <= 7]
feedback: feedback.py

cases:
  - {stdin: "1\n", stdout: "Q\n"}
  - stdin: "2\n"
    stdout: |
      Q.
      .Q

      .Q
      Q.

# Every valid input is here, the samples too: they earn no points of their own.
groups:
  - name: small
    points: 30
    cases: [{stdin: "1\n"}, {stdin: "2\n"}, {stdin: "3\n"}]
  - name: medium
    points: 30
    cases: [{stdin: "4\n"}, {stdin: "5\n"}]
  - name: large
    points: 40
    cases: [{stdin: "6\n"}, {stdin: "7\n"}]
