# Numbers from a self-study page.
examprep: 1
bandit:
  1: {pulls: 10, total: 6}
  2: {pulls: 4, total: 2}
  3: {pulls: 6, total: 4}
c: sqrt(2)
t: 20
parts:
  - {ask: choice}  # _, _, _, 2
