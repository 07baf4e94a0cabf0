version: 1
mistakes:
  - id: number-reused
    name:
      en: The same item may be chosen again.
      zh: 同一项可以被重复选取。
    hint:
      en: After you choose an item, which is the first one that the next level may take?
      zh: 选了一项之后，下一层最早可以从哪一项选起？
    verdicts: [WA, TLE]
  - id: never-backs-up
    name:
      en: A number that fits is taken, and the choice is never undone.
      zh: 放得下的数就选，而且从不撤销这个选择。
    hint:
      en: A number fits, but what is left cannot be made. What should the search try next?
      zh: 一个数放得下，但剩下的和凑不出来。搜索接下来该尝试什么？
