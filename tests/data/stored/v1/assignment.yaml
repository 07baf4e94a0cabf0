version: 1
title: Lab 1
exercises: {divisor: 50, total: 30, half: 20}
languages: [python, shell]
feedback: full
deadline: 2020-03-04 23:59
timezone: Asia/Shanghai
late: {percent: 5, percent_per_day: 10, max_percent: 50, grace_minutes: 15, max_days: 100000}
attempt: best
max_attempts: 9
grade_drafts: false
not_submitted: zero

extensions:
  - {student: 40101, deadline: 2200-03-07, reason: Illness}
submitted:
  - {student: 40102, time: 2020-03-06 10:00}
matches:
  - {upload: stray, student: 40104, reason: A folder without an id}
files:
  - {path: 40102/mine.py, exercise: total}
  - {path: 40103/scratch.py, exercise: ignore}
overrides:
  - {student: 40103, exercise: total, score: 12.5, reason: Shown working in person}
