version: 1
id: divisor
title: {en: A proper divisor, zh: 真因数}
limits:
  time: 1
  memory: 128
  output: 1
  scratch: 4
  processes: 8
  languages: {python: {time: 3}}
checker: {program: check.py, args: [proper]}
reference: reference/smallest.py
generator: generate.py
validator: validate.py
feedback: feedback.py
cases:
  - {stdin: "6\n", stdout: "2\n"}
  - {name: generated-sample, generate: 20 even}
groups:
  - name: small
    points: 40
    cases: [{stdin: "010\n"}, {stdin_file: data/fifteen.in, stdout_file: data/fifteen.out}]
  - name: squares
    points: 25
    cases: [{stdin: "49\n"}, {stdin: "25\n"}]
  - name: large
    points: 35
    requires: [samples, small]
    cases: [{generate: 100000 even}]
