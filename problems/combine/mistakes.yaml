version: 1
mistakes:
  - id: recurses-from-start
    name:
      en: The recursion goes on from start + 1, whichever number was just chosen.
      zh: 不论刚选了哪个数，递归都从 start + 1 继续。
    hint:
      en: After you choose the last number of the loop, which numbers may still follow it?
      zh: 选了循环里最后一个数之后，还有哪些数可以跟在它后面？
    verdicts: [WA, TLE, MLE, OLE]
  - id: recurses-from-i
    name:
      en: The recursion goes on from the number just chosen, so it can be chosen again.
      zh: 递归从刚选的数继续，所以它会被再次选中。
    hint:
      en: What is the smallest number that the next level should be allowed to take?
      zh: 下一层可以选的最小的数应该是几？
    verdicts: [WA, TLE, MLE, OLE]
  - id: no-pop
    name:
      en: A chosen number is never taken off the path.
      zh: 选过的数一直没有从路径中移除。
    hint:
      en: Print the path before and after one round of the loop. Should the two differ?
      zh: 在一轮循环的前后各打印一次路径。两次应该不同吗？
    verdicts: [WA, RE, TLE, MLE, OLE]
  - id: bound-off-by-one
    name:
      en: The bound on the next number is off by one.
      zh: 下一个数的上界（剪枝条件）差了 1。
    hint:
      en: Work through n = k on paper. Exactly as many numbers remain as are needed. Is that allowed?
      zh: 在纸上算一算 n = k 的情形：剩下的数恰好够用，你的条件允许吗？
  - id: k-above-n
    name:
      en: The case k > n is not handled.
      zh: 没有处理 k > n 的情形。
    hint:
      en: Does your code take for granted that there is at least one subset?
      zh: 你的代码是否默认至少存在一个子集？
    verdicts: [WA, RE, TLE, MLE, OLE]
  - id: no-pruning
    name:
      en: The search does not prune, and follows paths that can never reach k numbers.
      zh: 搜索没有剪枝，会走进永远凑不够 k 个数的分支。
    hint:
      en: With n = 40 and k = 38, can a subset begin with 10? How early could you know?
      zh: n = 40、k = 38 时，子集能以 10 开头吗？最早什么时候就能知道？
    verdicts: [TLE]
    earns_points: true
