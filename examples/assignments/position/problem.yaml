title: Where does it go?
statement: |
  `scores` is sorted from low to high. Write `position(score, scores)`, which gives the first index
  at which `score` can be inserted so that the list stays sorted.
function: {name: position, args: {score: int, scores: "list[int]"}, returns: int}
constraints:
  - 0 <= score <= 100
  - len(scores) <= 20
  - 0 <= scores[i] <= 100
  - scores == sorted(scores)
