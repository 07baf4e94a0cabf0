version: 1
title: {en: Root-to-leaf paths, zh: 路径总和}
function: {name: pathSum, args: {root: TreeNode, targetSum: int}, returns: "list[list[int]]"}
constraints:
  - 0 <= len(root) <= 500
  - -1000 <= root[i] <= 1000
  - -1000 <= targetSum <= 1000
checker: {any_order: 1, noun: {en: path, zh: 路径}}

cases:
  - {args: [[3, 1, 6, 4, 7, null, -1], 8], returns: [[3, 1, 4], [3, 6, -1]]}
  - {args: [[2, 5], 2], returns: []}
  - {args: [[], 0], returns: []}

groups:
  - name: small
    points: 50
    cases:
      - {args: [[0], 0]}
      - {args: [[1, 2, 2], 3]}
      - {args: [[1, 0], 1]}
      - {args: [[1, null, 0], 1]}
      - {args: [[2, -1], 1]}
      - {args: [[-2, null, 1], -1]}
      - {args: [[1, 1, null, -1], 1]}
      - auto
  - name: large
    points: 50
    cases:
      - {args: [[1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1], 4]}
      - {args: [[1, -1, 2, 1, 0, -2, 0, null, 0, 1, null, 0, null, -2, 3], 1]}
      - {args: [[1000, 1000, -1000, -1000, 5, null, 1000], 1000]}
      - {args: [[0, 1, null, 2, null, 3, null, 4, null, 5, null, -6, -6], 9]}
      - auto
