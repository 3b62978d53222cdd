# Numbers from UC Berkeley CS 188. The comment after an ask is its answer.
examprep: 1
method: q-learning
gamma: 0.9
alpha: 0.5
initial: 0
actions: [up, down, left, right]
Q:
  G: {exit: -10}
  H: {up: 10, down: 10, left: 10, right: 10}
  J: {exit: 25}
  L: {exit: 100}
episodes:
  - - {state: F, action: down, reward: -1, next: I}
    - {state: I, action: down, reward: -1, next: L}
    - {state: L, action: exit}
  - - {state: D, action: down, reward: -1, next: E}
    - {state: E, action: right, reward: -1, next: F}
    - {state: F, action: down, reward: -1, next: G}
    - {state: G, action: exit}
  - - {state: A, action: down, reward: -1, next: D}
    - {state: D, action: down, reward: -1, next: H}
    - {state: H, action: down, reward: -1, next: J}
parts:
  - {label: b.i, ask: "Q(F, down)"}  # -5.25
  - {label: b.ii, ask: "Q(D, down)"}  # 3.75
  - {label: b.iii, ask: "Q(A, down)"}  # -0.5
