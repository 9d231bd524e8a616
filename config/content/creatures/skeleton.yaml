size: [0.6, 1.8]
health: 16
speed: [1.2, 2.8]
drops: {bone: [0, 2], arrow: [0, 2]}
appears: {in: dark, weight: 7}
behaviours:
  - hunt: {damage: 3, ticks: 50, shoots: true}
  - wander: {range: 16}
