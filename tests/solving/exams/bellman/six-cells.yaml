# Numbers from Illinois ECE448.
examprep: 1
gamma: 1
method: value-iteration
initial: 0
state_rewards: {"(3,1)": 0}
grid:
  picture: |
    . .
    -1 1
    . .
  step_reward: -0.04
  stay: 0.2
parts:
  - {ask: V, sweeps: 2}  # -0.08, 0.752, 0, 0.752, -1, 1
  - {ask: solution(t), start: "(3,1)", threshold: 0}  # 3
