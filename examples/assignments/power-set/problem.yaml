title: Power set
statement: Return every subset of `items`, in any order.
function:
  name: power_set
  args: {items: "list[int]"}
  returns: list[list[int]]
constraints:
  - 0 <= len(items) <= 6
  - -9 <= items[i] <= 9
  - distinct(items)
checker: {any_order: 2}
rules:
  forbid: [itertools, {name: globals, penalty: 20}]
  require: [recursion]
