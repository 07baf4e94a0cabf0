version: 1
title: {en: IP addresses, zh: 复原 IP 地址}
function: {name: restoreIpAddresses, args: {s: str}, returns: "list[str]"}
constraints:
  - 1 <= len(s) <= 20
  - s[i] in "0123456789"
checker: {any_order: 1, noun: {en: IP address, zh: IP 地址}}

cases:
  - {args: ["19201"], returns: [1.9.20.1, 1.92.0.1, 19.2.0.1]}
  - args: ["2552561"]
    returns: [2.55.25.61, 25.5.25.61, 25.52.5.61, 25.52.56.1, 255.2.5.61, 255.2.56.1, 255.25.6.1]
  - {args: ["123"], returns: []}

groups:
  - name: small
    points: 50
    cases:
      - {args: ["0000"]}
      - {args: ["00000"]}
      - {args: ["10001"]}
      - {args: ["010010"]}
      - {args: ["255000"]}
      - {args: ["256000"]}
      - {args: ["000255"]}
      - {args: ["000256"]}
      - {args: ["1002001"]}
      - {args: ["11111"]}
      - auto
  - name: large
    points: 50
    cases:
      - {args: ["255255255255"]}
      - {args: ["255255255256"]}
      - {args: ["256255255255"]}
      - {args: ["255256255255"]}
      - {args: ["255255256255"]}
      - {args: ["100100100100"]}
      - {args: ["249250199200"]}
      - {args: ["260111111111"]}
      - {args: ["999999999"]}
      - {args: ["11111111"]}
      - {args: ["1111111111111"]}
      - {args: ["25525525525525525525"]}
      - auto
