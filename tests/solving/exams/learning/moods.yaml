# Numbers from ShanghaiTech CS181 (only the samples that the asks need). The comment after an ask is its answer.
examprep: 1
gamma: 0.5
parts:
  - label: 3.2.1
    ask: P(s1, Remain, s2), R(s1, Remain, s2), P(s1, Remain, s3), R(s1, Remain, s3)  # 0.6, 0, 0.4, -10
    episodes:
      - - {state: s1, action: Remain, reward: 0, next: s2}
        - {state: s1, action: Remain, reward: 0, next: s2}
        - {state: s1, action: Remain, reward: 0, next: s2}
        - {state: s1, action: Remain, reward: -10, next: s3}
        - {state: s1, action: Remain, reward: -10, next: s3}
        - {state: s1, action: Change, reward: -8, next: s3}
        - {state: s1, action: Change, reward: -8, next: s3}
        - {state: s1, action: Change, reward: -8, next: s3}
        - {state: s1, action: Change, reward: 0, next: s2}
        - {state: s1, action: Change, reward: 0, next: s2}
  - label: 3.2.2
    ask: Q(s1, Change), Q(s3, Change)  # 6.175, 2.59375
    method: q-learning
    alpha: 0.5
    Q: {s1: {Remain: 1.5, Change: 3}, s2: {Remain: -0.5, Change: -6}, s3: {Remain: 2.7, Change: 2.1}}
    episodes:
      - - {state: s1, action: Change, reward: 8, next: s3}
        - {state: s3, action: Change, reward: 0, next: s1}
