# Numbers from an NMIMS exam.
examprep: 1
gamma: 0.8
rewards: [3, -1, 2, 4, 5]
parts:
  - {ask: [return(0), return(1), return(2), return(3), return(4), return(5)]}  # 7.576, 5.72, 8.4, 8, 5, 0
