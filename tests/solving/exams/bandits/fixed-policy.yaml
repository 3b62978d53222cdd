# Numbers from DTU 02465.
examprep: 1
bandit:
  0: {mean: -1.7, chance: 0.1}
  1: {mean: -4.6, chance: 0}
  2: {mean: 0.3, chance: 0.9}
parts:
  - {ask: expected-reward}  # 1/10
