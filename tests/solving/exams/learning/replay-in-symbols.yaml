# Numbers from UIUC CS 440. The comment after an ask is its answer.
examprep: 1
method: sarsa
gamma: gamma
alpha: alpha
initial: 0
episodes:
  - - {state: 431, action: L, reward: -0.04, next: 1024, next_action: R}
    - {state: 1024, action: R, reward: 0.5, next: 516, next_action: R}
parts:
  - ask: ["Q(431, L)", "Q(1024, R)", {find: "Q(431, L)", repeat: 2}]  # -alpha/25, alpha/2, alpha^2*gamma/2 + alpha^2/25 - 2*alpha/25
