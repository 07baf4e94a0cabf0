version: 1
mistakes:
  - id: stops-early
    name: {en: The search stops before the square root., zh: 搜索在平方根之前就停止了。}
    hint: {en: What divides 9?, zh: 什么数能整除 9？}
    verdicts: [WA]
    earns_points: true
