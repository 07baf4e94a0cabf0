version: 1
mistakes:
  - id: first-start-only
    name:
      en: The search starts only at one vertex.
      zh: 只从一个顶点开始搜索。
    hint:
      en: No path begins at this vertex. Does that prove that there is none?
      zh: 从这个顶点出发找不到路径，就能说明路径不存在吗？
  - id: edges-one-way
    name:
      en: Each edge is stored in one direction only.
      zh: 每条边只存了一个方向。
    hint:
      en: The edges [0, 1] and [1, 0] are the same. Does your program treat them alike?
      zh: 边 [0, 1] 和 [1, 0] 是同一条边。你的程序对它们一视同仁吗？
  - id: visited-not-restored
    name:
      en: A vertex stays marked as visited after a dead end.
      zh: 走进死路退回之后，顶点仍被标记为已访问。
    hint:
      en: A vertex that failed on one path may be needed by another. What does backing up undo?
      zh: 在一条路径上走不通的顶点，另一条路径可能用得上。回退时你撤销了什么？
