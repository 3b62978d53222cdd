# Numbers from SJTU VE492. The comment after an ask is its answer.
examprep: 1
gamma: 0.5
parts:
  - label: "1"
    method: q-learning
    alpha: 0.5
    initial: 0
    ask: Q(A, Down), Q(B, Up)  # -1, 1.5
    episodes:
      - - {state: A, action: Down, reward: -2, next: B}
        - {state: B, action: Down, reward: -4, next: B}
        - {state: B, action: Up, reward: 0, next: B}
        - {state: B, action: Up, reward: 3, next: A}
        - {state: A, action: Up, reward: 1, next: A}
  - label: "2"
    episodes:
      - - {state: A, action: Down, reward: -2, next: B}
        - {state: B, action: Down, reward: -4, next: B}
        - {state: B, action: Up, reward: 0, next: B}
        - {state: B, action: Up, reward: 3, next: A}
        - {state: A, action: Up, reward: 1, next: A}
    ask: P(A, Up, A), P(A, Up, B), P(B, Up, A), P(B, Up, B), R(A, Up, A), R(B, Up, A), R(B, Up, B)  # 1, 0, 0.5, 0.5, 1, 3, 0
  - label: "3.a"
    method: optimal
    ask: policy(A), policy(B), V(A), V(B)  # Up, Down, 20, 16
    model:
      - {state: A, action: Up, next: A, reward: 10}
      - {state: A, action: Down, next: A, chance: 0.5, reward: 2}
      - {state: A, action: Down, next: B, chance: 0.5, reward: 2}
      - {state: B, action: Up, next: A, reward: -5}
      - {state: B, action: Down, next: B, reward: 8}
