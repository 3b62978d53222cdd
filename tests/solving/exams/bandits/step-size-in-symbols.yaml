# Numbers from DTU 02465.
examprep: 1
history:
  - {arm: 2, reward: 1}
  - {arm: 1, reward: -3}
  - {arm: 1, reward: 2}
  - {arm: 1, reward: 1}
  - {arm: 0, reward: 1}
  - {arm: 2, reward: -1}
parts:
  - {ask: estimate(1)}  # 0
  - {ask: estimate(2), alpha: alpha, initial: 0}  # -alpha^2
