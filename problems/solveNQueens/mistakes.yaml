version: 1
mistakes:
  - id: no-diagonal-test
    name:
      en: Diagonals are not tested, so the queens are placed like rooks.
      zh: 没有检查对角线，皇后被当成了车。
    hint:
      en: Write down the squares of one diagonal. What do their rows and columns have in common?
      zh: 写出一条对角线上的所有格子。它们的行号和列号有什么共同点？
    verdicts: [WA, TLE, MLE, OLE]
  - id: one-diagonal
    name:
      en: Only one of the two diagonals is tested.
      zh: 两条对角线只检查了一条。
    hint:
      en: A queen attacks to the left and to the right. Which of these does your test see?
      zh: 皇后既能斜向左攻击，也能斜向右攻击。你的检查看到的是哪一种？
    verdicts: [WA, TLE, OLE]
  - id: first-board-only
    name:
      en: The search stops once it has found a board.
      zh: 找到一个棋盘后，搜索就停止了。
    hint:
      en: Every board is wanted. What should the search do after it has recorded one?
      zh: 题目要的是所有棋盘。记录一个之后，搜索接下来该做什么？
  - id: tables-not-restored
    name:
      en: A column or a diagonal stays taken after its queen is removed.
      zh: 皇后拿走之后，她所在的列或对角线仍被占用。
    hint:
      en: List what placing a queen changes. Is each change undone when the search backs up?
      zh: 列出放置皇后时改动的所有东西。回溯时每一项都撤销了吗？
