# The example class's assignment. docs/assignments.md describes the other keys.
version: 1
title: Backtracking
exercises: [permutations, combine, exist, numIslands, solveNQueens, coloring]
rules:  # the search is the exercise, so no library may do it
  forbid: [itertools, next_permutation, prev_permutation]
feedback: full
attempt: last
