# Numbers from NPTEL's reinforcement learning course.
examprep: 1
gamma: 0.7
policy: {A: C, B: A, C: B}
model:
  - {state: A, action: B, next: B, reward: 2}
  - {state: A, action: C, next: C, reward: 1}
  - {state: B, action: A, next: A, reward: 5}
  - {state: B, action: C, next: C, reward: 7}
  - {state: C, action: B, next: B, reward: 10}
  - {state: C, action: A, next: A, reward: 12}
parts:
  - {ask: V}  # 15.9056, 16.1339, 21.2938
