version: 1
mistakes:
  - id: closes-too-early
    name:
      en: A parenthesis may be closed when none is open.
      zh: 没有未配对的左括号时，也放了右括号。
    hint:
      en: Look at a string that you have only begun. When may the next character be a closing one?
      zh: 看一个只写了开头的串：什么时候下一个字符才可以是右括号？
  - id: one-choice-only
    name:
      en: Where both characters are allowed, only one is tried.
      zh: 两种括号都可以放时，只尝试了其中一种。
    hint:
      en: After "(" with n = 2, either character may follow. Does your search try both?
      zh: n = 2 时，“(”后面两种括号都可以放。你的搜索两种都试了吗？
  - id: wraps-or-appends
    name:
      en: Each string is made by adding one pair around or beside a shorter string.
      zh: 每个串都是在更短的串外面或旁边加一对括号得到的。
    hint:
      en: From which shorter string would you make "(())(())"?
      zh: “(())(())”能由哪个更短的串得到？
