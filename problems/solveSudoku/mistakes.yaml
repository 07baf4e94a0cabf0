version: 1
mistakes:
  - id: board-unchanged
    name:
      en: The board ends up as it began, because the solution is undone or made on a copy.
      zh: 棋盘最后和开始时一样：解被撤销了，或者填在了副本上。
    hint:
      en: Once the last blank is filled, what happens to the list that you were given?
      zh: 最后一个空格填好之后，传入的那个列表发生了什么？
  - id: no-box-test
    name:
      en: Rows and columns are tested, but the boxes are not.
      zh: 检查了行和列，但没有检查宫。
    hint:
      en: There are three places where a digit must not repeat. Which do you test?
      zh: 数字在三种范围内都不能重复。你检查了哪几种？
    verdicts: [WA, TLE]
  - id: digit-not-erased
    name:
      en: A digit stays on the board after the search backs up.
      zh: 回溯之后，填过的数字仍留在棋盘上。
    hint:
      en: No digit fits this blank. What does the cell hold when the search returns from it?
      zh: 这个空格填什么都不行。搜索从这里退回时，格子里是什么？
