model: villager
size: [0.6, 1.8]
health: 20
fixed: true
