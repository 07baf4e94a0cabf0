version: 1
title: {en: Graph coloring, zh: 图的三着色}
checker: {kind: lines, noun: coloring, form: '[0-2]'}
function:
  name: coloring
  args: {v: int, edges: "list[list[int]]"}
  returns: "list[list[int]]"
  input: "v e edges[e][2]"
generator: generate.py
validator: validate.py
feedback: feedback.py

cases:
  - stdin: "4 2\n0 1\n2 3\n"
    stdout: |
      0 1 0 1
      0 1 0 2
      0 1 1 0
      0 1 1 2
      0 1 2 0
      0 1 2 1
      0 2 0 1
      0 2 0 2
      0 2 1 0
      0 2 1 2
      0 2 2 0
      0 2 2 1
      1 0 0 1
      1 0 0 2
      1 0 1 0
      1 0 1 2
      1 0 2 0
      1 0 2 1
      1 2 0 1
      1 2 0 2
      1 2 1 0
      1 2 1 2
      1 2 2 0
      1 2 2 1
      2 0 0 1
      2 0 0 2
      2 0 1 0
      2 0 1 2
      2 0 2 0
      2 0 2 1
      2 1 0 1
      2 1 0 2
      2 1 1 0
      2 1 1 2
      2 1 2 0
      2 1 2 1
  - stdin: "5 7\n0 1\n0 2\n1 3\n1 4\n2 3\n2 4\n3 4\n"
    stdout: |
      0 1 1 0 2
      0 1 1 2 0
      0 2 2 0 1
      0 2 2 1 0
      1 0 0 1 2
      1 0 0 2 1
      1 2 2 0 1
      1 2 2 1 0
      2 0 0 1 2
      2 0 0 2 1
      2 1 1 0 2
      2 1 1 2 0
  - {stdin: "4 6\n0 1\n2 0\n0 3\n2 1\n1 3\n3 2\n", stdout: ""}

groups:
  - name: small
    points: 30
    cases:
      - {name: one-vertex, stdin: "1 0\n"}
      - {name: edge-up, stdin: "2 1\n0 1\n"}
      - {name: edge-down, stdin: "2 1\n1 0\n"}
      - {name: isolated-first, stdin: "3 1\n2 1\n"}
      - {name: triangle, stdin: "3 3\n0 1\n1 2\n2 0\n"}
      - {name: isolated-last, stdin: "5 4\n2 0\n1 2\n3 1\n0 3\n"}
      # No three colors will do, though no four vertices are all joined.
      - {name: wheel, stdin: "6 10\n0 1\n2 1\n2 4\n5 4\n5 0\n3 0\n1 3\n3 2\n4 3\n3 5\n"}
  # Trying all 3^v assignments is still quick enough.
  - name: medium
    points: 30
    cases:
      - {generate: sparse 8 2 1}
      - {generate: blocked 9}
      - {generate: sparse 11 3 2}
      - {name: most-colorings, stdin: "9 0\n"}
  - name: large
    points: 40
    cases:
      - {generate: sparse 24 3 1}
      - {generate: sparse 30 1 2}
      - {generate: blocked 30}
      - {generate: dense 30}
      - {generate: complete 30}
