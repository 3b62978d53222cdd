# Numbers from Berkeley CS188.
examprep: 1
start: 1
model:
  - {state: 1, action: never move, next: rests on 1, reward: 4}
  - {state: 1, action: try once, next: rests on 2, chance: p, reward: 0}
  - {state: 1, action: try once, next: rests on 1, chance: 1 - p, reward: 0}
  - {state: rests on 1, next: rests on 1, reward: 4}
  - {state: rests on 2, next: rests on 2, reward: 16}
parts:
  - {ask: solution(p), gamma: 0.5}  # 1/3
  - {ask: solution(gamma), let: {p: 1}}  # 1/4
