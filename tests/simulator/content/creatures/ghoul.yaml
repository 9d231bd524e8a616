model: zombie
size: [0.6, 1.8]
health: 8
speed: [2, 3]
drops: {goat_meat: 1}
behaviours:
  - hunt: {damage: 2, range: 6}
  - wander: {range: 3}
