# Numbers from a self-study page.
examprep: 1
bandit: {1: {}, 2: {}, 3: {}}
method: gradient
initial: 0
alpha: 0.2
baseline: 0
parts:
  - {ask: probability, history: [{arm: 2, reward: 2.5}]}  # 0.2741, 0.4519, 0.2741
  - {ask: baseline, continue: true, history: [{arm: 1, reward: 0.5}]}  # 3/2
  - {ask: preference, continue: true}  # -0.457039, 0.514078, -0.057039
