# Numbers from the University of Alberta's online course. The comment after an ask is its answer.
examprep: 1
method: td
alpha: 1
gamma: 0.5
V: {A: 1, B: 1}
terminal: [T]
episodes:
  - - {state: A, reward: 0}
    - {state: B, reward: 1}
    - {state: B, reward: 0}
    - {state: T}
parts:
  - ask: V  # 0.5, 0
