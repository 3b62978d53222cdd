# Numbers from Politecnico di Milano, Machine Learning.
examprep: 1
bandit:
  a1: {mean: 0.75, rewards: [1, 1, 0, 1, 1], hint: 0.91}
  a2: {mean: 0.25, rewards: [0, 1, 0], hint: 1.18}
horizon: 8
parts:
  - {ask: regret}  # 3/2
  - {ask: ucb}  # 1.712, 1.511, a1
  - {ask: thompson}  # (5, 2), (2, 3), 37/42, 5/42, a1
