# Numbers from Berkeley CS188.
examprep: 1
gamma: 0.5
model:
  - {state: 1, action: right, next: 2, reward: 0}
  - {state: 1, action: rest, next: 1, reward: 4}
  - {state: 2, action: right, next: 3, reward: 0}
  - {state: 2, action: rest, next: 2, reward: 16}
  - {state: 3, action: right, next: 4, reward: 0}
  - {state: 3, action: rest, next: 3, reward: 64}
  - {state: 4, action: right, next: 5, reward: 0}
  - {state: 4, action: rest, next: 4, reward: 256}
  - {state: 5, action: right, next: 5, reward: 0}
  - {state: 5, action: rest, next: 5, reward: 1024}
parts:
  - {ask: V, method: value-iteration, initial: 0, sweeps: 2}  # 8, 32, 128, 512, 1536
  - {ask: [V, policy], method: policy-iteration, sweeps: 2, policy: {1: right, "*": rest}}  # 128, 256, 512, 1024, 2048, right, right, right, right, rest
