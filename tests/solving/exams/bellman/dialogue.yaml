# Numbers from Illinois ECE448.
examprep: 1
gamma: 1
terminal: [3]
state_rewards: {0: -1, 1: -1, 2: -1, 3: 10}
model:
  - {state: 0, action: one, next: 1}
  - {state: 1, action: one, next: 2}
  - {state: 2, action: one, next: 3}
  - {state: 0, action: two, next: 0, chance: 0.5}
  - {state: 0, action: two, next: 2, chance: 0.5}
  - {state: 1, action: two, next: 1, chance: 0.5}
  - {state: 1, action: two, next: 3, chance: 0.5}
parts:
  - {ask: V, method: value-iteration}  # 7, 8, 9, 10
