version: 1
mistakes:
  - id: visited-not-restored
    name:
      en: A cell stays marked as visited after a dead end.
      zh: 走进死路退回之后，格子仍被标记为已访问。
    hint:
      en: A cell that failed on one path may be needed by another. What does backing up undo?
      zh: 在一条路径上走不通的格子，另一条路径可能用得上。回退时你撤销了什么？
  - id: cell-used-twice
    name:
      en: A path may use the same cell twice.
      zh: 同一条路径可以两次使用同一个格子。
    hint:
      en: How does a step know which cells the path already holds, the first one included?
      zh: 每走一步时，怎样知道路径上已经有哪些格子（包括起点）？
    verdicts: [WA, TLE]
  - id: diagonal-moves
    name:
      en: The path may move diagonally.
      zh: 路径可以斜着走。
    hint:
      en: Count the neighbors that your code tries from the middle of a 3 x 3 board.
      zh: 数一数：从 3 x 3 棋盘的中心出发，你的代码会尝试几个邻格？
    verdicts: [WA, TLE]
  - id: first-start-only
    name:
      en: The search starts only at the first cell that holds the word's first letter.
      zh: 只从第一个与首字母相同的格子开始搜索。
    hint:
      en: One start has failed. Does that prove that the word is not there?
      zh: 一个起点失败了，就能说明单词不存在吗？
  - id: index-wraps
    name:
      en: A step off the top or the left edge comes back on the other side.
      zh: 从上边或左边走出棋盘后，会绕到另一侧。
    hint:
      en: In Python, index -1 is the last item, not an error. Which edges do you test?
      zh: 在 Python 里，下标 -1 表示最后一项，并不会报错。你检查了哪几条边界？
    verdicts: [WA, RE]
  - id: one-cell-board
    name:
      en: A word is missed where there is no further cell to step to, as on a 1 x 1 board.
      zh: 没有下一个格子可走时（如 1 x 1 的棋盘），结果就会出错。
    hint:
      en: When does your search notice that the word is complete? Does it need one more step?
      zh: 你的搜索在什么时候发现单词已经拼完？是不是还得再走一步？
    verdicts: [WA, RE]
