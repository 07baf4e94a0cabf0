version: 1
title: {en: Hamiltonian path, zh: 哈密顿路径}
function: {name: hamiltonianPath, args: {n: int, edges: "list[list[int]]"}, returns: "list[int]"}
constraints:
  - 1 <= n <= 9
  - 0 <= len(edges) <= 36
  - len(edges[i]) == 2
  - 0 <= edges[i][j] < n
  - graph(n, edges)
checker: {accepts: check.py}

cases:
  - {args: [4, [[0, 1], [2, 0], [2, 3]]], returns: [1, 0, 2, 3]}
  - {args: [4, [[0, 1], [0, 2], [0, 3]]], returns: []}
  - {args: [1, []], returns: [0]}

groups:
  - name: small
    points: 50
    cases:
      - {args: [3, [[0, 1], [0, 2]]]}
      - {args: [3, [[1, 0], [1, 2]]]}
      - {args: [5, [[0, 1], [1, 2], [2, 0], [3, 4]]]}
      - auto
  - name: large
    points: 50
    cases:
      - {args: [6, [[0, 1], [1, 2], [2, 0], [0, 3], [1, 4], [2, 5]]]}
      - {args: [7, [[0, 1], [1, 2], [2, 3], [3, 0], [0, 2], [1, 3], [4, 0], [5, 1], [5, 6]]]}
      - {args: [8, [[6, 2], [2, 0], [2, 5], [5, 3], [3, 0], [0, 4], [4, 1], [1, 7], [4, 5], [3, 1]]]}
      - {args: [9, [[0, 1], [1, 2], [2, 0], [0, 3], [3, 4], [4, 0], [0, 5], [5, 6], [6, 7], [7, 8]]]}
      - auto
