# Numbers from Berkeley CS188.
examprep: 1
gamma: 1
terminal: [accepted, rejected]
model:
  - {state: F1, action: call, next: accepted, chance: 0.1, reward: 10}
  - {state: F1, action: call, next: F1, chance: 0.7, reward: -1}
  - {state: F1, action: call, next: rejected, chance: 0.2, reward: -10}
  - {state: F1, action: up, next: F2, reward: -1}
  - {state: F1, action: down, next: F1, reward: -1}
  - {state: F2, action: call, next: accepted, chance: 0.2, reward: 10}
  - {state: F2, action: call, next: F2, chance: 0.5, reward: -1}
  - {state: F2, action: call, next: rejected, chance: 0.3, reward: -10}
  - {state: F2, action: up, next: F3, reward: -1}
  - {state: F2, action: down, next: F1, reward: -1}
  - {state: F3, action: call, next: accepted, chance: 0.3, reward: 10}
  - {state: F3, action: call, next: F3, chance: 0.4, reward: -1}
  - {state: F3, action: call, next: rejected, chance: 0.3, reward: -10}
  - {state: F3, action: up, next: F3, reward: -1}
  - {state: F3, action: down, next: F2, reward: -1}
parts:
  - {ask: V, method: value-iteration, initial: 0, sweeps: 2}  # -2, -1.4, -0.56
