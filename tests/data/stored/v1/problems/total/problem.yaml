title: Row totals
statement: Add up each row, and multiply by `scale`.
checker: {kind: lines, any_order_in_line: true, noun: total}
function:
  name: total
  args: {rows: "list[list[int]]", scale: int}
  returns: list[long]
  input: "m scale rows[m][2]"
cases:
  - {stdin: "2 1\n1 2\n3 4\n"}
groups:
  - {name: scaled, points: 10, cases: [{stdin: "1 3\n2000000000 2000000000\n"}]}
  - {name: plain, points: 5, cases: [{stdin: "1 1\n-1 1\n"}]}
