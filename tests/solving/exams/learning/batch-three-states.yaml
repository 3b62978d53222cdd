# Numbers from a quiz posted on a forum. The comment after an ask is its answer.
examprep: 1
gamma: 1
episodes:
  - [{state: A, reward: 0}, {state: C, reward: 0}, {state: A, reward: 0}, {state: C, reward: 1}]
  - [{state: A, reward: 0}, {state: C, reward: 1}]
  - [{state: B, reward: 0}, {state: C, reward: 0}]
  - [{state: B, reward: 0}, {state: C, reward: 0}, {state: A, reward: 0}, {state: C, reward: 0}]
  - [{state: C, reward: 1}]
  - [{state: C, reward: 1}]
parts:
  - {label: "1", ask: V(A), method: first-visit-mc}  # 2/3
  - {label: "2", ask: V(B), method: first-visit-mc}  # 0
  - {label: "3", ask: V(C), method: first-visit-mc}  # 2/3
  - {label: "4", ask: V(A), method: every-visit-mc}  # 3/4
  - {label: "5", ask: V(B), method: every-visit-mc}  # 0
  - {label: "6", ask: V(C), method: every-visit-mc}  # 5/8
  - {label: "7", ask: V(A), method: batch-td}  # 2/3
  - {label: "8", ask: V(B), method: batch-td}  # 2/3
  - {label: "9", ask: V(C), method: batch-td}  # 2/3
