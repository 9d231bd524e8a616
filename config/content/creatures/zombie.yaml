size: [0.6, 1.8]
health: 20
speed: [1, 2.6]
drops: {rotten_flesh: [0, 2]}
appears: {in: dark, weight: 12}
behaviours:
  - hunt: {damage: 3, range: 24}
  - wander: {range: 16}
