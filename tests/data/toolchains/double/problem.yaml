title: Double it
limits: {time: 4}
function: {name: twice, args: {n: int}, returns: int, input: n}
constraints: [0 <= n <= 1000]
cases:
  - {args: [2]}
groups:
  - {name: all, points: 100, cases: [{args: [21]}]}
