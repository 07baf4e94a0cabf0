version: 1
mistakes:
  - id: no-column-test
    name:
      en: Columns are not tested.
      zh: 没有检查列。
    hint:
      en: One rook a row keeps the rows apart. What keeps the columns apart?
      zh: 每行放一个车，保证了不同行。那么靠什么保证不同列？
    verdicts: [WA, TLE, MLE, OLE]
  - id: diagonals-tested
    name:
      en: Diagonals are kept apart too, as for queens.
      zh: 像皇后那样，把对角线也排除了。
    hint:
      en: Along which lines does a rook attack?
      zh: 车沿着哪些方向攻击？
  - id: first-board-only
    name:
      en: Only the first board is found.
      zh: 只找到了第一个棋盘。
    hint:
      en: After one board, does the search go on, and is each column free again when it backs up?
      zh: 找到一个棋盘后，搜索还会继续吗？回溯时，列是否重新空了出来？
  - id: rook-not-removed
    name:
      en: A rook stays on the board after the search backs up.
      zh: 回溯之后，车仍留在棋盘上。
    hint:
      en: List what placing a rook changes. Is each change undone?
      zh: 列出放置车时改动的所有东西。每一项都撤销了吗？
