title: Guess the number
interactor: judge.py
limits: {time: 1}
cases:
  - stdin: "100 42"   # the interactor's input: n, and the secret number
groups:
  - name: small
    points: 40
    cases: [{stdin: "1 1"}, {stdin: "10 1"}, {stdin: "10 10"}, {stdin: "20 13"}]
  - name: large
    points: 60
    cases: [{stdin: "1000000 1"}, {stdin: "1000000 1000000"}, {stdin: "1000000 271828"}]
