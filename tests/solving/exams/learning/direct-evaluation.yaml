# Numbers from a forum question on UC Berkeley CS 188. The comment after an ask is its answer.
examprep: 1
method: mc
gamma: 1
states: [A, B, C, D, E]
terminal: [x]
episodes:
  - - {state: B, action: east, reward: -1, next: C}
    - {state: C, action: east, reward: -1, next: D}
    - {state: D, action: exit, reward: 10, next: x}
  - - {state: B, action: east, reward: -1, next: C}
    - {state: C, action: east, reward: -1, next: D}
    - {state: D, action: exit, reward: 10, next: x}
  - - {state: E, action: north, reward: -1, next: C}
    - {state: C, action: east, reward: -1, next: D}
    - {state: D, action: exit, reward: 10, next: x}
  - - {state: E, action: north, reward: -1, next: C}
    - {state: C, action: north, reward: -1, next: A}
    - {state: A, action: exit, reward: -10, next: x}
parts:
  - ask: V  # -10, 8, 4, 10, -2
