# Numbers from Sutton and Barto, Reinforcement Learning: An Introduction.
examprep: 1
bandit: {1: {}, 2: {}, 3: {}, 4: {}}
initial: 0
history:
  - {arm: 1, reward: 1}
  - {arm: 2, reward: 1}
  - {arm: 2, reward: 2}
  - {arm: 2, reward: 2}
  - {arm: 3, reward: 0}
parts:
  - {ask: exploratory}  # (2, 5)
