version: 1
title: {en: Subsets, zh: 子集}
function: {name: subsets, args: {nums: "list[int]"}, returns: "list[list[int]]"}
constraints:
  - 1 <= len(nums) <= 10
  - -10 <= nums[i] <= 10
  - distinct(nums)
checker: {any_order: 2, noun: {en: subset, zh: 子集}}

cases:
  - {args: [[4]], returns: [[], [4]]}
  - {args: [[5, -1, 2]], returns: [[], [5], [5, -1], [5, -1, 2], [5, 2], [-1], [-1, 2], [2]]}

groups:
  - {name: small, points: 50, cases: auto}
  - {name: large, points: 50, cases: auto}
