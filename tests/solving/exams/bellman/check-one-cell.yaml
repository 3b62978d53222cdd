# Numbers from an NMIMS exam.
examprep: 1
gamma: 0.85
V: {s: 2.3, east: 1.9, west: 3, north: 4.4, south: 0.7}
policy: {s: {right: 0.2, left: 0.4, up: 0.3, down: 0.1}}
model:
  - {state: s, action: right, next: east, reward: 0}
  - {state: s, action: left, next: west, reward: 0}
  - {state: s, action: up, next: north, reward: 0}
  - {state: s, action: down, next: south, reward: 0}
parts:
  - {ask: V(s)}  # 2.5245
