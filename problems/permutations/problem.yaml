version: 1
title: {en: Permutations, zh: 全排列}
checker: {kind: lines, noun: {en: permutation, zh: 排列}, form: '\d'}
function: {name: permutations, args: {n: int}, returns: "list[list[int]]", input: "n"}
constraints: [1 <= n <= 8]
feedback: feedback.py

cases:
  - {stdin: "1\n", stdout: "1\n"}
  - stdin: "3\n"
    stdout: |
      1 2 3
      1 3 2
      2 1 3
      2 3 1
      3 1 2
      3 2 1

# Every valid input is here, the samples too: they earn no points of their own.
groups:
  - name: small
    points: 30
    cases: [{stdin: "1\n"}, {stdin: "2\n"}, {stdin: "3\n"}, {stdin: "4\n"}]
  - name: medium
    points: 30
    cases: [{stdin: "5\n"}, {stdin: "6\n"}]
  - name: large
    points: 40
    cases: [{stdin: "7\n"}, {stdin: "8\n"}]
