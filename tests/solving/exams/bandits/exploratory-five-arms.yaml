# Numbers from University of Alberta, CMPUT 366.
examprep: 1
bandit: {1: {}, 2: {}, 3: {}, 4: {}, 5: {}}
initial: 0
history:
  - {arm: 2, reward: -2}
  - {arm: 1, reward: 5}
  - {arm: 3, reward: 3}
  - {arm: 1, reward: 4}
  - {arm: 4, reward: 3}
  - {arm: 2, reward: -1}
parts:
  - {ask: exploratory}  # (3, 5, 6)
  - {ask: possibly-exploratory}  # (1, 2, 3, 4, 5, 6)
