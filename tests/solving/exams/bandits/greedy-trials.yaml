# Numbers from NMIMS, Reinforcement Learning.
examprep: 1
bandit: {a1: {}, a2: {}}
method: greedy
alpha: 0.3
initial: 0
history:
  - {arm: a1, reward: 2}
  - {arm: a2, reward: 1}
  - {reward: 0}
  - {arm: a2, reward: 1}
  - {reward: 1}
parts:
  - {ask: estimate}  # 0.42, 0.657
