# Numbers from Berkeley CS188.
examprep: 1
gamma: 1
policy: {s1: roll, s2: roll, "*": stop}
model:
  - {state: s1, action: roll, next: s1, chance: 1/6, reward: -1}
  - {state: s1, action: roll, next: s2, chance: 1/6, reward: -1}
  - {state: s1, action: roll, next: s3, chance: 1/6, reward: -1}
  - {state: s1, action: roll, next: s4, chance: 1/6, reward: -1}
  - {state: s1, action: roll, next: s5, chance: 1/6, reward: -1}
  - {state: s1, action: roll, next: s6, chance: 1/6, reward: -1}
  - {state: s1, action: stop, reward: 1}
  - {state: s2, action: roll, next: s1, chance: 1/6, reward: -1}
  - {state: s2, action: roll, next: s2, chance: 1/6, reward: -1}
  - {state: s2, action: roll, next: s3, chance: 1/6, reward: -1}
  - {state: s2, action: roll, next: s4, chance: 1/6, reward: -1}
  - {state: s2, action: roll, next: s5, chance: 1/6, reward: -1}
  - {state: s2, action: roll, next: s6, chance: 1/6, reward: -1}
  - {state: s2, action: stop, reward: 2}
  - {state: s3, action: roll, next: s1, chance: 1/6, reward: -1}
  - {state: s3, action: roll, next: s2, chance: 1/6, reward: -1}
  - {state: s3, action: roll, next: s3, chance: 1/6, reward: -1}
  - {state: s3, action: roll, next: s4, chance: 1/6, reward: -1}
  - {state: s3, action: roll, next: s5, chance: 1/6, reward: -1}
  - {state: s3, action: roll, next: s6, chance: 1/6, reward: -1}
  - {state: s3, action: stop, reward: 3}
  - {state: s4, action: roll, next: s1, chance: 1/6, reward: -1}
  - {state: s4, action: roll, next: s2, chance: 1/6, reward: -1}
  - {state: s4, action: roll, next: s3, chance: 1/6, reward: -1}
  - {state: s4, action: roll, next: s4, chance: 1/6, reward: -1}
  - {state: s4, action: roll, next: s5, chance: 1/6, reward: -1}
  - {state: s4, action: roll, next: s6, chance: 1/6, reward: -1}
  - {state: s4, action: stop, reward: 4}
  - {state: s5, action: roll, next: s1, chance: 1/6, reward: -1}
  - {state: s5, action: roll, next: s2, chance: 1/6, reward: -1}
  - {state: s5, action: roll, next: s3, chance: 1/6, reward: -1}
  - {state: s5, action: roll, next: s4, chance: 1/6, reward: -1}
  - {state: s5, action: roll, next: s5, chance: 1/6, reward: -1}
  - {state: s5, action: roll, next: s6, chance: 1/6, reward: -1}
  - {state: s5, action: stop, reward: 5}
  - {state: s6, action: roll, next: s1, chance: 1/6, reward: -1}
  - {state: s6, action: roll, next: s2, chance: 1/6, reward: -1}
  - {state: s6, action: roll, next: s3, chance: 1/6, reward: -1}
  - {state: s6, action: roll, next: s4, chance: 1/6, reward: -1}
  - {state: s6, action: roll, next: s5, chance: 1/6, reward: -1}
  - {state: s6, action: roll, next: s6, chance: 1/6, reward: -1}
  - {state: s6, action: stop, reward: 6}
parts:
  - {ask: V}  # 3, 3, 3, 4, 5, 6
  - {ask: policy, method: improvement}  # roll, roll, roll or stop, stop, stop, stop
