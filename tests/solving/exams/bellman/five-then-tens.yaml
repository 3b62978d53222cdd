# Numbers from the University of Alberta's Coursera course.
examprep: 1
gamma: 0.8
rewards: [5]
forever: [10]
parts:
  - {ask: return(0)}  # 45
