# Numbers from DTU 02465. The comment after an ask is its answer.
examprep: 1
episodes:
  - - {state: s1, action: a2, reward: 1}
    - {state: s1, action: a1, reward: 2}
    - {state: s1, action: a2, reward: 1}
    - {state: s1, action: a1, reward: 4}
parts:
  - label: a
    method: first-visit-mc
    ask: [{find: V(s1), gamma: gamma}, {find: V(s1), gamma: 0.5}]  # 1 + 2*gamma + gamma^2 + 4*gamma^3, 2.75
  - {label: b, ask: "Q(s1, a1)", method: every-visit-mc, gamma: 1}  # 5.5
