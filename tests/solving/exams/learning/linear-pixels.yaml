# Numbers from ShanghaiTech CS181. The comment after an ask is its answer.
examprep: 1
method: q-learning
gamma: 1
alpha: 0.1
weights: {w1: 1, w2: -3}
features:
  "I, a2": [100 - 250, 30 - 80]
  "J, a1": [150, 30]
  "J, a2": [150 - 200, 30 - 10]
  "J, a3": [(150 + 200)/2, (30 + 10)/2]
episodes:
  - - {state: I, action: a2, reward: -120, next: J}
parts:
  - {label: b, ask: weight}  # 76, 22
