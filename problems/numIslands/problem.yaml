version: 1
title: {en: Number of islands, zh: 岛屿数量}
checker: {kind: tokens, form: '0|[1-9]\d{0,4}'}
function:
  name: numIslands
  args: {grid: "list[list[char]]"}
  returns: int
  input: "m n grid[m][n]"
generator: generate.py
validator: validate.py
feedback: feedback.py

cases:
  - {stdin: "3 4\n0110\n1110\n0100\n", stdout: "1\n"}
  - {stdin: "4 5\n11001\n10010\n00110\n10000\n", stdout: "4\n"}
  - {stdin: "0 0\n", stdout: "0\n"}

groups:
  - name: small
    points: 25
    cases:
      - {name: empty, stdin: "0 0\n"}
      - {name: water, stdin: "1 1\n0\n"}
      - {name: land, stdin: "1 1\n1\n"}
      - {name: one-row, stdin: "1 6\n101101\n"}
      - {name: one-column, stdin: "6 1\n1\n0\n1\n1\n0\n1\n"}
      - {name: all-land, stdin: "2 3\n111\n111\n"}
  - name: shapes
    points: 25
    cases:
      - {name: diagonals, stdin: "3 3\n101\n010\n101\n"}
      # Land on opposite edges, and at the end of one row and the start of the next.
      - {name: edges, stdin: "4 5\n01010\n00001\n10000\n10011\n"}
      # From its first cell, the fill must go all four ways, and along the top and the left edge.
      - {name: hooks, stdin: "4 5\n00101\n10101\n10101\n11111\n"}
      - {name: arch, stdin: "5 4\n0111\n0101\n1101\n0001\n1111\n"}
      # Here the fill meets corners and edges that lead back to land it has not counted yet.
      - {name: tangle, stdin: "5 4\n1101\n1110\n0011\n1011\n0111\n"}
      - {name: lake, stdin: "5 5\n11111\n10001\n10101\n10001\n11111\n"}
  # Sides of two and three digits, and no island so large that the depth of a recursion matters.
  - name: medium
    points: 20
    cases:
      - {generate: random 10 13 50}
      - {generate: random 1 300 60}
      - {generate: random 300 1 60}
      - {generate: random 41 23 45}
  - name: large
    points: 30
    cases:
      - {name: random, generate: random 300 299 58}
      - {name: checkerboard, generate: checkerboard 260 270}
      - {name: snake, generate: snake 299 300}
      - {name: full, generate: random 300 300 100}
