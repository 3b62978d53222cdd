# Numbers from NMIMS, Reinforcement Learning.
examprep: 1
bandit:
  M1: {estimate: 1.73, pulls: 25}
  M2: {estimate: 1.83, pulls: 20}
  M3: {estimate: 1.89, pulls: 30}
  M4: {estimate: 1.55, pulls: 25}
c: 1
horizon: 100
parts:
  - {ask: ucb}  # 2.1592, 2.3099, 2.2818, 1.9792, M2
