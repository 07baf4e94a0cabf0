version: 1
mistakes:
  - id: leading-zero
    name:
      en: A number may begin with a zero.
      zh: 允许了以 0 开头的多位数。
    hint:
      en: The parts "7" and "07" have the same value. Are both allowed?
      zh: “7”和“07”的值相同。两种写法都允许吗？
  - id: zero-refused
    name:
      en: The number 0 itself is refused.
      zh: 单独的 0 也被排除了。
    hint:
      en: Which part begins with a zero and is still allowed?
      zh: 哪一段以 0 开头，却仍然是合法的？
  - id: digits-left-over
    name:
      en: An address is recorded although digits are left over.
      zh: 还有数字没用完，就记录了地址。
    hint:
      en: You have four numbers. What else must be true before they are an answer?
      zh: 已经有四个数了。还要满足什么条件，它们才算一个答案？
