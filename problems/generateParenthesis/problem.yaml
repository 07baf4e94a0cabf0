version: 1
title: {en: Balanced parentheses, zh: 括号生成}
function: {name: generateParenthesis, args: {n: int}, returns: "list[str]"}
constraints: [1 <= n <= 8]
checker: {any_order: 1, noun: {en: string, zh: 字符串}}

cases:
  - {args: [1], returns: ["()"]}
  - {args: [2], returns: ["(())", "()()"]}

# Every valid input is here, the samples too: they earn no points of their own.
groups:
  - {name: small, points: 50, cases: [{args: [1]}, {args: [2]}, {args: [3]}, {args: [4]}]}
  - {name: large, points: 50, cases: [{args: [5]}, {args: [6]}, {args: [7]}, {args: [8]}]}
