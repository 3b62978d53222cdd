# Numbers from the University of Alberta's online course. The comment after an ask is its answer.
examprep: 1
gamma: 1
episodes:
  - [{state: A, reward: 0}, {state: B, reward: 0}]
  - [{state: B, reward: 1}]
  - [{state: B, reward: 1}]
  - [{state: B, reward: 1}]
  - [{state: B, reward: 0}]
  - [{state: B, reward: 0}]
  - [{state: B, reward: 1}]
  - [{state: B, reward: 0}]
parts:
  - ask: [{find: V, method: mc}, {find: V, method: batch-td}]  # 0, 0.5, 0.5, 0.5
