model: villager
size: [0.6, 1.8]
health: 20
speed: [2, 3.4]
variants:
  smith: {buildings: [tower]}
appears: {in: villages}
behaviours: [schedule]
