# Numbers from Puterman's Markov Decision Processes.
examprep: 1
gamma: 0.9
method: optimal
model:
  - {state: s1, action: remain, next: s1, chance: 0.3, reward: 1}
  - {state: s1, action: remain, next: s2, chance: 0.4, reward: 1}
  - {state: s1, action: remain, next: s3, chance: 0.2, reward: 1}
  - {state: s1, action: remain, next: s4, chance: 0.1, reward: 1}
  - {state: s1, action: leave, reward: 20}
  - {state: s2, action: remain, next: s1, chance: 0.2, reward: 2}
  - {state: s2, action: remain, next: s2, chance: 0.3, reward: 2}
  - {state: s2, action: remain, next: s3, chance: 0.5, reward: 2}
  - {state: s2, action: leave, reward: 20}
  - {state: s3, action: remain, next: s1, chance: 0.1, reward: 3}
  - {state: s3, action: remain, next: s3, chance: 0.8, reward: 3}
  - {state: s3, action: remain, next: s4, chance: 0.1, reward: 3}
  - {state: s3, action: leave, reward: 20}
  - {state: s4, action: remain, next: s1, chance: 0.4, reward: 4}
  - {state: s4, action: remain, next: s4, chance: 0.6, reward: 4}
  - {state: s4, action: leave, reward: 20}
parts:
  - {ask: policy}  # remain, remain, remain, remain
  - {ask: V}  # 24.0775, 25.5087, 27.3053, 27.5389
