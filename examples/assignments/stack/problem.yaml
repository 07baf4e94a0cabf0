title: A stack of integers
statement: |
  Write the class `IntStack`, with `push(int)`, `pop()` and `size()`. It has no limit on its size,
  and `pop` on an empty stack throws `IllegalStateException`.
tests: [IntStackTest.java]
submit: [IntStack.java]
hidden: [grows]
limits: {time: 1}
