version: 1
title:
  en: Half
limits:
  time: 2.0
  memory: 256
  output: 16
  scratch: 64
  processes: 64
checker:
  ignore_case: true
  absolute_tolerance: 0.01
  relative_tolerance: 0.01
  kind: tokens
cases:
- stdin_file: samples/1.in
  stdout_file: samples/1.out
