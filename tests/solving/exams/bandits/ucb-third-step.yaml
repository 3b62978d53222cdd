# Numbers from AI Stack Exchange.
examprep: 1
bandit:
  a: {pays: [{reward: 1, chance: 1/3}, {reward: 0, chance: 2/3}]}
  b: {pays: [{reward: 1, chance: 2/3}, {reward: 0, chance: 1/3}]}
method: ucb
horizon: 2
parts:
  - {ask: probability(a)}  # 1/3
