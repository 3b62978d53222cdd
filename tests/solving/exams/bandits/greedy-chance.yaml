# Numbers from Sutton and Barto, Reinforcement Learning: An Introduction.
examprep: 1
bandit: {1: {}, 2: {}}
epsilon: 0.5
parts:
  - {ask: probability(greedy)}  # 3/4
