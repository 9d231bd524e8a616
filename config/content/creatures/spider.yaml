size: [0.95, 0.7]
health: 12
speed: [1.4, 3.8]
drops: {string: [0, 2]}
appears: {in: dark, weight: 7}
behaviours:
  - hunt: {damage: 2, leaps: true}
  - wander: {range: 16}
