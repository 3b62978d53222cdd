# Numbers from the University of Alberta's Coursera course.
examprep: 1
model:
  - {state: s, action: left, chance: p, reward: 1}
  - {state: s, action: left, chance: 1 - p, reward: 3}
  - {state: s, action: right, chance: q, reward: 0}
  - {state: s, action: right, chance: 1 - q, reward: 10}
parts:
  - {ask: solution(q)}  # p/5 + 7/10
  - {ask: solution(p)}  # 5*q - 7/2
