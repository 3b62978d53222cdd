# Numbers from a lecture's question sheet. The comment after an ask is its answer.
examprep: 1
gamma: 0.9
V: {S4: 5}
episodes:
  - - {state: S0, reward: 2}
    - {state: S1, reward: -1}
    - {state: S2, reward: 4}
    - {state: S3, reward: 10}
    - {state: S4}
parts:
  - {label: a, ask: return(0), n: 1}  # refused
  - {label: b, ask: return(0), n: 2}  # refused
  - {label: c, ask: return(0), n: 3}  # refused
  - {label: d, ask: return(0), n: 4}  # 14.9105
