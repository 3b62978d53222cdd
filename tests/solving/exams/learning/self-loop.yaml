# Numbers from UIUC CS 440. The comment after an ask is its answer.
examprep: 1
method: q-learning
gamma: 1
alpha: 0.1
initial: 0
actions: [walk, purr]
episodes:
  - - {state: 1, action: purr, reward: 2, next: 1}
    - {state: 1, action: purr, reward: 2, next: 1}
parts:
  - {label: b, ask: "Q(1, purr)"}  # 0.4
