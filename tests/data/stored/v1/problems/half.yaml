title: Half
checker: {kind: tokens, tolerance: 0.01, ignore_case: true}
cases:
  - {stdin: "3\n", stdout: "half 1.50\n"}
