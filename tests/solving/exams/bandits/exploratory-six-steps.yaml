# Numbers from TU Wien, Machine Learning.
examprep: 1
bandit: {1: {}, 2: {}, 3: {}, 4: {}, 5: {}}
initial: 0
history:
  - {arm: 2, reward: -3}
  - {arm: 1, reward: 2}
  - {arm: 2, reward: 2}
  - {arm: 1, reward: -1}
  - {arm: 2, reward: 4}
  - {arm: 5, reward: 3}
parts:
  - {ask: exploratory}  # (3, 5, 6)
