version: 1
mistakes:
  - id: path-not-copied
    name:
      en: The path is stored without a copy.
      zh: 保存路径时没有复制。
    hint:
      en: The search goes on changing the list that you saved. How many lists are there really?
      zh: 保存下来的列表之后还在被搜索修改。实际上一共有几个列表？
  - id: empty-subset-missing
    name:
      en: The empty subset is left out.
      zh: 漏掉了空集。
    hint:
      en: A list of n numbers has 2^n subsets. How many do you return for one number?
      zh: n 个数有 2^n 个子集。只有一个数时，你返回了几个？
  - id: no-pop
    name:
      en: A chosen number is never taken off the path.
      zh: 选过的数一直没有从路径中移除。
    hint:
      en: Print the path before and after one choice is explored. Should the two differ?
      zh: 在尝试一个选择的前后各打印一次路径。两次应该不同吗？
