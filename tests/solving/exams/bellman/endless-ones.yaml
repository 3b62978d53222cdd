# Numbers from the University of Alberta's Coursera course.
examprep: 1
gamma: gamma
forever: [1]
parts:
  - {ask: return}  # 1/(1 - gamma)
