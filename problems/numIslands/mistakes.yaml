version: 1
mistakes:
  - id: diagonals-joined
    name:
      en: Land that touches only at a corner is counted as one island.
      zh: 只在角上相接的陆地被算成了同一个岛。
    hint:
      en: Count the neighbors that your fill tries from the middle of a 3 x 3 grid.
      zh: 数一数：从 3 x 3 网格的中心出发，你的填充会尝试几个邻格？
  - id: only-right-and-down
    name:
      en: The fill goes only right and down.
      zh: 填充只向右和向下进行。
    hint:
      en: Draw an island shaped like a U. Does your fill reach all of it from its first cell?
      zh: 画一个 U 形的岛。从它的第一个格子出发，你的填充能到达整个岛吗？
  - id: m-n-swapped
    name:
      en: The height and the width are mixed up, so only square grids work.
      zh: 行数和列数弄混了，所以只有正方形网格是对的。
    hint:
      en: At each use of m or n, ask whether it should count rows or columns.
      zh: 在每个用到 m 或 n 的地方问一问：这里该是行数还是列数？
    verdicts: [WA, RE]
  - id: empty-grid
    name:
      en: The empty grid is not handled.
      zh: 没有处理空网格。
    hint:
      en: What does your code read or look at when there is not even a first row?
      zh: 连第一行都没有时，你的代码会去读什么、看什么？
    verdicts: [WA, RE]
