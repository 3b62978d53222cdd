# Numbers from NMIMS, Reinforcement Learning.
examprep: 1
bandit:
  M1: {estimate: 0.55, pulls: 4}
  M2: {estimate: 0.63, pulls: 4}
  M3: {estimate: 0.45, pulls: 3}
  M4: {estimate: 0.61, pulls: 1}
c: 2
horizon: 12
parts:
  - {ask: choice, method: ucb}  # _, _, _, _, M4
