version: 1
mistakes:
  - id: used-not-reset
    name:
      en: A number stays taken after the search backs up, so only the first permutation is found.
      zh: 回溯之后数字仍被占用，所以只找到了第一个排列。
    hint:
      en: List what you change before the recursive call. Is each change undone after it?
      zh: 列出递归调用之前改动的所有东西。调用之后，每一项都撤销了吗？
  - id: path-not-copied
    name:
      en: The path is stored without a copy.
      zh: 保存路径时没有复制。
    hint:
      en: The search goes on changing the list that you saved. How many lists are there really?
      zh: 保存下来的列表之后还在被搜索修改。实际上一共有几个列表？
  - id: counts-from-zero
    name:
      en: The numbers are counted from 0.
      zh: 数字是从 0 开始数的。
    hint:
      en: Which numbers does the statement ask for, and which does your loop offer?
      zh: 题目要的是哪些数？你的循环给出的又是哪些？
