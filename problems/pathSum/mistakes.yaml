version: 1
mistakes:
  - id: ends-above-a-leaf
    name:
      en: A path may end at a node that is not a leaf.
      zh: 路径可以在不是叶子的结点结束。
    hint:
      en: The sum is right at this node. What must be true of both of its children?
      zh: 到这个结点时和已经对了。它的两个孩子还必须满足什么条件？
  - id: prunes-by-the-sum
    name:
      en: A path is given up once its sum is too large.
      zh: 路径的和一旦过大，就被放弃了。
    hint:
      en: Can a sum that is too large become right again further down?
      zh: 已经过大的和，继续往下走还有可能变回目标值吗？
  - id: path-not-copied
    name:
      en: The path is stored without a copy.
      zh: 保存路径时没有复制。
    hint:
      en: The search goes on changing the list that you saved. How many lists are there really?
      zh: 保存下来的列表之后还在被搜索修改。实际上一共有几个列表？
