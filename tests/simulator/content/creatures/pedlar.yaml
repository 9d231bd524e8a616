model: villager
size: [0.6, 1.8]
health: 16
speed: [2, 3]
drops: {goat_token: 1}
behaviours:
  - trade
  - wander: {range: 3}
