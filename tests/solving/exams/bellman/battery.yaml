# Numbers from MLA202.
examprep: 1
model:
  - {state: low, action: go on, next: high, chance: 0.5, reward: 20}
  - {state: low, action: go on, next: high, chance: 0.5, reward: -40}
  - {state: low, action: charge, next: high, reward: -5}
parts:
  - {ask: "R(low, go on)"}  # -10
  - {ask: "R(low, charge)"}  # -5
  - {ask: P}  # 1, 1
