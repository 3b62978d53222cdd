# Numbers from Stanford CS221.
examprep: 1
gamma: 1
initial: 0
method: value-iteration
sweeps: 2
terminal: [-2, 2]
model:
  - {state: -1, action: -1, next: -2, chance: 0.8, reward: 20}
  - {state: -1, action: -1, next: 0, chance: 0.2, reward: -5}
  - {state: -1, action: +1, next: -2, chance: 0.3, reward: 20}
  - {state: -1, action: +1, next: 0, chance: 0.7, reward: -5}
  - {state: 0, action: -1, next: -1, chance: 0.8, reward: -5}
  - {state: 0, action: -1, next: 1, chance: 0.2, reward: -5}
  - {state: 0, action: +1, next: -1, chance: 0.3, reward: -5}
  - {state: 0, action: +1, next: 1, chance: 0.7, reward: -5}
  - {state: 1, action: -1, next: 0, chance: 0.8, reward: -5}
  - {state: 1, action: -1, next: 2, chance: 0.2, reward: 100}
  - {state: 1, action: +1, next: 0, chance: 0.3, reward: -5}
  - {state: 1, action: +1, next: 2, chance: 0.7, reward: 100}
parts:
  - {ask: [V(-2), V, V(2)]}  # 0, 14, 47.45, 67, 0
  - {ask: policy}  # +1, +1, +1
  - {ask: policy, conventions: {sweep-policy: last-sweep}}  # -1, +1, +1
