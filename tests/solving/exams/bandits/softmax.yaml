# Numbers from NPTEL, Reinforcement Learning.
examprep: 1
bandit:
  a0: {estimate: 0.1}
  a1: {estimate: 0.02}
  a2: {estimate: 0.05}
  a3: {estimate: -0.1}
  a4: {estimate: 0.002}
  a5: {estimate: -0.2}
temperature: 0.1
parts:
  - {ask: probability(a2)}  # 0.2318
