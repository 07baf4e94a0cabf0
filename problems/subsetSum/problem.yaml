version: 1
title: {en: Subset sum, zh: 子集和}
function: {name: subsetSum, args: {nums: "list[int]", target: int}, returns: "list[int]"}
constraints:
  - 1 <= len(nums) <= 15
  - 1 <= nums[i] <= 100
  - 1 <= target <= 1000
checker: {accepts: check.py}

cases:
  - {args: [[8, 3, 5, 4], 12], returns: [8, 4]}
  - {args: [[2, 7, 2], 4], returns: [2, 2]}
  - {args: [[3, 5], 6], returns: []}

groups:
  - name: small
    points: 50
    cases:
      - {args: [[4, 3, 3], 6]}
      - {args: [[2, 3, 4], 7]}
      - {args: [[1, 5, 2], 3]}
      - auto
  - name: large
    points: 50
    cases:
      - {args: [[2, 4, 6, 8, 10, 12, 14, 16, 18, 20, 22, 24, 26, 28, 30], 121]}
      - {args: [[64, 1, 32, 2, 16, 4, 8], 85]}
      - {args: [[66, 66, 66, 66, 66, 66, 66, 66, 66, 66, 66, 66, 66, 66, 76], 1000]}
      - auto
