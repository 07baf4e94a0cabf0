version: 1
mistakes:
  - id: returns-after-coloring
    name:
      en: The loop is left after a complete coloring, which loses the last vertex's other colors.
      zh: 得到一个完整方案后就跳出了循环，漏掉了最后一个顶点的其他颜色。
    hint:
      en: You have just recorded a coloring. Which choices has the last vertex not tried yet?
      zh: 刚记录完一个方案时，最后一个顶点还有哪些颜色没有试过？
  - id: stale-color
    name:
      en: A vertex keeps its color after the search backs up.
      zh: 回溯之后，顶点仍保留着原来的颜色。
    hint:
      en: When the search returns to an earlier vertex, what do the later ones look like?
      zh: 搜索退回到前面的顶点时，后面那些顶点是什么状态？
  - id: edges-one-way
    name:
      en: Each edge is stored in one direction only.
      zh: 每条边只存了一个方向。
    hint:
      en: The lines "0 1" and "1 0" mean the same edge. Does your program treat them alike?
      zh: “0 1”和“1 0”表示同一条边。你的程序对它们一视同仁吗？
    verdicts: [WA, TLE, MLE, OLE]
  - id: no-pruning
    name:
      en: All 3^v assignments are tried, and edges are tested only at the end.
      zh: 枚举了全部 3^v 种方案，到最后才检查边。
    hint:
      en: Two neighbors have the same color. Can any choice for the other vertices mend that?
      zh: 两个相邻顶点已经同色，其余顶点无论怎么选，还能补救吗？
    verdicts: [TLE, MLE]
    earns_points: true
