# Numbers from an online quiz.
examprep: 1
bandit:
  1: {mean: 5, chance: 0.2}
  2: {mean: 10, chance: 0.8}
parts:
  - {ask: expected-reward}  # 9
