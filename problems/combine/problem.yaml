version: 1
title: {en: Combinations, zh: 组合}
checker: {kind: lines, any_order_in_line: true, noun: {en: subset, zh: 子集}, form: '\d{1,2}'}
function: {name: combine, args: {n: int, k: int}, returns: "list[list[int]]", input: "n k"}
constraints:
  - 1 <= n <= 40
  - 1 <= k <= 41
  - math.comb(n, k) <= 50_000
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
      # With those of the next group, every n up to 11 with every k up to n + 1.
      - {stdin: "1 3\n"}
      - {stdin: "2 2\n"}
      - {stdin: "2 3\n"}
      - {stdin: "2 4\n"}
      - {stdin: "3 1\n"}
      - {stdin: "3 3\n"}
      - {stdin: "3 4\n"}
      - {stdin: "4 1\n"}
      - {stdin: "4 2\n"}
      - {stdin: "4 3\n"}
      - {stdin: "4 4\n"}
      - {stdin: "4 5\n"}
      - {stdin: "5 1\n"}
      - {stdin: "5 2\n"}
      - {stdin: "5 4\n"}
      - {stdin: "5 5\n"}
      - {stdin: "5 6\n"}
      - {stdin: "6 1\n"}
      - {stdin: "6 2\n"}
      - {stdin: "6 3\n"}
      - {stdin: "6 4\n"}
      - {stdin: "6 5\n"}
      - {stdin: "7 1\n"}
      - {stdin: "7 2\n"}
      - {stdin: "7 3\n"}
      - {stdin: "7 4\n"}
      - {stdin: "8 1\n"}
      - {stdin: "8 2\n"}
      - {stdin: "8 3\n"}
      - {stdin: "8 4\n"}
      - {stdin: "9 1\n"}
      - {stdin: "9 2\n"}
      - {stdin: "9 3\n"}
  # Numbers of two digits. Trying all 2^n subsets is still quick enough.
  - name: medium
    points: 25
    cases:
      - {stdin: "1 41\n"}
      - {stdin: "10 2\n"}
      - {stdin: "12 10\n"}
      - {stdin: "15 7\n"}
      - {stdin: "6 7\n"}
      - {stdin: "7 5\n"}
      - {stdin: "7 6\n"}
      - {stdin: "7 7\n"}
      - {stdin: "7 8\n"}
      - {stdin: "8 5\n"}
      - {stdin: "8 6\n"}
      - {stdin: "8 7\n"}
      - {stdin: "8 8\n"}
      - {stdin: "8 9\n"}
      - {stdin: "9 5\n"}
      - {stdin: "9 6\n"}
      - {stdin: "9 7\n"}
      - {stdin: "9 8\n"}
      - {stdin: "9 9\n"}
      - {stdin: "9 10\n"}
      - {stdin: "10 1\n"}
      - {stdin: "10 3\n"}
      - {stdin: "10 4\n"}
      - {stdin: "10 5\n"}
      - {stdin: "10 6\n"}
      - {stdin: "10 7\n"}
      - {stdin: "10 8\n"}
      - {stdin: "10 9\n"}
      - {stdin: "10 10\n"}
      - {stdin: "10 11\n"}
      - {stdin: "10 20\n"}
      - {stdin: "11 1\n"}
      - {stdin: "11 2\n"}
      - {stdin: "11 3\n"}
      - {stdin: "11 4\n"}
      - {stdin: "11 5\n"}
      - {stdin: "11 6\n"}
      - {stdin: "11 7\n"}
      - {stdin: "11 8\n"}
      - {stdin: "11 9\n"}
      - {stdin: "11 10\n"}
      - {stdin: "11 11\n"}
      - {stdin: "11 12\n"}
      - {stdin: "12 5\n"}
      - {stdin: "12 6\n"}
      - {stdin: "13 4\n"}
      - {stdin: "13 9\n"}
      - {stdin: "14 7\n"}
      - {stdin: "14 13\n"}
      - {stdin: "15 8\n"}
      - {stdin: "15 15\n"}
      # The other pairs up to n = 15.
      - {stdin: "12 1\n"}
      - {stdin: "12 2\n"}
      - {stdin: "12 3\n"}
      - {stdin: "12 4\n"}
      - {stdin: "12 7\n"}
      - {stdin: "12 8\n"}
      - {stdin: "12 9\n"}
      - {stdin: "12 11\n"}
      - {stdin: "12 12\n"}
      - {stdin: "12 13\n"}
      - {stdin: "13 1\n"}
      - {stdin: "13 2\n"}
      - {stdin: "13 3\n"}
      - {stdin: "13 5\n"}
      - {stdin: "13 6\n"}
      - {stdin: "13 7\n"}
      - {stdin: "13 8\n"}
      - {stdin: "13 10\n"}
      - {stdin: "13 11\n"}
      - {stdin: "13 12\n"}
      - {stdin: "13 13\n"}
      - {stdin: "13 14\n"}
      - {stdin: "14 1\n"}
      - {stdin: "14 2\n"}
      - {stdin: "14 3\n"}
      - {stdin: "14 4\n"}
      - {stdin: "14 5\n"}
      - {stdin: "14 6\n"}
      - {stdin: "14 8\n"}
      - {stdin: "14 9\n"}
      - {stdin: "14 10\n"}
      - {stdin: "14 11\n"}
      - {stdin: "14 12\n"}
      - {stdin: "14 14\n"}
      - {stdin: "14 15\n"}
      - {stdin: "15 1\n"}
      - {stdin: "15 2\n"}
      - {stdin: "15 3\n"}
      - {stdin: "15 4\n"}
      - {stdin: "15 5\n"}
      - {stdin: "15 6\n"}
      - {stdin: "15 9\n"}
      - {stdin: "15 10\n"}
      - {stdin: "15 11\n"}
      - {stdin: "15 12\n"}
      - {stdin: "15 13\n"}
      - {stdin: "15 14\n"}
      - {stdin: "15 16\n"}
  # Too many subsets to try them all, but a search that stops at k numbers needs no more pruning.
  - name: large
    points: 20
    cases:
      - {stdin: "30 2\n"}
      - {stdin: "40 1\n"}
      - {stdin: "40 3\n"}
      - {stdin: "34 4\n"}
      # Every other n.
      - {stdin: "16 4\n"}
      - {stdin: "17 3\n"}
      - {stdin: "18 2\n"}
      - {stdin: "19 2\n"}
      - {stdin: "20 4\n"}
      - {stdin: "21 3\n"}
      - {stdin: "22 2\n"}
      - {stdin: "23 2\n"}
      - {stdin: "24 2\n"}
      - {stdin: "25 1\n"}
      - {stdin: "26 3\n"}
      - {stdin: "27 2\n"}
      - {stdin: "28 2\n"}
      - {stdin: "29 2\n"}
      - {stdin: "31 2\n"}
      - {stdin: "32 1\n"}
      - {stdin: "32 3\n"}
      - {stdin: "33 1\n"}
      - {stdin: "33 2\n"}
      - {stdin: "35 1\n"}
      - {stdin: "36 2\n"}
      - {stdin: "37 3\n"}
      - {stdin: "38 2\n"}
      - {stdin: "39 2\n"}
      - {stdin: "40 2\n"}
      # Every n with k = 1 and k = 2.
      - {stdin: "16 1\n"}
      - {stdin: "16 2\n"}
      - {stdin: "17 1\n"}
      - {stdin: "17 2\n"}
      - {stdin: "18 1\n"}
      - {stdin: "19 1\n"}
      - {stdin: "20 1\n"}
      - {stdin: "20 2\n"}
      - {stdin: "21 1\n"}
      - {stdin: "21 2\n"}
      - {stdin: "22 1\n"}
      - {stdin: "23 1\n"}
      - {stdin: "24 1\n"}
      - {stdin: "25 2\n"}
      - {stdin: "26 1\n"}
      - {stdin: "26 2\n"}
      - {stdin: "27 1\n"}
      - {stdin: "28 1\n"}
      - {stdin: "29 1\n"}
      - {stdin: "30 1\n"}
      - {stdin: "31 1\n"}
      - {stdin: "32 2\n"}
      - {stdin: "34 1\n"}
      - {stdin: "34 2\n"}
      - {stdin: "35 2\n"}
      - {stdin: "36 1\n"}
      - {stdin: "37 1\n"}
      - {stdin: "37 2\n"}
      - {stdin: "38 1\n"}
      - {stdin: "39 1\n"}
  # Few answers, and about 2^40 dead ends for a search that does not count the numbers left.
  - name: pruning
    points: 30
    cases:
      - {stdin: "40 38\n"}
      - {stdin: "40 39\n"}
      - {stdin: "40 40\n"}
      - {stdin: "40 41\n"}
      # Around the width of a 32-bit mask.
      - {stdin: "31 31\n"}
      - {stdin: "32 31\n"}
      - {stdin: "32 32\n"}
      - {stdin: "32 33\n"}
      - {stdin: "33 31\n"}
      - {stdin: "33 33\n"}
      - {stdin: "35 41\n"}
      - {stdin: "36 35\n"}
      # The longest outputs, and k between the extremes.
      - {stdin: "16 11\n"}
      - {stdin: "17 16\n"}
      - {stdin: "18 9\n"}
      - {stdin: "20 5\n"}
      - {stdin: "20 17\n"}
      - {stdin: "22 18\n"}
      - {stdin: "25 25\n"}
      - {stdin: "28 25\n"}
      # Every n with k from n - 1 to n + 1, and more long outputs.
      - {stdin: "16 15\n"}
      - {stdin: "16 16\n"}
      - {stdin: "16 17\n"}
      - {stdin: "17 17\n"}
      - {stdin: "17 18\n"}
      - {stdin: "18 17\n"}
      - {stdin: "18 18\n"}
      - {stdin: "18 19\n"}
      - {stdin: "19 18\n"}
      - {stdin: "19 19\n"}
      - {stdin: "19 20\n"}
      - {stdin: "20 19\n"}
      - {stdin: "20 20\n"}
      - {stdin: "20 21\n"}
      - {stdin: "21 20\n"}
      - {stdin: "21 21\n"}
      - {stdin: "21 22\n"}
      - {stdin: "22 21\n"}
      - {stdin: "22 22\n"}
      - {stdin: "22 23\n"}
      - {stdin: "23 22\n"}
      - {stdin: "23 23\n"}
      - {stdin: "23 24\n"}
      - {stdin: "24 23\n"}
      - {stdin: "24 24\n"}
      - {stdin: "24 25\n"}
      - {stdin: "25 24\n"}
      - {stdin: "25 26\n"}
      - {stdin: "26 25\n"}
      - {stdin: "26 26\n"}
      - {stdin: "26 27\n"}
      - {stdin: "27 26\n"}
      - {stdin: "27 27\n"}
      - {stdin: "27 28\n"}
      - {stdin: "28 27\n"}
      - {stdin: "28 28\n"}
      - {stdin: "28 29\n"}
      - {stdin: "29 28\n"}
      - {stdin: "29 29\n"}
      - {stdin: "29 30\n"}
      - {stdin: "30 29\n"}
      - {stdin: "30 30\n"}
      - {stdin: "30 31\n"}
      - {stdin: "31 30\n"}
      - {stdin: "31 32\n"}
      - {stdin: "33 32\n"}
      - {stdin: "33 34\n"}
      - {stdin: "34 33\n"}
      - {stdin: "34 34\n"}
      - {stdin: "34 35\n"}
      - {stdin: "35 34\n"}
      - {stdin: "35 35\n"}
      - {stdin: "35 36\n"}
      - {stdin: "36 36\n"}
      - {stdin: "36 37\n"}
      - {stdin: "37 36\n"}
      - {stdin: "37 37\n"}
      - {stdin: "37 38\n"}
      - {stdin: "38 37\n"}
      - {stdin: "38 38\n"}
      - {stdin: "38 39\n"}
      - {stdin: "39 38\n"}
      - {stdin: "39 39\n"}
      - {stdin: "39 40\n"}
      - {stdin: "16 8\n"}
      - {stdin: "21 19\n"}
      - {stdin: "24 21\n"}
      - {stdin: "27 25\n"}
      - {stdin: "30 28\n"}
      - {stdin: "34 32\n"}
      - {stdin: "37 35\n"}
      - {stdin: "39 37\n"}
      - {stdin: "23 5\n"}
      - {stdin: "35 32\n"}
