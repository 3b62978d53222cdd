# Numbers from an exam posted on a forum. The comment after an ask is its answer.
examprep: 1
method: sarsa
alpha: 0.25
gamma: 0.9
terminal: [s0]
Q: {s0: {l: 0, r: 0}, s1: {l: 3.4, r: -1.8}, s2: {l: -0.8, r: -0.7}, s3: {l: -0.5, r: 7.5}}
episodes:
  - - {state: s1, action: l, reward: -1}
    - {state: s1, action: r, reward: -1}
    - {state: s2, action: l, reward: -1}
    - {state: s1, action: l, reward: 10}
    - {state: s0}
parts:
  - {label: a, ask: "Q(s1, l), Q(s1, r), Q(s2, l)"}  # 3.92125, -1.78, -0.423625
  - {label: b, ask: policy, continue: true}  # l, l, r
  - {label: c, ask: probability(s3), continue: true, epsilon: epsilon}  # epsilon/2, 1 - epsilon/2
