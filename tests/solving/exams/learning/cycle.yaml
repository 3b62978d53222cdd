# Numbers from UC Berkeley CS 188. The comment after an ask is its answer.
examprep: 1
method: q-learning
gamma: 0.5
alpha: 0.5
Q:
  A: {Clockwise: 1.501, Counterclockwise: 3.153}
  B: {Clockwise: -0.451, Counterclockwise: -6.055}
  C: {Clockwise: 2.73, Counterclockwise: 2.133}
episodes:
  - - {state: A, action: Counterclockwise, reward: 8, next: C}
    - {state: C, action: Counterclockwise, reward: 0, next: A}
parts:
  - ask: Q  # 1.501, 6.259, -0.451, -6.055, 2.73, 2.63125
