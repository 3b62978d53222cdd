# Numbers from Berkeley CS188.
examprep: 1
gamma: 1
model:
  - {state: 0, action: draw, next: 2, chance: 1/3, reward: 0}
  - {state: 0, action: draw, next: 3, chance: 1/3, reward: 0}
  - {state: 0, action: draw, next: 4, chance: 1/3, reward: 0}
  - {state: 0, action: stop, reward: 0}
  - {state: 2, action: draw, next: 4, chance: 1/3, reward: 0}
  - {state: 2, action: draw, next: 5, chance: 1/3, reward: 0}
  - {state: 2, action: draw, chance: 1/3, reward: 0}
  - {state: 2, action: stop, reward: 2}
  - {state: 3, action: draw, next: 5, chance: 1/3, reward: 0}
  - {state: 3, action: draw, chance: 1/3, reward: 0}
  - {state: 3, action: draw, chance: 1/3, reward: 0}
  - {state: 3, action: stop, reward: 3}
  - {state: 4, action: draw, chance: 1/3, reward: 0}
  - {state: 4, action: draw, chance: 1/3, reward: 0}
  - {state: 4, action: draw, chance: 1/3, reward: 0}
  - {state: 4, action: stop, reward: 4}
  - {state: 5, action: draw, chance: 1/3, reward: 0}
  - {state: 5, action: draw, chance: 1/3, reward: 0}
  - {state: 5, action: draw, chance: 1/3, reward: 0}
  - {state: 5, action: stop, reward: 5}
parts:
  - {ask: V, method: value-iteration, initial: 0, sweeps: 4}  # 10/3, 3, 3, 4, 5
  - {ask: policy}  # draw, draw, stop, stop, stop
  - {ask: [V, policy], method: policy-iteration, sweeps: 1, policy: {2: stop, 4: stop, "*": draw}}  # 2, 2, 0, 4, 0, draw, stop, stop, stop, stop
