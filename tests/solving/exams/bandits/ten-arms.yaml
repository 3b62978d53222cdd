# Numbers from Politecnico di Milano, Machine Learning.
examprep: 1
bandit:
  1: {mean: 0.5, pulls: 5}
  2: {mean: 0.2, pulls: 50}
  3: {mean: 0.1, pulls: 10}
  4: {mean: 0, pulls: 5}
  5: {mean: 0.2, pulls: 10}
  6: {mean: 0.4, pulls: 10}
  7: {mean: 0.6, pulls: 5}
  8: {mean: 0.1, pulls: 10}
  9: {mean: 0.1, pulls: 2}
  10: {mean: 0.3, pulls: 10}
parts:
  - {ask: choice, method: optimal}  # 7
  - {ask: regret}  # 87/2
