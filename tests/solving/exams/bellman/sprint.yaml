# Numbers from MLA202.
examprep: 1
gamma: 0.9
terminal: [release]
V: {build: 25, release: 50}
state_rewards: {plan: -5}
model:
  - {state: plan, next: build, chance: 0.7}
  - {state: plan, next: release, chance: 0.3}
parts:
  - {ask: V(plan)}  # 24.25
