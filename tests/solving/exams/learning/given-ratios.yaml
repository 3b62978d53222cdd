# Numbers from a lecture's question sheet. The comment after an ask is its answer.
examprep: 1
start: S
start_action: a
returns: [12, 6, 9]
ratios: [2, 0.5, 1.5]
Q: {S: {a: 0}}
parts:
  - {label: a, ask: "Q(S, a)", method: ordinary-is}  # 13.5
  - {label: b, ask: "Q(S, a)", method: weighted-is}  # 10.125
