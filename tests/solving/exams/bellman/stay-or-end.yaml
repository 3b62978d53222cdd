# Numbers from DTU 02465.
examprep: 1
terminal: [s2]
model:
  - {state: s1, action: a1, next: s1, chance: p, reward: 2}
  - {state: s1, action: a1, next: s2, chance: 1 - p, reward: 4}
  - {state: s1, action: a2, next: s1, reward: 1}
parts:
  - {ask: V(s1), policy: {s1: a1}, gamma: gamma}  # (4 - 2*p)/(1 - gamma*p)
  - {ask: V(s1), policy: {s1: a1}, gamma: 1, let: {p: 1/2}}  # 6
  - {ask: [{find: V(s1), gamma: 3/4}, {find: V(s1), gamma: 5/6}], method: optimal, let: {p: 1/2}}  # 4.8, 6
