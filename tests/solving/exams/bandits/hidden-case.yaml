# Numbers from Sutton and Barto, Reinforcement Learning: An Introduction.
examprep: 1
bandit:
  1: {pays: [{reward: 0.1, chance: 0.5}, {reward: 0.9, chance: 0.5}]}
  2: {pays: [{reward: 0.2, chance: 0.5}, {reward: 0.8, chance: 0.5}]}
method: optimal
parts:
  - {ask: expected-reward}  # 1/2
  - {ask: expected-reward, bandit: {by case: {pays: [{reward: 0.2, chance: 0.5}, {reward: 0.9, chance: 0.5}]}}}  # 11/20
