# The example class's assignment. docs/instructors.md describes the other keys.
version: 1
title: Backtracking
exercises: [permutations, combine, exist, numIslands, solveNQueens, coloring]
feedback: full
attempt: last
