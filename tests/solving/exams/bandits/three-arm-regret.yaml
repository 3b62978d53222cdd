# Numbers from Politecnico di Milano, Machine Learning.
examprep: 1
bandit:
  1: {mean: 0.6, pulls: 10}
  2: {mean: 0.2, pulls: 4}
  3: {mean: 0.5, pulls: 6}
parts:
  - {ask: regret}  # 11/5
