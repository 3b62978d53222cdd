# Numbers from Berkeley CS188.
examprep: 1
gamma: 1
terminal: [accepted, rejected]
model:
  - {state: start, action: F1, next: F1, reward: 0}
  - {state: start, action: F2, next: F2, reward: 0}
  - {state: start, action: F3, next: F3, reward: 0}
  - {state: F1, action: call, next: accepted, chance: 0.1, reward: 1}
  - {state: F1, action: call, next: F1, chance: 0.7, reward: 0}
  - {state: F1, action: call, next: rejected, chance: 0.2, reward: -1}
  - {state: F2, action: call, next: accepted, chance: 0.2, reward: 1}
  - {state: F2, action: call, next: F2, chance: 0.5, reward: 0}
  - {state: F2, action: call, next: rejected, chance: 0.3, reward: -1}
  - {state: F3, action: call, next: accepted, chance: 0.3, reward: 1}
  - {state: F3, action: call, next: F3, chance: 0.4, reward: 0}
  - {state: F3, action: call, next: rejected, chance: 0.3, reward: -1}
parts:
  - {ask: [choice, V(F3)]}  # F3, 0
