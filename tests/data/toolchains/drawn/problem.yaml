title: Count the parts
function:
  name: parts
  args: {xs: "list[float]", words: "set[str]", pairs: "set[tuple[int, int | None]]", root: TreeNode}
  returns: int
constraints:
  - len(xs) <= 9
  - 0 <= xs[i] <= 1
  - sum(xs) != 1
  - len(words) <= 4
  - len(pairs) <= 4
  - len(root) <= 5
  - 0 <= root[i] <= 9
  - 0 <= pairs[i][0] <= 9
  - 0 <= pairs[i][1] <= 9
