# Two doors
examprep: 1
bandit: {left: {rewards: [0]}, right: {rewards: [1, 3, 2]}}
parts:
  - {ask: choice, method: greedy}  # 0, 2, right
---
# Seventy-one pulls
examprep: 1
bandit:
  a1: {mean: 0.6, pulls: 40, total: 25}
  a2: {mean: 0.45, pulls: 6, total: 3}
  a3: {mean: 0.55, pulls: 25, total: 14}
parts:
  - {ask: gap}  # 0, 3/20, 1/20
  - {ask: regret}  # 43/20
  - {ask: realised-regret}  # 3/5
  - {ask: bonus}  # 0.461664, 1.192012, 0.583964
  - {ask: ucb}  # 1.086664, 1.692012, 1.143964, a2
  - {ask: ucb, conventions: {ucb-time: round}}  # 1.087421, 1.693966, 1.144922, a2
  - {ask: thompson}  # (26, 16), (4, 4), (15, 12), 0.542327, 0.226649, 0.231024, a1
  - {ask: posterior-mean}  # 13/21, 1/2, 5/9
  - {ask: posterior-mode}  # 5/8, 1/2, 14/25
  - {ask: regret-bound}  # 909.37
  - {ask: regret-bound, conventions: {ucb-bound: full}}  # 910.23
  - {ask: pulls-bound}  # 1515.6, 13640.6
---
# One posterior against another
examprep: 1
bandit:
  1: {posterior: [26, 16]}
  2: {posterior: [4, 4]}
parts:
  - {ask: probability(2), method: thompson}  # 136952/511313
  - {ask: pulls}  # 40, 6
  - {ask: estimate}  # 5/8, 1/2
---
# The largest draw
examprep: 1
bandit:
  a1: {draw: 0.6}
  a2: {draw: 0.84}
parts:
  - {ask: choice}  # a2
---
# The lowest mean is the likeliest
examprep: 1
bandit:
  1: {posterior: [12, 10]}
  2: {posterior: [11, 10]}
  3: {posterior: [1, 1]}
parts:
  - {ask: choice, method: thompson}  # _, _, _, 0.333, 0.262, 0.405, 3
---
# The higher mean loses
examprep: 1
bandit:
  1: {posterior: [9, 2]}
  2: {posterior: [4, 1]}
parts:
  - {ask: probability(1), method: thompson}  # 45/91
---
# Conventions that decide the arm
examprep: 1
bandit:
  a1: {total: 3, pulls: 5, hint: 0.91}
  a2: {total: 1, pulls: 3, hint: 1.18}
parts:
  - {ask: ucb}  # 1.5120, 1.5107, a1
  - {ask: ucb, conventions: {ucb-time: round}}  # 1.5375, 1.5436, a2
  - {ask: ucb, conventions: {hints: rounded}}  # 151/100, 1.513, a2
---
# The bonus from Hoeffding's bound
examprep: 1
bandit: {1: {pulls: n}}
parts:
  - {ask: hoeffding, risk: t^-4}  # sqrt(2*ln(t)/n)
---
# Pulls for a margin: ln(40)/0.02 = 184.4
examprep: 1
bandit: {1: {}}
parts:
  - {ask: hoeffding, risk: 0.05, margin: 0.1, conventions: {hoeffding: two-sided}}  # 185
---
# ε-greedy in the long run
examprep: 1
bandit:
  1: {mean: 0.3, estimate: 0.3}
  2: {mean: 0.55, estimate: 0.55}
  3: {mean: 0.5, estimate: 0.5}
parts:
  - {ask: regret, epsilon: 0.1, horizon: 1}  # 1/100
  - {ask: probability(2), epsilon: 0.5}  # 2/3
  - {ask: probability(2), epsilon: epsilon}  # 1 - 2*epsilon/3
---
# An arm never pulled
examprep: 1
bandit: {jazz: {estimate: 0.67, pulls: 3}, folk: {rewards: [0]}, techno: {pulls: 0}}
parts:
  - {ask: choice, method: ucb}  # techno
  - {ask: posterior(jazz)}  # (3, 2)
---
# A prior of one's own
examprep: 1
bandit: {1: {prior: [5, 8], rewards: [1, 0, 1]}}
parts:
  - {ask: posterior}  # (7, 9)
---
# Jeffreys' prior
examprep: 1
bandit: {1: {pulls: 20, failures: 6}}
prior: [1/2, 1/2]
parts:
  - {ask: posterior}  # (29/2, 13/2)
---
# An optimistic start
examprep: 1
bandit: {1: {rewards: [1, 3, 2]}}
initial: 5
parts:
  - {ask: estimate, alpha: 0.25}  # 3.3125
  - {ask: estimate, alpha: 1/n}  # 2
---
# A count from the horizon
examprep: 1
bandit: {left: {mean: 0.5, pulls: 15}, right: {mean: 0.8}}
parts:
  - {ask: regret}  # 9/2
  - {ask: pulls(right), horizon: 50}  # 35
---
# Gaps alone
examprep: 1
bandit:
  1: {gap: 0.25, pulls: 36}
  2: {gap: 0, pulls: 352}
  3: {gap: 0.1, pulls: 98}
  4: {gap: 0.4, pulls: 14}
horizon: 500
parts:
  - {ask: regret}  # 122/5
  - {ask: choice, method: optimal}  # 2
---
# Arms without their rewards
examprep: 1
bandit:
  1: {mean: 1/3}
  2: {mean: 3/4}
  3: {mean: 1/2}
history: [{arm: 1}, {arm: 2}, {arm: 3}, {arm: 3}, {arm: 2}, {arm: 1}, {arm: 2}, {arm: 3}, {arm: 2}]
parts:
  - {ask: regret}  # 19/12
---
# An average brought up to date
examprep: 1
bandit:
  bridge: {estimate: 6.5, pulls: 4}
  tunnel: {estimate: 7, pulls: 6}
parts:
  - {ask: estimate(bridge), history: [{arm: bridge, reward: 9}, {arm: bridge, reward: 10}]}  # 15/2
  - {ask: choice, method: greedy, continue: true}  # 15/2, 7, bridge
---
# UCB plays on
examprep: 1
bandit:
  north: {estimate: 0.55, pulls: 40}
  south: {estimate: 0.5, pulls: 10}
method: ucb
horizon: 50
parts:
  - {ask: choice}  # _, _, south
  - {ask: estimate(south), continue: true, history: [{reward: 0}]}  # 5/11
  - {ask: ucb(south), continue: true}  # 5/11 + sqrt(2*ln(51)/11)
---
# A stated t moves on with each pull
examprep: 1
bandit:
  1: {estimate: 0.55, pulls: 40}
  2: {estimate: 0.5, pulls: 10}
c: 1
t: 51
parts:
  - {ask: bonus(2)}  # sqrt(ln(51)/10)
  - {ask: bonus(2), continue: true, history: [{arm: 2, reward: 0}]}  # sqrt(ln(52)/11)
  - {ask: bonus(2), history: [{reward: 0}]}  # sqrt(ln(52)/11)
---
# The step size changes on the way
examprep: 1
bandit: {1: {rewards: [4]}}
initial: 0
parts:
  - {ask: estimate, alpha: 0.5}  # 2
  - {ask: estimate, alpha: 0.1, continue: true, history: [{arm: 1, reward: 12}]}  # 3
---
# A stated bonus
examprep: 1
bandit:
  1: {estimate: 0.7, pulls: 20}
  2: {estimate: 0.55, pulls: 9}
  3: {estimate: 0.15, pulls: 4}
t: 33
parts:
  - {ask: ucb, bonus: 3/(n + 1)}  # 0.8429, 0.85, 0.75, 2
  - {ask: bonus(3), bonus: c*sqrt(ln(t^2)/(2*n)), c: 3}  # 3*sqrt(ln(33)/4)
  - {ask: choice, c: 0}  # _, _, _, 1
---
# Hints that use the coming round
examprep: 1
bandit:
  1: {total: 4, pulls: 5, hint: 0.94}
  2: {total: 1, pulls: 3, hint: 1.21}
parts:
  - {ask: ucb}  # 1.737491, 1.543629, 1
---
# The c at which two indices tie
examprep: 1
bandit:
  1: {estimate: 0.8, pulls: 16}
  2: {estimate: 0.5, pulls: 4}
parts:
  - {ask: solution(c), c: c}  # 1.2/sqrt(ln(20))
---
# Tied greedy arms
examprep: 1
bandit:
  pizza: {estimate: 8}
  sushi: {estimate: 8}
  tacos: {estimate: 6.5}
epsilon: 0.3
parts:
  - {ask: probability}  # 9/20, 9/20, 1/10
  - {ask: choice, method: greedy, minimise: true}  # 8, 8, 13/2, tacos
---
# Exploring among the others, and a decaying ε
examprep: 1
bandit:
  A: {estimate: 5}
  B: {estimate: 2}
  C: {estimate: 1}
  D: {estimate: 0}
parts:
  - {ask: probability(B), epsilon: 0.3, conventions: {exploration: others}}  # 1/10
  - {ask: probability(A), epsilon: 1/k, let: {k: 4}}  # 13/16
---
# Uniform play
examprep: 1
bandit:
  1: {mean: 2}
  2: {mean: 3.5}
  3: {mean: 1}
  4: {mean: 5}
  5: {mean: 3.5}
method: uniform
parts:
  - {ask: expected-reward}  # 3
  - {ask: regret, horizon: 200}  # 400
---
# Two chances that make a tie
examprep: 1
bandit:
  left: {pays: [{reward: 1, chance: p}, {reward: 3, chance: 1 - p}]}
  right: {pays: [{reward: 0, chance: q}, {reward: 10, chance: 1 - q}]}
parts:
  - {ask: solution(q)}  # (7 + 2*p)/10
---
# A gradient bandit's three baselines
examprep: 1
bandit:
  1: {preference: 0, pulls: 1}
  2: {preference: 0, pulls: 0}
alpha: 1
baseline: 1
history:
  - {arm: 1, reward: 5}
parts:
  - {ask: preference(1)}  # 2
  - {ask: preference(1), conventions: {baseline: including}}  # 1
  - {ask: baseline, conventions: {baseline: fixed}}  # 1
---
# Two methods choose in one part
examprep: 1
bandit: {a: {total: 25, pulls: 40}, b: {total: 3, pulls: 6}}
parts:
  - {ask: [ucb, thompson]}  # _, _, b, (26, 16), (4, 4), _, _, a
---
# The greedy arm is named, and is not the best
examprep: 1
bandit: {soup: {mean: 5, greedy: true}, salad: {mean: 8}, pie: {mean: 2}, stew: {mean: 9}}
epsilon: 0.4
parts:
  - {ask: probability}  # 7/10, 1/10, 1/10, 1/10
  - {ask: probability(not-greedy)}  # 3/10
  - {ask: expected-reward}  # 27/5
  - {ask: regret, horizon: 10}  # 36
  - {ask: choice, method: greedy}  # soup
