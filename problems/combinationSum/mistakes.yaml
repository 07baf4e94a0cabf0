version: 1
mistakes:
  - id: no-reuse
    name:
      en: Each candidate is used at most once.
      zh: 每个数最多只用了一次。
    hint:
      en: After you choose a number, which is the first one that the next level may take?
      zh: 选了一个数之后，下一层最早可以从哪个数选起？
  - id: every-order
    name:
      en: The same combination is found once in each order.
      zh: 同一个组合的每种顺序都被找了一遍。
    hint:
      en: Your search finds both 2 + 3 and 3 + 2. Which choices could a level leave out?
      zh: 你的搜索既会找到 2 + 3，也会找到 3 + 2。每一层可以不考虑哪些选择？
    verdicts: [WA, TLE, MLE, OLE]
  - id: stops-unsorted
    name:
      en: The search stops at a candidate that is too large, though smaller ones follow.
      zh: 遇到过大的数就停止了，但它后面还有更小的数。
    hint:
      en: One candidate is too large. What must be true of the list for the rest to be too large?
      zh: 一个数太大了。列表要满足什么条件，才能断定后面的数也都太大？
