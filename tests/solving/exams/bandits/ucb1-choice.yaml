# Numbers from NPTEL, Reinforcement Learning.
examprep: 1
bandit:
  1: {estimate: 1.73, pulls: 25}
  2: {estimate: 1.83, pulls: 20}
  3: {estimate: 1.89, pulls: 30}
  4: {estimate: 1.55, pulls: 25}
parts:
  - {ask: choice, method: ucb}  # _, _, _, _, 2
