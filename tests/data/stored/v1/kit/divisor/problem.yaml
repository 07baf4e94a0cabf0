version: 1
title:
  en: A proper divisor
  zh: 真因数
limits:
  time: 1.0
  memory: 128
  output: 1
  scratch: 4
  processes: 8
  languages:
    python:
      time: 3.0
      memory: 128
      output: 1
      scratch: 4
      processes: 8
checker:
  kind: custom
  program: checker/check.py
  args:
  - proper
cases:
- stdin_file: samples/1.in
  stdout_file: samples/1.out
- stdin_file: samples/2.in
  stdout_file: samples/2.out
