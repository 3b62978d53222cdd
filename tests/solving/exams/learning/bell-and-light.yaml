# Numbers from UCL's reinforcement learning course. The comment after an ask is its answer.
examprep: 1
gamma: 1
lambda: 0.5
first_time: 1
weights: {b: 2, l: -2}
features: {bell: [1, 0], light: [0, 1], both: [1, 1]}
episodes:
  - [{state: bell, reward: 0}, {state: light, reward: 0}, {state: both, reward: 1}]
parts:
  - ask: return(*)  # -0.75, 0.5, 1
