# Numbers from Sutton and Barto, exercise 3.8.
examprep: 1
gamma: 0.5
rewards: [-1, 2, 6, 3, 2]
parts:
  - {ask: [return(0), return(1), return(2), return(3), return(4), return(5)]}  # 2, 6, 8, 4, 2, 0
