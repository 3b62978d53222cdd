# Numbers from Sutton and Barto's exercise 5.5. The comment after an ask is its answer.
examprep: 1
gamma: 1
episodes:
  - - {state: s, reward: 1}
    - {state: s, reward: 1}
    - {state: s, reward: 1}
    - {state: s, reward: 1}
    - {state: s, reward: 1}
    - {state: s, reward: 1}
    - {state: s, reward: 1}
    - {state: s, reward: 1}
    - {state: s, reward: 1}
    - {state: s, reward: 1}
parts:
  - ask: [{find: V, method: first-visit-mc}, {find: V, method: every-visit-mc}]  # 10, 5.5
