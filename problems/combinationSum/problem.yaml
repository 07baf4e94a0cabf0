version: 1
title: {en: Combination sum, zh: 组合总和}
function:
  name: combinationSum
  args: {candidates: "list[int]", target: int}
  returns: "list[list[int]]"
constraints:
  - 1 <= len(candidates) <= 8
  - 2 <= candidates[i] <= 40
  - distinct(candidates)
  - 1 <= target <= 40
checker: {any_order: 2, noun: {en: combination, zh: 组合}}

cases:
  - {args: [[5, 2, 4], 9], returns: [[5, 2, 2], [5, 4]]}
  - {args: [[3, 6], 6], returns: [[3, 3], [6]]}
  - {args: [[4, 6], 7], returns: []}

groups:
  - {name: small, points: 50, cases: auto}
  - {name: large, points: 50, cases: auto}
