version: 1
title: {en: Number of islands, zh: 岛屿数量}
checker: {kind: tokens, form: '0|[1-9]\d{0,4}'}
function:
  name: numIslands
  args: {grid: "list[list[char]]"}
  returns: int
  input: "m n grid[m][n]"
constraints:
  - 0 <= m <= 300
  - 0 <= n <= 300
  - (m == 0) == (n == 0)
  - grid[i][j] in "01"
generator: generate.py
feedback: feedback.py

cases:
  - {stdin: "3 4\n0110\n1110\n0100\n", stdout: "1\n"}
  - {stdin: "4 5\n11001\n10010\n00110\n10000\n", stdout: "4\n"}
  - {stdin: "0 0\n", stdout: "0\n"}

# docs/exercises.md says how the cases without a name were chosen.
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
      # Every map of 1 x 2, 2 x 1 and 2 x 2, and more single rows and columns.
      - {stdin: "1 2\n00\n"}
      - {stdin: "1 2\n01\n"}
      - {stdin: "1 2\n10\n"}
      - {stdin: "1 2\n11\n"}
      - {stdin: "1 3\n010\n"}
      - {stdin: "1 3\n011\n"}
      - {stdin: "1 3\n101\n"}
      - {stdin: "1 3\n110\n"}
      - {stdin: "1 3\n111\n"}
      - {stdin: "1 4\n1111\n"}
      - {stdin: "1 9\n111100111\n"}
      - {stdin: "2 1\n0\n0\n"}
      - {stdin: "2 1\n0\n1\n"}
      - {stdin: "2 1\n1\n0\n"}
      - {stdin: "2 1\n1\n1\n"}
      - {stdin: "2 2\n00\n00\n"}
      - {stdin: "2 2\n00\n01\n"}
      - {stdin: "2 2\n00\n10\n"}
      - {stdin: "2 2\n00\n11\n"}
      - {stdin: "2 2\n01\n00\n"}
      - {stdin: "2 2\n01\n01\n"}
      - {stdin: "2 2\n01\n10\n"}
      - {stdin: "2 2\n01\n11\n"}
      - {stdin: "2 2\n10\n00\n"}
      - {stdin: "2 2\n10\n01\n"}
      - {stdin: "2 2\n10\n10\n"}
      - {stdin: "2 2\n10\n11\n"}
      - {stdin: "2 2\n11\n00\n"}
      - {stdin: "2 2\n11\n01\n"}
      - {stdin: "2 2\n11\n10\n"}
      - {stdin: "2 2\n11\n11\n"}
      - {stdin: "3 1\n0\n1\n0\n"}
      - {stdin: "3 1\n0\n1\n1\n"}
      - {stdin: "3 1\n1\n0\n1\n"}
      - {stdin: "3 1\n1\n1\n0\n"}
      - {stdin: "3 1\n1\n1\n1\n"}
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
      # Islands in lakes, and shapes whose parts turn out late to be joined.
      - {stdin: "2 3\n000\n101\n"}
      - {stdin: "2 3\n010\n101\n"}
      - {stdin: "2 3\n011\n101\n"}
      - {stdin: "2 3\n011\n111\n"}
      - {stdin: "2 3\n100\n001\n"}
      - {stdin: "2 3\n101\n010\n"}
      - {stdin: "2 3\n101\n101\n"}
      - {stdin: "2 3\n101\n111\n"}
      - {stdin: "2 4\n0000\n1111\n"}
      - {stdin: "2 4\n1010\n0000\n"}
      - {stdin: "2 4\n1101\n1111\n"}
      - {stdin: "2 6\n001111\n101101\n"}
      - {stdin: "2 6\n100001\n110010\n"}
      - {stdin: "2 8\n10001011\n11110110\n"}
      - {stdin: "3 2\n01\n00\n11\n"}
      - {stdin: "3 2\n01\n01\n11\n"}
      - {stdin: "3 2\n10\n01\n10\n"}
      - {stdin: "3 2\n11\n10\n01\n"}
      - {stdin: "3 3\n000\n010\n000\n"}
      - {stdin: "3 3\n001\n101\n011\n"}
      - {stdin: "3 3\n010\n101\n010\n"}
      - {stdin: "3 3\n101\n110\n011\n"}
      - {stdin: "3 3\n101\n111\n111\n"}
      - {stdin: "3 3\n110\n101\n011\n"}
      - {stdin: "3 3\n111\n000\n110\n"}
      - {stdin: "3 3\n111\n101\n111\n"}
      - {stdin: "3 4\n0000\n0000\n0000\n"}
      - {stdin: "3 4\n1011\n0111\n1011\n"}
      - {stdin: "3 4\n1011\n1100\n0011\n"}
      - {stdin: "3 4\n1011\n1111\n1111\n"}
      - {stdin: "3 5\n11111\n11111\n11111\n"}
      - {stdin: "3 6\n001011\n100001\n011001\n"}
      - {stdin: "3 7\n0110000\n0000000\n0100000\n"}
      - {stdin: "3 7\n1110101\n0101110\n1111111\n"}
      - {stdin: "3 9\n000000000\n111011111\n010110111\n"}
      - {stdin: "3 9\n001011110\n111111111\n011001001\n"}
      - {stdin: "4 2\n00\n00\n00\n01\n"}
      - {stdin: "4 3\n111\n111\n111\n111\n"}
      - {stdin: "4 4\n1011\n1011\n1011\n1011\n"}
      - {stdin: "4 5\n10000\n00111\n00000\n00111\n"}
      - {stdin: "4 5\n11111\n11111\n11111\n11111\n"}
      - {stdin: "4 8\n10000110\n01001010\n11111111\n11101111\n"}
      - {stdin: "5 2\n11\n00\n11\n01\n10\n"}
      - {stdin: "5 3\n000\n101\n010\n101\n111\n"}
      - {stdin: "5 3\n100\n000\n000\n000\n000\n"}
      - {stdin: "5 5\n11101\n00011\n00101\n11001\n11111\n"}
      - {stdin: "5 5\n11111\n10101\n11111\n10101\n11111\n"}
      - {stdin: "6 3\n001\n000\n010\n001\n010\n111\n"}
      - {stdin: "6 4\n1010\n1110\n1101\n1011\n1110\n0111\n"}
      - {stdin: "6 8\n01111110\n11111110\n11101111\n01111101\n11111011\n11110111\n"}
      - {stdin: "6 9\n100111101\n111000111\n111100111\n110101001\n011111011\n010111111\n"}
      - {stdin: "6 9\n101100111\n110101101\n111111111\n110011011\n101101111\n110011111\n"}
      - {stdin: "7 2\n10\n01\n01\n11\n10\n01\n00\n"}
      - {stdin: "7 7\n1111111\n1000001\n1011101\n1010101\n1011101\n1000001\n1111111\n"}
      - {stdin: "7 7\n1111111\n1001101\n1011001\n1101001\n1010001\n1011001\n1111111\n"}
      - {stdin: "8 3\n000\n000\n001\n110\n010\n101\n110\n101\n"}
      - {stdin: "8 3\n001\n111\n111\n010\n011\n111\n001\n101\n"}
      - {stdin: "8 3\n111\n111\n101\n111\n111\n101\n101\n111\n"}
      - {stdin: "8 4\n0111\n0001\n0101\n0000\n1011\n1111\n0000\n0110\n"}
      - {stdin: "8 6\n000000\n010010\n011110\n010100\n001010\n010110\n011110\n000000\n"}
      - {stdin: "8 8\n00000000\n01010000\n00011010\n00111100\n00000000\n01011100\n01100110\n00000000\n"}
      - {stdin: "8 9\n001011001\n001110000\n111011101\n010101111\n111011111\n111001110\n011001000\n111110010\n"}
      - {stdin: "8 9\n100101111\n100110100\n111011111\n010111011\n111110111\n011101110\n011101111\n101111000\n"}
      - {stdin: "9 3\n101\n111\n011\n000\n111\n111\n111\n111\n111\n"}
      - {stdin: "9 6\n000000\n011110\n001110\n011110\n010110\n011110\n011010\n011110\n000000\n"}
      - {stdin: "9 9\n111111111\n100000001\n101111101\n101000101\n101010101\n101000101\n101111101\n100000001\n111111111\n"}
  # Sides of two and three digits, and no island so large that the depth of a recursion matters.
  - name: medium
    points: 20
    cases:
      - {generate: random 10 13 50}
      - {generate: random 1 300 60}
      - {generate: random 300 1 60}
      - {generate: random 41 23 45}
      - {generate: random 2 300 65}
      - {generate: random 300 2 65}
      - {generate: random 3 257 60}
      - {generate: random 257 3 60}
      - {generate: random 10 10 60}
      - {generate: random 12 12 50}
      - {generate: random 13 10 65}
      - {generate: random 16 17 60}
      - {generate: random 25 25 55}
      - {generate: random 23 41 60}
      - {generate: random 33 65 50}
      - {generate: random 65 33 50}
      - {generate: random 12 120 55}
      - {generate: random 120 12 55}
      - {generate: spiral 11 14}
      - {generate: spiral 21 18}
      # Dense maps and mazes, whose parts are joined late and in many orders.
      - {generate: random 20 30 70}
      - {generate: random 30 20 78}
      - {generate: random 28 31 85}
      - {generate: random 31 28 65}
      - {generate: random 8 100 90}
      - {generate: random 100 8 70}
      - {generate: random 24 24 78}
      - {generate: random 32 32 85}
      - {generate: random 18 45 65}
      - {generate: random 45 18 90}
      - {generate: random 6 129 70}
      - {generate: random 129 6 78}
      - {generate: maze 21 25 0}
      - {generate: maze 31 29 10}
      - {generate: maze 26 40 25}
      - {generate: comb 12 41}
      - {generate: comb 30 31}
      - {generate: stairs 20 33}
      - {generate: stairs 34 21}
      - {generate: rings 19 23}
      - {generate: fractal 31 31}
  - name: large
    points: 30
    cases:
      - {name: random, generate: random 300 299 58}
      - {name: checkerboard, generate: checkerboard 260 270}
      - {name: snake, generate: snake 299 300}
      - {name: full, generate: random 300 300 100}
      - {name: all-water, generate: random 300 300 0}
      - {generate: random 300 300 45}
      - {generate: random 130 270 75}
      - {generate: spiral 150 160}
      # Tens of thousands of cells wait on a stack, or thousands in a queue, and some lead to land
      # that nothing else does. Union-find builds long chains.
      - {generate: random 300 300 80}
      - {generate: random 300 300 93}
      - {generate: random 300 300 66}
      - {generate: maze 299 299 8}
      - {generate: maze 101 121 0}
      - {generate: comb 150 299}
      - {generate: stairs 120 130}
      - {generate: rings 101 100}
      - {generate: fractal 255 255}
      - {generate: random 100 101 72}
      - {generate: random 128 129 85}
      - {generate: random 64 64 62}
      - {generate: random 300 40 70}
      - {generate: random 40 300 88}
