# Numbers from a self-study page.
examprep: 1
bandit:
  1: {mean: 0.7}
  2: {mean: 0.4}
method: thompson
prior: [1, 1]
history:
  - {draws: {1: 0.62, 2: 0.75}, reward: 0}
  - {draws: {1: 0.55, 2: 0.28}, reward: 1}
  - {draws: {1: 0.78, 2: 0.35}, reward: 1}
parts:
  - {ask: posterior}  # (3, 1), (1, 2)
  - {ask: posterior-mean}  # 3/4, 1/3
  - {ask: posterior-variance}  # 3/80, 1/18
  - {ask: probability(1)}  # 9/10
