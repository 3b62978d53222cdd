# Numbers from ShanghaiTech CS181.
examprep: 1
gamma: 0.5
model:
  - {state: s1, action: remain, next: s2, reward: 0}
  - {state: s1, action: change, next: s3, reward: -2}
  - {state: s2, action: remain, next: s1, chance: 0.4, reward: -1}
  - {state: s2, action: remain, next: s3, chance: 0.6, reward: 2}
  - {state: s2, action: change, next: s1, chance: 0.6, reward: 2}
  - {state: s2, action: change, next: s3, chance: 0.4, reward: -1}
  - {state: s3, action: remain, next: s1, chance: 0.6, reward: 2}
  - {state: s3, action: remain, next: s2, chance: 0.4, reward: 2}
  - {state: s3, action: change, next: s1, chance: 0.4, reward: 2}
  - {state: s3, action: change, next: s2, chance: 0.6, reward: 0}
parts:
  - {ask: V, sweeps: 1, V: {s1: 0.4, s2: 1.4, s3: 2.16}}  # 0.7, 1.528, 2.4
  - {ask: [policy(s1), policy(s2)], method: optimal, V: {s1: 0.8, s2: 1.8, s3: 2.6}}  # remain, remain
