# Numbers from NMIMS, Reinforcement Learning.
examprep: 1
bandit:
  M1: {estimate: 0.55, pulls: 3}
  M2: {estimate: 0.63, pulls: 4}
  M3: {estimate: 0.61, pulls: 3}
  M4: {estimate: 0.4, pulls: 2}
c: 1
horizon: 12
parts:
  - {ask: ucb}  # 1.4601, 1.4182, 1.5201, 1.5147, M3
