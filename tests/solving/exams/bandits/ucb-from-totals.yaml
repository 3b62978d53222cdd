# Numbers from DTU 02465.
examprep: 1
bandit:
  0: {pulls: 14, total: 45}
  1: {pulls: 11, total: 31}
  2: {pulls: 6, total: 15}
  3: {pulls: 3, total: 5}
c: 2
conventions: {ucb-time: round}
parts:
  - {ask: ucb}  # 4.222, 3.955, 4.040, 3.844, 0
