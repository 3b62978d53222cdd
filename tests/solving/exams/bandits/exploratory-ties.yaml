# Numbers from TU Wien, Machine Learning.
examprep: 1
bandit: {1: {}, 2: {}, 3: {}, 4: {}}
initial: 2
history:
  - {arm: 1, reward: -2}
  - {arm: 2, reward: 2}
  - {arm: 1, reward: 2}
  - {arm: 2, reward: -1}
  - {arm: 3, reward: 1}
parts:
  - {ask: exploratory}  # (3)
