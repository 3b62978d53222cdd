# Numbers from ShanghaiTech CS181.
examprep: 1
method: value-iteration
initial: 0
model:
  - {state: s1, action: a1, next: s1, reward: 0}
  - {state: s1, action: a2, next: s2, reward: -1}
  - {state: s1, action: a3, next: s3, reward: -1}
  - {state: s1, action: a4, next: s4, reward: -1}
  - {state: s1, action: a5, next: s5, reward: -1}
  - {state: s2, action: a1, next: s1, reward: 2}
  - {state: s2, action: a2, next: s2, reward: 0}
  - {state: s2, action: a3, next: s3, reward: -2}
  - {state: s2, action: a4, next: s4, reward: -2}
  - {state: s2, action: a5, next: s5, reward: -2}
  - {state: s3, action: a1, next: s1, reward: 3}
  - {state: s3, action: a2, next: s2, reward: 3}
  - {state: s3, action: a3, next: s3, reward: 0}
  - {state: s3, action: a4, next: s4, reward: -3}
  - {state: s3, action: a5, next: s5, reward: -3}
  - {state: s4, action: a1, next: s1, reward: 4}
  - {state: s4, action: a2, next: s2, reward: 4}
  - {state: s4, action: a3, next: s3, reward: 4}
  - {state: s4, action: a4, next: s4, reward: 0}
  - {state: s4, action: a5, next: s5, reward: -4}
  - {state: s5, action: a1, next: s1, reward: 5}
  - {state: s5, action: a2, next: s2, reward: 5}
  - {state: s5, action: a3, next: s3, reward: 5}
  - {state: s5, action: a4, next: s4, reward: 5}
  - {state: s5, action: a5, next: s5, reward: 0}
parts:
  - {ask: V, sweeps: 1}  # 0, 2, 3, 4, 5
  - {ask: solution(gamma), sweeps: 2, start: s1}  # 0.2
  - {ask: solution(gamma), sweeps: 2, start: s2}  # 0.8
