version: 1
mistakes:
  - id: direction-order
    name:
      en: The four directions are tried in another order.
      zh: 四个方向的尝试顺序不对。
    hint:
      en: Row 0 is the top, so which way is up? And a stack hands back last what went in first.
      zh: 第 0 行在最上面，那么“上”是哪个方向？另外，先入栈的会最后出栈。
  - id: marked-when-pushed
    name:
      en: A cell is marked when it is put on the stack, before the walk enters it.
      zh: 格子在入栈时就被标记，而那时还没有真正进入它。
    hint:
      en: A cell that waits on the stack may be reached sooner by another way. Do you allow that?
      zh: 还在栈里等待的格子，可能会从另一条路更早到达。你的程序允许吗？
  - id: breadth-first
    name:
      en: The walk is breadth-first.
      zh: 这是广度优先遍历。
    hint:
      en: Of the cells that are waiting, should the oldest or the newest come next?
      zh: 在等待的格子中，下一个应该是最早加入的，还是最晚加入的？
  - id: visited-cleared
    name:
      en: A cell's mark is cleared on the way back, so the walk enters it again.
      zh: 回退时清除了格子的标记，所以会再次进入它。
    hint:
      en: This is one walk, not a search for every path. Is there a choice to undo?
      zh: 这里只需遍历一次，而不是找出所有路径。有需要撤销的选择吗？
    verdicts: [WA, TLE, MLE, OLE]
