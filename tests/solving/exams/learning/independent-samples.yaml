# Numbers from ShanghaiTech CS181. The comment after an ask is its answer.
examprep: 1
gamma: 0.5
alpha: 0.4
episodes:
  - - {state: s1, action: a2, reward: 10, next: s2}
    - {state: s2, action: a3, reward: -2, next: s2}
    - {state: s3, action: a1, reward: -2, next: s3}
    - {state: s2, action: a1, reward: 8, next: s1}
    - {state: s1, action: a3, reward: 12, next: s3}
    - {state: s1, action: a2, reward: -1, next: s1}
parts:
  - {label: 5.2.1, ask: "P(s1, a2, s2), P(s2, a1, s2)"}  # 0.5, 0
  - {label: 5.2.2, ask: "Q(s1, a2), Q(s2, a1)", method: q-learning, initial: 0}  # 2.96, 4
