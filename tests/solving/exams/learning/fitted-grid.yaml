# Numbers from SJTU VE492. The comment after an ask is its answer.
examprep: 1
terminal: [x]
episodes:
  - - {state: A, action: south, reward: -1, next: C}
    - {state: C, action: south, reward: -1, next: E}
    - {state: E, action: exit, reward: 10, next: x}
  - - {state: B, action: east, reward: -1, next: C}
    - {state: C, action: south, reward: -1, next: D}
    - {state: D, action: exit, reward: -10, next: x}
  - - {state: B, action: east, reward: -1, next: C}
    - {state: C, action: south, reward: -1, next: D}
    - {state: D, action: exit, reward: -10, next: x}
  - - {state: A, action: south, reward: -1, next: C}
    - {state: C, action: south, reward: -1, next: E}
    - {state: E, action: exit, reward: 10, next: x}
parts:
  - {label: "1", ask: "P(A, south, C), P(B, east, C), P(C, south, E), P(C, south, D)"}  # 1, 1, 0.5, 0.5
